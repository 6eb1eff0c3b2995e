//! The module that embeds a CRD as JSON.

use std::io;

use proc_macro2::{Literal, Span};
use quote::quote;
use serde::Serialize;
use serde_json::ser::{CharEscape, CompactFormatter, Formatter, Serializer};

use crate::codegen::model::Definition;
use crate::codegen::render::{Declaration, Source, print};

pub(super) fn emit(definition: &Definition) -> Source {
    let constant =
        raw_literal(definition).and_then(|json| print(quote!(pub const JSON: &str = #json;)));
    Source {
        path: definition.path.clone(),
        docs: Vec::new(),
        declaration: Declaration::public(definition.gate.clone()),
        blocks: vec![constant],
    }
}

/// An ordinary literal would have a backslash before each of the JSON's quotes.
fn raw_literal(definition: &Definition) -> syn::Result<Literal> {
    let mut text = b"r#\"".to_vec();
    let mut serializer = Serializer::with_formatter(&mut text, ForRawLiteral::default());
    let written = definition.json.serialize(&mut serializer);
    written.map_err(|error| syn::Error::new(Span::call_site(), error))?;
    text.extend(b"\"#");
    Ok(String::from_utf8_lossy(&text).parse()?)
}

/// Compact JSON, with nothing that would end a raw string or that rustc would warn of.
#[derive(Default)]
struct ForRawLiteral {
    follows_quote: bool,
}

impl Formatter for ForRawLiteral {
    fn begin_string<W: io::Write + ?Sized>(&mut self, to: &mut W) -> io::Result<()> {
        self.follows_quote = true;
        to.write_all(b"\"")
    }

    fn write_char_escape<W: io::Write + ?Sized>(
        &mut self,
        to: &mut W,
        escape: CharEscape,
    ) -> io::Result<()> {
        self.follows_quote = matches!(escape, CharEscape::Quote);
        CompactFormatter.write_char_escape(to, escape)
    }

    fn write_string_fragment<W: io::Write + ?Sized>(
        &mut self,
        to: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let would_end = std::mem::take(&mut self.follows_quote) && text.starts_with('#');
        if text.is_ascii() && !would_end {
            return to.write_all(text.as_bytes());
        }
        text.encode_utf16()
            .enumerate()
            .try_for_each(|(position, unit)| match u8::try_from(unit) {
                Ok(byte) if byte.is_ascii() && !(would_end && position == 0) => {
                    to.write_all(&[byte])
                }
                _ => write!(to, "\\u{unit:04x}"),
            })
    }
}
