//! Evaluates an expression's tree.

use super::cost;
use super::fault::Fault;
use super::library;
use super::meter::{Cost, Meter};
use super::value::{self, Map, Outcome, Text, Value};
use crate::engine::program::Compiled;
use crate::syntax::cel::{self, Access, Entry, Expr, ExprKind, Function, Literal, LogicalOp};

pub type Variables<'a> = Vec<(&'a str, Outcome<'a>)>;

pub(super) struct Evaluator<'a, 'm> {
    pub program: &'a Compiled,
    pub variables: Variables<'a>,
    pub meter: &'m mut Meter,
}

impl<'a> Evaluator<'a, '_> {
    pub fn evaluate(&mut self, expr: &'a Expr) -> Outcome<'a> {
        self.meter.work(1)?;
        let (bytes, is_free) = (self.meter.bytes, expr.is_constant);
        let outcome = match &expr.kind {
            ExprKind::Literal(literal) => self.literal(literal),
            ExprKind::Name(name) => self.name(name),
            ExprKind::List(entries) => self.list(entries, is_free),
            ExprKind::Map(entries) => self.map(entries, is_free),
            ExprKind::Member(parts, access) => self.member(parts, *access),
            ExprKind::Conditional(parts) => self.conditional(parts),
            ExprKind::Logic(operator, operands) => self.logic(*operator, operands),
            ExprKind::Call(function @ (Function::Or | Function::OrValue), arguments) => {
                self.fall_back(*function, arguments)
            }
            ExprKind::Call(function, arguments) => self.call(*function, arguments, is_free),
            ExprKind::Comprehension(node) => self.run_loop(node),
            ExprKind::UnknownCall(name, _) => Err(unknown(name)),
        };
        // The server charges for a node that a fault passes through.
        if outcome.is_err() {
            self.meter.charge(Cost::up_to(match expr.kind {
                ExprKind::List(_) => cost::NEW_LIST,
                ExprKind::Map(_) => cost::NEW_MAP,
                _ => 1,
            }))?;
        }
        // Such a result holds nothing that was made on the way to it.
        if let Ok(Value::Bool(_) | Value::Int(_)) = outcome {
            self.meter.bytes = bytes;
        }
        outcome
    }

    fn literal(&mut self, literal: &'a Literal) -> Outcome<'a> {
        Ok(match literal {
            Literal::Null => Value::Null,
            Literal::Bool(flag) => Value::Bool(*flag),
            Literal::Int(number) => Value::Int(*number),
            Literal::Uint(number) => Value::Uint(*number),
            Literal::Double(number) => Value::Double(*number),
            Literal::String(text) => Value::String(Text::Borrowed(text)),
            Literal::Bytes(bytes) => self.meter.byte_string(bytes)?,
        })
    }

    pub fn variable(&self, name: &str) -> Option<&Outcome<'a>> {
        let mut innermost_first = self.variables.iter().rev();
        innermost_first.find_map(|(bound, value)| (*bound == name).then_some(value))
    }

    fn name(&mut self, name: &str) -> Outcome<'a> {
        match self.variable(name).cloned() {
            Some(value) => self.meter.charge(1).and(value),
            None => {
                self.meter.charge(Cost::up_to(1))?;
                (cel::type_named(name).map(Value::Type)).ok_or_else(|| unknown(name))
            }
        }
    }

    /// The server charges nothing for the variable at the start of a branch or of an index.
    fn evaluate_in_path(&mut self, expr: &'a Expr) -> Outcome<'a> {
        let outcome = self.evaluate(expr);
        let is_path = matches!(expr.kind, ExprKind::Name(_) | ExprKind::Member(..));
        self.meter.refund(usize::from(is_path && outcome.is_ok()));
        outcome
    }

    fn member(&mut self, [operand, key]: &'a [Expr; 2], access: Access) -> Outcome<'a> {
        // A path that starts at a result, and not at a variable, costs as much as a variable to start.
        let starts_at_a_result =
            |part: &Expr| !matches!(part.kind, ExprKind::Name(_) | ExprKind::Member(..));
        let starts = usize::from(starts_at_a_result(operand))
            + usize::from(starts_at_a_result(key) && !key.is_constant);
        self.meter.charge(Cost::up_to(starts))?;
        let container = self.evaluate(operand)?;
        let key = self.evaluate_in_path(key)?;
        let found = match &container {
            Value::Optional(None) => None,
            Value::Optional(Some(inner)) if matches!(operand.kind, ExprKind::Member(..)) => {
                inner.get(&key, self.meter)?
            }
            // The server loses the schema when a path starts at an optional, as `oldSelf.?size` may.
            Value::Optional(Some(inner)) => inner.without_schema().get(&key, self.meter)?,
            _ => container.get(&key, self.meter)?,
        };
        let is_counted = found.is_some() && access != Access::Presence;
        self.meter.charge(Cost::between(is_counted.into(), 1))?;
        if access == Access::Presence {
            return Ok(Value::Bool(found.is_some()));
        }
        if access == Access::Optional || matches!(container, Value::Optional(_)) {
            return Ok(Value::optional(found));
        }
        found.ok_or_else(|| missing(&key))
    }

    fn conditional(&mut self, [condition, then, otherwise]: &'a [Expr; 3]) -> Outcome<'a> {
        let holds = self.evaluate(condition)?.as_bool()?;
        self.evaluate_in_path(if holds { then } else { otherwise })
    }

    fn logic(&mut self, operator: LogicalOp, operands: &'a [Expr]) -> Outcome<'a> {
        let mut decision = Decision::new(operator.decisive_value());
        for operand in operands {
            if decision.is_made_by(self.evaluate(operand)) {
                break;
            }
        }
        decision.outcome()
    }

    /// `or` and `orValue`, which evaluate their argument only if they need it.
    fn fall_back(&mut self, function: Function, arguments: &'a [Expr]) -> Outcome<'a> {
        let [first, fallback] = arguments else {
            return Err(Fault::no_overload());
        };
        match self.evaluate(first)? {
            Value::Optional(None) => self.evaluate(fallback),
            Value::Optional(Some(value)) if function == Function::OrValue => Ok((*value).clone()),
            other => Ok(other),
        }
    }

    fn call(
        &mut self,
        function: Function,
        arguments: &'a [Expr],
        is_constant: bool,
    ) -> Outcome<'a> {
        let mut values = Vec::with_capacity(arguments.len());
        for (position, argument) in arguments.iter().enumerate() {
            match self.evaluate(argument) {
                Ok(value) => values.push(value),
                Err(fault) => {
                    return Err(self.abandon_call(
                        function,
                        values,
                        &arguments[position + 1..],
                        fault,
                    ));
                }
            }
        }
        self.meter.scan(values.iter().map(Value::bulk).sum())?;
        if !is_constant {
            let mut cost = cost::of_call(function, &values, self.meter)?;
            // The server may make a set of a constant list.
            if function == Function::In && arguments.iter().any(is_constant_list) {
                cost.least = 0;
            }
            // It charges 1 for a call whose overload its type checker cannot tell.
            if arguments.iter().any(is_dynamic) {
                cost.least = cost.least.min(1);
            }
            self.meter.charge(cost)?;
        }
        match (function, values.as_slice()) {
            (Function::Sum, [Value::List(list)]) if list.len() == 0 => {
                Ok(self.sum_of_nothing(&arguments[0]))
            }
            _ if function.takes_pattern() => {
                let pattern = self.program.literal_pattern(arguments);
                library::search(function, &values, pattern, self.meter)
            }
            _ => library::call(function, &values, self.meter),
        }
    }

    /// The server may evaluate the other arguments and charge for the call all the same, and `||` can then overrule the fault.
    fn abandon_call(
        &mut self,
        function: Function,
        mut values: Vec<Value<'a>>,
        rest: &'a [Expr],
        fault: Fault,
    ) -> Fault {
        let before = self.meter.cost().least;
        values.push(Value::Null);
        for argument in rest {
            match self.evaluate(argument) {
                Err(unknown @ Fault::Unsupported(_)) => return unknown,
                outcome => values.push(outcome.unwrap_or(Value::Null)),
            }
        }
        self.meter.doubt_since(before);
        let cost = cost::of_call(function, &values, self.meter);
        let charged = cost.and_then(|cost| self.meter.charge(Cost::up_to(cost.most.max(1))));
        charged.err().unwrap_or(fault)
    }

    /// An entry marked `?` is left out if it is empty, and unwrapped if not.
    fn entry(&mut self, entry: &'a Entry) -> Result<Option<Value<'a>>, Fault> {
        match self.evaluate(&entry.value)? {
            value if !entry.is_optional => Ok(Some(value)),
            Value::Optional(value) => Ok(value.as_deref().cloned()),
            _ => Err(Fault::no_overload()),
        }
    }

    fn list(&mut self, entries: &'a [Entry], is_free: bool) -> Outcome<'a> {
        let mut items = Vec::new();
        for entry in entries {
            if let Some(item) = self.entry(entry)? {
                self.meter.push(&mut items, item)?;
            }
        }
        (self.meter).charge(if is_free { 0 } else { cost::NEW_LIST })?;
        Ok(Value::list(items))
    }

    fn map(&mut self, entries: &'a [(Expr, Entry)], is_free: bool) -> Outcome<'a> {
        let mut map = Map::new();
        for (key, entry) in entries {
            let key = self.evaluate(key)?;
            match self.entry(entry)? {
                Some(value) => _ = value::insert(&mut map, &key, value, self.meter)?,
                None => _ = map.remove(&key.to_key()?),
            }
        }
        (self.meter).charge(if is_free { 0 } else { cost::NEW_MAP })?;
        Ok(Value::Map(map.into()))
    }
}

/// The result so far of `||` or `exists`, which true decides, or of `&&` or `all`, which false does.
pub(super) struct Decision {
    decisive: bool,
    result: Result<bool, Fault>,
}

impl Decision {
    pub fn new(decisive: bool) -> Self {
        let result = Ok(!decisive);
        Self { decisive, result }
    }

    /// One decisive operand overrules a fault in any other.
    pub fn is_made_by(&mut self, operand: Outcome) -> bool {
        match (operand.and_then(|value| value.as_bool()), &self.result) {
            (Ok(flag), _) if flag == self.decisive => self.result = Ok(flag),
            // What was not evaluated might have been decisive, so that fault is the one to keep.
            (Err(fault @ Fault::Unsupported(_)), _) | (Err(fault), Ok(_)) => {
                self.result = Err(fault);
            }
            _ => {}
        }
        matches!(self.result, Ok(flag) if flag == self.decisive)
    }

    pub fn outcome<'a>(self) -> Outcome<'a> {
        self.result.map(Value::Bool)
    }
}

fn is_constant_list(expr: &Expr) -> bool {
    expr.is_constant && matches!(expr.kind, ExprKind::List(_))
}

fn is_dynamic(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Call(Function::Dyn, ..))
}

fn unknown(name: &str) -> Fault {
    Fault::unsupported(&format!("`{name}`"))
}

fn missing(key: &Value) -> Fault {
    match key.as_str() {
        Ok(key) => Fault::Failed(format!("no such key: {key:.80}")),
        Err(_) => Fault::failed("no such index or key"),
    }
}
