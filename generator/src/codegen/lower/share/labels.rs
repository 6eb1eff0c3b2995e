//! Says which types should be one: those that were released as one, and new ones that are identical.

use std::collections::HashMap;

use crate::codegen::model::{Choice, Ident, Model, TypeId};
use crate::read::schema::PathSegment;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Label<'a> {
    /// A group, and a name in its module `shared`.
    Released(&'a str, &'a Ident),
    /// A class of identical types.
    New(TypeId),
}

/// The name of the shared type that a type was released as.
pub(super) fn released_name(model: &Model, id: TypeId) -> Option<&Ident> {
    model.kept(id).iter().find_map(|choice| match choice {
        Choice::Shared(name) => Some(name),
        _ => None,
    })
}

/// A type that was released unshared gets no label, since a merge would break those who implement a trait for both.
pub(super) fn assign<'a>(
    model: &'a Model,
    classes: &HashMap<TypeId, TypeId>,
) -> HashMap<TypeId, Label<'a>> {
    let is_shareable = |id: &TypeId| classes.contains_key(id) && model[*id].body.is_defined();
    let ids = Vec::from_iter(model.ids().filter(is_shareable));
    let parents: HashMap<TypeId, TypeId> = (ids.iter())
        .flat_map(|&id| model.children(id).map(move |child| (child, id)))
        .collect();
    let released = |id: TypeId| {
        let group = &model.modules[id.module].group;
        Some(Label::Released(group, released_name(model, id)?))
    };
    let mut labels = HashMap::new();
    let mut by_class: HashMap<TypeId, Label<'_>> = HashMap::new();
    // Structs can be one only if their fields' types are, so a label passes to the same field of each.
    let mut by_field: HashMap<(Label<'_>, &[PathSegment]), Label<'_>> = HashMap::new();
    let (old, new): (Vec<_>, Vec<_>) = ids.into_iter().partition(|&id| released(id).is_some());
    for id in old.into_iter().chain(new) {
        if model.kept(id).has(&Choice::Unshared) {
            continue;
        }
        let field = parents.get(&id).and_then(|parent| {
            let steps = &model[id].path.0[model[*parent].path.0.len()..];
            Some((*labels.get(parent)?, steps))
        });
        let label = released(id)
            .or_else(|| by_field.get(&field?).copied())
            .or_else(|| by_class.get(&classes[&id]).copied())
            .unwrap_or(Label::New(classes[&id]));
        if let Some(field) = field {
            by_field.entry(field).or_insert(label);
        }
        by_class.entry(classes[&id]).or_insert(label);
        labels.insert(id, label);
    }
    labels
}
