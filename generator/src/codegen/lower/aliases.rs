//! Settles the aliases of objects that declare nothing, once the overrides have had their say.

use std::collections::HashSet;

use crate::codegen::model::{Body, Ident, Model, Type};

/// Makes each field hold the map and not its alias, so that no field depends on that name.
pub(super) fn write_out(model: &mut Model) {
    for module in &mut model.modules {
        let is_alias: Vec<bool> = module
            .types
            .iter()
            .map(|one| one.body == Body::MapAlias)
            .collect();
        let bodies = module.types.iter_mut().map(|one| &mut one.body);
        for ty in bodies.flat_map(Body::innermost_types_mut) {
            // Of another module's types a field holds only the first, which is no alias.
            if matches!(ty, Type::Named(id) if id.index > 0 && is_alias[id.index]) {
                *ty = Type::Map(Box::new(Type::Json));
            }
        }
    }
}

/// Leaves out each alias whose name another type has.
pub(super) fn give_way(model: &mut Model) {
    for module in &mut model.modules {
        let (aliases, others): (Vec<_>, Vec<_>) = module
            .types
            .iter_mut()
            .partition(|one| one.body == Body::MapAlias);
        let taken: HashSet<&Ident> = others.iter().map(|one| &one.name).collect();
        for alias in aliases.into_iter().filter(|one| taken.contains(&one.name)) {
            alias.body = Body::Omitted;
        }
    }
}
