//! Conversion between two versions of one kind.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{ConvertError, from_json};
use crate::codegen::{Place, Step};

/// Converts a resource into another version of its kind, as [`convert`](super::convert) does, and sets `apiVersion`.
///
/// Fields keep their paths, as under a CRD with no conversion webhook. `T::default()` gives the target's
/// `apiVersion` and `kind`.
///
/// # Errors
///
/// If the target is of another group or kind, cannot read the value, or would drop or change any part of it.
pub fn convert_version<T>(from: &impl Serialize) -> Result<T, ConvertError>
where
    T: Serialize + DeserializeOwned + Default,
{
    let mut source = serde_json::to_value(from).map_err(ConvertError::unwritable)?;
    let target = serde_json::to_value(T::default()).map_err(ConvertError::unwritable)?;
    let both = |key| match (source[key].as_str(), target[key].as_str()) {
        (Some(source), Some(target)) => Ok([source, target]),
        (None, _) => Err(refusal(key, "the value is no resource")),
        (_, None) => Err(refusal(key, "the target is no resource")),
    };
    let groups = both("apiVersion")?.map(group);
    for (key, noun, [source, target]) in [
        ("apiVersion", "group", groups),
        ("kind", "kind", both("kind")?),
    ] {
        if source != target {
            let problem = format!("the target's {noun} is {target:?}, not {source:?}");
            return Err(refusal(key, &problem));
        }
    }
    source["apiVersion"] = Value::clone(&target["apiVersion"]);
    from_json(&source)
}

fn group(api_version: &str) -> &str {
    api_version.split_once('/').map_or("", |(group, _)| group)
}

fn refusal(key: &str, problem: &str) -> ConvertError {
    ConvertError::lost(&Place::default().child(Step::Key(key)), problem)
}
