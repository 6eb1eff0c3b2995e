//! Chooses the structs whose `Debug` and `PartialEq` are calls of the runtime, which build faster than derives.
//!
//! The runtime sees a value as it is written, at every depth. So a struct keeps its derive if anything in or
//! below it has more state than its JSON shows.

use std::collections::HashSet;

use crate::codegen::model::{Body, Delegated, Model, Type, TypeId};

pub(super) fn choose(model: &mut Model) {
    // A user's type may hide a secret from `Debug`.
    let derive_debug = holding(model, |leaf| model.is_user_supplied(leaf));
    // A user's type also defines its own equality, and the times in metadata are written without their fractions.
    let derive_eq = holding(model, |leaf| {
        model.is_user_supplied(leaf) || *leaf == Type::ObjectMeta
    });
    for id in model.ids() {
        let definition = &mut model[id];
        definition.members.delegated = Delegated {
            debug: !derive_debug.contains(&id),
            // The user's derives may count on the derived one, as `Hash` does.
            eq: !derive_eq.contains(&id)
                && (definition.derives.is_empty() || matches!(definition.body, Body::Enum(_))),
        };
    }
}

/// The types with such a leaf in or below them.
fn holding(model: &Model, is_sought: impl Fn(&Type) -> bool) -> HashSet<TypeId> {
    model.with_holders(|body: &Body| body.field_types().any(|ty| is_sought(ty.innermost())))
}
