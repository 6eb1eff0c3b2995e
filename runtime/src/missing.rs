//! The errors of accessors and builders.

use std::error::Error;
use std::fmt;

/// An accessor was asked for a field that is absent or null, or for an item that a list lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UndefinedField {
    type_name: &'static str,
    field: &'static str,
    part: Part,
}

/// What was asked of the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Whole,
    At(usize),
    ByKey,
}

impl UndefinedField {
    #[doc(hidden)]
    pub const fn new(type_name: &'static str, field: &'static str) -> Self {
        Self {
            type_name,
            field,
            part: Part::Whole,
        }
    }

    #[doc(hidden)]
    pub const fn at(mut self, index: usize) -> Self {
        self.part = Part::At(index);
        self
    }

    #[doc(hidden)]
    pub const fn by_key(mut self) -> Self {
        self.part = Part::ByKey;
        self
    }

    /// The Rust type that has the field.
    pub fn type_name(&self) -> &'static str {
        self.type_name
    }

    /// The field's name on the wire.
    pub fn field(&self) -> &'static str {
        self.field
    }
}

impl fmt::Display for UndefinedField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (field, type_name) = (self.field, self.type_name);
        match self.part {
            Part::At(index) => write!(f, "`{field}[{index}]` is not set in {type_name}"),
            Part::ByKey => write!(f, "`{field}` has no item with that key in {type_name}"),
            Part::Whole => write!(f, "`{field}` is not set in {type_name}"),
        }
    }
}

impl Error for UndefinedField {}

/// A builder was finished without some required fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MissingFields {
    pub(crate) type_name: &'static str,
    pub(crate) paths: Vec<String>,
}

impl MissingFields {
    /// The Rust type that was being built.
    pub fn type_name(&self) -> &'static str {
        self.type_name
    }

    /// The wire path of each missing field, from that type down, in sorted order.
    pub fn paths(&self) -> &[String] {
        &self.paths
    }
}

impl fmt::Display for MissingFields {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.paths.len() == 1 { "" } else { "s" };
        let (type_name, paths) = (self.type_name, self.paths.join("`, `"));
        write!(
            f,
            "{type_name} is missing the required field{plural} `{paths}`"
        )
    }
}

impl Error for MissingFields {}
