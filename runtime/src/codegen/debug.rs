//! `Debug` for a generated struct: its wire names, without the fields that are not set.

use std::fmt::{self, Debug, Formatter};

use super::Write;
use super::output::{View, view};

/// The body of a generated `Debug`. Only the outermost struct shows its name, as those below only repeat their path.
pub fn debug(name: &str, value: &dyn Write, f: &mut Formatter<'_>) -> fmt::Result {
    write!(f, "{name} ")?;
    DebugValue(value).fmt(f)
}

struct DebugValue<'a>(&'a dyn Write);

impl Debug for DebugValue<'_> {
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
                DebugValue(typed).fmt(f)?;
                f.write_str(" with ")?;
                remembered.fmt(f)
            }
            Self::Failed(error) => error.fmt(f),
            Self::List(length, list) => {
                let mut builder = f.debug_list();
                for index in 0..length {
                    view(
                        |out| list.write_item(index, out),
                        |item| _ = builder.entry(item.unwrap_or(&View::Null)),
                    );
                }
                builder.finish()
            }
            Self::Map(_, map) => {
                let mut builder = f.debug_map();
                map.for_each(&mut |key, value| _ = builder.entry(&key, &DebugValue(value)));
                builder.finish()
            }
            Self::Object(table, fields, rest) => {
                let mut builder = f.debug_map();
                for (name, field) in table.names.iter().zip(fields) {
                    let name = name.escape_debug();
                    view(
                        |out| field.write(out),
                        |value| _ = value.map(|view| builder.entry(&format_args!("{name}"), view)),
                    );
                }
                if let Some(rest) = rest {
                    rest.for_each(&mut |key, value| _ = builder.entry(&key, &DebugValue(value)));
                }
                builder.finish()
            }
        }
    }
}
