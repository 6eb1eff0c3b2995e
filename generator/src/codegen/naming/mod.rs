//! Makes Rust's names from wire names. A name depends on those alone, never on their order.

mod clash;
mod identifiers;
mod methods;
mod modules;
mod shared;
mod unions;
mod words;

pub(crate) use clash::claim;
pub(crate) use identifiers::{
    HIDDEN_FIELD, builder, built_in_twin, fields, is_field_name, is_type_name, nested_types,
    remembered, rest, variants,
};
pub(crate) use methods::{MethodNames, key_parameters};
pub(crate) use modules::{
    ANY_RESOURCE, BUILT_IN, BUILT_IN_MARKER, BUILT_IN_TWINS, IMPLS, OBJECT_META,
    OBJECT_META_MARKER, ROOT_ALIAS, Subject, at_the_root, definitions, locations, public_path,
    resource_variants, shared_part,
};
pub(crate) use shared::{SharedPlace, SharedShape, shared_types};
pub(crate) use unions::{CHOICE, UNIONS, choice_enum, choice_variant, further_choice};
pub(crate) use words::short_hash;
