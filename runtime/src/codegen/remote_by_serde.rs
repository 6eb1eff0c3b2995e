//! Reads a struct of k8s-openapi through its own serde impls, where the generator did not know its fields.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::input::Cause;
use super::{FromInput, Input, PathSegment, Place, ReadError};

impl Input<'_> {
    /// Reads the struct. The resource remembers whatever the struct would not write back.
    pub fn remote_by_serde<T: Serialize + DeserializeOwned>(self) -> Result<T, ReadError> {
        let place = self.1;
        let stored = Value::from_input(self)?;
        let value: T =
            serde_path_to_error::deserialize(&stored).map_err(|error| locate(place, &error))?;
        let written = serde_json::to_value(&value).map_err(|error| ReadError::here(&error))?;
        if written != stored {
            if place.is_strict() {
                note_undeclared(place, &stored, &written);
            }
            place.remember(Some(stored));
        }
        Ok(value)
    }
}

#[cold]
fn locate(place: &Place<'_>, error: &serde_path_to_error::Error<serde_json::Error>) -> ReadError {
    if error.path().iter().next().is_none() {
        return ReadError::here(error.inner());
    }
    let path = error.path().to_string();
    let place = place.child(PathSegment::Key(&path));
    ReadError::new(Cause::Located(place.locate(&error.inner().to_string())))
}

/// A field that was read and is not written is one that the struct lacks. Null is never written, so it shows nothing.
fn note_undeclared(place: &Place<'_>, stored: &Value, written: &Value) {
    match (stored, written) {
        (Value::Object(stored), Value::Object(written)) => {
            for (key, stored) in stored.iter().filter(|(_, value)| !value.is_null()) {
                let field = place.child(PathSegment::Key(key));
                match written.get(key) {
                    Some(written) => note_undeclared(&field, stored, written),
                    None if field.is_declared_key() => {}
                    None => place.note_undeclared(key),
                }
            }
        }
        (Value::Array(stored), Value::Array(written)) => {
            for (index, (stored, written)) in stored.iter().zip(written).enumerate() {
                note_undeclared(&place.child(PathSegment::Index(index)), stored, written);
            }
        }
        _ => {}
    }
}
