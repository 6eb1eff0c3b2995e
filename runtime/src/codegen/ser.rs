//! The adapter from an [`Output`] to a serde `Serializer`.

use serde::ser::{Error, Serialize, SerializeMap, SerializeSeq, Serializer};

use super::output::{List, Map, Sink, View};
use super::{FieldTable, Output, Presence, Write};
use crate::Remembered;

/// The body of a generated `Serialize`.
// So that even an optimised program reuses the instance of `prebuilt`.
#[inline(never)]
pub fn serialize<S: Serializer>(value: &dyn Write, to: S) -> Result<S::Ok, S::Error> {
    let mut root = Root {
        to: Some(to),
        result: None,
    };
    value.write(Output(&mut root));
    root.put(&View::Null);
    root.result
        .unwrap_or_else(|| Err(Error::custom("nothing was written")))
}

/// The JSON of a value.
pub(crate) fn to_json(value: &dyn Write) -> serde_json::Result<serde_json::Value> {
    serialize(value, serde_json::value::Serializer)
}

/// The sink of a whole document, which writes the first value that comes.
struct Root<S: Serializer> {
    to: Option<S>,
    result: Option<Result<S::Ok, S::Error>>,
}

impl<S: Serializer> Sink for Root<S> {
    fn put(&mut self, view: &View<'_>) {
        if let Some(to) = self.to.take() {
            self.result = Some(view.serialize(to));
        }
    }
}

impl Serialize for View<'_> {
    #[inline(always)]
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
            Self::Map(length, map) => write_map(length, map, to),
            Self::Object(table, fields, rest) => write_object(table, fields, rest, to),
            Self::Remembering(typed, remembered) => write_remembering(typed, remembered, to),
            Self::Failed(error) => Err(Error::custom(error)),
        }
    }
}

#[cold]
fn write_remembering<S: Serializer>(
    typed: &dyn Write,
    remembered: &Remembered,
    to: S,
) -> Result<S::Ok, S::Error> {
    remembered
        .write(typed)
        .map_err(Error::custom)?
        .serialize(to)
}

// These stay out of line, so that writing a scalar does not pay for their stack frames.
#[inline(never)]
fn write_map<S: Serializer>(length: usize, map: &dyn Map, to: S) -> Result<S::Ok, S::Error> {
    let mut entries = Entries::new(to.serialize_map(Some(length))?);
    map.for_each(&mut |key, value| entries.present(key, value));
    entries.end()
}

#[inline(never)]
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

#[inline(never)]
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
        if *presence == Presence::Required {
            sink.write_or_null(*field);
        } else {
            field.write(Output(&mut sink));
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
        sink.write_or_null(value);
    }

    fn end(self) -> Result<S::Ok, S::Error> {
        match self.error {
            Some(error) => Err(error),
            None => self.to.end(),
        }
    }
}

/// One entry of a map. Its key is written only if a value comes.
struct Entry<'a, S: SerializeMap> {
    entries: &'a mut Entries<S>,
    key: Option<&'a str>,
}

impl<S: SerializeMap> Entry<'_, S> {
    fn write_or_null(&mut self, value: &dyn Write) {
        value.write(Output(self));
        if self.key.is_some() {
            self.put(&View::Null);
        }
    }
}

impl<S: SerializeMap> Sink for Entry<'_, S> {
    fn put(&mut self, view: &View<'_>) {
        if let (Some(key), None) = (self.key.take(), &self.entries.error) {
            if let Err(error) = self.entries.to.serialize_entry(key, view) {
                self.entries.error = Some(error);
            }
        }
    }
}
