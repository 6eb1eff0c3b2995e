//! Tells when an unknown field is a member that a newer CRD has added to a union.
//!
//! Such a field must go when the program chooses a member that it knows, since the object cannot have both.

use serde::ser::Error as _;
use serde_json::{Error, Map, Value};

use crate::codegen::{Fact, Place, spells};

#[derive(Clone, PartialEq)]
pub(super) struct NewerMember {
    pub stored: Value,
    /// The members that the types know. The object had none of them.
    rivals: &'static [&'static str],
    /// How many of the object's unknown fields could be the member.
    candidates: usize,
}

impl NewerMember {
    /// `unknown` has the names of the object's unknown fields, with `key`. `facts` and `typed` are the object's too.
    pub fn of(
        (key, stored): (&str, &Value),
        unknown: &[&str],
        facts: &[Fact],
        typed: &Value,
    ) -> Option<Self> {
        let object = typed.as_object()?;
        let is_vacant = |members| chosen(members, object).is_none();
        let named_by_tag = facts.iter().find_map(|fact| match *fact {
            Fact::Tagged(tag, members) if is_vacant(members) => {
                let value = typed[tag].as_str()?;
                Some((*unknown.iter().find(|name| spells(value, name))?, members))
            }
            _ => None,
        });
        let (rivals, candidates) = match named_by_tag {
            Some((name, members)) => (name == key).then_some((members, 1))?,
            None => facts.iter().find_map(|fact| match *fact {
                Fact::OneOf(members) | Fact::NoRoomBeside(members) if is_vacant(members) => {
                    Some((members, unknown.len()))
                }
                _ => None,
            })?,
        };
        Some(Self {
            stored: stored.clone(),
            rivals,
            candidates,
        })
    }

    /// Whether to put the field back. `remaining` are the object's candidates that the program has not forgotten.
    pub fn stays(
        &self,
        object: &Map<String, Value>,
        remaining: &[&str],
        place: &Place<'_>,
    ) -> Result<bool, Error> {
        match chosen(self.rivals, object) {
            None => Ok(true),
            Some(_) if self.candidates == 1 => Ok(false),
            Some(_) if remaining.len() < self.candidates => Ok(true),
            Some(rival) => Err(Error::custom(place.locate(&format!(
                "cannot tell which of the unknown fields `{}` is the member that `{rival}` replaces; \
                 regenerate the types, or drop that field with `remembered.forget`",
                remaining.join("`, `")
            )))),
        }
    }
}

fn chosen(members: &[&'static str], object: &Map<String, Value>) -> Option<&'static str> {
    let is_set = |member: &&str| object.get(*member).is_some_and(|value| !value.is_null());
    members.iter().copied().find(is_set)
}
