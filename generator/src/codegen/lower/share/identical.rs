//! Finds the types whose fields, constraints and field docs agree, which suggests one type upstream.

use std::collections::{BTreeSet, HashMap};

use crate::codegen::model::{Body, Constraints, Model, Role, TypeId, UserPath};

/// What must be equal. A type's own description may differ, as it belongs to the field above.
#[derive(PartialEq, Eq, Hash)]
struct Key<'a> {
    group: &'a str,
    /// Upstream stops changing a deprecated version, so it would soon differ from the others.
    deprecated_version: Option<&'a str>,
    body: Body,
    constraints: &'a [Constraints],
    derives: &'a BTreeSet<UserPath>,
}

/// Maps each struct, enum and replaced type below a resource to one of those that are identical to it.
pub(super) fn classes(model: &Model) -> HashMap<TypeId, TypeId> {
    let mut known: HashMap<Key<'_>, TypeId> = HashMap::new();
    let mut replacements: HashMap<&UserPath, TypeId> = HashMap::new();
    let mut classes: HashMap<TypeId, TypeId> = HashMap::new();
    // Children follow their parents, so in reverse each is known when its parent needs it.
    for id in model.ids().rev().filter(|id| id.index > 0) {
        let (module, definition) = (&model.modules[id.module], &model[id]);
        let class = match (&module.role, &definition.body) {
            (Role::Resource(_), Body::Replaced(path)) => *replacements.entry(path).or_insert(id),
            (Role::Resource(resource), Body::Struct(_) | Body::Enum(_)) => {
                let mut body = definition.body.clone();
                body.redirect(|child| classes.get(&child).copied().unwrap_or(child));
                let key = Key {
                    group: &module.group,
                    deprecated_version: resource.is_deprecated.then_some(&module.version),
                    body,
                    constraints: &definition.docs.constraints,
                    derives: &definition.derives,
                };
                *known.entry(key).or_insert(id)
            }
            _ => continue,
        };
        classes.insert(id, class);
    }
    classes
}
