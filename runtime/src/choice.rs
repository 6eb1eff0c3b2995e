//! The error of `choice()`.

use std::error::Error;
use std::fmt;

/// A union has no member set, or several.
///
/// A member that only a newer CRD has does not count as set, since the types do not know it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChoiceError {
    pub(crate) type_name: &'static str,
    pub(crate) members: &'static [&'static str],
    pub(crate) set: Vec<&'static str>,
}

impl ChoiceError {
    /// The Rust type that has the union.
    pub fn type_name(&self) -> &'static str {
        self.type_name
    }

    /// The wire names of all the union's members.
    pub fn members(&self) -> &'static [&'static str] {
        self.members
    }

    /// The wire names of the members that are set: none, or at least two.
    pub fn set_members(&self) -> &[&'static str] {
        &self.set
    }
}

impl fmt::Display for ChoiceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let type_name = self.type_name;
        let [members, set] = [self.members, &self.set].map(|names| names.join("`, `"));
        match (self.members, &self.set[..]) {
            ([only], _) => write!(f, "`{only}` is not set in {type_name}"),
            (_, []) => write!(f, "none of `{members}` is set in {type_name}"),
            _ => write!(
                f,
                "several members of a union are set in {type_name}: `{set}`"
            ),
        }
    }
}

impl Error for ChoiceError {}
