//! The remembered values, arranged like the document.

use std::collections::HashSet;

use serde::ser::Error as _;
use serde_json::{Error, Map, Value};

use super::items::{self, ItemMatch, ListKeys};
use super::newer_member::NewerMember;
use crate::codegen::{Fact, PathSegment, Place, parse_embedded};

/// A place where writing the typed value may not give what was read.
pub(crate) struct Difference {
    pub path: Vec<OwnedSegment>,
    /// None where the document lacks a field.
    pub stored: Option<Value>,
    /// For an unknown field, those of the struct that lacks it.
    pub facts: &'static [Fact],
}

#[derive(PartialEq)]
pub(crate) enum OwnedSegment {
    Key(String),
    Item { index: usize, keys: ListKeys },
}

#[derive(Clone, PartialEq)]
pub(super) enum Tree {
    /// `stored` goes back wherever the typed value is still `read_as`. None stands for an absent field.
    Value {
        stored: Option<Value>,
        read_as: Option<Value>,
    },
    /// An unknown field that may belong to a union.
    Member(NewerMember),
    /// In order of name.
    Fields(Vec<(String, Tree)>),
    Items(List),
}

#[derive(Clone, PartialEq)]
pub(super) struct List {
    /// The typed list as it was read, by which its items are found again. Text takes far less room than a `Value`.
    read_as: Box<str>,
    keys: ListKeys,
    /// In order of index.
    items: Vec<(usize, Tree)>,
}

impl Tree {
    /// The `differences` are in the document's order, and their first `depth` segments lead to `typed`.
    pub fn build(differences: &[Difference], depth: usize, typed: Option<&Value>) -> Option<Self> {
        if let Some(whole) = differences
            .iter()
            .rfind(|difference| difference.path.len() == depth)
        {
            return Self::between(whole.stored.as_ref(), typed);
        }
        let typed = typed?;
        let (mut fields, mut items, mut list_keys) = (Vec::new(), Vec::new(), ListKeys::default());
        for group in differences.chunk_by(|a, b| a.path[depth] == b.path[depth]) {
            match &group[0].path[depth] {
                OwnedSegment::Key(key) => {
                    let tree = Self::build(group, depth + 1, typed.get(key));
                    fields.extend(tree.map(|tree| (key.clone(), tree)));
                }
                &OwnedSegment::Item { index, keys } => {
                    list_keys = keys;
                    let tree = Self::build(group, depth + 1, typed.get(index));
                    items.extend(tree.map(|tree| (index, tree)));
                }
            }
        }
        let own = differences.iter().filter(|own| own.path.len() == depth + 1);
        if let Some(facts) = own.map(|own| own.facts).find(|facts| !facts.is_empty()) {
            Self::mark_newer_members(&mut fields, facts, typed);
        }
        Self::of_fields(fields).or_else(|| Self::of_items(items, typed, list_keys))
    }

    fn mark_newer_members(fields: &mut [(String, Self)], facts: &[Fact], typed: &Value) {
        let mut unknown = Vec::from_iter(fields.iter_mut());
        unknown.retain(|(_, tree)| tree.unknown_field().is_some());
        let (keys, trees): (Vec<&str>, Vec<&mut Self>) = unknown
            .into_iter()
            .map(|(key, tree)| (&**key, tree))
            .unzip();
        for (key, tree) in keys.iter().zip(trees) {
            let stored = tree.unknown_field();
            if let Some(member) =
                stored.and_then(|stored| NewerMember::of((key, stored), &keys, facts, typed))
            {
                *tree = Self::Member(member);
            }
        }
    }

    /// The smallest parts in which two values differ.
    fn between(stored: Option<&Value>, typed: Option<&Value>) -> Option<Self> {
        match (stored, typed) {
            _ if stored == typed => None,
            (Some(Value::Object(stored)), Some(Value::Object(typed))) => {
                let added = typed.keys().filter(|key| !stored.contains_key(*key));
                let field = |key: &String| {
                    Some((key.clone(), Self::between(stored.get(key), typed.get(key))?))
                };
                Self::of_fields(stored.keys().chain(added).filter_map(field).collect())
            }
            (Some(Value::Array(stored)), Some(list @ Value::Array(typed)))
                if are_aligned(stored, typed) =>
            {
                let item =
                    |index| Some((index, Self::between(stored.get(index), typed.get(index))?));
                Self::of_items((0..stored.len()).filter_map(item).collect(), list, &[])
            }
            _ => Some(Self::Value {
                stored: stored.cloned(),
                read_as: typed.cloned(),
            }),
        }
    }

    fn of_fields(mut fields: Vec<(String, Self)>) -> Option<Self> {
        fields.sort_by(|(left, _), (right, _)| left.cmp(right));
        fields.shrink_to_fit();
        (!fields.is_empty()).then_some(Self::Fields(fields))
    }

    fn of_items(mut items: Vec<(usize, Self)>, list: &Value, keys: ListKeys) -> Option<Self> {
        items.shrink_to_fit();
        (!items.is_empty()).then(|| {
            Self::Items(List {
                read_as: list.to_string().into(),
                keys,
                items,
            })
        })
    }

    /// Puts the remembered values back into the JSON of a typed value.
    pub fn restore(&self, value: &mut Value, place: &Place<'_>) -> Result<(), Error> {
        match (self, value) {
            (Self::Fields(fields), Value::Object(object)) => {
                let members = fields
                    .iter()
                    .filter(|(_, tree)| matches!(tree, Self::Member(_)));
                let members = Vec::from_iter(members.map(|(key, _)| &**key));
                let mut fields = fields.iter();
                fields.try_for_each(|(key, tree)| tree.restore_field(object, key, &members, place))
            }
            (Self::Items(list), Value::Array(items)) => list.restore(items, place),
            (Self::Value { stored, read_as }, value) if read_as.as_ref() == Some(value) => {
                *value = stored.clone().unwrap_or_default();
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// `members` are the object's fields that may be newer members of a union.
    fn restore_field(
        &self,
        object: &mut Map<String, Value>,
        key: &str,
        members: &[&str],
        place: &Place<'_>,
    ) -> Result<(), Error> {
        match (self, object.get_mut(key)) {
            (Self::Value { stored, read_as }, current)
                if current.as_deref() == read_as.as_ref() =>
            {
                match stored {
                    Some(stored) => object.insert(key.to_owned(), stored.clone()),
                    None => object.remove(key),
                };
                Ok(())
            }
            (Self::Member(member), None) => {
                if member.stays(object, members, place)? {
                    object.insert(key.to_owned(), member.stored.clone());
                }
                Ok(())
            }
            (_, Some(value)) => self.restore(value, &place.child(PathSegment::Key(key))),
            (_, None) => Ok(()),
        }
    }

    /// The value, if this is a field that the types lack.
    fn unknown_field(&self) -> Option<&Value> {
        match self {
            Self::Value {
                stored,
                read_as: None,
            } => stored.as_ref().filter(|value| !value.is_null()),
            Self::Member(member) => Some(&member.stored),
            _ => None,
        }
    }

    /// Anything else is another spelling of the typed value, and so is harmless wherever that value is.
    fn has_unknown_field(&self) -> bool {
        match self {
            Self::Value { .. } | Self::Member(_) => self.unknown_field().is_some(),
            Self::Fields(fields) => fields.iter().any(|(_, tree)| tree.has_unknown_field()),
            Self::Items(list) => list.items.iter().any(|(_, tree)| tree.has_unknown_field()),
        }
    }

    pub fn list<'a>(&'a self, place: &Place<'_>, entries: &mut Vec<(String, Option<&'a Value>)>) {
        match self {
            Self::Value { stored, .. } => entries.push((place.to_string(), stored.as_ref())),
            Self::Member(member) => entries.push((place.to_string(), Some(&member.stored))),
            Self::Fields(fields) => {
                for (key, tree) in fields {
                    tree.list(&place.child(PathSegment::Key(key)), entries);
                }
            }
            Self::Items(list) => {
                for (index, tree) in &list.items {
                    tree.list(&place.child(PathSegment::Index(*index)), entries);
                }
            }
        }
    }

    /// A copy that lacks what is at or below `path`.
    pub fn without(&self, path: &str, place: &Place<'_>) -> Option<Self> {
        match self {
            _ if place.to_string() == path => None,
            Self::Value { .. } | Self::Member(_) => Some(self.clone()),
            Self::Fields(fields) => {
                let field = |(key, tree): &(String, Self)| {
                    Some((
                        key.clone(),
                        tree.without(path, &place.child(PathSegment::Key(key)))?,
                    ))
                };
                Self::of_fields(fields.iter().filter_map(field).collect())
            }
            Self::Items(list) => {
                let item = |(index, tree): &(usize, Self)| {
                    Some((
                        *index,
                        tree.without(path, &place.child(PathSegment::Index(*index)))?,
                    ))
                };
                let items = Vec::from_iter(list.items.iter().filter_map(item));
                (!items.is_empty()).then(|| {
                    Self::Items(List {
                        read_as: list.read_as.clone(),
                        keys: list.keys,
                        items,
                    })
                })
            }
        }
    }

    /// Keeps the field at `path` from being written for as long as it has `value`.
    pub fn leave_out(&mut self, path: &[&str], value: Value) {
        match (self, path) {
            (Self::Fields(fields), [key, rest @ ..]) => {
                let position = fields.partition_point(|(own, _)| own.as_str() < *key);
                if fields.get(position).is_none_or(|(own, _)| own != key) {
                    fields.insert(position, ((*key).to_owned(), Self::Fields(Vec::new())));
                }
                fields[position].1.leave_out(rest, value);
            }
            (tree, []) => {
                *tree = Self::Value {
                    stored: None,
                    read_as: Some(value),
                }
            }
            _ => {}
        }
    }
}

impl List {
    fn restore(&self, new: &mut [Value], place: &Place<'_>) -> Result<(), Error> {
        let old: Vec<Value> = parse_embedded(&self.read_as);
        let remember_the_same = |left, right| self.item(left) == self.item(right);
        let item_matches = items::item_matches(&old, new, self.keys, &remember_the_same);
        for (origin, tree) in &self.items {
            match item_matches[*origin] {
                ItemMatch::Unclear { .. } if tree.has_unknown_field() => {
                    return Err(unclear(place, *origin, tree));
                }
                ItemMatch::At(index) | ItemMatch::Unclear { guess: Some(index) } => {
                    tree.restore(&mut new[index], &place.child(PathSegment::Index(index)))?;
                }
                ItemMatch::Removed | ItemMatch::Unclear { guess: None } => {}
            }
        }
        Ok(())
    }

    fn item(&self, index: usize) -> Option<&Tree> {
        let position = self.items.binary_search_by_key(&index, |(own, _)| *own);
        Some(&self.items[position.ok()?].1)
    }
}

fn unclear(list: &Place<'_>, origin: usize, tree: &Tree) -> Error {
    let mut entries = Vec::new();
    tree.list(&Place::default(), &mut entries);
    let fields = Vec::from_iter(entries.into_iter().map(|(path, _)| path)).join("`, `");
    Error::custom(list.locate(&format!(
        "cannot tell what became of item {origin} of this list, which was stored with `{fields}` beyond its type; \
         regenerate the types, write the change in smaller steps, or drop those fields with `remembered.forget`"
    )))
}

/// Whether each item stayed at its index. A type of the user's, such as a set, may sort them or drop some.
fn are_aligned(stored: &[Value], typed: &[Value]) -> bool {
    let originals: HashSet<&Value> = stored.iter().collect();
    let has_moved =
        |(stored, typed): (&Value, &Value)| stored != typed && originals.contains(typed);
    stored.len() == typed.len() && !stored.iter().zip(typed).any(has_moved)
}
