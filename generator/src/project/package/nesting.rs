//! How deep types nest, which through `$ref`s can be far deeper than any one schema.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::codegen::model::{Model, Type, TypeId};

/// The levels of the longest chain of structs, lists and maps. A cycle ends a chain.
pub(super) fn depth(model: &Model) -> usize {
    let mut depths: HashMap<TypeId, usize> = HashMap::new();
    // A post-order walk: each type is popped once to queue its children, and again to be measured.
    let mut pending = Vec::from_iter(model.ids().map(|id| (model.resolve(id), false)));
    while let Some((id, has_children_done)) = pending.pop() {
        let held = |ty: &Type| ty.innermost().named().map(|id| model.resolve(id));
        let fields = model[id].body.field_types();
        if has_children_done {
            let below = |ty| held(ty).map_or(0, |id| 1 + depths[&id]);
            let depth = fields.map(|ty| collections(ty) + below(ty)).max();
            depths.insert(id, depth.unwrap_or(0));
        } else if let Entry::Vacant(unseen) = depths.entry(id) {
            unseen.insert(0);
            pending.push((id, true));
            pending.extend(fields.filter_map(held).map(|id| (id, false)));
        }
    }
    depths.into_values().max().unwrap_or(0)
}

fn collections(ty: &Type) -> usize {
    match ty {
        Type::List(inner) | Type::Map(inner) => 1 + collections(inner),
        Type::OrNull(inner) | Type::Boxed(inner) => collections(inner),
        _ => 0,
    }
}
