//! Limits on input. Each is far above real use, and docs/input.md states them.

pub(crate) const FILE_BYTES: u64 = 128 << 20;

/// Levels of YAML or JSON. A schema takes two for each of its own.
pub(crate) const NESTING: usize = 256;

/// Keys and values written out in one file.
pub(crate) const VALUES: usize = 8_000_000;

/// Anchors in one file.
pub(crate) const ANCHORS: usize = 100_000;

/// Keys and values that aliases add to one file.
pub(crate) const EXPANDED_VALUES: usize = 500_000;

/// Text that aliases add to one file.
pub(crate) const EXPANDED_BYTES: usize = 32 << 20;

/// Levels of properties, items and map values.
pub(crate) const SCHEMA_DEPTH: usize = 100;

/// Schemas within one version of one kind.
pub(crate) const SCHEMA_NODES: usize = 200_000;

/// Bytes in a property's name. Every path below the property repeats it.
pub(crate) const PROPERTY_NAME_BYTES: usize = 1024;

/// Estimated code for one struct or enum, whose syntax tree takes many times as much memory.
pub(crate) const CODE_OF_A_TYPE: u64 = 48 << 20;

/// Estimated code for one CRD or named schema.
pub(crate) const CODE_OF_A_DEFINITION: u64 = 640 << 20;

/// Estimated code that a file may give for each of its bytes, beyond that of one definition.
/// A dump of a whole cluster passes, but a small file that repeats itself does not.
pub(crate) const CODE_FOR_A_BYTE: u64 = 64;
