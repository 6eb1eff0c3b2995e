//! Reads JSON, which a YAML parser does slowly and, for long keys and rare characters, wrongly.

use std::cell::Cell;
use std::{fmt, io};

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Number;

use super::scalar;
use super::tree::Tree;
use crate::diagnostic::{Diagnostic, Span};
use crate::read::json::Data;

/// Values may follow one another with nothing between them, as `jq` prints them.
pub(super) fn parse(text: &str, tree: &mut Tree<'_>) -> Result<(), Diagnostic> {
    let rest = Cell::new(text.as_bytes());
    let mut from = serde_json::Deserializer::from_reader(Unread(&rest));
    // The tree has a limit of its own.
    from.disable_recursion_limit();
    let mut builder = Builder {
        tree,
        text: text.as_bytes(),
        rest: &rest,
        token_start: 0,
        refusal: None,
    };
    while from.end().is_err() {
        if let Err(error) = builder.deserialize(&mut from) {
            let invalid = || {
                Diagnostic::error(format!("invalid JSON: {error}"))
                    .with_hint("check the commas, quotes and brackets on and above this line")
            };
            let last = builder.taken().saturating_sub(1);
            return Err(builder
                .refusal
                .unwrap_or_else(invalid)
                .marking((last..last).into()));
        }
    }
    Ok(())
}

/// serde_json tells a visitor no position, so this shows how much it has taken.
struct Unread<'a>(&'a Cell<&'a [u8]>);

impl io::Read for Unread<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let ([byte, rest @ ..], [place, ..]) = (self.0.get(), buffer) else {
            return Ok(0);
        };
        *place = *byte;
        self.0.set(rest);
        Ok(1)
    }
}

struct Builder<'a, 'file> {
    tree: &'a mut Tree<'file>,
    text: &'a [u8],
    rest: &'a Cell<&'a [u8]>,
    token_start: usize,
    /// The tree's error, which serde's cannot carry.
    refusal: Option<Diagnostic>,
}

impl<'file> Builder<'_, 'file> {
    fn taken(&self) -> usize {
        self.text.len() - self.rest.get().len()
    }

    /// What was taken since the last step, less the punctuation around it.
    fn token(&mut self) -> Span {
        let is_between = |byte: &&u8| b" \t\r\n,:]}".contains(byte);
        let (start, end) = (self.token_start, self.taken());
        let bytes = &self.text[start..end];
        self.token_start = end;
        let before = bytes.iter().take_while(is_between).count();
        let after = bytes.iter().rev().take_while(is_between).count();
        (start + before..end - after).into()
    }

    fn step<E: de::Error>(
        &mut self,
        step: impl FnOnce(&mut Tree<'file>, Span) -> Result<(), Diagnostic>,
    ) -> Result<(), E> {
        let span = self.token();
        step(self.tree, span).map_err(|refusal| {
            self.refusal = Some(refusal);
            E::custom("refused")
        })
    }

    fn leaf<E: de::Error>(&mut self, data: Data) -> Result<(), E> {
        self.step(|tree, span| tree.leaf(data, span))
    }
}

impl<'de> DeserializeSeed<'de> for &mut Builder<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Builder<'_, '_> {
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
        self.step(|tree, span| tree.begin_list(0, span))?;
        while items.next_element_seed(&mut *self)?.is_some() {}
        self.step(|tree, _| tree.end())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        self.step(|tree, span| tree.begin_map(0, span))?;
        while entries.next_key_seed(&mut *self)?.is_some() {
            entries.next_value_seed(&mut *self)?;
        }
        self.step(|tree, _| tree.end())
    }
}
