/// An `Option` of a reference to a field's value. A field is `plain`, an `option` or `nullable`.
macro_rules! value {
    (plain $field:expr) => {
        Some(&$field)
    };
    (option $field:expr) => {
        $field.as_ref()
    };
    (nullable $field:expr) => {
        $field.as_option()
    };
}

/// Lends a field's value, which is first set if need be.
macro_rules! filled {
    (plain $field:expr) => {
        &mut $field
    };
    ($holder:ident $field:expr) => {
        $field.get_or_insert_default()
    };
    ($holder:ident $field:expr, $blank:expr) => {
        $field.get_or_insert_with(|| $blank.into())
    };
}

/// What a field holds when it has this value.
macro_rules! present {
    (plain $value:expr) => {
        $value
    };
    (option $value:expr) => {
        Some($value)
    };
    (nullable $value:expr) => {
        crdsmith_runtime::Nullable::Value($value)
    };
}

pub(crate) use {filled, present, value};
