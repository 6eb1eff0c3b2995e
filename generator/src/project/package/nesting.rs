//! How deep types nest, which through `$ref`s can be far deeper than any one schema.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::codegen::model::{Model, Type, TypeId};

/// The levels of the longest chain of structs, lists and maps. A chain ends where it meets itself.
pub(super) fn depth(model: &Model) -> usize {
    let mut depths: HashMap<TypeId, usize> = HashMap::new();
    // Each type comes twice: to queue those that it holds, and to be measured after them.
    let mut pending = Vec::from_iter(model.ids().map(|id| (model.resolve(id), false)));
    while let Some((id, is_due)) = pending.pop() {
        let held = |ty: &Type| ty.innermost().named().map(|id| model.resolve(id));
        let fields = model[id].body.field_types();
        if is_due {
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
