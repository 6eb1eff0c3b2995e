//! Patches from two typed values, which say only what changed between them.
//!
//! A patch between two resources never removes what the server sets, such as `metadata.uid`, nor what the old one
//! [remembers](crate::Remembered), unless the new one has forgotten it on purpose. A new resource that was built from
//! scratch also leaves the finalizers, the owners and the status alone, if it has none of its own.

mod align;
mod pairing;
mod sides;

use json_patch::jsonptr::{Pointer, PointerBuf, Token};
use json_patch::{AddOperation, PatchOperation, RemoveOperation, ReplaceOperation};
use serde::Serialize;
use serde::ser::Error as _;
use serde_json::{Error, Map, Value};

use align::Operation;
pub use json_patch::Patch;
use sides::Sides;

const RESOURCE_VERSION: &str = "/metadata/resourceVersion";

/// A JSON merge patch (RFC 7386) from `old` to `new`, for `kube::api::Patch::Merge`.
///
/// A field that `new` no longer has is cleared. A changed list is sent whole, with what the resource remembers
/// of its items. So pass whole resources, and not their parts, which remember nothing.
///
/// # Errors
///
/// If a value cannot be written as JSON, or `new` sets a field to an explicit null, even in an item of a changed
/// list. In a merge patch a null means "remove", after which the server would fill in the field's default; use
/// [`json`] for that.
pub fn merge<T: Serialize + ?Sized>(old: &T, new: &T) -> Result<Value, Error> {
    let Sides { old, new } = Sides::of(old, new)?;
    merge_values(&old, &new)
}

/// As [`merge`], with the `resourceVersion` of `old`, so that the server answers 409 if the object has changed since.
///
/// # Errors
///
/// As for [`merge`], and if `old` has no `metadata.resourceVersion` or `new` has no `metadata`.
pub fn merge_if_unchanged<T: Serialize + ?Sized>(old: &T, new: &T) -> Result<Value, Error> {
    let Sides { mut old, mut new } = Sides::of(old, new)?;
    // The server takes an empty version for no condition.
    let version = metadata(&mut old)
        .and_then(|metadata| metadata.remove("resourceVersion"))
        .filter(|version| version.as_str().is_some_and(|text| !text.is_empty()))
        .ok_or_else(|| {
            Error::custom(
                "the old object has no `metadata.resourceVersion`; get it from the server",
            )
        })?;
    metadata(&mut new)
        .ok_or_else(|| Error::custom("the new object has no `metadata`"))?
        .insert("resourceVersion".to_owned(), version);
    merge_values(&old, &new)
}

fn metadata(object: &mut Value) -> Option<&mut Map<String, Value>> {
    object.get_mut("metadata")?.as_object_mut()
}

/// A JSON patch (RFC 6902) from `old` to `new`, for `kube::api::Patch::Json`.
///
/// It touches only what changed, inside lists too, so fields that the types do not know stay with their items
/// when these are edited or reordered, or others are inserted or removed. An edited item is recognised by its
/// `name` if it has one, and otherwise by what it still shares with an old one.
///
/// Items are addressed by index, so a stale patch could edit another item. A patch that reaches into a list therefore
/// asserts the `resourceVersion`, and the server answers 409 if the object has changed since.
///
/// # Errors
///
/// If a value cannot be written as JSON.
pub fn json<T: Serialize + ?Sized>(old: &T, new: &T) -> Result<Patch, Error> {
    let Sides { old, new } = Sides::of(old, new)?;
    let mut patch = json_values(&old, &new);
    let uses_an_index = patch
        .iter()
        .any(|operation| is_in_a_list(operation.path(), &old));
    if let Some(version) = new.pointer(RESOURCE_VERSION).filter(|_| uses_an_index) {
        // A failed `test` gives 422, but controllers retry on 409.
        patch.0.push(PatchOperation::Replace(ReplaceOperation {
            path: Pointer::from_static(RESOURCE_VERSION).to_buf(),
            value: version.clone(),
        }));
    }
    Ok(patch)
}

fn is_in_a_list(path: &Pointer, document: &Value) -> bool {
    let mut parents = std::iter::successors(path.parent(), |parent| parent.parent());
    parents.any(|parent| parent.resolve(document).is_ok_and(Value::is_array))
}

fn merge_values(old: &Value, new: &Value) -> Result<Value, Error> {
    merge_at(old, new, &PointerBuf::root())
}

fn merge_at(old: &Value, new: &Value, path: &PointerBuf) -> Result<Value, Error> {
    let fields = match new {
        Value::Object(fields) => fields,
        Value::Null => {
            return Err(Error::custom(format_args!(
                "a merge patch cannot set `{path}` to null; use a JSON patch"
            )));
        }
        Value::Array(items) => {
            // The server drops the null fields of items too. It keeps an item that is itself null.
            let whole = |(index, item): (usize, &Value)| match item {
                Value::Null => Ok(Value::Null),
                _ => merge_at(&Value::Null, item, &path.with_trailing_token(index)),
            };
            return items.iter().enumerate().map(whole).collect();
        }
        _ => return Ok(new.clone()),
    };
    let removed = old
        .as_object()
        .into_iter()
        .flat_map(Map::keys)
        .filter(|name| !fields.contains_key(*name));
    let mut patch: Map<_, _> = removed.map(|name| (name.clone(), Value::Null)).collect();
    for (name, field) in fields
        .iter()
        .filter(|(name, field)| old.get(name) != Some(field))
    {
        patch.insert(
            name.clone(),
            merge_at(&old[name], field, &path.with_trailing_token(name))?,
        );
    }
    Ok(patch.into())
}

fn json_values(old: &Value, new: &Value) -> Patch {
    let mut operations = Vec::new();
    diff(old, new, PointerBuf::root(), &mut operations);
    Patch(operations)
}

// `json_patch::diff` pairs items by index, so after an insertion each would keep its neighbour's unknown fields.
fn diff(old: &Value, new: &Value, path: PointerBuf, operations: &mut Vec<PatchOperation>) {
    match (old, new) {
        _ if old == new => {}
        (Value::Object(old), Value::Object(new)) => {
            let removed = old.keys().filter(|name| !new.contains_key(*name));
            operations.extend(removed.map(|name| remove(&path, name)));
            for (name, field) in new {
                match old.get(name) {
                    Some(before) => diff(before, field, path.with_trailing_token(name), operations),
                    None => operations.push(add(&path, name, field)),
                }
            }
        }
        (Value::Array(old), Value::Array(new)) => diff_lists(old, new, &path, operations),
        _ => operations.push(PatchOperation::Replace(ReplaceOperation {
            path,
            value: new.clone(),
        })),
    }
}

fn diff_lists(
    old: &[Value],
    new: &[Value],
    path: &PointerBuf,
    operations: &mut Vec<PatchOperation>,
) {
    let at = |index: usize| path.with_trailing_token(index);
    for operation in align::operations(old, new) {
        match operation {
            Operation::Remove(index) => operations.push(remove(path, index)),
            Operation::Insert(index) => operations.push(add(path, index, &new[index])),
            Operation::Move { from, to } => {
                operations.push(PatchOperation::Move(json_patch::MoveOperation {
                    from: at(from),
                    path: at(to),
                }));
            }
            Operation::Edit { origin, index } => {
                diff(&old[origin], &new[index], at(index), operations)
            }
        }
    }
}

fn add<'t>(parent: &PointerBuf, token: impl Into<Token<'t>>, value: &Value) -> PatchOperation {
    PatchOperation::Add(AddOperation {
        path: parent.with_trailing_token(token),
        value: value.clone(),
    })
}

fn remove<'t>(parent: &PointerBuf, token: impl Into<Token<'t>>) -> PatchOperation {
    PatchOperation::Remove(RemoveOperation {
        path: parent.with_trailing_token(token),
    })
}
