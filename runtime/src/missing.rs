//! The errors of accessors and builders.

use std::collections::BTreeMap;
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

/// A builder was finished without some required fields or a member of a union, or with an owner that the object cannot have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MissingFields {
    pub(crate) type_name: &'static str,
    pub(crate) paths: Vec<String>,
    /// For the paths that were given a value which will not do.
    pub(crate) reasons: BTreeMap<String, String>,
    /// For the paths that stand for a union, the path of each member.
    pub(crate) unions: BTreeMap<String, Vec<String>>,
}

impl MissingFields {
    /// The Rust type that was being built.
    pub fn type_name(&self) -> &'static str {
        self.type_name
    }

    /// The wire path of each missing or unusable field, from that type down, in sorted order.
    ///
    /// A union that lacks a member has one path, such as `spec.acme|ca|vault`.
    pub fn paths(&self) -> &[String] {
        &self.paths
    }
}

impl fmt::Display for MissingFields {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unset = self
            .paths
            .iter()
            .filter(|path| !self.reasons.contains_key(*path) && !self.unions.contains_key(*path));
        let unset = Vec::from_iter(unset.map(String::as_str));
        let plural = if unset.len() == 1 { "" } else { "s" };
        let missing = (!unset.is_empty()).then(|| {
            format!(
                "is missing the required field{plural} `{}`",
                unset.join("`, `")
            )
        });
        let unusable = (self.reasons.iter())
            .map(|(path, reason)| format!("has an unusable `{path}`: {reason}"));
        let unions = (self.unions.values())
            .map(|members| format!("needs one of `{}`", members.join("`, `")));
        let problems = Vec::from_iter(missing.into_iter().chain(unions).chain(unusable));
        write!(f, "{} {}", self.type_name, problems.join(", and "))
    }
}

impl Error for MissingFields {}
