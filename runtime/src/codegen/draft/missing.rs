//! The required fields that a builder still lacks.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::MissingFields;
use crate::codegen::{self, FieldTable, Place};

/// What is missing at one place of a value, and below it.
#[derive(Clone, Debug, Default)]
pub(super) struct Missing {
    here: Option<Problem>,
    below: BTreeMap<Child, Missing>,
}

#[derive(Clone, Debug)]
pub(super) enum Problem {
    Unset,
    /// No usable value was given, for this reason.
    Unusable(String),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Child {
    /// A field, or a map's key.
    Name(Cow<'static, str>),
    Index(usize),
    /// Any member of a union that needs one.
    OneOf(&'static [&'static str]),
}

impl Child {
    pub fn field(wire: &'static str) -> Self {
        Self::Name(wire.into())
    }
}

impl Missing {
    pub fn of_struct(table: &FieldTable) -> Self {
        let mut missing = Self::new(table.required());
        missing.open_unions(table.needed_unions());
        missing
    }

    pub fn new(required: impl IntoIterator<Item = &'static str>) -> Self {
        let unset = |wire| (Child::field(wire), Self::of(Problem::Unset));
        Self {
            here: None,
            below: required.into_iter().map(unset).collect(),
        }
    }

    pub fn of(problem: Problem) -> Self {
        Self {
            here: Some(problem),
            below: BTreeMap::new(),
        }
    }

    /// Forgets that `field` itself is missing, and says whether it was.
    pub fn close(&mut self, field: &'static str) -> bool {
        let missing = self.below.get_mut(&Child::field(field));
        missing.is_some_and(|missing| missing.here.take().is_some())
    }

    /// Notes that `field` has lost the value that it had, which may have been a union's only member.
    pub fn unset(&mut self, field: &'static str, table: &FieldTable) {
        self.take(&[Child::field(field)]);
        self.open_unions(
            table
                .needed_unions()
                .filter(|members| members.contains(&field)),
        );
    }

    fn open_unions(&mut self, unions: impl Iterator<Item = &'static [&'static str]>) {
        let unset = |members| (Child::OneOf(members), Self::of(Problem::Unset));
        self.below.extend(unions.map(unset));
    }

    /// Forgets that some unions lack a member.
    pub fn close_unions(&mut self, is_closed: impl Fn(&[&str]) -> bool) {
        (self.below)
            .retain(|child, _| !matches!(child, Child::OneOf(members) if is_closed(members)));
    }

    /// Takes out what is missing at or below a path.
    pub fn take(&mut self, path: &[Child]) -> Self {
        let taken = match path {
            [] => Some(std::mem::take(self)),
            [last] => self.below.remove(last),
            [first, rest @ ..] => self.below.get_mut(first).map(|missing| missing.take(rest)),
        };
        taken.unwrap_or_default()
    }

    /// Puts `inner` in the place of what is missing at a path.
    pub fn adopt(&mut self, path: &[Child], inner: Self) {
        if inner.here.is_some() || !inner.below.is_empty() {
            let place = (path.iter()).fold(self, |missing, child| {
                missing.below.entry(child.clone()).or_default()
            });
            *place = inner;
        }
    }

    pub fn into_error(self, type_name: &'static str) -> Option<MissingFields> {
        let mut error = MissingFields {
            type_name,
            paths: Vec::new(),
            reasons: BTreeMap::new(),
            unions: BTreeMap::new(),
        };
        self.report(&Place::default(), &mut error);
        error.paths.sort();
        (!error.paths.is_empty()).then_some(error)
    }

    fn report(self, place: &Place<'_>, error: &mut MissingFields) {
        error
            .paths
            .extend(self.here.as_ref().map(|_| place.to_string()));
        if let Some(Problem::Unusable(reason)) = self.here {
            error.reasons.insert(place.to_string(), reason);
        }
        for (child, missing) in self.below {
            let child = match &child {
                Child::Name(name) => codegen::PathSegment::Key(name),
                Child::Index(index) => codegen::PathSegment::Index(*index),
                Child::OneOf(members) => {
                    let path = |key: &str| place.child(codegen::PathSegment::Key(key)).to_string();
                    let joined = path(&members.join("|"));
                    error.paths.push(joined.clone());
                    (error.unions).insert(joined, members.iter().copied().map(path).collect());
                    continue;
                }
            };
            missing.report(&place.child(child), error);
        }
    }
}
