//! The macros that bind variables. Each charges what the server's expansion of it costs.

use super::cost;
use super::evaluate::{Decision, Evaluator};
use super::fault::Fault;
use super::library;
use super::meter::Cost;
use super::value::{self, Map, Outcome, Value};
use crate::syntax::cel::{Comprehension, ComprehensionKind as Kind, Expr};

/// An index and its item, or a key and its value.
type Turn<'a> = (Value<'a>, Outcome<'a>);

/// The most that an expansion costs besides its parts: for an optional, for each turn of a loop, and to end a loop early.
const OPTIONAL_MACRO: usize = 5;
const TURN: usize = 3 + cost::NEW_LIST;
const EARLY_END: usize = 3;

impl<'a> Evaluator<'a, '_> {
    pub(super) fn run_loop(&mut self, node: &'a Comprehension) -> Outcome<'a> {
        let before = self.meter.cost().most;
        let range = self.evaluate(&node.range)?;
        if let Kind::OptMap | Kind::OptFlatMap = node.kind {
            // The expansion has the range twice, and a few calls around it.
            let again = self.meter.cost().most.saturating_sub(before);
            self.meter
                .charge(Cost::between(1, again + OPTIONAL_MACRO))?;
            return self.map_optional(node, range);
        }
        // A lone variable takes the keys of a map.
        let takes_keys = node.key.is_none() && !matches!(range, Value::List(_));
        let mut turns = range.entries()?.map(|(key, item)| match item {
            Err(Fault::Unsupported(_)) => (key, item),
            _ if takes_keys => (key.clone(), Ok(key)),
            _ => (key, item),
        });
        self.meter.charge(1)?;
        let outcome = match node.kind {
            Kind::All | Kind::Exists => self.quantify(node, &range, &mut turns),
            Kind::ExistsOne => self.count(node, &mut turns),
            Kind::TransformMap | Kind::TransformMapEntry => self.collect_map(node, &mut turns),
            Kind::SortBy => self.sort_by(node, &range, &mut turns),
            _ => self.collect_list(node, &mut turns).map(Value::list),
        };
        // The server goes on after a fault, and `||` can then overrule that.
        if let Err(Fault::Failed(_)) = outcome {
            self.meter.charge(Cost::up_to(TURN))?;
            self.run_out(node, &mut turns, TURN)?;
        }
        outcome
    }

    /// Counts the remaining turns as ones that the server may take, each at up to `extra` more than a transform.
    fn run_out(
        &mut self,
        node: &'a Comprehension,
        turns: Turns<'_, 'a>,
        extra: usize,
    ) -> Result<(), Fault> {
        for turn in turns {
            let before = self.meter.cost().least;
            _ = self.transform(node, &turn);
            self.meter.doubt_since(before);
            self.meter.charge(Cost::up_to(extra))?;
        }
        Ok(())
    }

    fn evaluate_on(
        &mut self,
        node: &'a Comprehension,
        turn: &Turn<'a>,
        code: &'a Expr,
    ) -> Outcome<'a> {
        if let Ok(Value::Bytes(decoded)) = &turn.1 {
            self.meter.hold(decoded.len())?;
        }
        let outer = self.variables.len();
        let key = node.key.as_deref().map(|name| (name, Ok(turn.0.clone())));
        self.variables.extend(key);
        self.variables.push((&node.item, turn.1.clone()));
        let outcome = self.evaluate(code);
        self.variables.truncate(outer);
        outcome
    }

    /// The body's value, unless the filter leaves this turn out.
    fn transform(
        &mut self,
        node: &'a Comprehension,
        turn: &Turn<'a>,
    ) -> Result<Option<Value<'a>>, Fault> {
        if let Some(filter) = &node.filter
            && !self.evaluate_on(node, turn, filter)?.as_bool()?
        {
            return Ok(None);
        }
        self.meter.charge(2)?;
        self.evaluate_on(node, turn, &node.body).map(Some)
    }

    fn map_optional(&mut self, node: &'a Comprehension, range: Value<'a>) -> Outcome<'a> {
        let Value::Optional(inner) = &range else {
            return Err(Fault::no_overload());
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
        turns: Turns<'_, 'a>,
    ) -> Outcome<'a> {
        let decisive = node.kind == Kind::Exists;
        let (mut decision, before) = (Decision::new(decisive), self.meter.cost().least);
        while let Some(turn) = turns.next() {
            self.meter.charge(if decisive { 4 } else { 3 })?;
            if decision.is_made_by(self.evaluate_on(node, &turn, &node.body)) {
                self.meter.charge(Cost::up_to(EARLY_END))?;
                // The server takes a map's keys in a random order, so this one may come first or last.
                if !matches!(range, Value::List(_)) {
                    self.meter.doubt_since(before);
                    self.run_out(node, turns, 2)?;
                }
                break;
            }
        }
        decision.outcome()
    }

    fn count(&mut self, node: &'a Comprehension, turns: Turns<'_, 'a>) -> Outcome<'a> {
        let mut count = 0;
        for turn in turns {
            if self.evaluate_on(node, &turn, &node.body)?.as_bool()? {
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
        turns: Turns<'_, 'a>,
    ) -> Result<Vec<Value<'a>>, Fault> {
        let mut items = Vec::new();
        for turn in turns {
            if let Some(item) = self.transform(node, &turn)? {
                let is_free = node.body.is_constant;
                (self.meter).charge(if is_free { 0 } else { cost::NEW_LIST })?;
                self.meter.push(&mut items, item)?;
            }
        }
        Ok(items)
    }

    fn collect_map(&mut self, node: &'a Comprehension, turns: Turns<'_, 'a>) -> Outcome<'a> {
        let mut map = Map::new();
        for turn in turns {
            let Some(result) = self.transform(node, &turn)? else {
                continue;
            };
            if node.kind == Kind::TransformMap {
                self.meter.charge(1)?;
                value::insert(&mut map, &turn.0, result, self.meter)?;
                continue;
            }
            for (key, value) in result.entries()? {
                if !value::insert(&mut map, &key, value?, self.meter)? {
                    return Err(Fault::failed("a key is inserted twice"));
                }
            }
        }
        Ok(Value::Map(map.into()))
    }

    fn sort_by(
        &mut self,
        node: &'a Comprehension,
        range: &Value<'a>,
        turns: Turns<'_, 'a>,
    ) -> Outcome<'a> {
        let Value::List(list) = range else {
            return Err(Fault::no_overload());
        };
        let keys = self.collect_list(node, turns)?;
        // The expansion also binds the list, and names it twice.
        self.meter
            .charge(2 + cost::of_sorting(keys.len(), keys.first()))?;
        library::sort_by(list, &keys, self.meter)
    }
}

type Turns<'t, 'a> = &'t mut dyn Iterator<Item = Turn<'a>>;
