//! Evaluates logic, fields and comparisons. The result of anything else is unknown.

use std::rc::Rc;

use crdsmith_validate::syntax::cel::{self, Access, Expr, ExprKind, Function, Literal};

use super::term::{Term, Truth};
use crate::lifecycle::diff::wire::proof::cases::Case;
use crate::lifecycle::diff::wire::proof::check::matches_pattern;
use crate::lifecycle::diff::wire::proof::value::{JsonType, Value};
use crate::read::json::{Data, Json};

/// The variables in scope, outermost first.
type Scope<'a> = Vec<(&'a str, Value<'a>)>;

pub(super) struct Evaluator<'e, 's, 'a> {
    pub case: &'e mut Case<'s>,
    pub scope: Scope<'a>,
    pub visited: &'e mut Visited<'a>,
}

/// What the rules have asked about the items of lists. Each entry starts with the id of its list.
#[derive(Clone, Default)]
pub(super) struct Visited<'a> {
    /// The labels of the items that have represented a list.
    pub items: Vec<(Rc<str>, String)>,
    /// The calls of `exists_one`, with their results.
    pub counts: Vec<(Rc<str>, Predicate<'a>, Truth)>,
}

/// The test that a comprehension applies to each item.
#[derive(Clone)]
pub(super) struct Predicate<'a> {
    pub list: Value<'a>,
    pub scope: Scope<'a>,
    pub variable: &'a str,
    pub body: &'a Expr,
}

impl<'a> Evaluator<'_, '_, 'a> {
    pub fn truth(&mut self, expr: &'a Expr) -> Truth {
        self.case.spend(1);
        // Nested comprehensions take exponential time even within one case.
        if self.case.is_out_of_steps() {
            return None;
        }
        // An unknown branch is guessed under its own label, which another rule may share.
        if let ExprKind::Conditional(parts) = &expr.kind {
            let branch = self.branch(parts)?;
            return self.truth(branch);
        }
        let term = self.term(expr);
        match (&term, term.known().map(|known| &known.data)) {
            (_, Some(Data::Bool(truth))) => Some(*truth),
            (Term::Error, _) => None,
            _ => {
                let question = self.label(expr);
                self.case.choose(question, &[Some(false), None, Some(true)])
            }
        }
    }

    /// Names an expression in questions. Two expressions have the same label only if they have the same result.
    pub fn label(&self, expr: &Expr) -> String {
        // `self` and `oldSelf` are the same for every rule that can read them.
        let items = self
            .scope
            .iter()
            .filter(|(name, _)| !matches!(*name, "self" | "oldSelf"));
        let items = items.map(|(name, item)| (name, &item.id));
        let text = format!("{expr:?} {:?}", Vec::from_iter(items));
        format!("#{}", self.case.intern(text))
    }

    pub fn term(&mut self, expr: &'a Expr) -> Term<'a> {
        match &expr.kind {
            ExprKind::Literal(Literal::Bool(flag)) => Term::literal(*flag),
            ExprKind::Literal(Literal::Int(number)) => {
                Term::literal(Data::Number((*number).into()))
            }
            ExprKind::Literal(Literal::String(text)) => Term::literal(text.as_str()),
            ExprKind::Name(name) => {
                let bound = self.scope.iter().rfind(|(bound, _)| bound == name);
                bound.map_or(Term::Unknown, |(_, value)| Term::of(value.clone()))
            }
            ExprKind::Member(parts, access) => self.member(parts, *access),
            ExprKind::Logic(operator, operands) => self
                .junction(operator.decisive_value(), operands, Self::truth)
                .into(),
            ExprKind::Conditional(parts) => match self.branch(parts) {
                Some(branch) => self.term(branch),
                None => Term::Error,
            },
            ExprKind::Call(function, arguments) => self.call(*function, arguments),
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension),
            _ => Term::Unknown,
        }
    }

    /// `None` if the condition is an error.
    fn branch(&mut self, [condition, then, otherwise]: &'a [Expr; 3]) -> Option<&'a Expr> {
        Some(if self.truth(condition)? {
            then
        } else {
            otherwise
        })
    }

    /// Evaluates `&&` or `||`. An operand with the decisive value settles it, even if another is an error.
    pub fn junction<T>(
        &mut self,
        decisive_value: bool,
        operands: impl IntoIterator<Item = T>,
        truth: impl Fn(&mut Self, T) -> Truth,
    ) -> Truth {
        let mut outcome = Some(!decisive_value);
        for operand in operands {
            match truth(self, operand) {
                Some(truth) if truth == decisive_value => return Some(decisive_value),
                Some(_) => {}
                None => outcome = None,
            }
        }
        outcome
    }

    fn member(&mut self, [object, key]: &'a [Expr; 2], access: Access) -> Term<'a> {
        let Some(name) = key.as_text() else {
            return Term::Unknown;
        };
        let object = self.term(object);
        let is_optional = access == Access::Optional || matches!(object, Term::Optional(_));
        match self.field(object, name) {
            field if access == Access::Presence => Self::has_value(field),
            Term::Optional(field) if !is_optional => field.map_or(Term::Error, Term::of),
            other => other,
        }
    }

    /// Gives the field as an optional, if it is understood.
    fn field(&mut self, object: Term<'a>, written: &str) -> Term<'a> {
        let object = match object {
            Term::Value(object) | Term::Optional(Some(object)) => object,
            Term::SizeOf(_) => return Term::Unknown,
            other => return other,
        };
        let (schema, Some(name)) = (object.schema(), cel::unescape(written)) else {
            return Term::Unknown;
        };
        let is_key = schema.target.element().is_some() && name == written;
        if object.kind(self.case) != JsonType::Object
            || schema.is_resource_field(&name)
            || !(is_key || schema.target.property(&name).is_some())
        {
            return Term::Unknown;
        }
        match object.field(self.case, &name) {
            Some(field) if field.kind(self.case) == JsonType::Null => Term::Unknown,
            field => Term::Optional(field),
        }
    }

    fn call(&mut self, function: Function, arguments: &'a [Expr]) -> Term<'a> {
        use Function as F;
        match (function, arguments) {
            (F::Not, [operand]) => self.truth(operand).map(|truth| !truth).into(),
            // Normalizing has left no other comparison.
            (F::Equals | F::Less | F::LessOrEqual, [left, right]) => {
                let operands = [self.term(left), self.term(right)];
                self.compare(function, operands)
            }
            (F::In, [item, list]) => self.contains(list, item),
            (F::HasValue, [optional]) => Self::has_value(self.term(optional)),
            (F::OrValue, [optional, fallback]) => match self.term(optional) {
                Term::Optional(Some(value)) => Term::of(value),
                Term::Optional(None) => self.term(fallback),
                _ => Term::Unknown,
            },
            (F::Size, [operand]) => match self.term(operand) {
                Term::Value(value) if has_size(self.case, &value) => Term::SizeOf(value),
                Term::Error => Term::Error,
                _ => Term::Unknown,
            },
            (F::Matches | F::StartsWith | F::EndsWith | F::Contains, [text, argument]) => {
                let operands = [self.term(text), self.term(argument)];
                self.test_text(function, operands)
            }
            _ => Term::Unknown,
        }
    }

    fn has_value(optional: Term<'a>) -> Term<'a> {
        match optional {
            Term::Optional(value) => Term::literal(value.is_some()),
            Term::Error => Term::Error,
            _ => Term::Unknown,
        }
    }

    fn test_text(&mut self, method: Function, [text, argument]: [Term<'a>; 2]) -> Term<'a> {
        let (text, argument) = match (&text, argument.known().and_then(Json::as_str)) {
            (Term::Error, _) => return Term::Error,
            (Term::Value(text), Some(argument)) if text.kind(self.case) == JsonType::Text => {
                (text, argument)
            }
            _ => return Term::Unknown,
        };
        let quoted = regex_lite::escape(argument);
        let pattern = match method {
            Function::StartsWith => format!("^{quoted}"),
            Function::EndsWith => format!("{quoted}$"),
            Function::Contains => quoted,
            _ => argument.to_owned(),
        };
        Term::literal(matches_pattern(self.case, text, &pattern))
    }

    fn contains(&mut self, list: &'a Expr, item: &'a Expr) -> Term<'a> {
        let (ExprKind::List(members), item) = (&list.kind, self.term(item)) else {
            return Term::Unknown;
        };
        if members.iter().any(|member| member.is_optional) {
            return Term::Unknown;
        }
        let mut is_found = false;
        for member in members {
            let operands = [item.clone(), self.term(&member.value)];
            match self.compare(Function::Equals, operands) {
                Term::Value(equal) => is_found |= equal.known == Some(true.into()),
                other => return other,
            }
        }
        match item {
            Term::Value(_) => Term::literal(is_found),
            _ => Term::Unknown,
        }
    }

    fn compare(&mut self, relation: Function, [left, right]: [Term<'a>; 2]) -> Term<'a> {
        let strictness = i128::from(relation == Function::Less);
        let truth = match (&left, &right, left.integer(), right.integer()) {
            (Term::Error, ..) | (_, Term::Error, ..) => return Term::Error,
            (term, _, _, Some(number)) | (_, term, Some(number), _)
                if relation == Function::Equals =>
            {
                let mut is_at_most = |limit| self.is_at_most(term, limit);
                is_at_most(number).and_then(|below| Some(below && !is_at_most(number - 1)?))
            }
            (term, _, _, Some(limit)) => self.is_at_most(term, limit - strictness),
            (_, term, Some(limit), _) => self
                .is_at_most(term, limit + strictness - 1)
                .map(|below| !below),
            (Term::Value(left), Term::Value(right), ..) => self.relates(relation, left, right),
            _ => None,
        };
        truth.map_or(Term::Unknown, Term::literal)
    }

    /// None unless the term is an integer.
    fn is_at_most(&mut self, term: &Term<'a>, limit: i128) -> Option<bool> {
        match term {
            Term::SizeOf(value) => Some(value.has_at_most(self.case, limit)),
            Term::Value(value) if value.kind(self.case) == JsonType::Integer => {
                Some(value.is_at_most(self.case, limit))
            }
            _ => None,
        }
    }

    /// `None` unless the two are scalars of the same type.
    fn relates(&mut self, relation: Function, left: &Value<'a>, right: &Value<'a>) -> Option<bool> {
        let kind = left.kind(self.case);
        if kind != right.kind(self.case)
            || !matches!(kind, JsonType::Boolean | JsonType::Integer | JsonType::Text)
        {
            return None;
        }
        let mut ids = [&left.id, &right.id];
        Some(match (relation, &left.known, &right.known) {
            (Function::Equals, _, Some(known)) => left.equals(self.case, known),
            (Function::Equals, Some(known), _) => right.equals(self.case, known),
            _ => {
                if relation == Function::Equals {
                    ids.sort();
                }
                self.case.guess(format!("{relation:?} {ids:?}"))
            }
        })
    }
}

fn has_size(case: &mut Case<'_>, value: &Value<'_>) -> bool {
    match value.kind(case) {
        JsonType::Text | JsonType::List => true,
        JsonType::Object => value.schema().target.element().is_some(),
        _ => false,
    }
}
