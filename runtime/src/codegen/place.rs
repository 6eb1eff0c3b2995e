//! Where in a document the reader is.

use std::cell::RefCell;
use std::fmt;

/// A path, linked through the stack so that it costs nothing until an error prints it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Place<'a> {
    parent: Option<(&'a Place<'a>, Step<'a>)>,
    /// None for a plain read.
    manner: Option<&'a Manner<'a>>,
}

pub(crate) enum Manner<'a> {
    /// It collects the paths of undeclared fields.
    Strict(&'a RefCell<Vec<String>>),
    /// Required fields may be missing.
    #[cfg_attr(not(feature = "patch"), allow(dead_code))]
    Partial,
}

#[derive(Clone, Copy)]
pub(crate) enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

impl<'a> Place<'a> {
    pub(crate) fn root(manner: &'a Manner<'a>) -> Self {
        Self {
            parent: None,
            manner: Some(manner),
        }
    }

    #[inline]
    pub(crate) fn child(&'a self, step: Step<'a>) -> Self {
        Self {
            parent: Some((self, step)),
            manner: self.manner,
        }
    }

    pub(super) fn note_undeclared(&self, key: &str) {
        if let Some(Manner::Strict(paths)) = self.manner {
            let path = self.child(Step::Key(key)).to_string();
            paths.borrow_mut().push(path);
        }
    }

    pub(super) fn is_partial(&self) -> bool {
        matches!(self.manner, Some(Manner::Partial))
    }

    pub(super) fn locate(&self, message: &str) -> String {
        match self.parent {
            Some(_) => format!("{self}: {message}"),
            None => message.to_owned(),
        }
    }
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parent {
            None => Ok(()),
            Some((parent, Step::Index(index))) => write!(f, "{parent}[{index}]"),
            Some((Place { parent: None, .. }, Step::Key(key))) => f.write_str(key),
            Some((parent, Step::Key(key))) => write!(f, "{parent}.{key}"),
        }
    }
}
