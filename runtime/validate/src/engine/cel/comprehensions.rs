//! The macros that bind variables. Each charges what the server's expansion of it costs.

use super::cost;
use super::error::EvalError;
use super::evaluate::{Evaluator, ShortCircuit};
use super::library;
use super::meter::Cost;
use super::value::{self, EvalResult, Map, Value};
use crate::syntax::cel::{Comprehension, ComprehensionKind as Kind, Expr};

/// An index and its item, or a key and its value.
type Iteration<'a> = (Value<'a>, EvalResult<'a>);

/// The highest overheads of a macro's expansion: on an optional, for each iteration, and for an early exit.
const OPTIONAL_MACRO: usize = 5;
const ITERATION: usize = 3 + cost::NEW_LIST;
const EARLY_EXIT: usize = 3;

impl<'a> Evaluator<'a, '_> {
    pub(super) fn comprehension(&mut self, node: &'a Comprehension) -> EvalResult<'a> {
        let before = self.meter.cost().max;
        let range = self.evaluate(&node.range)?;
        if let Kind::OptMap | Kind::OptFlatMap = node.kind {
            // The expansion evaluates the range twice, and makes a few calls around it.
            let again = self.meter.cost().max.saturating_sub(before);
            self.meter
                .charge(Cost::between(1, again + OPTIONAL_MACRO))?;
            return self.map_optional(node, range);
        }
        // With one variable, a loop over a map visits its keys.
        let takes_keys = node.key.is_none() && !matches!(range, Value::List(_));
        let mut iterations = range.entries()?.map(|(key, item)| match item {
            Err(EvalError::Unsupported(_)) => (key, item),
            _ if takes_keys => (key.clone(), Ok(key)),
            _ => (key, item),
        });
        self.meter.charge(1)?;
        let result = match node.kind {
            Kind::All | Kind::Exists => self.quantify(node, &range, &mut iterations),
            Kind::ExistsOne => self.count(node, &mut iterations),
            Kind::TransformMap | Kind::TransformMapEntry => self.collect_map(node, &mut iterations),
            Kind::SortBy => self.sort_by(node, &range, &mut iterations),
            _ => self.collect_list(node, &mut iterations).map(Value::list),
        };
        // The server continues the loop after an error, and `||` can then absorb that error.
        if let Err(EvalError::Failed(_)) = result {
            self.meter.charge(Cost::up_to(ITERATION))?;
            self.charge_remaining(node, &mut iterations, ITERATION)?;
        }
        result
    }

    /// Charges for the remaining iterations, which the server may run. Each costs up to `extra` more than its body.
    fn charge_remaining(
        &mut self,
        node: &'a Comprehension,
        iterations: Iterations<'_, 'a>,
        extra: usize,
    ) -> Result<(), EvalError> {
        for iteration in iterations {
            let before = self.meter.cost().min;
            _ = self.transform(node, &iteration);
            self.meter.mark_uncertain_since(before);
            self.meter.charge(Cost::up_to(extra))?;
        }
        Ok(())
    }

    fn evaluate_on(
        &mut self,
        node: &'a Comprehension,
        iteration: &Iteration<'a>,
        code: &'a Expr,
    ) -> EvalResult<'a> {
        if let Ok(Value::Bytes(decoded)) = &iteration.1 {
            self.meter.allocate(decoded.len())?;
        }
        let outer = self.variables.len();
        let key = node
            .key
            .as_deref()
            .map(|name| (name, Ok(iteration.0.clone())));
        self.variables.extend(key);
        self.variables.push((&node.item, iteration.1.clone()));
        let result = self.evaluate(code);
        self.variables.truncate(outer);
        result
    }

    /// The value of the body, or `None` if the filter skips this iteration.
    fn transform(
        &mut self,
        node: &'a Comprehension,
        iteration: &Iteration<'a>,
    ) -> Result<Option<Value<'a>>, EvalError> {
        if let Some(filter) = &node.filter
            && !self.evaluate_on(node, iteration, filter)?.as_bool()?
        {
            return Ok(None);
        }
        self.meter.charge(2)?;
        self.evaluate_on(node, iteration, &node.body).map(Some)
    }

    fn map_optional(&mut self, node: &'a Comprehension, range: Value<'a>) -> EvalResult<'a> {
        let Value::Optional(inner) = &range else {
            return Err(EvalError::no_overload());
        };
        let Some(inner) = inner.as_deref().cloned() else {
            return Ok(range);
        };
        let mapped = self.evaluate_on(node, &(Value::Null, Ok(inner)), &node.body)?;
        Ok(match node.kind {
            Kind::OptMap => Value::optional(Some(mapped)),
            _ => mapped,
        })
    }

    fn quantify(
        &mut self,
        node: &'a Comprehension,
        range: &Value<'a>,
        iterations: Iterations<'_, 'a>,
    ) -> EvalResult<'a> {
        let decisive = node.kind == Kind::Exists;
        let (mut short_circuit, before) = (ShortCircuit::new(decisive), self.meter.cost().min);
        while let Some(iteration) = iterations.next() {
            self.meter.charge(if decisive { 4 } else { 3 })?;
            if short_circuit.is_decided_by(self.evaluate_on(node, &iteration, &node.body)) {
                self.meter.charge(Cost::up_to(EARLY_EXIT))?;
                // The server takes a map's keys in a random order, so this one may come first or last.
                if !matches!(range, Value::List(_)) {
                    self.meter.mark_uncertain_since(before);
                    self.charge_remaining(node, iterations, 2)?;
                }
                break;
            }
        }
        short_circuit.result()
    }

    fn count(&mut self, node: &'a Comprehension, iterations: Iterations<'_, 'a>) -> EvalResult<'a> {
        let mut count = 0;
        for iteration in iterations {
            if self.evaluate_on(node, &iteration, &node.body)?.as_bool()? {
                self.meter.charge(2)?;
                count += 1;
            }
        }
        self.meter.charge(1)?;
        Ok(Value::Bool(count == 1))
    }

    fn collect_list(
        &mut self,
        node: &'a Comprehension,
        iterations: Iterations<'_, 'a>,
    ) -> Result<Vec<Value<'a>>, EvalError> {
        let mut items = Vec::new();
        for iteration in iterations {
            if let Some(item) = self.transform(node, &iteration)? {
                let is_free = node.body.is_constant;
                (self.meter).charge(if is_free { 0 } else { cost::NEW_LIST })?;
                self.meter.push(&mut items, item)?;
            }
        }
        Ok(items)
    }

    fn collect_map(
        &mut self,
        node: &'a Comprehension,
        iterations: Iterations<'_, 'a>,
    ) -> EvalResult<'a> {
        let mut map = Map::new();
        for iteration in iterations {
            let Some(result) = self.transform(node, &iteration)? else {
                continue;
            };
            if node.kind == Kind::TransformMap {
                self.meter.charge(1)?;
                value::insert(&mut map, &iteration.0, result, self.meter)?;
                continue;
            }
            for (key, value) in result.entries()? {
                if !value::insert(&mut map, &key, value?, self.meter)? {
                    return Err(EvalError::failed("a key is inserted twice"));
                }
            }
        }
        Ok(Value::Map(map.into()))
    }

    fn sort_by(
        &mut self,
        node: &'a Comprehension,
        range: &Value<'a>,
        iterations: Iterations<'_, 'a>,
    ) -> EvalResult<'a> {
        let Value::List(list) = range else {
            return Err(EvalError::no_overload());
        };
        let keys = self.collect_list(node, iterations)?;
        // The expansion also binds the list, and names it twice.
        self.meter
            .charge(2 + cost::of_sorting(keys.len(), keys.first()))?;
        library::sort_by(list, &keys, self.meter)
    }
}

type Iterations<'t, 'a> = &'t mut dyn Iterator<Item = Iteration<'a>>;
