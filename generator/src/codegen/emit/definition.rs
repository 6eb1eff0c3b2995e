//! The module that embeds a CRD.

use std::io;

use serde::Serialize;
use serde_json::ser::{CharEscape, CompactFormatter, Formatter, Serializer};

use super::code::Code;
use super::scope::Scope;
use crate::codegen::model::Definition;
use crate::codegen::render::{Declaration, Source};

pub(super) fn path(scope: &Scope<'_>, position: usize) -> Code {
    Code::qualified(
        &scope.module(&scope.model.definitions[position].path),
        "JSON",
    )
}

pub(super) fn emit(definition: &Definition) -> Source {
    let mut json = Vec::new();
    let written = definition.json.serialize(&mut Serializer::with_formatter(
        &mut json,
        ForRawLiteral::default(),
    ));
    let item = written.map(|()| {
        format!(
            "pub const JSON: &str = r#\"{}\"#;\n",
            String::from_utf8_lossy(&json)
        )
    });
    Source {
        path: definition.path.clone(),
        docs: Vec::new(),
        declaration: Declaration::public(definition.gate.clone()),
        blocks: vec![item.map_err(|error| syn::Error::new(proc_macro2::Span::call_site(), error))],
    }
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
