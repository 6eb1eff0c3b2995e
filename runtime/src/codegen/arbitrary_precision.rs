//! Numbers that arrive as maps.
//!
//! With its `arbitrary_precision` feature, which any crate in a build can turn on, serde_json passes a fraction as a
//! map with one private key. Without the feature, such a map is only a map.

use std::borrow::Cow;
use std::mem;
use std::sync::LazyLock;

use serde_json::Number;

use super::input::{Entries, Event};
use super::{Input, PathSegment, Place, Read, ReadError, ReadResult};

const NUMBER_KEY: &str = "$serde_json::private::Number";

/// Only that feature keeps a number's spelling.
pub(super) static IS_IN_USE: LazyLock<bool> = LazyLock::new(
    || matches!("1.00".parse::<Number>(), Ok(number) if number.to_string() == "1.00"),
);

/// Gives `target` a map, or the number that it stands for.
pub(super) fn read<'a>(
    entries: &mut dyn Entries<'a>,
    target: &mut dyn Read,
    place: &Place<'_>,
) -> ReadResult {
    let mut key = Cow::default();
    let has_key = entries.next_key(&mut key)?;
    if has_key && key == NUMBER_KEY {
        let mut digits = String::new();
        entries.next_value(PathSegment::Key(&key), &mut digits)?;
        let number = digits.parse().map_err(|error| ReadError::here(&error))?;
        return target.read(Input(Event::Exact(&number), place));
    }
    let peeked = Some(has_key);
    let mut entries = Peeked {
        entries,
        key,
        peeked,
    };
    target.read(Input(Event::Map(&mut entries), place))
}

/// A map whose first key has been asked for.
struct Peeked<'e, 'a> {
    entries: &'e mut dyn Entries<'a>,
    key: Cow<'a, str>,
    /// The answer, until it is passed on.
    peeked: Option<bool>,
}

impl<'b, 'a: 'b> Entries<'b> for Peeked<'_, 'a> {
    fn next_key(&mut self, key: &mut Cow<'b, str>) -> Result<bool, ReadError> {
        let has_key = match self.peeked.take() {
            Some(has_key) => has_key,
            None => self.entries.next_key(&mut self.key)?,
        };
        *key = mem::take(&mut self.key);
        Ok(has_key)
    }

    fn next_value(&mut self, step: PathSegment<'_>, target: &mut dyn Read) -> ReadResult {
        self.entries.next_value(step, target)
    }
}
