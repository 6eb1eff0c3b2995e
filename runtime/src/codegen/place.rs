//! Where in a document the reader is, and what it has noted so far.

use std::cell::{Cell, RefCell};
use std::{fmt, iter};

use serde_json::Value;

use super::{Fact, FieldTable, Presence};
use crate::remembered::{Difference, OwnedSegment};

/// A path, linked through the stack so that it costs nothing until an error prints it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Place<'a> {
    parent: Option<(&'a Place<'a>, PathSegment<'a>)>,
    notes: Option<&'a Notes>,
}

/// What the reading of one document collects beside the value.
#[derive(Default)]
pub(crate) struct Notes {
    /// The paths of undeclared fields. Only a strict read has it.
    pub undeclared: Option<RefCell<Vec<String>>>,
    /// How many resources enclose the reader. Outside them, nothing can remember a difference.
    pub(super) open_resources: Cell<usize>,
    pub(super) differences: RefCell<Vec<Difference>>,
}

#[derive(Clone, Copy)]
pub(crate) enum PathSegment<'a> {
    /// A struct's field, by its position.
    Field(&'a FieldTable, usize),
    Key(&'a str),
    Index(usize),
}

impl Notes {
    pub(crate) fn strict() -> Self {
        Self {
            undeclared: Some(RefCell::default()),
            ..Self::default()
        }
    }
}

impl<'a> Place<'a> {
    #[inline]
    pub(crate) fn root(notes: &'a Notes) -> Self {
        Self {
            parent: None,
            notes: Some(notes),
        }
    }

    #[inline]
    pub(crate) fn child(&'a self, step: PathSegment<'a>) -> Self {
        Self {
            parent: Some((self, step)),
            notes: self.notes,
        }
    }

    pub(super) fn notes(&self) -> Option<&'a Notes> {
        self.notes
    }

    #[inline]
    pub(super) fn is_strict(&self) -> bool {
        self.notes.is_some_and(|notes| notes.undeclared.is_some())
    }

    pub(super) fn note_undeclared(&self, key: &str) {
        if let Some(paths) = self.notes.and_then(|notes| notes.undeclared.as_ref()) {
            let path = self.child(PathSegment::Key(key)).to_string();
            paths.borrow_mut().push(path);
        }
    }

    pub(super) fn is_in_resource(&self) -> bool {
        self.notes
            .is_some_and(|notes| notes.open_resources.get() > 0)
    }

    /// Notes what the document has here, since the typed value may write something else.
    pub(super) fn remember(&self, stored: Option<Value>) {
        self.remember_with(stored, &[]);
    }

    /// The same for a field that is unknown to a struct with these facts.
    #[cold]
    pub(super) fn remember_with(&self, stored: Option<Value>, facts: &'static [Fact]) {
        let Some(notes) = self.notes.filter(|_| self.is_in_resource()) else {
            return;
        };
        let segment = |(parent, step): (&Place<'_>, PathSegment<'_>)| match step {
            PathSegment::Field(table, position) => {
                OwnedSegment::Key(table.names[position].to_owned())
            }
            PathSegment::Key(key) => OwnedSegment::Key(key.to_owned()),
            PathSegment::Index(index) => OwnedSegment::Item {
                index,
                keys: parent.list_keys(),
            },
        };
        let mut path: Vec<OwnedSegment> = self.steps().map(segment).collect();
        path.reverse();
        let difference = Difference {
            path,
            stored,
            facts,
        };
        notes.differences.borrow_mut().push(difference);
    }

    /// Whether an unset value here is left out. Elsewhere it is written as null.
    pub(super) fn is_optional_field(&self) -> bool {
        matches!(self.parent, Some((_, PathSegment::Field(table, at))) if table.presence[at] != Presence::Required)
    }

    /// Whether this is a field that null leaves at its default.
    pub(super) fn takes_null_for_empty(&self) -> bool {
        matches!(self.parent, Some((_, PathSegment::Field(table, at))) if table.has(Fact::NullIsEmpty(table.names[at])))
    }

    /// Whether the struct here, or one that holds it, states a fact about the struct's field `name`.
    pub(super) fn has_fact(
        &self,
        table: &FieldTable,
        name: &str,
        path_of: fn(&Fact) -> Option<&[&str]>,
    ) -> bool {
        let outer = self.steps().filter_map(|(_, step)| match step {
            PathSegment::Field(table, position) => Some((table, table.names[position])),
            PathSegment::Key(_) | PathSegment::Index(_) => None,
        });
        let fields = iter::once((table, name)).chain(outer);
        (1..).zip(fields.clone()).any(|(length, (holder, _))| {
            let names = fields.clone().take(length).map(|(_, name)| name);
            let mut paths = holder.facts.iter().filter_map(path_of);
            paths.any(|path| path.iter().rev().copied().eq(names.clone()))
        })
    }

    /// Whether the nearest struct above states that the schema declares the field here, which was reached by keys.
    pub(super) fn is_declared_key(&self) -> bool {
        let mut names = Vec::new();
        for (_, step) in self.steps() {
            match step {
                PathSegment::Key(key) => names.push(key),
                PathSegment::Index(_) => {}
                PathSegment::Field(table, position) => {
                    names.push(table.names[position]);
                    names.reverse();
                    return table
                        .facts
                        .iter()
                        .any(|fact| fact.declared() == Some(&names));
                }
            }
        }
        false
    }

    pub(super) fn depth(&self) -> usize {
        self.steps().count()
    }

    pub(crate) fn locate(&self, message: &str) -> String {
        match self.parent {
            Some(_) => format!("{self}: {message}"),
            None => message.to_owned(),
        }
    }

    /// From here up to the root, each with the place that it starts from.
    fn steps(&self) -> impl Iterator<Item = (&'a Place<'a>, PathSegment<'a>)> + Clone {
        iter::successors(self.parent, |(parent, _)| parent.parent)
    }

    fn list_keys(&self) -> &'static [&'static str] {
        match self.parent {
            Some((_, PathSegment::Field(table, position))) => table.list_keys(position),
            _ => &[],
        }
    }
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (parent, key) = match self.parent {
            None => return Ok(()),
            Some((parent, PathSegment::Index(index))) => return write!(f, "{parent}[{index}]"),
            Some((parent, PathSegment::Field(table, position))) => (parent, table.names[position]),
            Some((parent, PathSegment::Key(key))) => (parent, key),
        };
        match parent.parent {
            None => f.write_str(key),
            Some(_) => write!(f, "{parent}.{key}"),
        }
    }
}
