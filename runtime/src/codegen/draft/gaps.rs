//! The required fields that a builder still lacks.

use std::borrow::Cow;

use crate::MissingFields;

/// The path of each missing field.
#[derive(Clone, Debug, Default)]
pub(super) struct Gaps(Vec<Vec<Step>>);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Step {
    /// A field, or a map's key.
    Name(Cow<'static, str>),
    Index(usize),
}

impl Step {
    pub fn field(wire: &'static str) -> Self {
        Self::Name(wire.into())
    }

    fn is(&self, name: &str) -> bool {
        matches!(self, Self::Name(own) if own == name)
    }
}

impl Gaps {
    pub fn new(required: &[&'static str]) -> Self {
        Self(Vec::from_iter(
            required.iter().map(|wire| vec![Step::field(wire)]),
        ))
    }

    /// Forgets that `field` itself is missing, and says whether it was.
    pub fn close(&mut self, field: &str) -> bool {
        let count = self.0.len();
        self.0
            .retain(|path| !matches!(&path[..], [only] if only.is(field)));
        self.0.len() < count
    }

    /// Takes out what is missing at or below a path, as seen from there.
    pub fn take(&mut self, names: &[&str]) -> Self {
        let is_there = |path: &Vec<Step>| {
            path.len() >= names.len() && path.iter().zip(names).all(|(step, name)| step.is(name))
        };
        let (taken, kept): (Vec<_>, _) = self.0.drain(..).partition(is_there);
        self.0 = kept;
        Self(
            taken
                .iter()
                .map(|path| path[names.len()..].to_vec())
                .collect(),
        )
    }

    pub fn adopt(&mut self, place: &[Step], inner: Self) {
        let paths = inner.0.iter().map(|below| [place, below].concat());
        self.0.extend(paths);
    }

    pub fn into_error(self, type_name: &'static str) -> Option<MissingFields> {
        let mut paths: Vec<String> = self.0.iter().map(|path| spell(path)).collect();
        paths.sort();
        (!paths.is_empty()).then_some(MissingFields { type_name, paths })
    }
}

fn spell(path: &[Step]) -> String {
    let step = |(position, step): (usize, &Step)| match step {
        Step::Name(name) if position == 0 => name.to_string(),
        Step::Name(name) => format!(".{name}"),
        Step::Index(index) => format!("[{index}]"),
    };
    path.iter().enumerate().map(step).collect()
}
