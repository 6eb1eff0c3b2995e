//! Writes scalars and containers to an [`Output`].

use std::collections::BTreeMap;

use serde_json::Value;

use super::output::{List, Map, View};
use super::{Node, Output};
use crate::{IntOrString, Nullable};

/// An `f64` holds every integer up to this one.
pub(super) const EXACT_INTEGERS: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// Something that can be written.
pub trait Write {
    /// Writes the value to `out`, or nothing if it is absent.
    fn write(&self, out: Output<'_>);
}

impl<T: Node> Write for T {
    fn write(&self, out: Output<'_>) {
        Node::write(self, out);
    }
}

impl Write for bool {
    fn write(&self, out: Output<'_>) {
        out.0.put(&View::Bool(*self));
    }
}

impl Write for i32 {
    fn write(&self, out: Output<'_>) {
        i64::from(*self).write(out);
    }
}

impl Write for i64 {
    fn write(&self, out: Output<'_>) {
        out.0.put(&View::Integer(*self));
    }
}

impl Write for f64 {
    /// A whole number is written without a fraction, as the API server writes it.
    fn write(&self, out: Output<'_>) {
        if self.fract() == 0.0 && self.abs() <= EXACT_INTEGERS {
            (*self as i64).write(out);
        } else {
            out.0.put(&View::Float(*self));
        }
    }
}

impl Write for String {
    fn write(&self, out: Output<'_>) {
        out.text(self);
    }
}

impl Write for Value {
    fn write(&self, out: Output<'_>) {
        out.0.put(&View::Json(self));
    }
}

impl Write for IntOrString {
    fn write(&self, out: Output<'_>) {
        match self {
            Self::Int(value) => value.write(out),
            Self::String(text) => out.text(text),
        }
    }
}

impl<T: Write> Write for Option<T> {
    fn write(&self, out: Output<'_>) {
        if let Some(value) = self {
            value.write(out);
        }
    }
}

impl<T: Write> Write for Nullable<T> {
    fn write(&self, out: Output<'_>) {
        match self {
            Self::Absent => {}
            Self::Null => out.0.put(&View::Null),
            Self::Value(value) => value.write(out),
        }
    }
}

impl<T: Write> Write for Vec<T> {
    fn write(&self, out: Output<'_>) {
        out.list(self.len(), self);
    }
}

impl<T: Write> List for Vec<T> {
    fn write_item(&self, index: usize, out: Output<'_>) {
        self.as_slice()[index].write(out);
    }
}

impl<T: Write> Write for BTreeMap<String, T> {
    fn write(&self, out: Output<'_>) {
        out.0.put(&View::Map(self.len(), self));
    }
}

impl<T: Write> Map for BTreeMap<String, T> {
    fn for_each(&self, visit: &mut dyn FnMut(&str, &dyn Write)) {
        for (key, value) in self {
            visit(key, value);
        }
    }

    fn visit(&self, key: &str, visit: &mut dyn FnMut(&dyn Write)) {
        if let Some(value) = self.get(key) {
            visit(value);
        }
    }
}
