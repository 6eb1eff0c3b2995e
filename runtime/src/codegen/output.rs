//! One outgoing value, free of its format.

use std::fmt::{Debug, Write as _};

use serde_json::Value;

use super::{Fact, FieldTable, Write};
use crate::Remembered;

/// Takes at most one value. Where it is given none, an optional field is left out, and anything
/// else is written as null.
pub struct Output<'a>(pub(super) &'a mut dyn Sink);

pub(super) trait Sink {
    fn put(&mut self, view: &View<'_>);
}

pub(super) enum View<'a> {
    Null,
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(&'a str),
    /// It differs from the enum's member of the same text.
    Unrecognized(&'a str),
    Json(&'a Value),
    List(usize, &'a dyn List),
    Map(usize, &'a dyn Map),
    Object(&'a FieldTable, &'a [&'a dyn Write], Option<&'a dyn Map>),
    /// A resource's typed value, and what it remembers.
    Remembering(&'a dyn Write, &'a Remembered),
    Failed(&'a serde_json::Error),
}

pub(super) trait List {
    fn write_item(&self, index: usize, out: Output<'_>);
}

/// A map whose entries can be written.
pub trait Map {
    /// Visits them in order.
    fn for_each(&self, visit: &mut dyn FnMut(&str, &dyn Write));

    /// Visits the value of one key, if there is one.
    fn visit(&self, key: &str, visit: &mut dyn FnMut(&dyn Write)) {
        self.for_each(&mut |own, value| {
            if own == key {
                visit(value);
            }
        });
    }
}

/// Whether a struct's table has this fact.
pub(crate) fn has_fact(value: &dyn Write, fact: Fact) -> bool {
    view(
        |out| value.write(out),
        |view| matches!(view, Some(View::Object(table, ..)) if table.has(fact)),
    )
}

/// Gives `look` the value that `write` writes, if there is one.
pub(super) fn view<R>(
    write: impl FnOnce(Output<'_>),
    look: impl FnOnce(Option<&View<'_>>) -> R,
) -> R {
    let (mut look, mut result) = (Some(look), None);
    let mut once = |view: Option<&View<'_>>| {
        if let Some(look) = look.take() {
            result = Some(look(view));
        }
    };
    write(Output(&mut Callback(&mut once)));
    once(None);
    result.expect("one of the two calls has looked")
}

struct Callback<'a>(&'a mut dyn FnMut(Option<&View<'_>>));

impl Sink for Callback<'_> {
    fn put(&mut self, view: &View<'_>) {
        self.0(Some(view));
    }
}

impl<'a> Output<'a> {
    /// Writes a resource, whose typed value `write` writes.
    pub fn resource(self, remembered: &Remembered, write: &dyn Fn(Output<'_>)) {
        if remembered.has_no_part_in_writing() {
            return write(self);
        }
        self.0
            .put(&View::Remembering(&WriteWith(write), remembered));
    }

    /// Writes a struct.
    #[inline]
    pub fn object(self, table: &FieldTable, fields: &[&dyn Write]) {
        self.0.put(&View::Object(table, fields, None));
    }

    /// Adds the map of a struct's other fields.
    pub fn with_rest<'r>(self, rest: &'r dyn Map) -> OutputWithRest<'a, 'r> {
        OutputWithRest(self, rest)
    }

    /// Writes a string.
    #[inline]
    pub fn text(self, text: &str) {
        self.0.put(&View::Text(text));
    }

    /// Writes a value of a string enum that its schema did not list.
    pub fn unrecognized(self, text: &str) {
        self.0.put(&View::Unrecognized(text));
    }

    /// Writes a timestamp to the second, as Kubernetes does. k8s-openapi's comes from jiff or from
    /// chrono, and `Debug` is RFC 3339 for both, at a fraction of the cost of its `Serialize`.
    pub fn time(self, time: &dyn Debug) {
        let mut text = String::with_capacity("2030-01-02T03:04:05.123456789Z".len());
        // Writing to a string cannot fail.
        let _ = write!(text, "{time:?}");
        if let Some(fraction) = text.find('.') {
            text.replace_range(fraction.., "Z");
        }
        self.text(&text);
    }

    pub(super) fn list(self, length: usize, list: &dyn List) {
        self.0.put(&View::List(length, list));
    }
}

/// An [`Output`] for a struct that keeps other fields.
pub struct OutputWithRest<'a, 'r>(Output<'a>, &'r dyn Map);

impl OutputWithRest<'_, '_> {
    /// Writes the struct, and then its other fields.
    pub fn object(self, table: &FieldTable, fields: &[&dyn Write]) {
        let Self(out, rest) = self;
        out.0.put(&View::Object(table, fields, Some(rest)));
    }
}

/// A value that a closure writes.
struct WriteWith<'a>(&'a dyn Fn(Output<'_>));

impl Write for WriteWith<'_> {
    fn write(&self, out: Output<'_>) {
        (self.0)(out);
    }
}
