//! Makes an owner reference through JSON, as the runtime knows neither kube's trait nor k8s-openapi's type.

use std::collections::BTreeSet;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::Draft;
use super::missing::{Child, Missing, Problem};

/// Whether a kind's objects are in namespaces.
#[derive(Clone, Copy, Debug)]
pub enum Scope {
    /// They are.
    Namespaced,
    /// They are not.
    Cluster,
}

/// The namespaces of a resource's owners. They are checked last, since its own may be set after them.
#[derive(Clone, Debug)]
pub(super) struct Owners<T> {
    namespaces: BTreeSet<String>,
    scope: Scope,
    namespace_of: fn(&mut T) -> &mut Option<String>,
}

impl<T> Draft<T> {
    /// Adds a reference to `owner` to a resource's list of them, in the place of any with its UID.
    pub fn owner<R: Serialize + DeserializeOwned>(
        &mut self,
        owner: impl Serialize,
        scope: Scope,
        list: fn(&mut T) -> &mut Vec<R>,
        namespace_of: fn(&mut T) -> &mut Option<String>,
    ) {
        let (owner, list) = (json(owner), list(&mut self.value));
        let others: Vec<Value> = list.iter().map(json).collect();
        let reference = match reference(&owner, &others) {
            Ok(reference) => reference,
            Err(missing) => {
                let [metadata, references] = ["metadata", "ownerReferences"].map(Child::field);
                return (self.missing)
                    .adopt(&[metadata, references, Child::Index(list.len())], missing);
            }
        };
        let same = others
            .iter()
            .position(|other| other["uid"] == reference["uid"]);
        let reference = R::deserialize(reference).expect("it has an owner reference's fields");
        match same {
            Some(index) => list[index] = reference,
            None => list.push(reference),
        }
        if let Some(namespace) = text(&owner["metadata"]["namespace"]) {
            let owners = self.owners.get_or_insert(Owners {
                namespaces: BTreeSet::new(),
                scope,
                namespace_of,
            });
            owners.namespaces.insert(namespace.to_owned());
        }
    }
}

impl<T> Owners<T> {
    /// The garbage collector looks for an owner only in the object's own namespace. It deletes an object whose owner
    /// is in another, and never collects one that has no namespace.
    pub fn check_namespace(self, resource: &mut T, missing: &mut Missing) {
        let own = (self.namespace_of)(resource);
        for theirs in self.namespaces {
            let (field, reason) = match (self.scope, own.as_deref()) {
                (Scope::Cluster, _) => (
                    "ownerReferences",
                    format!(
                        "an object of a cluster-scoped kind cannot have an owner in the namespace `{theirs}`"
                    ),
                ),
                (Scope::Namespaced, None | Some("")) => {
                    *own = Some(theirs);
                    continue;
                }
                (Scope::Namespaced, Some(own)) if own == theirs => continue,
                (Scope::Namespaced, Some(own)) => (
                    "namespace",
                    format!("an object in `{own}` cannot have an owner in `{theirs}`"),
                ),
            };
            let path = ["metadata", field].map(Child::field);
            return missing.adopt(&path, Missing::of(Problem::Unusable(reason)));
        }
    }
}

/// A reference to `owner`, which is a resource or already a reference; or else what it lacks.
fn reference(owner: &Value, others: &[Value]) -> Result<Value, Missing> {
    if owner["kind"] == "PartialObjectMetadata" {
        let reason = "the owner's metadata alone does not name its kind; pass its `controller_owner_ref(&())`";
        return Err(Missing::of(Problem::Unusable(reason.to_owned())));
    }
    let metadata = owner.get("metadata");
    let identity = metadata.unwrap_or(owner);
    let (mut reference, mut absent) = (Map::new(), Vec::new());
    for (field, source) in [
        ("apiVersion", owner),
        ("kind", owner),
        ("name", identity),
        ("uid", identity),
    ] {
        match text(&source[field]) {
            Some(text) => drop(reference.insert(field.into(), text.into())),
            None => absent.push(field),
        }
    }
    if !absent.is_empty() {
        return Err(Missing::new(absent));
    }
    // The API server allows an object one controller.
    let is_rival = |other: &Value| other["controller"] == true && other["uid"] != identity["uid"];
    if metadata.is_none() {
        for flag in ["blockOwnerDeletion", "controller"] {
            reference.extend(owner[flag].as_bool().map(|set| (flag.into(), set.into())));
        }
    } else if !others.iter().any(is_rival) {
        reference.insert("controller".into(), true.into());
    }
    Ok(reference.into())
}

fn text(value: &Value) -> Option<&str> {
    value.as_str().filter(|text| !text.is_empty())
}

/// What cannot be written has no fields, and so is reported as lacking them.
fn json(value: impl Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_default()
}
