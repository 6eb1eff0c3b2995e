//! Conversion between two versions of one kind.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{ConvertError, from_json};
use crate::codegen::{PathSegment, Place};
use crate::remembered::Written;

/// Converts a resource into another version of its kind, as [`convert`](super::convert) does, and sets `apiVersion`.
///
/// Fields keep their paths, as the server has it for a CRD with no conversion webhook.
///
/// # Errors
///
/// If the target is of another group or kind, or if [`convert`](super::convert) would fail. Also if a webhook or the
/// server's own code converts the kind, since a field may then mean something else in the other version.
pub fn convert_version<T>(from: &impl Serialize) -> Result<T, ConvertError>
where
    T: Serialize + DeserializeOwned + Default,
{
    let mut source = Written::of(from).map_err(ConvertError::unwritable)?;
    let target = Written::of(&T::default()).map_err(ConvertError::unwritable)?;
    let both = |key| match (source.json[key].as_str(), target.json[key].as_str()) {
        (Some(source), Some(target)) => Ok([source, target]),
        (None, _) => Err(error_at(key, "the value is no resource")),
        (_, None) => Err(error_at(key, "the target is no resource")),
    };
    let groups = both("apiVersion")?.map(group);
    for (key, noun, [source, target]) in [
        ("apiVersion", "group", groups),
        ("kind", "kind", both("kind")?),
    ] {
        if source != target {
            let problem = format!("the target's {noun} is {target:?}, not {source:?}");
            return Err(error_at(key, &problem));
        }
    }
    let is_converted = source.is_converted_by_server() || target.is_converted_by_server();
    if is_converted && source.json["apiVersion"] != target.json["apiVersion"] {
        let problem = "only the server can convert this kind; read the object at the other version";
        return Err(error_at("apiVersion", problem));
    }
    source.json["apiVersion"] = Value::clone(&target.json["apiVersion"]);
    from_json(&source)
}

fn group(api_version: &str) -> &str {
    api_version.split_once('/').map_or("", |(group, _)| group)
}

fn error_at(key: &str, problem: &str) -> ConvertError {
    ConvertError::lost(&Place::default().child(PathSegment::Key(key)), problem)
}
