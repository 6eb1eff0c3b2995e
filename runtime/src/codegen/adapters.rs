//! Adapters that a struct passes to the runtime in the place of fields that are no `Node`.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::input::{Event, Insert};
use super::output::{Map, View};
use super::{FromInput, Input, Output, Read, ReadError, ReadResult, Write};
use crate::Nullable;

/// A resource's `apiVersion` or `kind`: always written, and checked on reading.
pub struct Constant(pub &'static str);

impl Write for Constant {
    fn write(&self, out: Output<'_>) {
        out.text(self.0);
    }
}

impl Read for Constant {
    fn read(&mut self, input: Input<'_>) -> ReadResult {
        match input.0 {
            Event::Text(text) if text == self.0 => Ok(()),
            _ => Err(input.mismatch(&format!("{:?}", self.0))),
        }
    }
}

/// A field of any serde type. It passes through a JSON value, so that its own impls are
/// instantiated once and not for each format.
pub struct BySerde<R>(pub R);

impl<T: Serialize> Write for BySerde<&T> {
    fn write(&self, out: Output<'_>) {
        match serde_json::to_value(self.0) {
            Ok(Value::Null) => {}
            Ok(value) => value.write(out),
            Err(error) => out.0.put(&View::Failed(&error)),
        }
    }
}

impl<T: Serialize + DeserializeOwned> Read for BySerde<&mut T> {
    fn read(&mut self, input: Input<'_>) -> ReadResult {
        *self.0 = read_by_serde(input)?;
        Ok(())
    }
}

impl<T: Serialize> Map for BySerde<&BTreeMap<String, T>> {
    fn for_each(&self, visit: &mut dyn FnMut(&str, &dyn Write)) {
        for (key, value) in self.0 {
            visit(key, &BySerde(value));
        }
    }
}

impl<T: Serialize + DeserializeOwned> Insert for BySerde<&mut BTreeMap<String, T>> {
    fn insert_from(&mut self, key: &str, input: Input<'_>) -> ReadResult {
        self.0.insert(key.to_owned(), read_by_serde(input)?);
        Ok(())
    }
}

/// Only writing the value back shows what its type has dropped or changed.
fn read_by_serde<T: Serialize + DeserializeOwned>(input: Input<'_>) -> Result<T, ReadError> {
    let place = input.1;
    let stored = Value::from_input(input)?;
    let value = T::deserialize(&stored).map_err(|error| ReadError::here(&error))?;
    let is_written_alike = || serde_json::to_value(&value).is_ok_and(|written| written == stored);
    if place.is_in_resource() && (stored.is_null() || !is_written_alike()) {
        place.remember(Some(stored));
    }
    Ok(value)
}

/// The same for a field whose null differs from its absence.
pub struct NullableBySerde<R>(pub R);

impl<T: Serialize + DeserializeOwned> Read for NullableBySerde<&mut Nullable<T>> {
    fn read(&mut self, input: Input<'_>) -> ReadResult {
        BySerde(&mut *self.0).read(input)
    }
}

impl<T: Serialize> Write for NullableBySerde<&Nullable<T>> {
    fn write(&self, out: Output<'_>) {
        match self.0 {
            Nullable::Absent => {}
            Nullable::Null => out.0.put(&View::Null),
            Nullable::Value(value) => BySerde(value).write(out),
        }
    }
}
