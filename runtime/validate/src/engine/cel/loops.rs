//! The macros that bind variables. Each charges what the server's expansion of it costs.

use super::cost;
use super::evaluate::{Decision, Evaluator};
use super::fault::{Fault, Outcome};
use super::library;
use super::syntax::{Expr, Loop, Purpose};
use super::value::{self, Map, Value};

/// An index and its item, or a key and its value.
type Turn<'a> = (Value<'a>, Outcome<'a>);

impl<'a> Evaluator<'a, '_> {
    pub(super) fn run_loop(&mut self, each: &'a Loop) -> Outcome<'a> {
        let range = self.evaluate(&each.range)?;
        if let Purpose::OptMap | Purpose::OptFlatMap = each.purpose {
            return self.map_optional(each, range);
        }
        // A lone variable takes the keys of a map.
        let takes_keys = each.key.is_none() && !matches!(range, Value::List(_));
        let mut turns = range.entries()?.map(|(key, item)| match item {
            Err(Fault::Unsupported(_)) => (key, item),
            _ if takes_keys => (key.clone(), Ok(key)),
            _ => (key, item),
        });
        self.meter.charge(1)?;
        match each.purpose {
            Purpose::All | Purpose::Exists => self.quantify(each, &mut turns),
            Purpose::ExistsOne => self.count(each, &mut turns),
            Purpose::Map | Purpose::MapEntries => self.collect_map(each, &mut turns),
            Purpose::SortBy => self.sort_by(each, &range, &mut turns),
            _ => self.collect_list(each, &mut turns).map(Value::list),
        }
    }

    fn evaluate_on(&mut self, each: &'a Loop, turn: &Turn<'a>, code: &'a Expr) -> Outcome<'a> {
        if let Ok(Value::Bytes(decoded)) = &turn.1 {
            self.meter.hold(decoded.len())?;
        }
        let outer = self.variables.len();
        let key = each.key.as_deref().map(|name| (name, Ok(turn.0.clone())));
        self.variables.extend(key);
        self.variables.push((&each.item, turn.1.clone()));
        let outcome = self.evaluate(code);
        self.variables.truncate(outer);
        outcome
    }

    /// The body's value, unless the filter leaves this turn out.
    fn transform(&mut self, each: &'a Loop, turn: &Turn<'a>) -> Result<Option<Value<'a>>, Fault> {
        if let Some(filter) = &each.filter
            && !self.evaluate_on(each, turn, filter)?.as_bool()?
        {
            return Ok(None);
        }
        self.meter.charge(2)?;
        self.evaluate_on(each, turn, &each.body).map(Some)
    }

    fn map_optional(&mut self, each: &'a Loop, range: Value<'a>) -> Outcome<'a> {
        let Value::Optional(inner) = &range else {
            return Err(Fault::no_overload());
        };
        let Some(inner) = inner.as_deref().cloned() else {
            return Ok(range);
        };
        let mapped = self.evaluate_on(each, &(Value::Null, Ok(inner)), &each.body)?;
        Ok(match each.purpose {
            Purpose::OptMap => Value::optional(Some(mapped)),
            _ => mapped,
        })
    }

    fn quantify(&mut self, each: &'a Loop, turns: Turns<'_, 'a>) -> Outcome<'a> {
        let decisive = each.purpose == Purpose::Exists;
        let mut decision = Decision::new(decisive);
        for turn in turns {
            self.meter.charge(if decisive { 4 } else { 3 })?;
            if decision.is_made_by(self.evaluate_on(each, &turn, &each.body)) {
                break;
            }
        }
        decision.outcome()
    }

    fn count(&mut self, each: &'a Loop, turns: Turns<'_, 'a>) -> Outcome<'a> {
        let mut count = 0;
        for turn in turns {
            if self.evaluate_on(each, &turn, &each.body)?.as_bool()? {
                self.meter.charge(2)?;
                count += 1;
            }
        }
        Ok(Value::Bool(count == 1))
    }

    fn collect_list(
        &mut self,
        each: &'a Loop,
        turns: Turns<'_, 'a>,
    ) -> Result<Vec<Value<'a>>, Fault> {
        let mut items = Vec::new();
        for turn in turns {
            if let Some(item) = self.transform(each, &turn)? {
                let is_free = each.body.is_constant;
                (self.meter).charge(if is_free { 0 } else { cost::NEW_LIST })?;
                self.meter.push(&mut items, item)?;
            }
        }
        Ok(items)
    }

    fn collect_map(&mut self, each: &'a Loop, turns: Turns<'_, 'a>) -> Outcome<'a> {
        let mut map = Map::new();
        for turn in turns {
            let Some(result) = self.transform(each, &turn)? else {
                continue;
            };
            if each.purpose == Purpose::Map {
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

    fn sort_by(&mut self, each: &'a Loop, range: &Value<'a>, turns: Turns<'_, 'a>) -> Outcome<'a> {
        let Value::List(list) = range else {
            return Err(Fault::no_overload());
        };
        let keys = self.collect_list(each, turns)?;
        self.meter.charge(cost::of_sorting(keys.len()))?;
        library::sort_by(list, &keys, self.meter)
    }
}

type Turns<'t, 'a> = &'t mut dyn Iterator<Item = Turn<'a>>;
