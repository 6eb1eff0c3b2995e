//! The entries of `unions`.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// The unions of the types that one glob matches.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(from = "Written")]
pub(crate) struct DeclaredUnions(pub Vec<DeclaredUnion>);

/// Fields that exclude each other, where a schema says so only in prose.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DeclaredUnion {
    /// Wire names or Rust names.
    pub members: BTreeSet<String>,
    /// Whether an object may have none of them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub optional: bool,
    /// An enum whose values spell the members' names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tag: Option<String>,
}

impl DeclaredUnions {
    /// The names of all members and tags.
    pub fn fields(&self) -> impl Iterator<Item = &String> {
        self.0.iter().flat_map(DeclaredUnion::fields)
    }

    /// Drops the fields that do not exist, and the unions that this leaves too small.
    pub fn retain(&mut self, mut exists: impl FnMut(&str) -> bool) {
        self.0.retain_mut(|union| {
            let was_too_small = union.is_too_small();
            union.members.retain(|member| exists(member));
            union.tag.take_if(|tag| !exists(tag));
            // That is a mistake, which is still to be reported.
            was_too_small || !union.is_too_small()
        });
    }
}

impl DeclaredUnion {
    pub fn fields(&self) -> impl Iterator<Item = &String> {
        self.members.iter().chain(&self.tag)
    }

    pub fn is_too_small(&self) -> bool {
        self.fields().count() < 2
    }

    pub(super) fn of(members: impl IntoIterator<Item: Into<String>>, optional: bool) -> Self {
        Self {
            members: members.into_iter().map(Into::into).collect(),
            optional,
            tag: None,
        }
    }
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected a list of members, a table with `members` and perhaps `optional` and `tag`, or a list of such tables"
)]
enum Written {
    Members(Vec<String>),
    Several(Vec<DeclaredUnion>),
    One(DeclaredUnion),
}

impl From<Written> for DeclaredUnions {
    fn from(written: Written) -> Self {
        Self(match written {
            Written::Members(members) => vec![DeclaredUnion::of(members, false)],
            Written::Several(unions) => unions,
            Written::One(union) => vec![union],
        })
    }
}
