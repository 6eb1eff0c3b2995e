//! The adapter from an [`Output`] to a serde `Serializer`.

use serde::ser::{Error, Serialize, SerializeMap, SerializeSeq, Serializer};

use super::output::{List, Map, Sink, View};
use super::{FieldTable, Output, Presence, Write};

/// The body of a generated `Serialize`.
// So that even an optimised program reuses the instance of `prebuilt`.
#[inline(never)]
pub fn serialize<S: Serializer>(value: &dyn Write, to: S) -> Result<S::Ok, S::Error> {
    let mut whole = Whole {
        to: Some(to),
        result: None,
    };
    value.write(Output(&mut whole));
    whole.put(&View::Null);
    whole
        .result
        .unwrap_or_else(|| Err(Error::custom("nothing was written")))
}

/// The JSON of a value.
pub(crate) fn to_json(value: &dyn Write) -> serde_json::Result<serde_json::Value> {
    serialize(value, serde_json::value::Serializer)
}

/// Writes the first value that it is shown.
struct Whole<S: Serializer> {
    to: Option<S>,
    result: Option<Result<S::Ok, S::Error>>,
}

impl<S: Serializer> Sink for Whole<S> {
    fn put(&mut self, view: &View<'_>) {
        if let Some(to) = self.to.take() {
            self.result = Some(view.serialize(to));
        }
    }
}

impl Serialize for View<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Null => to.serialize_none(),
            Self::Bool(value) => to.serialize_bool(value),
            Self::Integer(value) => to.serialize_i64(value),
            Self::Float(value) if value.is_finite() => to.serialize_f64(value),
            // serde_json would write null, which the API server prunes without a word.
            Self::Float(_) => Err(Error::custom("JSON has no infinite number or NaN")),
            Self::Text(text) | Self::Unrecognized(text) => to.serialize_str(text),
            Self::Json(value) => value.serialize(to),
            Self::List(length, list) => write_list(length, list, to),
            Self::Map(length, map) => {
                let mut entries = Entries::new(to.serialize_map(Some(length))?);
                map.for_each(&mut |key, value| entries.present(key, value));
                entries.end()
            }
            Self::Object(table, fields, rest) => write_object(table, fields, rest, to),
            Self::Remembering(typed, remembered) => match remembered.write(typed) {
                Ok(value) => value.serialize(to),
                Err(error) => Err(Error::custom(error)),
            },
            Self::Failed(error) => Err(Error::custom(error)),
        }
    }
}

fn write_list<S: Serializer>(length: usize, list: &dyn List, to: S) -> Result<S::Ok, S::Error> {
    let mut items = Items {
        to: to.serialize_seq(Some(length))?,
        written: 0,
        error: None,
    };
    for index in 0..length {
        list.write_item(index, Output(&mut items));
        if items.written == index {
            items.put(&View::Null);
        }
        if let Some(error) = items.error {
            return Err(error);
        }
    }
    items.to.end()
}

struct Items<S: SerializeSeq> {
    to: S,
    written: usize,
    error: Option<S::Error>,
}

impl<S: SerializeSeq> Sink for Items<S> {
    fn put(&mut self, view: &View<'_>) {
        self.written += 1;
        if let Err(error) = self.to.serialize_element(view) {
            self.error = Some(error);
        }
    }
}

fn write_object<S: Serializer>(
    table: &FieldTable,
    fields: &[&dyn Write],
    rest: Option<&dyn Map>,
    to: S,
) -> Result<S::Ok, S::Error> {
    let mut entries = Entries::new(to.serialize_map(None)?);
    let mut sink = Entry {
        entries: &mut entries,
        key: None,
    };
    for ((name, presence), field) in table.names.iter().zip(table.presence).zip(fields) {
        sink.key = Some(name);
        field.write(Output(&mut sink));
        if *presence == Presence::Required && sink.key.is_some() {
            sink.put(&View::Null);
        }
    }
    if let Some(rest) = rest {
        rest.for_each(&mut |key, value| {
            if table.position(key, 0).is_none() {
                entries.present(key, value);
            } else if entries.error.is_none() {
                let message = format!("`{key}` is a declared field, not an additional property");
                entries.error = Some(Error::custom(message));
            }
        });
    }
    entries.end()
}

/// A map that is being written. It writes no more after an error.
struct Entries<S: SerializeMap> {
    to: S,
    error: Option<S::Error>,
}

impl<S: SerializeMap> Entries<S> {
    fn new(to: S) -> Self {
        Self { to, error: None }
    }

    fn present(&mut self, key: &str, value: &dyn Write) {
        let mut sink = Entry {
            entries: self,
            key: Some(key),
        };
        value.write(Output(&mut sink));
        if sink.key.is_some() {
            sink.put(&View::Null);
        }
    }

    fn end(self) -> Result<S::Ok, S::Error> {
        match self.error {
            Some(error) => Err(error),
            None => self.to.end(),
        }
    }
}

/// Holds its key until it is shown a value.
struct Entry<'a, S: SerializeMap> {
    entries: &'a mut Entries<S>,
    key: Option<&'a str>,
}

impl<S: SerializeMap> Sink for Entry<'_, S> {
    fn put(&mut self, view: &View<'_>) {
        if let (Some(key), None) = (self.key.take(), &self.entries.error) {
            self.entries.error = self.entries.to.serialize_entry(key, view).err();
        }
    }
}
