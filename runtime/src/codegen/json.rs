//! Reading values of no declared shape.

use std::borrow::Cow;

use serde_json::{Map, Number, Value};

use super::input::Event;
use super::{FromInput, Input, Outcome, Read, Rejection};

/// With its `arbitrary_precision` feature, which any crate in a build can turn on, serde_json
/// passes a fraction as a map with this one key.
const NUMBER_KEY: &str = "$serde_json::private::Number";

impl Read for Value {
    fn read(&mut self, input: Input<'_>) -> Outcome {
        *self = match input.0 {
            Event::Null => Self::Null,
            Event::Bool(value) => value.into(),
            Event::Integer(value) => value.into(),
            Event::Unsigned(value) => value.into(),
            Event::Float(value) => Number::from_f64(value)
                .ok_or_else(|| input.mismatch("a finite number"))?
                .into(),
            Event::Text(text) => text.into(),
            Event::List(_) => Self::Array(Vec::from_input(input)?),
            Event::Map(entries) => {
                let (mut map, mut key) = (Map::new(), Cow::default());
                while entries.next_key(&mut key)? {
                    entries.next_value(&key, map.entry(&*key).or_insert(Self::Null))?;
                }
                disguised_number(&map).map_or(Self::Object(map), Self::Number)
            }
        };
        Ok(())
    }

    fn holds_null() -> bool {
        true
    }
}

fn disguised_number(map: &Map<String, Value>) -> Option<Number> {
    if map.len() != 1 {
        return None;
    }
    map.get(NUMBER_KEY)?.as_str()?.parse().ok()
}

impl Input<'_> {
    /// Undoes the disguise of [`NUMBER_KEY`] where a number is expected.
    #[inline]
    pub(super) fn with_plain_number(self) -> Result<Self, Rejection> {
        if !matches!(self.0, Event::Map(_)) {
            return Ok(self);
        }
        let mismatch = self.mismatch("a number");
        match Value::from_input(self)?.as_f64() {
            Some(value) => Ok(Self(Event::Float(value))),
            None => Err(mismatch),
        }
    }
}
