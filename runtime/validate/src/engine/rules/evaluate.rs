//! Evaluates a CEL expression.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use kube_cel::cel::common::ast::{
    CallExpr, ComprehensionExpr, EntryExpr, Expr, ListExpr, MapExpr, SelectExpr, operators,
};
use kube_cel::cel::{self, IdedExpr};

use super::functions;
use super::parse::{Parsed, parse};
use super::value::{Fault, Outcome, Value};
use crate::engine::pattern::Pattern;

/// Well above what the server's own cost limit allows, so only a rule that it would stop is stopped here.
const MOST_STEPS: u32 = 20_000_000;

#[rustfmt::skip]
const TYPE_NAMES: [&str; 11] =
    ["bool", "bytes", "double", "int", "list", "map", "null_type", "optional_type", "string", "type", "uint"];

/// An expression that is parsed when first needed, since parsing takes far longer than running.
pub struct Program {
    pub source: String,
    parsed: OnceLock<Result<Parsed, Fault>>,
    /// The regular expressions that are literals, by the id of their node.
    patterns: Mutex<HashMap<u64, Arc<Pattern>>>,
}

pub type Variables<'a> = Vec<(&'a str, Outcome<'a>)>;

impl Program {
    pub fn new(source: &str) -> Self {
        Self {
            source: source.to_owned(),
            parsed: OnceLock::new(),
            patterns: Mutex::default(),
        }
    }

    pub fn uses_old_self(&self) -> Result<bool, Fault> {
        Ok(self.parsed()?.uses_old_self)
    }

    pub fn run<'a>(&'a self, variables: Variables<'a>) -> Outcome<'a> {
        Evaluator {
            program: self,
            variables,
            steps: 0,
        }
        .evaluate(&self.parsed()?.root)
    }

    fn parsed(&self) -> Result<&Parsed, Fault> {
        self.parsed
            .get_or_init(|| parse(&self.source))
            .as_ref()
            .map_err(Fault::clone)
    }
}

pub(super) struct Evaluator<'a> {
    program: &'a Program,
    variables: Variables<'a>,
    steps: u32,
}

impl<'a> Evaluator<'a> {
    pub fn evaluate(&mut self, expression: &'a IdedExpr) -> Outcome<'a> {
        self.steps = self.steps.saturating_add(1);
        if self.steps > MOST_STEPS {
            return Err(Fault::Unsupported("it takes too many steps".to_owned()));
        }
        match &expression.expr {
            Expr::Literal(literal) => Ok(Value::Scalar(cel::Value::try_from(&*literal.to_val())?)),
            Expr::Ident(name) => self.identifier(name),
            Expr::Select(select) => self.select(select),
            Expr::Call(call) => self.call(call),
            Expr::List(list) => self.list(list),
            Expr::Map(map) => self.map(map),
            Expr::Comprehension(comprehension) => self.comprehension(comprehension),
            Expr::Struct(_) | Expr::Unspecified => Err(Fault::Unsupported(
                "object literals are not supported".to_owned(),
            )),
        }
    }

    pub fn evaluate_with<const N: usize>(
        &mut self,
        bound: [(&'a str, Outcome<'a>); N],
        body: &'a IdedExpr,
    ) -> Outcome<'a> {
        self.variables.extend(bound);
        let outcome = self.evaluate(body);
        self.variables.truncate(self.variables.len() - N);
        outcome
    }

    fn pattern(&mut self, expression: &'a IdedExpr) -> Result<Arc<Pattern>, Fault> {
        let source = self.evaluate(expression)?;
        let source = source.as_str()?;
        if !matches!(expression.expr, Expr::Literal(_)) {
            return Ok(Pattern::new(source).into());
        }
        let mut patterns = self
            .program
            .patterns
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        Ok(patterns
            .entry(expression.id)
            .or_insert_with(|| Pattern::new(source).into())
            .clone())
    }

    fn variable(&self, name: &str) -> Option<&Outcome<'a>> {
        self.variables
            .iter()
            .rev()
            .find(|(bound, _)| *bound == name)
            .map(|(_, value)| value)
    }

    fn identifier(&self, name: &'a str) -> Outcome<'a> {
        match self.variable(name) {
            Some(value) => value.clone(),
            None if TYPE_NAMES.contains(&name) => Ok(Value::Type(name)),
            None => Err(Fault::Unsupported(format!("`{name}` is not supported"))),
        }
    }

    /// The name of `expression`, if it is an identifier but no variable, as `sets` is in `sets.contains(a, b)`.
    fn namespace(&self, expression: &'a IdedExpr) -> Option<&'a str> {
        match &expression.expr {
            Expr::Ident(name) if self.variable(name).is_none() => Some(name),
            _ => None,
        }
    }

    fn select(&mut self, select: &'a SelectExpr) -> Outcome<'a> {
        if matches!(&select.operand.expr, Expr::Select(outer) if self.namespace(&outer.operand) == Some("google"))
        {
            return Ok(Value::Type(&select.field));
        }
        let operand = self.evaluate(&select.operand)?;
        if select.test {
            let found = look_up(&operand, |container| container.field(&select.field))?;
            return Ok(Value::scalar(found.is_some()));
        }
        match (
            look_up(&operand, |container| container.field(&select.field))?,
            operand,
        ) {
            (found, Value::Optional(_)) => Ok(Value::optional(found)),
            (found, _) => {
                found.ok_or_else(|| Fault::Failed(format!("no such key: {}", select.field)))
            }
        }
    }

    fn call(&mut self, call: &'a CallExpr) -> Outcome<'a> {
        match (call.func_name.as_str(), call.args.as_slice()) {
            (operators::CONDITIONAL, [condition, then, otherwise]) => {
                let chosen = if self.evaluate(condition)?.as_bool()? {
                    then
                } else {
                    otherwise
                };
                self.evaluate(chosen)
            }
            (operator @ (operators::LOGICAL_AND | operators::LOGICAL_OR), operands) => decide(
                operator == operators::LOGICAL_OR,
                operands.iter().map(|operand| self.evaluate(operand)),
            ),
            (operators::NOT_STRICTLY_FALSE, [operand]) => Ok(Value::scalar(
                self.evaluate(operand)
                    .and_then(|value| value.as_bool())
                    .unwrap_or(true),
            )),
            (
                operator @ (operators::INDEX | operators::OPT_INDEX | operators::OPT_SELECT),
                [operand, key],
            ) => {
                let (operand, key) = (self.evaluate(operand)?, self.evaluate(key)?);
                let found = look_up(&operand, |container| container.get(&key))?;
                if operator != operators::INDEX || matches!(operand, Value::Optional(_)) {
                    return Ok(Value::optional(found));
                }
                found.ok_or_else(|| match key.as_str() {
                    Ok(key) => Fault::Failed(format!("no such key: {key}")),
                    Err(_) => Fault::Failed("no such index or key".to_owned()),
                })
            }
            _ => self
                .expand_macro(call)
                .unwrap_or_else(|| self.call_function(call)),
        }
    }

    fn call_function(&mut self, call: &'a CallExpr) -> Outcome<'a> {
        let namespace = call
            .target
            .as_deref()
            .and_then(|target| self.namespace(target));
        let receiver = call.target.as_deref().filter(|_| namespace.is_none());
        let operands: Vec<_> = receiver.into_iter().chain(&call.args).collect();
        if let ("matches" | "find" | "findAll", [text, pattern, limit @ ..]) =
            (call.func_name.as_str(), operands.as_slice())
        {
            let (text, pattern) = (self.evaluate(text)?, self.pattern(pattern)?);
            let limit = limit
                .first()
                .map(|limit| self.evaluate(limit))
                .transpose()?;
            return functions::search(&call.func_name, text.as_str()?, &pattern, limit);
        }
        let arguments = operands
            .into_iter()
            .map(|operand| self.evaluate(operand))
            .collect::<Result<Vec<_>, _>>()?;
        match namespace {
            Some(namespace) => functions::call(
                &format!("{namespace}.{}", call.func_name),
                false,
                &arguments,
            ),
            None => functions::call(&call.func_name, receiver.is_some(), &arguments),
        }
    }

    /// An entry marked `?` is left out if it is empty, and unwrapped if not.
    fn entry(
        &mut self,
        expression: &'a IdedExpr,
        is_optional: bool,
    ) -> Result<Option<Value<'a>>, Fault> {
        Ok(match self.evaluate(expression)? {
            Value::Optional(value) if is_optional => value.as_deref().cloned(),
            value => Some(value),
        })
    }

    fn list(&mut self, list: &'a ListExpr) -> Outcome<'a> {
        let mut items = Vec::new();
        for (index, element) in list.elements.iter().enumerate() {
            items.extend(self.entry(element, list.optional_indices.contains(&index))?);
        }
        Ok(Value::list(items))
    }

    fn map(&mut self, map: &'a MapExpr) -> Outcome<'a> {
        let mut entries = Vec::new();
        for entry in &map.entries {
            let EntryExpr::MapEntry(entry) = &entry.expr else {
                return Err(Fault::no_overload());
            };
            let key = self.evaluate(&entry.key)?;
            entries.extend(
                self.entry(&entry.value, entry.optional)?
                    .map(|value| (key, value)),
            );
        }
        Ok(Value::Map(entries.into()))
    }

    /// What `all`, `exists`, `map` and their kin parse to. A fault is carried along, since a later item can overrule it.
    fn comprehension(&mut self, fold: &'a ComprehensionExpr) -> Outcome<'a> {
        let range = self.evaluate(&fold.iter_range)?;
        let mut total = self.evaluate(&fold.accu_init);
        for (key, item) in range.entries()? {
            let item = if matches!(range, Value::List(..)) {
                item
            } else {
                Ok(key)
            };
            if !self
                .evaluate_with([(&fold.accu_var, total.clone())], &fold.loop_cond)?
                .as_bool()?
            {
                break;
            }
            total = self.evaluate_with(
                [(&fold.accu_var, total), (&fold.iter_var, item)],
                &fold.loop_step,
            );
        }
        self.evaluate_with([(&fold.accu_var, total)], &fold.result)
    }
}

/// Looks inside `operand`, or inside what it holds if it is an optional.
fn look_up<'a>(
    operand: &Value<'a>,
    find: impl Fn(&Value<'a>) -> Result<Option<Value<'a>>, Fault>,
) -> Result<Option<Value<'a>>, Fault> {
    match operand {
        Value::Optional(inner) => inner.as_deref().map_or(Ok(None), find),
        _ => find(operand),
    }
}

/// `||` if `decisive` is true, else `&&`. One decisive operand overrules a fault in any other.
pub(super) fn decide<'a>(
    decisive: bool,
    operands: impl Iterator<Item = Outcome<'a>>,
) -> Outcome<'a> {
    let mut result = Ok(!decisive);
    for operand in operands {
        match (operand.and_then(|value| value.as_bool()), &result) {
            (Ok(flag), _) if flag == decisive => return Ok(Value::scalar(decisive)),
            // What was not evaluated might have been decisive, so that fault is the one to keep.
            (Err(fault @ Fault::Unsupported(_)), _) | (Err(fault), Ok(_)) => result = Err(fault),
            _ => {}
        }
    }
    result.map(Value::scalar)
}
