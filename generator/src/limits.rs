//! Limits on input. Each is far above real use, and docs/input.md states them.

pub(crate) const FILE_BYTES: u64 = 128 << 20;

/// Levels of YAML or JSON. A schema takes two for each of its own.
pub(crate) const NESTING: usize = 256;

/// Values written out in one file.
pub(crate) const VALUES: usize = 8_000_000;

/// Values that aliases add to one file, or that `$ref`s add to one schema.
pub(crate) const EXPANDED_VALUES: usize = 500_000;

/// Text that aliases add to one file.
pub(crate) const EXPANDED_BYTES: usize = 32 << 20;

/// Levels of properties, items and map values.
pub(crate) const SCHEMA_DEPTH: usize = 100;

/// Schemas within one version of one kind.
pub(crate) const SCHEMA_NODES: usize = 200_000;

/// Bytes in a property's name. Every path below the property repeats it.
pub(crate) const PROPERTY_NAME_BYTES: usize = 1024;
