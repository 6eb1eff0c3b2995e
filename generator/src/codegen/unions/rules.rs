//! Evaluates a CEL rule for all objects at once.

use std::rc::Rc;

use crdsmith_validate::syntax::cel::{
    self, Access, Comprehension, ComprehensionKind, Entry, Expr, ExprKind, Function, Literal,
    LogicalOp,
};

use super::diagram::{Diagram, Set};
use super::fields::Fields;
use super::truth::Truth;
use crate::read::schema::Property;
use crate::read::schema::keywords::Rule;

/// The results that an expression may have, each with the objects that may give it. An error is no result.
type Results<'a> = Vec<(Value<'a>, Set)>;

#[derive(Clone)]
enum Value<'a> {
    Bool(bool),
    Int(i64),
    Text(Rc<str>),
    /// `self`.
    Object,
    /// The value of one of its fields.
    Field(&'a Property),
    Optional(Option<Rc<Self>>),
    List(Rc<[Item<'a>]>),
    /// Anything, an error included.
    Unknown,
}

#[derive(Clone)]
struct Item<'a> {
    /// A filter may have left the item out.
    is_there: Truth,
    results: Results<'a>,
}

/// The objects that a rule may accept. None if it does not run on every write, or does not parse.
pub(super) fn accepted(fields: &Fields<'_>, rule: &Rule) -> Option<Set> {
    let parsed = cel::parse_normalized(&rule.source).ok()?;
    if parsed.uses_old_self && !rule.has_optional_old_self {
        return None;
    }
    let mut evaluator = Evaluator {
        fields,
        diagram: &fields.diagram,
        scope: vec![("self", certain(Value::Object))],
    };
    Some(evaluator.truth(&parsed.root).passes)
}

fn certain(value: Value<'_>) -> Results<'_> {
    vec![(value, Set::ALL)]
}

fn of_truth<'a>(truth: Truth) -> Results<'a> {
    vec![
        (Value::Bool(true), truth.passes),
        (Value::Bool(false), truth.fails),
    ]
}

struct Evaluator<'e, 'a> {
    fields: &'e Fields<'a>,
    diagram: &'e Diagram,
    /// The variables, outermost first.
    scope: Vec<(&'e str, Results<'a>)>,
}

impl<'e, 'a> Evaluator<'e, 'a> {
    fn truth(&mut self, expr: &'e Expr) -> Truth {
        let results = self.results(expr);
        self.truth_of(&results)
    }

    fn truth_of(&self, results: &Results<'a>) -> Truth {
        let [passes, fails] = [true, false].map(|wanted| {
            let fitting = (results.iter())
                .filter(|(value, _)| !matches!(value, Value::Bool(own) if *own != wanted));
            self.diagram.any(fitting.map(|(_, objects)| *objects))
        });
        Truth { passes, fails }
    }

    fn results(&mut self, expr: &'e Expr) -> Results<'a> {
        if !self.diagram.spend(1) {
            return Vec::new();
        }
        match &expr.kind {
            ExprKind::Literal(Literal::Bool(flag)) => certain(Value::Bool(*flag)),
            ExprKind::Literal(Literal::Int(number)) => certain(Value::Int(*number)),
            ExprKind::Literal(Literal::String(text)) => certain(Value::Text((**text).into())),
            ExprKind::Name(name) => match self.scope.iter().rfind(|(bound, _)| bound == name) {
                Some((_, results)) => results.clone(),
                None => certain(Value::Unknown),
            },
            ExprKind::List(entries) => self.list(entries),
            ExprKind::Member(parts, access) => {
                let objects = self.results(&parts[0]);
                self.then(&objects, |object| self.member(object, &parts[1], *access))
            }
            ExprKind::Logic(operator, operands) => {
                let tests = Vec::from_iter(operands.iter().map(|operand| self.truth(operand)));
                of_truth(match operator {
                    LogicalOp::And => Truth::all(self.diagram, tests),
                    LogicalOp::Or => Truth::any(self.diagram, tests),
                })
            }
            ExprKind::Conditional(parts) => {
                let condition = self.truth(&parts[0]);
                let [then, otherwise] = [&parts[1], &parts[2]].map(|part| self.results(part));
                self.either(condition, &then, &otherwise)
            }
            ExprKind::Call(function, arguments) => self.call(*function, arguments),
            ExprKind::Comprehension(comprehension) if comprehension.key.is_none() => {
                self.comprehension(comprehension)
            }
            _ => certain(Value::Unknown),
        }
    }

    /// Follows each result with the next step, and joins the results that are equal.
    fn then(&self, results: &Results<'a>, next: impl Fn(&Value<'a>) -> Results<'a>) -> Results<'a> {
        let mut joined: Results<'a> = Vec::new();
        let possible = results.iter().filter(|(_, objects)| *objects != Set::EMPTY);
        for (value, before) in possible.take_while(|_| self.diagram.spend(1)) {
            for (value, after) in next(value) {
                let objects = self.diagram.and(*before, after);
                self.diagram.spend(joined.len() / 16);
                match joined.iter_mut().find(|(known, _)| known.is_same(&value)) {
                    Some((_, known)) => *known = self.diagram.or(*known, objects),
                    None => joined.push((value, objects)),
                }
            }
        }
        joined
    }

    fn either(&self, condition: Truth, then: &Results<'a>, otherwise: &Results<'a>) -> Results<'a> {
        self.then(&of_truth(condition), |value| match value {
            Value::Bool(true) => then.clone(),
            _ => otherwise.clone(),
        })
    }

    fn member(&self, object: &Value<'a>, key: &Expr, access: Access) -> Results<'a> {
        let name = key.as_text().and_then(cel::unescape);
        let property = name.and_then(|name| self.fields.object.property(&name));
        let (Value::Object, Some(property)) = (object, property) else {
            return certain(Value::Unknown);
        };
        let has = Truth::exactly(self.diagram, self.fields.has_value(property));
        let field = Value::Field(property);
        match access {
            Access::Presence => of_truth(has),
            Access::Optional => vec![
                (Value::Optional(Some(field.into())), has.passes),
                (Value::Optional(None), has.fails),
            ],
            // Whether reading a null gives an error depends on the server's release.
            Access::Plain => {
                let null = self.diagram.and(self.fields.has_key(property), has.fails);
                vec![(field, has.passes), (Value::Unknown, null)]
            }
        }
    }

    fn call(&mut self, function: Function, arguments: &'e [Expr]) -> Results<'a> {
        let arguments = Vec::from_iter(arguments.iter().map(|argument| self.results(argument)));
        match (function, &arguments[..]) {
            (Function::Not, [operand]) => of_truth(self.truth_of(operand).negated()),
            // The fallback is not evaluated where the optional has a value.
            (Function::OrValue, [optional, fallback]) => self.then(optional, |value| match value {
                Value::Optional(Some(value)) => certain(Value::clone(value)),
                Value::Optional(None) => fallback.clone(),
                _ => certain(Value::Unknown),
            }),
            (Function::Or, _) => certain(Value::Unknown),
            (_, [operand]) => self.then(operand, |operand| self.unary(function, operand)),
            (_, [left, right]) => self.apply(function, left, right),
            _ => certain(Value::Unknown),
        }
    }

    fn apply(&self, function: Function, left: &Results<'a>, right: &Results<'a>) -> Results<'a> {
        self.then(left, |left| {
            self.then(right, |right| self.binary(function, left, right))
        })
    }

    fn unary(&self, function: Function, operand: &Value<'a>) -> Results<'a> {
        let total = |items: &[Item<'a>], term: &dyn Fn(&Item<'a>) -> Results<'a>| {
            let zero = certain(Value::Int(0));
            items.iter().fold(zero.clone(), |sum, item| {
                let term = self.either(item.is_there, &term(item), &zero);
                self.apply(Function::Plus, &sum, &term)
            })
        };
        match (function, operand) {
            (Function::HasValue, Value::Optional(value)) => certain(Value::Bool(value.is_some())),
            (Function::Size, Value::List(items)) => total(items, &|_| certain(Value::Int(1))),
            (Function::Sum, Value::List(items)) => total(items, &|item| item.results.clone()),
            _ => certain(Value::Unknown),
        }
    }

    /// Normalizing has left no other comparison.
    fn binary(&self, function: Function, left: &Value<'a>, right: &Value<'a>) -> Results<'a> {
        use Function::{Equals, In, Less, LessOrEqual, Minus, Plus};
        use Value::{Bool, Field, Int, List, Text, Unknown};
        certain(match (function, left, right) {
            (Plus, Int(left), Int(right)) => left.checked_add(*right).map_or(Unknown, Int),
            (Minus, Int(left), Int(right)) => left.checked_sub(*right).map_or(Unknown, Int),
            (Less, Int(left), Int(right)) => Bool(left < right),
            (LessOrEqual, Int(left), Int(right)) => Bool(left <= right),
            (Equals, Int(_), Int(_)) | (Equals, Bool(_), Bool(_)) | (Equals, Text(_), Text(_)) => {
                Bool(left.is_same(right))
            }
            (Equals, Field(property), Text(text)) | (Equals, Text(text), Field(property))
                if self.fields.object.is_text(property) =>
            {
                return of_truth(Truth::exactly(
                    self.diagram,
                    self.fields.equals(property, text),
                ));
            }
            (In, _, List(items)) => {
                let is_it = |item: &Item<'a>| {
                    let equal = self.apply(Equals, &certain(left.clone()), &item.results);
                    Truth::all(self.diagram, [item.is_there, self.truth_of(&equal)])
                };
                return of_truth(Truth::any(self.diagram, items.iter().map(is_it)));
            }
            _ => Unknown,
        })
    }

    fn list(&mut self, entries: &'e [Entry]) -> Results<'a> {
        let item = |entry: &'e Entry| {
            let results = self.results(&entry.value);
            if !entry.is_optional {
                let is_there = Truth::TRUE;
                return Item { is_there, results };
            }
            let has_value = self.then(&results, |value| self.unary(Function::HasValue, value));
            Item {
                is_there: self.truth_of(&has_value),
                results: certain(Value::Unknown),
            }
        };
        certain(Value::List(entries.iter().map(item).collect()))
    }

    fn comprehension(&mut self, comprehension: &'e Comprehension) -> Results<'a> {
        use ComprehensionKind::{All, Exists, ExistsOne, TransformList};
        let [(Value::List(items), _)] = &self.results(&comprehension.range)[..] else {
            return certain(Value::Unknown);
        };
        let diagram = self.diagram;
        let mapped = Vec::from_iter(items.iter().map(|item| {
            self.scope.push((&comprehension.item, item.results.clone()));
            let is_kept = (comprehension.filter.as_ref()).map(|filter| self.truth(filter));
            let results = self.results(&comprehension.body);
            self.scope.pop();
            let is_there = Truth::all(diagram, is_kept.into_iter().chain([item.is_there]));
            Item { is_there, results }
        }));
        let count_as = |wanted: fn(Truth) -> Truth| {
            let tests =
                (mapped.iter()).map(|item| [item.is_there, wanted(self.truth_of(&item.results))]);
            Vec::from_iter(tests.map(|tests| Truth::all(diagram, tests)))
        };
        match comprehension.kind {
            All => of_truth(Truth::any(diagram, count_as(Truth::negated)).negated()),
            Exists => of_truth(Truth::any(diagram, count_as(|test| test))),
            ExistsOne => of_truth(Truth::exactly_one(diagram, &count_as(|test| test))),
            TransformList => certain(Value::List(mapped.into())),
            _ => certain(Value::Unknown),
        }
    }
}

impl Value<'_> {
    /// Whether one entry of some results can stand for both.
    fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Bool(left), Self::Bool(right)) => left == right,
            (Self::Int(left), Self::Int(right)) => left == right,
            (Self::Text(left), Self::Text(right)) => left == right,
            (Self::Unknown, Self::Unknown) => true,
            _ => false,
        }
    }
}
