//! Reads JSON, which a YAML parser does slowly and, for long keys and rare characters, wrongly.

use std::cell::Cell;
use std::{fmt, io};

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Number;

use super::builder::DocumentBuilder;
use super::scalar;
use crate::diagnostic::{Diagnostic, Span};
use crate::read::json::Data;

/// Values may follow one another with nothing between them, as `jq` prints them.
pub(super) fn parse(text: &str, builder: &mut DocumentBuilder<'_>) -> Result<(), Diagnostic> {
    let rest = Cell::new(text.as_bytes());
    let mut from = serde_json::Deserializer::from_reader(ByteReader(&rest));
    // The builder limits the depth.
    from.disable_recursion_limit();
    let mut visitor = JsonVisitor {
        builder,
        text: text.as_bytes(),
        rest: &rest,
        token_start: 0,
        builder_error: None,
    };
    while from.end().is_err() {
        if let Err(error) = visitor.deserialize(&mut from) {
            let invalid = || {
                Diagnostic::error(format!("invalid JSON: {error}"))
                    .with_hint("check the commas, quotes and brackets on and above this line")
            };
            let last = visitor.position().saturating_sub(1);
            return Err(visitor
                .builder_error
                .unwrap_or_else(invalid)
                .with_span((last..last).into()));
        }
    }
    Ok(())
}

/// Gives out one byte at a time, because serde_json tells a visitor no position.
struct ByteReader<'a>(&'a Cell<&'a [u8]>);

impl io::Read for ByteReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let ([byte, rest @ ..], [place, ..]) = (self.0.get(), buffer) else {
            return Ok(0);
        };
        *place = *byte;
        self.0.set(rest);
        Ok(1)
    }
}

struct JsonVisitor<'a, 'file> {
    builder: &'a mut DocumentBuilder<'file>,
    text: &'a [u8],
    rest: &'a Cell<&'a [u8]>,
    token_start: usize,
    /// The builder's error, which serde's cannot carry.
    builder_error: Option<Diagnostic>,
}

impl<'file> JsonVisitor<'_, 'file> {
    fn position(&self) -> usize {
        self.text.len() - self.rest.get().len()
    }

    /// The span of what was read since the last call, without the punctuation around it.
    fn token(&mut self) -> Span {
        let is_between = |byte: &&u8| b" \t\r\n,:]}".contains(byte);
        let (start, end) = (self.token_start, self.position());
        let bytes = &self.text[start..end];
        self.token_start = end;
        let before = bytes.iter().take_while(is_between).count();
        let after = bytes.iter().rev().take_while(is_between).count();
        (start + before..end - after).into()
    }

    fn build<E: de::Error>(
        &mut self,
        add: impl FnOnce(&mut DocumentBuilder<'file>, Span) -> Result<(), Diagnostic>,
    ) -> Result<(), E> {
        let span = self.token();
        add(self.builder, span).map_err(|builder_error| {
            self.builder_error = Some(builder_error);
            E::custom("refused")
        })
    }

    fn leaf<E: de::Error>(&mut self, data: Data) -> Result<(), E> {
        self.build(|builder, span| builder.leaf(data, span))
    }
}

impl<'de> DeserializeSeed<'de> for &mut JsonVisitor<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut JsonVisitor<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON")
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.leaf(Data::Null)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.leaf(Data::Bool(value))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.leaf(Data::Number(Number::from(value)))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.leaf(Data::Number(Number::from(value)))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        self.leaf(scalar::float(value).map_or(Data::Null, Data::Number))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.leaf(Data::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.build(|builder, span| builder.begin_list(None, span))?;
        while items.next_element_seed(&mut *self)?.is_some() {}
        self.build(|builder, _| builder.end())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        self.build(|builder, span| builder.begin_map(None, span))?;
        while entries.next_key_seed(&mut *self)?.is_some() {
            entries.next_value_seed(&mut *self)?;
        }
        self.build(|builder, _| builder.end())
    }
}
