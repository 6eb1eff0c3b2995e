//! The state of a builder: a value, and the required fields that it still lacks.

mod missing;
mod owner;
mod slot;

use std::collections::BTreeMap;
use std::mem;

use super::{Node, Unions};
use crate::MissingFields;
use missing::{Child, Missing};
use owner::Owners;
pub use owner::Scope;
use slot::Slot;

/// A value under construction. It is boxed because a builder moves at every call.
#[derive(Clone, Debug)]
pub struct Draft<T> {
    value: Box<T>,
    missing: Missing,
    owners: Option<Owners<T>>,
}

impl<T: Default + Node> Draft<T> {
    /// Starts from the default value, with every required field missing.
    pub fn empty() -> Self {
        Self {
            value: Box::default(),
            missing: Missing::of_struct(&T::FIELDS),
            owners: None,
        }
    }
}

impl<T: Node> Draft<T> {
    /// Makes way for a member of a union, which is about to be set.
    pub fn choose(&mut self, member: &'static str)
    where
        T: Unions,
    {
        let missing = &mut self.missing;
        (self.value).choose(member, &mut |field| missing.unset(field, &T::FIELDS));
        missing.close_unions(|members| members.contains(&member));
    }

    /// Gives the value in order to set `field` to null. `has_value` says whether the field has a value now.
    pub fn set_null(&mut self, field: &'static str, has_value: fn(&T) -> bool) -> &mut T {
        if has_value(&self.value) {
            self.missing.unset(field, &T::FIELDS);
        }
        self.set(field)
    }
}

impl<T> Draft<T> {
    /// Starts from a value, which lacks nothing.
    pub fn of(value: T) -> Self {
        Self {
            value: Box::new(value),
            missing: Missing::default(),
            owners: None,
        }
    }

    /// Gives the value in order to change something that is never required.
    pub fn value(&mut self) -> &mut T {
        &mut self.value
    }

    /// Gives the value in order to add an undeclared field, which may be a union's member in a newer CRD.
    pub fn other(&mut self) -> &mut T {
        self.missing.close_unions(|_| true);
        &mut self.value
    }

    /// Gives the value in order to replace `field`.
    pub fn set(&mut self, field: &'static str) -> &mut T {
        self.missing.take(&[Child::field(field)]);
        &mut self.value
    }

    /// Gives the value in order to add to the collection in `field`.
    pub fn add(&mut self, field: &'static str) -> &mut T {
        self.missing.close(field);
        &mut self.value
    }

    /// Gives the value, and the means to continue from what was set of `field`.
    pub fn earlier(&mut self, field: &'static str) -> (&mut T, Earlier<'_>) {
        (&mut self.value, Earlier(&mut self.missing, field))
    }

    /// Gives another draft's value, which is to replace `field`, and takes over its missing fields.
    pub fn absorb<U>(&mut self, field: &'static str, inner: Draft<U>) -> U {
        self.missing.take(&[Child::field(field)]);
        let (value, missing) = inner.into_parts();
        self.missing.adopt(&[Child::field(field)], missing);
        *value
    }

    /// Appends another draft's value to the list in `field`, and takes over its missing fields.
    pub fn push<U, I: From<U>>(
        &mut self,
        field: &'static str,
        inner: Draft<U>,
        list: fn(&mut T) -> &mut Vec<I>,
    ) {
        let list = list(self.add(field));
        let place = [Child::field(field), Child::Index(list.len())];
        let (value, missing) = inner.into_parts();
        list.push(I::from(*value));
        self.missing.adopt(&place, missing);
    }

    /// Gives the value in order to replace the entry `key` of the map in `field`.
    pub fn entry(&mut self, field: &'static str, key: &str) -> &mut T {
        self.missing
            .take(&[Child::field(field), Child::Name(key.to_owned().into())]);
        self.add(field)
    }

    /// Replaces an entry of a map by another draft's value, and takes over its missing fields.
    pub fn insert<U, I: From<U>>(
        &mut self,
        field: &'static str,
        key: String,
        inner: Draft<U>,
        map: fn(&mut T) -> &mut BTreeMap<String, I>,
    ) {
        let place = [Child::field(field), Child::Name(key.clone().into())];
        let (value, missing) = inner.into_parts();
        map(self.entry(field, &key)).insert(key, I::from(*value));
        self.missing.adopt(&place, missing);
    }

    /// Gives the value, unless something required is missing.
    pub fn finish(self, type_name: &'static str) -> Result<T, MissingFields> {
        let (value, missing) = self.into_parts();
        match missing.into_error(type_name) {
            Some(error) => Err(error),
            None => Ok(*value),
        }
    }

    fn into_parts(mut self) -> (Box<T>, Missing) {
        if let Some(owners) = self.owners {
            owners.check_namespace(&mut self.value, &mut self.missing);
        }
        (self.value, self.missing)
    }
}

/// A draft's missing fields, and the name of one field.
pub struct Earlier<'a>(&'a mut Missing, &'static str);

impl Earlier<'_> {
    /// Moves what the field holds, with its missing fields, into a fresh draft.
    pub fn resume<U>(self, slot: &mut impl Slot<U>, fresh: &mut Draft<U>) {
        let Self(missing, field) = self;
        // A required field holds a default until it is set.
        let is_unset = missing.close(field);
        if let Some(earlier) = slot.held().filter(|_| !is_unset) {
            mem::swap(earlier, &mut fresh.value);
            fresh.missing = missing.take(&[Child::field(field)]);
        }
    }
}

/// Adds the `earlier` labels or annotations whose keys are not among the `entries`.
pub fn keep_entries(
    entries: &mut Option<BTreeMap<String, String>>,
    earlier: Option<BTreeMap<String, String>>,
) {
    for (key, value) in earlier.into_iter().flatten() {
        entries.get_or_insert_default().entry(key).or_insert(value);
    }
}
