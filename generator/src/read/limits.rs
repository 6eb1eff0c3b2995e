//! Limits on input. Each is far above real use, and docs/input.md states them.

pub(crate) const MAX_FILE_BYTES: u64 = 128 << 20;

/// Levels of YAML or JSON. A schema takes two for each of its own.
pub(crate) const MAX_NESTING: usize = 256;

/// Keys and values written out in one file.
pub(crate) const MAX_VALUES: usize = 8_000_000;

/// Anchors in one file.
pub(crate) const MAX_ANCHORS: usize = 100_000;

/// Keys and values that aliases add to one file. `$ref` and `v1beta1` may repeat as many again.
pub(crate) const MAX_EXPANDED_VALUES: usize = 500_000;

/// Text that aliases add to one file. `$ref` and `v1beta1` may repeat as much again.
pub(crate) const MAX_EXPANDED_BYTES: usize = 32 << 20;

/// Levels of properties, items and map values.
pub(crate) const MAX_SCHEMA_DEPTH: usize = 100;

/// Schemas within one version of one kind.
pub(crate) const MAX_SCHEMA_NODES: usize = 200_000;

/// Bytes in a property's name. Every path below the property repeats it.
pub(crate) const MAX_PROPERTY_NAME_BYTES: usize = 1024;

/// Properties of one object. Printing one type takes many times the memory of its code.
pub(crate) const MAX_PROPERTIES: usize = 40_000;

/// Values of one enum, for the same reason.
pub(crate) const MAX_ENUM_VALUES: usize = 150_000;

/// Bytes in one description.
pub(crate) const MAX_DESCRIPTION_BYTES: usize = 2 << 20;

/// Versions of CRDs and named schemas in one file. Each becomes several files.
pub(crate) const MAX_ROOT_SCHEMAS: usize = 40_000;

/// The paths of all the schemas in one file, added up. Types are named by their paths.
pub(crate) const MAX_PATH_BYTES: usize = 16 << 20;

/// What each byte of the file adds to [`MAX_PATH_BYTES`], so that a dump of a whole cluster passes.
pub(crate) const PATH_BYTES_FOR_A_BYTE: usize = 8;
