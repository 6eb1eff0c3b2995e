//! Prepares the old and the new document of a patch.

use serde::Serialize;
use serde_json::{Error, Value};

use crate::remembered::Written;

/// The fields of `metadata` that the server sets, or that never change.
const FIXED_METADATA: [&str; 11] = [
    "creationTimestamp",
    "deletionGracePeriodSeconds",
    "deletionTimestamp",
    "generateName",
    "generation",
    "managedFields",
    "name",
    "namespace",
    "resourceVersion",
    "selfLink",
    "uid",
];

/// The fields that other controllers add, and whose loss would leak or delete objects.
const CONTROLLERS_METADATA: [&str; 2] = ["finalizers", "ownerReferences"];

pub(super) struct Sides {
    pub old: Value,
    pub new: Value,
}

impl Sides {
    pub fn of<T: Serialize + ?Sized>(old: &T, new: &T) -> Result<Self, Error> {
        Self::between(Written::of(old)?, Written::of(new)?)
    }

    fn between(old: Written, mut new: Written) -> Result<Self, Error> {
        let is_stored = |side: &Written| side.json["metadata"]["uid"].is_string();
        if !is_stored(&new) {
            let typed = new.typed().clone();
            drop_remembered_nulls(&mut new.json, &typed);
        }
        // A program may copy the `uid` as a precondition, but only a copy of the whole object has both fields.
        let is_from_scratch = is_stored(&old)
            && ["uid", "creationTimestamp"].iter().any(|field| {
                !old.json["metadata"][field].is_null() && new.json["metadata"][field].is_null()
            });
        let (mut new, old) = (new.replacing(&old)?, old.json);
        if old["kind"].is_string() && new["metadata"].is_object() {
            keep(&old["metadata"], &mut new["metadata"], &FIXED_METADATA);
            if is_from_scratch {
                keep(
                    &old["metadata"],
                    &mut new["metadata"],
                    &CONTROLLERS_METADATA,
                );
                keep(&old, &mut new, &["status"]);
            }
        }
        Ok(Self { old, new })
    }
}

/// Gives the object `new` those of the named fields that only `old` has.
fn keep(old: &Value, new: &mut Value, names: &[&str]) {
    for &name in names {
        if let (Some(value), None) = (old.get(name), new.get(name)) {
            new[name] = value.clone();
        }
    }
}

/// In a manifest, a null where the type has none stands for an unset field.
fn drop_remembered_nulls(json: &mut Value, typed: &Value) {
    match json {
        Value::Object(fields) => fields.retain(|key, field| match typed.get(key) {
            Some(typed) => {
                drop_remembered_nulls(field, typed);
                true
            }
            None => !field.is_null(),
        }),
        Value::Array(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                drop_remembered_nulls(item, &typed[index]);
            }
        }
        _ => {}
    }
}
