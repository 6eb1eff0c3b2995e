//! Where in a document the reader is.

use std::cell::RefCell;
use std::fmt;

/// A path, linked through the stack so that it costs nothing until an error prints it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Place<'a> {
    parent: Option<(&'a Place<'a>, Step<'a>)>,
    /// In a strict read, collects the paths of undeclared fields.
    undeclared: Option<&'a RefCell<Vec<String>>>,
}

#[derive(Clone, Copy)]
pub(crate) enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

impl<'a> Place<'a> {
    pub(crate) fn strict(undeclared: &'a RefCell<Vec<String>>) -> Self {
        Self {
            parent: None,
            undeclared: Some(undeclared),
        }
    }

    #[inline]
    pub(crate) fn child(&'a self, step: Step<'a>) -> Self {
        Self {
            parent: Some((self, step)),
            undeclared: self.undeclared,
        }
    }

    pub(super) fn note_undeclared(&self, key: &str) {
        if let Some(paths) = self.undeclared {
            let path = self.child(Step::Key(key)).to_string();
            paths.borrow_mut().push(path);
        }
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
