//! Finishes the aliases of objects that declare no fields, after the overrides are applied.

use std::collections::HashSet;

use crate::codegen::model::{Body, Ident, Model, Type};

/// Makes each field hold the map and not its alias, so that no field depends on that name.
pub(super) fn inline(model: &mut Model) {
    for module in &mut model.modules {
        let is_alias: Vec<bool> = module
            .types
            .iter()
            .map(|ty| ty.body == Body::MapAlias)
            .collect();
        let bodies = module.types.iter_mut().map(|ty| &mut ty.body);
        for ty in bodies.flat_map(Body::innermost_types_mut) {
            // A field holds another module's type only if that is the module's first, which is never an alias.
            if matches!(ty, Type::Named(id) if id.index > 0 && is_alias[id.index]) {
                *ty = Type::Map(Box::new(Type::Json));
            }
        }
    }
}

/// Leaves out each alias whose name another type has.
pub(super) fn omit_clashing(model: &mut Model) {
    for module in &mut model.modules {
        let (aliases, others): (Vec<_>, Vec<_>) = module
            .types
            .iter_mut()
            .partition(|ty| ty.body == Body::MapAlias);
        let taken: HashSet<&Ident> = others.iter().map(|ty| &ty.name).collect();
        for alias in aliases.into_iter().filter(|ty| taken.contains(&ty.name)) {
            alias.body = Body::Omitted;
        }
    }
}
