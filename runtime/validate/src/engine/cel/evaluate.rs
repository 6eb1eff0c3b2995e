//! Evaluates an expression's tree.

use super::cost;
use super::error::EvalError;
use super::library;
use super::meter::{Cost, Meter};
use super::value::{self, EvalResult, Map, Text, Value};
use crate::engine::program::Compiled;
use crate::syntax::cel::{self, Access, Entry, Expr, ExprKind, Function, Literal, LogicalOp};

pub type Variables<'a> = Vec<(&'a str, EvalResult<'a>)>;

pub(super) struct Evaluator<'a, 'm> {
    pub program: &'a Compiled,
    pub variables: Variables<'a>,
    pub meter: &'m mut Meter,
}

impl<'a> Evaluator<'a, '_> {
    pub fn evaluate(&mut self, expr: &'a Expr) -> EvalResult<'a> {
        self.meter.add_steps(1)?;
        let (bytes, is_free) = (self.meter.bytes, expr.is_constant);
        let result = match &expr.kind {
            ExprKind::Literal(literal) => self.literal(literal),
            ExprKind::Name(name) => self.name(name),
            ExprKind::List(entries) => self.list(entries, is_free),
            ExprKind::Map(entries) => self.map(entries, is_free),
            ExprKind::Member(parts, access) => self.member(parts, *access),
            ExprKind::Conditional(parts) => self.conditional(parts),
            ExprKind::Logic(operator, operands) => self.logic(*operator, operands),
            ExprKind::Call(function @ (Function::Or | Function::OrValue), arguments) => {
                self.or_else(*function, arguments)
            }
            ExprKind::Call(function, arguments) => self.call(*function, arguments, is_free),
            ExprKind::Comprehension(node) => self.comprehension(node),
            ExprKind::UnknownCall(name, _) => Err(unknown(name)),
        };
        // The server charges for a node that an error passes through.
        if result.is_err() {
            self.meter.charge(Cost::up_to(match expr.kind {
                ExprKind::List(_) => cost::NEW_LIST,
                ExprKind::Map(_) => cost::NEW_MAP,
                _ => 1,
            }))?;
        }
        // A scalar keeps no intermediate value alive, so their memory is released.
        if let Ok(Value::Bool(_) | Value::Int(_)) = result {
            self.meter.bytes = bytes;
        }
        result
    }

    fn literal(&mut self, literal: &'a Literal) -> EvalResult<'a> {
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

    pub fn variable(&self, name: &str) -> Option<&EvalResult<'a>> {
        let mut innermost_first = self.variables.iter().rev();
        innermost_first.find_map(|(bound, value)| (*bound == name).then_some(value))
    }

    fn name(&mut self, name: &str) -> EvalResult<'a> {
        match self.variable(name).cloned() {
            Some(value) => self.meter.charge(1).and(value),
            None => {
                self.meter.charge(Cost::up_to(1))?;
                (cel::type_named(name).map(Value::Type)).ok_or_else(|| unknown(name))
            }
        }
    }

    /// The server charges nothing for the variable at the start of a branch or of an index.
    fn evaluate_in_path(&mut self, expr: &'a Expr) -> EvalResult<'a> {
        let result = self.evaluate(expr);
        let is_path = matches!(expr.kind, ExprKind::Name(_) | ExprKind::Member(..));
        self.meter.refund(usize::from(is_path && result.is_ok()));
        result
    }

    fn member(&mut self, [operand, key]: &'a [Expr; 2], access: Access) -> EvalResult<'a> {
        // A path that starts at a computed value has the same initial cost as one that starts at a variable.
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

    fn conditional(&mut self, [condition, then, otherwise]: &'a [Expr; 3]) -> EvalResult<'a> {
        let holds = self.evaluate(condition)?.as_bool()?;
        self.evaluate_in_path(if holds { then } else { otherwise })
    }

    fn logic(&mut self, operator: LogicalOp, operands: &'a [Expr]) -> EvalResult<'a> {
        let mut short_circuit = ShortCircuit::new(operator.decisive_value());
        for operand in operands {
            if short_circuit.is_decided_by(self.evaluate(operand)) {
                break;
            }
        }
        short_circuit.result()
    }

    /// `or` and `orValue`, which evaluate their argument only if they need it.
    fn or_else(&mut self, function: Function, arguments: &'a [Expr]) -> EvalResult<'a> {
        let [first, fallback] = arguments else {
            return Err(EvalError::no_overload());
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
    ) -> EvalResult<'a> {
        let mut values = Vec::with_capacity(arguments.len());
        for (position, argument) in arguments.iter().enumerate() {
            match self.evaluate(argument) {
                Ok(value) => values.push(value),
                Err(error) => {
                    return Err(self.charge_failed_call(
                        function,
                        values,
                        &arguments[position + 1..],
                        error,
                    ));
                }
            }
        }
        self.meter.scan(values.iter().map(Value::byte_size).sum())?;
        if !is_constant {
            let mut cost = cost::of_call(function, &values, self.meter)?;
            // The server may make a set of a constant list.
            if function == Function::In && arguments.iter().any(is_constant_list) {
                cost.min = 0;
            }
            // It charges 1 for a call whose overload its type checker cannot tell.
            if arguments.iter().any(is_dynamic) {
                cost.min = cost.min.min(1);
            }
            self.meter.charge(cost)?;
        }
        match (function, values.as_slice()) {
            (Function::Sum, [Value::List(list)]) if list.len() == 0 => {
                Ok(self.empty_sum(&arguments[0]))
            }
            _ if function.takes_pattern() => {
                let pattern = self.program.literal_pattern(arguments);
                library::search(function, &values, pattern, self.meter)
            }
            _ => library::call(function, &values, self.meter),
        }
    }

    /// After an argument fails, the server may still evaluate the others and charge for the call. That
    /// matters if `||` absorbs the error.
    fn charge_failed_call(
        &mut self,
        function: Function,
        mut values: Vec<Value<'a>>,
        rest: &'a [Expr],
        error: EvalError,
    ) -> EvalError {
        let before = self.meter.cost().min;
        values.push(Value::Null);
        for argument in rest {
            match self.evaluate(argument) {
                Err(unknown @ EvalError::Unsupported(_)) => return unknown,
                result => values.push(result.unwrap_or(Value::Null)),
            }
        }
        self.meter.mark_uncertain_since(before);
        let cost = cost::of_call(function, &values, self.meter);
        let charged = cost.and_then(|cost| self.meter.charge(Cost::up_to(cost.max.max(1))));
        charged.err().unwrap_or(error)
    }

    /// An entry marked `?` is left out if it is empty, and unwrapped if not.
    fn entry(&mut self, entry: &'a Entry) -> Result<Option<Value<'a>>, EvalError> {
        match self.evaluate(&entry.value)? {
            value if !entry.is_optional => Ok(Some(value)),
            Value::Optional(value) => Ok(value.as_deref().cloned()),
            _ => Err(EvalError::no_overload()),
        }
    }

    fn list(&mut self, entries: &'a [Entry], is_free: bool) -> EvalResult<'a> {
        let mut items = Vec::new();
        for entry in entries {
            if let Some(item) = self.entry(entry)? {
                self.meter.push(&mut items, item)?;
            }
        }
        (self.meter).charge(if is_free { 0 } else { cost::NEW_LIST })?;
        Ok(Value::list(items))
    }

    fn map(&mut self, entries: &'a [(Expr, Entry)], is_free: bool) -> EvalResult<'a> {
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

/// The result so far of `||`, `&&`, `exists` or `all`.
pub(super) struct ShortCircuit {
    decisive: bool,
    result: Result<bool, EvalError>,
}

impl ShortCircuit {
    pub fn new(decisive: bool) -> Self {
        let result = Ok(!decisive);
        Self { decisive, result }
    }

    /// Adds an operand, and returns whether the result is now decided. A decisive operand absorbs errors in the others.
    pub fn is_decided_by(&mut self, operand: EvalResult) -> bool {
        match (operand.and_then(|value| value.as_bool()), &self.result) {
            (Ok(flag), _) if flag == self.decisive => self.result = Ok(flag),
            // An unsupported operand might have been decisive, so its error takes precedence.
            (Err(error @ EvalError::Unsupported(_)), _) | (Err(error), Ok(_)) => {
                self.result = Err(error);
            }
            _ => {}
        }
        matches!(self.result, Ok(flag) if flag == self.decisive)
    }

    pub fn result<'a>(self) -> EvalResult<'a> {
        self.result.map(Value::Bool)
    }
}

fn is_constant_list(expr: &Expr) -> bool {
    expr.is_constant && matches!(expr.kind, ExprKind::List(_))
}

fn is_dynamic(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Call(Function::Dyn, ..))
}

fn unknown(name: &str) -> EvalError {
    EvalError::unsupported(&format!("`{name}`"))
}

fn missing(key: &Value) -> EvalError {
    match key.as_str() {
        Ok(key) => EvalError::Failed(format!("no such key: {key:.80}")),
        Err(_) => EvalError::failed("no such index or key"),
    }
}
