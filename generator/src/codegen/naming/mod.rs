//! Makes Rust's names from wire names. A name depends on those alone, never on their order.

mod clash;
mod identifiers;
mod methods;
mod modules;
mod words;

pub(crate) use clash::claim;
pub(crate) use identifiers::{
    HIDDEN_FIELD, builder, built_in_twin, fields, is_type_name, nested_types, remembered, rest, shared_type,
    variants,
};
pub(crate) use methods::{MethodNames, key_parameters};
pub(crate) use modules::{
    ANY_RESOURCE, BUILT_IN, BUILT_IN_MARKER, BUILT_IN_TWINS, IMPLS, OBJECT_META,
    OBJECT_META_MARKER, ROOT_ALIAS, Subject, at_the_root, definitions, locations,
    resource_variants, shared_module,
};
pub(crate) use words::short_hash;
