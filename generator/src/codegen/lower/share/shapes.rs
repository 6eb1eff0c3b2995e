//! Tells which types are alike.

use std::collections::{BTreeSet, HashMap};

use crate::codegen::model::{Body, Constraints, Docs, Model, Role, TypeId, UserPath};

#[derive(Clone, Copy)]
pub(super) enum Likeness {
    /// Fields, constraints and field docs agree, which suggests one type upstream. A type's own
    /// description may differ, as it belongs to the field above.
    Identical,
    /// One Rust type can stand for both.
    SameInRust,
}

/// What must be equal for two types to be alike.
#[derive(PartialEq, Eq, Hash)]
struct Key<'a> {
    group: &'a str,
    /// Upstream stops changing a deprecated version, so a shape that it shared would soon split.
    deprecated_version: Option<&'a str>,
    body: Body,
    constraints: &'a [Constraints],
    derives: &'a BTreeSet<UserPath>,
}

/// Maps each struct and enum below a resource to one of those that are like it.
pub(super) fn classes(model: &Model, likeness: Likeness) -> HashMap<TypeId, TypeId> {
    let mut known: HashMap<Key<'_>, TypeId> = HashMap::new();
    let mut classes: HashMap<TypeId, TypeId> = HashMap::new();
    let mut replacements: HashMap<&UserPath, TypeId> = HashMap::new();
    // Children follow their parents, so in reverse each is known when its parent needs it.
    for id in model.ids().rev().filter(|id| id.index > 0) {
        let (module, definition) = (&model.modules[id.module], &model[id]);
        let Role::Resource(resource) = &module.role else {
            continue;
        };
        if !definition.body.is_defined() {
            continue;
        }
        let mut key = Key {
            group: &module.group,
            deprecated_version: resource.is_deprecated.then_some(&module.version),
            body: definition.body.clone(),
            constraints: &definition.docs.constraints,
            derives: &definition.derives,
        };
        key.body.redirect(|child| match &model[child].body {
            Body::Replaced(path) => *replacements.entry(path).or_insert(child),
            _ => classes.get(&child).copied().unwrap_or(child),
        });
        if let Likeness::SameInRust = likeness {
            key.keep_only_rust();
        }
        classes.insert(id, *known.entry(key).or_insert(id));
    }
    classes
}

impl Key<'_> {
    /// Clears what `merge` can reconcile.
    fn keep_only_rust(&mut self) {
        (self.deprecated_version, self.constraints) = (None, &[]);
        match &mut self.body {
            Body::Struct(object) => {
                object.facts.clear();
                for field in &mut object.fields {
                    field.docs = Docs::default();
                }
            }
            Body::Enum(choice) => {
                choice.variants.sort_by(|a, b| a.wire.cmp(&b.wire));
                for variant in &mut choice.variants {
                    variant.is_deprecated = false;
                }
            }
            _ => {}
        }
    }
}
