//! Whole JSON documents: an object whose kind is yet to be told, and the schema inside a crate.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::input::{Cause, Event};
use super::{FromInput, Input, Place, Read, ReadError, ReadResult, fill};

/// A buffered object. `apiVersion` and `kind` may follow the fields whose types they decide.
pub struct Document<'a> {
    json: Value,
    place: &'a Place<'a>,
}

impl<'a> Document<'a> {
    /// Buffers the input, which must be an object.
    pub fn new(input: Input<'a>) -> Result<Self, ReadError> {
        let Input(Event::Map(_), place) = input else {
            return Err(input.mismatch("an object"));
        };
        let json = Value::from_input(input)?;
        Ok(Self { json, place })
    }

    /// The object's `apiVersion` and `kind`.
    pub fn identity(&self) -> Result<(&str, &str), ReadError> {
        let text = |key| {
            let missing = || ReadError::at(self.place, key, "missing");
            self.json[key].as_str().ok_or_else(missing)
        };
        Ok((text("apiVersion")?, text("kind")?))
    }

    /// Reads the object as one resource.
    pub fn read<T: Read + Default>(&self) -> Result<Box<T>, ReadError> {
        let mut resource = Box::<T>::default();
        self.fill(&mut *resource)?;
        Ok(resource)
    }

    fn fill(&self, target: &mut dyn Read) -> ReadResult {
        fill(&self.json, target, self.place)
            .map_err(|error| ReadError::new(Cause::Located(error.to_string())))
    }

    /// The error for an object that is none of the crate's resources.
    pub fn unknown(&self) -> ReadError {
        let (api_version, kind) = (&self.json["apiVersion"], &self.json["kind"]);
        ReadError::new(Cause::Here(format!(
            "unknown resource: no enabled type has apiVersion {api_version} and kind {kind}"
        )))
    }
}

/// Parses JSON that the generator embedded.
///
/// # Panics
///
/// If `T` cannot hold it, which means that the CRD is one that no API server accepts.
pub fn parse_embedded<T: DeserializeOwned>(json: &str) -> T {
    let mut from = serde_json::Deserializer::from_str(json);
    // The generator has limited the depth, but to more than serde_json's default.
    from.disable_recursion_limit();
    T::deserialize(&mut from).unwrap_or_else(|error| panic!("invalid embedded schema: {error}"))
}

/// A schema's default as a value of its field's type, unless that type cannot hold it.
pub fn parse_default<T: DeserializeOwned>(json: &str) -> Option<T> {
    serde_json::from_str(json).ok()
}
