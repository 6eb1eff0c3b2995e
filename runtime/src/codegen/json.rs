//! Reading values of no declared shape.

use std::borrow::Cow;

use serde_json::{Map, Number, Value};

use super::input::Event;
use super::{FromInput, Input, PathSegment, Read, ReadResult};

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
                let (mut map, mut key) = (Map::new(), Cow::default());
                while entries.next_key(&mut key)? {
                    let value = map.entry(&*key).or_insert(Self::Null);
                    entries.next_value(PathSegment::Key(&key), value)?;
                }
                Self::Object(map)
            }
        };
        Ok(())
    }

    fn holds_null() -> bool {
        true
    }
}
