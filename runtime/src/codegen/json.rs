//! Reading values of no declared shape.

use serde_json::{Map, Number, Value};

use super::input::{Event, Insert};
use super::{FromInput, Input, Read, ReadResult};

impl Read for Value {
    fn read(&mut self, input: Input<'_>) -> ReadResult {
        *self = match input.0 {
            Event::Null => Self::Null,
            Event::Bool(value) => value.into(),
            Event::Integer(value) => value.into(),
            Event::Unsigned(value) => value.into(),
            Event::Float(value) => Number::from_f64(value)
                .ok_or_else(|| input.mismatch("a finite number"))?
                .into(),
            Event::Exact(number) => number.clone().into(),
            Event::Text(text) => text.into(),
            Event::List(_) => Self::Array(Vec::from_input(input)?),
            Event::Map(entries) => {
                let mut map = Map::new();
                entries.fill_map(&mut map)?;
                Self::Object(map)
            }
        };
        Ok(())
    }

    fn holds_null() -> bool {
        true
    }
}

impl Insert for Map<String, Value> {
    fn insert_from(&mut self, key: &str, input: Input<'_>) -> ReadResult {
        self.entry(key).or_insert(Value::Null).read(input)
    }
}
