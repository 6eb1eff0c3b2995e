//! Reads `managedFields`, the server's record of which manager owns which field.

mod parts;
mod positions;

use serde::Serialize;
use serde::de::{DeserializeOwned, Error as _};
use serde_json::{Error, Map, Value};

pub(crate) use parts::Parts;
use positions::Positions;

/// The fields of `object` that `manager` has applied, with its `apiVersion`, `kind`, name and namespace.
///
/// Change the result and apply it again to keep every other field that the manager owns. Pass `Some("status")` for
/// what was applied to that subresource. Only server-side apply counts, not the manager's updates or patches; if it
/// has applied nothing, the result only identifies the object.
///
/// With no schema, an object that was applied empty looks atomic, and comes with the defaults that the server put in
/// it. The `extract` of a generated twin knows the schema, and leaves them out.
///
/// # Errors
///
/// If the object was stored and has lost its `managedFields`, since applying the empty result would delete all that the
/// manager owns. Also if the manager applied at another `apiVersion`, where fields may have other names; if its record
/// is malformed; or if `T` cannot hold the result.
pub fn extract<T: DeserializeOwned>(
    object: &impl Serialize,
    manager: &str,
    subresource: Option<&str>,
) -> Result<T, Error> {
    let object = serde_json::to_value(object)?;
    let owned = extract_value(
        Parts::UNKNOWN,
        Versions::MayDiffer,
        &object,
        manager,
        subresource,
    )?;
    serde_json::from_value(owned)
}

/// Whether a field has one path in all versions of its kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Versions {
    Agree,
    MayDiffer,
}

pub(crate) fn extract_value(
    parts: &Parts,
    versions: Versions,
    object: &Value,
    manager: &str,
    subresource: Option<&str>,
) -> Result<Value, Error> {
    if has_lost_its_record(object) {
        return Err(Error::custom(format_args!(
            "the object has no `managedFields`, so nothing says what {manager} owns; \
             get it from the server, and not from a cache that drops them"
        )));
    }
    let subresource = subresource.unwrap_or_default();
    let entries = object["metadata"]["managedFields"]
        .as_array()
        .into_iter()
        .flatten();
    let all_sets: Vec<_> = entries.clone().map(|entry| &entry["fieldsV1"]).collect();
    let entry = entries.into_iter().find(|entry| {
        entry["manager"] == manager
            && entry["operation"] == "Apply"
            && entry["subresource"].as_str().unwrap_or_default() == subresource
    });
    let mut extracted = Map::new();
    if let Some(entry) = entry {
        if let Some(applied_at) = entry["apiVersion"]
            .as_str()
            .filter(|version| versions == Versions::MayDiffer && object["apiVersion"] != *version)
        {
            return Err(Error::custom(format_args!(
                "{manager} applied {applied_at}; read the object at that version"
            )));
        }
        extracted = owned_fields(object, parts, &entry["fieldsV1"], &all_sets)?;
    }
    copy(object, ["apiVersion", "kind"], &mut extracted);
    if let Value::Object(metadata) = extracted
        .entry("metadata")
        .or_insert_with(|| Map::new().into())
    {
        copy(&object["metadata"], ["name", "namespace"], metadata);
    }
    Ok(extracted.into())
}

/// The server records an owner for every field that was written, so only an empty object has no record.
fn has_lost_its_record(object: &Value) -> bool {
    let metadata = &object["metadata"];
    let has_any = |names: &[&str]| names.iter().any(|name| !metadata[name].is_null());
    let is_stored = has_any(&["creationTimestamp", "resourceVersion", "uid"]);
    let mut keys = object.as_object().into_iter().flat_map(Map::keys);
    let has_content = keys.any(|key| !matches!(key.as_str(), "apiVersion" | "kind" | "metadata"))
        || has_any(&["annotations", "finalizers", "labels", "ownerReferences"]);
    let entries = metadata["managedFields"]
        .as_array()
        .map_or(&[][..], Vec::as_slice);
    is_stored && has_content && entries.iter().all(|entry| entry["fieldsV1"].is_null())
}

fn copy(source: &Value, names: [&str; 2], target: &mut Map<String, Value>) {
    target.extend(
        names
            .into_iter()
            .filter_map(|name| Some((name.to_owned(), source.get(name)?.clone()))),
    );
}

/// The members of a set, each as a selector such as `f:spec` with the set below it. `.` marks the value itself.
fn members(set: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let all = set.as_object().into_iter().flatten();
    all.map(|(selector, below)| (selector.as_str(), below))
        .filter(|(selector, _)| *selector != ".")
}

/// `all_sets` holds the sets of all managers at the same place as `set`.
fn owned(value: &Value, parts: &Parts, set: &Value, all_sets: &[&Value]) -> Result<Value, Error> {
    let has_owned_part = all_sets.iter().any(|set| members(set).next().is_some());
    match value {
        // An atomic value is owned whole.
        _ if !parts.are_owned_apart && !has_owned_part => Ok(value.clone()),
        Value::Object(_) => owned_fields(value, parts, set, all_sets).map(Value::Object),
        Value::Array(items) => owned_items(items, parts.element(), set, all_sets).map(Value::Array),
        _ => Ok(value.clone()),
    }
}

fn descend<'a>(sets: &[&'a Value], selector: &str) -> Vec<&'a Value> {
    sets.iter().filter_map(|set| set.get(selector)).collect()
}

fn owned_fields(
    object: &Value,
    parts: &Parts,
    set: &Value,
    all_sets: &[&Value],
) -> Result<Map<String, Value>, Error> {
    let mut fields = Map::new();
    for (selector, below) in members(set) {
        let name = selector
            .strip_prefix("f:")
            .ok_or_else(|| malformed(selector))?;
        if let Some(field) = object.get(name) {
            fields.insert(
                name.to_owned(),
                owned(
                    field,
                    parts.field(name),
                    below,
                    &descend(all_sets, selector),
                )?,
            );
        }
    }
    Ok(fields)
}

fn owned_items(
    items: &[Value],
    parts: &Parts,
    set: &Value,
    all_sets: &[&Value],
) -> Result<Vec<Value>, Error> {
    let (mut found, mut positions) = (Vec::new(), Positions::default());
    for (selector, below) in members(set) {
        let (kind, text) = selector
            .split_once(':')
            .ok_or_else(|| malformed(selector))?;
        let wanted: Value = serde_json::from_str(text).map_err(|_| malformed(selector))?;
        let index = match (kind, &wanted) {
            ("k", Value::Object(key)) => positions.by_key(items, key),
            ("v", _) => positions.by_value(items, &wanted),
            ("i", _) => wanted
                .as_u64()
                .map(|index| index as usize)
                .filter(|&index| index < items.len()),
            _ => return Err(malformed(selector)),
        };
        if let Some(index) = index {
            let mut item = owned(&items[index], parts, below, &descend(all_sets, selector))?;
            // A defaulted key has no owner, and sending it would claim it. The item needs any other key.
            if let ("k", Value::Object(fields), Value::Object(key)) = (kind, &mut item, wanted) {
                let is_default = |(name, value): &(String, Value)| {
                    parts.field(name).default.as_ref() == Some(value)
                };
                fields.extend(key.into_iter().filter(|field| !is_default(field)));
            }
            found.push((index, item));
        }
    }
    found.sort_by_key(|(index, _)| *index);
    Ok(found.into_iter().map(|(_, item)| item).collect())
}

fn malformed(selector: &str) -> Error {
    Error::custom(format_args!(
        "managedFields has `{selector}`, which does not fit the object"
    ))
}
