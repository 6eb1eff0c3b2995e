//! The required fields that a builder still lacks.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::MissingFields;
use crate::codegen::{self, FieldTable, Place};

/// What is missing at one place of a value, and below it.
#[derive(Clone, Debug, Default)]
pub(super) struct Gaps {
    here: Option<Gap>,
    below: BTreeMap<Step, Gaps>,
}

#[derive(Clone, Debug)]
pub(super) enum Gap {
    Unset,
    /// No usable value was given, for this reason.
    Unusable(String),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Step {
    /// A field, or a map's key.
    Name(Cow<'static, str>),
    Index(usize),
}

impl Step {
    pub fn field(wire: &'static str) -> Self {
        Self::Name(wire.into())
    }
}

impl Gaps {
    pub fn of_struct(table: &FieldTable) -> Self {
        Self::new(table.required())
    }

    pub fn new(required: impl IntoIterator<Item = &'static str>) -> Self {
        let unset = |wire| (Step::field(wire), Self::of(Gap::Unset));
        Self {
            here: None,
            below: required.into_iter().map(unset).collect(),
        }
    }

    pub fn of(gap: Gap) -> Self {
        Self {
            here: Some(gap),
            below: BTreeMap::new(),
        }
    }

    /// Forgets that `field` itself is missing, and says whether it was.
    pub fn close(&mut self, field: &'static str) -> bool {
        let gaps = self.below.get_mut(&Step::field(field));
        gaps.is_some_and(|gaps| gaps.here.take().is_some())
    }

    /// Takes out what is missing at or below a path.
    pub fn take(&mut self, path: &[Step]) -> Self {
        let taken = match path {
            [] => Some(std::mem::take(self)),
            [last] => self.below.remove(last),
            [first, rest @ ..] => self.below.get_mut(first).map(|gaps| gaps.take(rest)),
        };
        taken.unwrap_or_default()
    }

    /// Puts `inner` in the place of what is missing at a path.
    pub fn adopt(&mut self, path: &[Step], inner: Self) {
        if inner.here.is_some() || !inner.below.is_empty() {
            let place = (path.iter()).fold(self, |gaps, step| {
                gaps.below.entry(step.clone()).or_default()
            });
            *place = inner;
        }
    }

    pub fn into_error(self, type_name: &'static str) -> Option<MissingFields> {
        let mut error = MissingFields {
            type_name,
            paths: Vec::new(),
            reasons: BTreeMap::new(),
        };
        self.report(&Place::default(), &mut error);
        error.paths.sort();
        (!error.paths.is_empty()).then_some(error)
    }

    fn report(self, place: &Place<'_>, error: &mut MissingFields) {
        error
            .paths
            .extend(self.here.as_ref().map(|_| place.to_string()));
        if let Some(Gap::Unusable(reason)) = self.here {
            error.reasons.insert(place.to_string(), reason);
        }
        for (step, gaps) in self.below {
            let step = match &step {
                Step::Name(name) => codegen::Step::Key(name),
                Step::Index(index) => codegen::Step::Index(*index),
            };
            gaps.report(&place.child(step), error);
        }
    }
}
