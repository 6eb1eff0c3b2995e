//! Conversion between types that share a JSON shape.

mod quantity;
mod version;

use std::error::Error;
use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Number, Value};

use crate::codegen::{PathSegment, Place};
use crate::remembered::Written;
use crate::time::Instant;
pub use version::convert_version;

const DROPPED: &str = "the target would drop this field";

/// Converts a value into another type with the same JSON, such as k8s-openapi's `Affinity` into a
/// CRD's copy of it.
///
/// The target may respell a quantity or a time, as `1` to `"1"` or an offset to UTC, if the value stays the same.
/// What a resource [remembers](crate::Remembered) goes with it.
///
/// # Errors
///
/// If the target cannot read the value, or would drop, change or add any part of it.
pub fn convert<T: Serialize + DeserializeOwned>(from: &impl Serialize) -> Result<T, ConvertError> {
    from_json(&Written::of(from).map_err(ConvertError::unwritable)?)
}

fn from_json<T: Serialize + DeserializeOwned>(before: &Written) -> Result<T, ConvertError> {
    let converted =
        serde_path_to_error::deserialize(&before.json).map_err(ConvertError::unreadable)?;
    let mut after = Written::of(&converted).map_err(ConvertError::unwritable)?;
    let root = Place::default();
    check_typed(&before.json, before.typed(), after.typed(), &root)?;
    drop_added_header(&before.json, &mut after.json);
    check_kept(&before.json, &after.json, &root)?;
    Ok(converted)
}

/// A resource writes these fields, whether or not it was given them.
fn drop_added_header(before: &Value, after: &mut Value) {
    if let Value::Object(fields) = after {
        fields.retain(|key, value| match key.as_str() {
            _ if before.get(key).is_some() => true,
            "apiVersion" | "kind" => value == "",
            "metadata" => value.as_object().is_none_or(|fields| !fields.is_empty()),
            _ => true,
        });
    }
}

/// Every field of the source's type must be in the target's type. If the target only remembered it, the
/// server would prune it.
fn check_typed(
    json: &Value,
    before: &Value,
    after: &Value,
    place: &Place<'_>,
) -> Result<(), ConvertError> {
    match (before, after) {
        (Value::Object(before), Value::Object(after)) => {
            before.iter().try_for_each(|(key, before)| {
                let place = place.child(PathSegment::Key(key));
                match (json.get(key), after.get(key)) {
                    (Some(json), Some(after)) => check_typed(json, before, after, &place),
                    (Some(_), None) => Err(ConvertError::lost(&place, DROPPED)),
                    (None, _) => Ok(()),
                }
            })
        }
        (Value::Array(before), Value::Array(after)) => {
            let mut pairs = before.iter().zip(after).enumerate();
            pairs.try_for_each(|(index, (before, after))| {
                check_typed(
                    &json[index],
                    before,
                    after,
                    &place.child(PathSegment::Index(index)),
                )
            })
        }
        _ => Ok(()),
    }
}

/// A conversion would have lost or invented something.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConvertError {
    path: String,
    message: String,
}

impl ConvertError {
    /// The wire path of the value that does not fit; empty for the whole value.
    pub fn path(&self) -> &str {
        &self.path
    }

    fn new(path: String, problem: &str) -> Self {
        // A generated type's own error begins with the path.
        let message = if problem.starts_with(&path) {
            problem.to_owned()
        } else {
            format!("{path}: {problem}")
        };
        Self { path, message }
    }

    fn unwritable(error: serde_json::Error) -> Self {
        Self::new(String::new(), &error.to_string())
    }

    fn unreadable(error: serde_path_to_error::Error<serde_json::Error>) -> Self {
        let path = match error.path().iter().next() {
            Some(_) => error.path().to_string(),
            None => String::new(),
        };
        Self::new(path, &error.inner().to_string())
    }

    fn lost(place: &Place<'_>, problem: &str) -> Self {
        let path = place.to_string();
        let separator = if path.is_empty() { "" } else { ": " };
        let message = format!("{path}{separator}{problem}");
        Self { path, message }
    }
}

impl fmt::Display for ConvertError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Error for ConvertError {}

fn check_kept(before: &Value, after: &Value, place: &Place<'_>) -> Result<(), ConvertError> {
    match (before, after) {
        (Value::Object(before), Value::Object(after)) => {
            before.iter().try_for_each(|(key, before)| {
                let place = place.child(PathSegment::Key(key));
                match after.get(key) {
                    Some(after) => check_kept(before, after, &place),
                    None => Err(ConvertError::lost(&place, DROPPED)),
                }
            })?;
            // The server treats a null as an unset field.
            let is_added =
                |(key, value): &(&String, &Value)| !before.contains_key(*key) && !value.is_null();
            match after.iter().find(is_added) {
                Some((key, value)) => {
                    let problem = format!("the target would add this field, as {value}");
                    Err(ConvertError::lost(
                        &place.child(PathSegment::Key(key)),
                        &problem,
                    ))
                }
                None => Ok(()),
            }
        }
        (Value::Array(before), Value::Array(after)) if before.len() == after.len() => {
            let mut pairs = before.iter().zip(after).enumerate();
            pairs.try_for_each(|(index, (before, after))| {
                check_kept(before, after, &place.child(PathSegment::Index(index)))
            })
        }
        (Value::Number(before), Value::Number(after)) if same_number(before, after) => Ok(()),
        _ if before == after => Ok(()),
        (Value::String(before), Value::String(after)) if same_time(before, after) => Ok(()),
        (_, Value::String(after)) if quantity::is_equivalent(before, after) => Ok(()),
        _ => {
            let problem = format!("the target would change {before} to {after}");
            Err(ConvertError::lost(place, &problem))
        }
    }
}

fn same_time(left: &str, right: &str) -> bool {
    Instant::parse(left).is_some_and(|left| Some(left) == Instant::parse(right))
}

fn same_number(left: &Number, right: &Number) -> bool {
    let whole = |number: &Number| {
        let from_float = || number.as_f64().map(|value| value as i128);
        number.as_i128().or_else(from_float)
    };
    left.as_f64() == right.as_f64() && whole(left) == whole(right)
}
