//! Fields that exclude each other, and the enums that say which is set.

use std::fmt;
use std::sync::Arc;

use super::{Field, Ident, Struct};

/// Fields of one struct, of which at most one has a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Union {
    /// In order of name. There are several, unless there is a tag.
    pub members: Vec<UnionMember>,
    /// The wire name of the field whose value says which member is set.
    pub tag: Option<Arc<str>>,
    /// Whether one member must be set.
    pub is_needed: bool,
    /// Whether `maxProperties` makes any field that a newer CRD adds one more member.
    pub fills_object: bool,
    /// Whether the config names it. If not, the schema proves it.
    pub is_declared: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct UnionMember {
    pub wire: Arc<str>,
    /// None too if the member goes with several values.
    pub tag_value: Option<Arc<str>>,
    /// It is nullable, and cannot be left out: it is required, or the server would fill in its default.
    pub is_unset_by_null: bool,
}

/// The enum of a union's members. For a type alias it is an alias too.
#[derive(Clone, Debug)]
pub(crate) struct ChoiceEnum {
    pub name: Ident,
    /// The struct's method that gives it.
    pub method: Ident,
    /// Each member's position in the struct, and its variant.
    pub variants: Vec<(usize, Ident)>,
}

impl Union {
    pub fn wires(&self) -> impl Iterator<Item = &str> {
        self.members.iter().map(|member| &*member.wire)
    }

    pub fn member(&self, wire: &str) -> Option<&UnionMember> {
        self.members.iter().find(|member| &*member.wire == wire)
    }

    pub fn has_enough_members(&self) -> bool {
        let has_tag_value = self.members.iter().any(|member| member.tag_value.is_some());
        self.members.len() > 1 || has_tag_value
    }
}

impl Struct {
    pub fn is_in_union(&self, field: &Field) -> bool {
        let mut unions = self.unions.iter();
        unions.any(|union| union.member(&field.wire).is_some())
    }
}

impl fmt::Display for Union {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = if self.is_needed { "exactly" } else { "at most" };
        let members = Vec::from_iter(self.wires()).join("`, `");
        write!(f, "{count} one of `{members}`")?;
        if let Some(tag) = &self.tag {
            write!(f, ", with the tag `{tag}`")?;
        }
        if self.is_declared {
            f.write_str(", as the config says")?;
        }
        Ok(())
    }
}
