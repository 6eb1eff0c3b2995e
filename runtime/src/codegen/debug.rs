//! `Debug` for a generated struct: its wire names, without the fields that are not set.

use std::fmt::{self, Debug, Formatter};

use super::Write;
use super::output::{View, view};

/// The body of a generated `Debug`. Only the outermost struct shows its name, as those below only repeat their path.
pub fn debug(name: &str, value: &dyn Write, f: &mut Formatter<'_>) -> fmt::Result {
    write!(f, "{name} ")?;
    Shown(value).fmt(f)
}

struct Shown<'a>(&'a dyn Write);

impl Debug for Shown<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        view(
            |out| self.0.write(out),
            |view| view.unwrap_or(&View::Null).fmt(f),
        )
    }
}

impl Debug for View<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => value.fmt(f),
            Self::Integer(value) => value.fmt(f),
            Self::Float(value) => value.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Unrecognized(text) => write!(f, "Unrecognized({text:?})"),
            Self::Json(value) => fmt::Display::fmt(value, f),
            Self::Remembering(typed, remembered) => {
                Shown(typed).fmt(f)?;
                f.write_str(" with ")?;
                remembered.fmt(f)
            }
            Self::Failed(error) => error.fmt(f),
            Self::List(length, list) => {
                let mut shown = f.debug_list();
                for index in 0..length {
                    view(
                        |out| list.write_item(index, out),
                        |item| _ = shown.entry(item.unwrap_or(&View::Null)),
                    );
                }
                shown.finish()
            }
            Self::Map(_, map) => {
                let mut shown = f.debug_map();
                map.for_each(&mut |key, value| _ = shown.entry(&key, &Shown(value)));
                shown.finish()
            }
            Self::Object(table, fields, rest) => {
                let mut shown = f.debug_map();
                for (name, field) in table.names.iter().zip(fields) {
                    let name = name.escape_debug();
                    view(
                        |out| field.write(out),
                        |value| _ = value.map(|it| shown.entry(&format_args!("{name}"), it)),
                    );
                }
                if let Some(rest) = rest {
                    rest.for_each(&mut |key, value| _ = shown.entry(&key, &Shown(value)));
                }
                shown.finish()
            }
        }
    }
}
