//! JSON values that know their place in a file, and that share what YAML aliases repeat.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Add;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::{Number, Value};

use crate::diagnostic::{Span, is_within_edits};

/// Cloning is cheap, and equality ignores spans.
#[derive(Clone, Debug, Eq)]
pub(crate) struct Json {
    /// A map's value has the span of its key.
    pub span: Span,
    pub data: Data,
}

pub(crate) type Entry = (Arc<str>, Json);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Data {
    Null,
    Bool(bool),
    Number(Number),
    Text(Arc<str>),
    List(Arc<[Json]>),
    /// Sorted by key, with no key twice.
    Map(Arc<[Entry]>),
}

/// How much a value holds, with all that is below it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Weight {
    /// Keys count too.
    pub values: usize,
    /// The length of all keys and strings.
    pub bytes: usize,
}

impl Json {
    /// Of entries with the same key, the last wins.
    pub fn map(span: Span, mut entries: Vec<Entry>) -> Self {
        if !entries.is_sorted_by(|left, right| left.0 < right.0) {
            entries.reverse();
            entries.sort_by(|left, right| left.0.cmp(&right.0));
            entries.dedup_by(|later, earlier| later.0 == earlier.0);
        }
        let data = Data::Map(entries.into());
        Self { span, data }
    }

    /// A map that does not come from a file.
    pub fn object<'a>(entries: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        let entries = entries.into_iter().map(|(key, value)| (key.into(), value));
        Self::map(Span::NOWHERE, entries.collect())
    }

    /// The value of a key. A null counts as absent, as it does for Go's decoder.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entry(key).filter(|value| !value.is_null())
    }

    /// The value of a key, even if it is null.
    pub fn entry(&self, key: &str) -> Option<&Self> {
        Some(&self.key_and_value(key)?.1)
    }

    pub fn key_and_value(&self, key: &str) -> Option<&Entry> {
        let entries = self.entries();
        let position = entries.binary_search_by(|(name, _)| (**name).cmp(key));
        Some(&entries[position.ok()?])
    }

    /// The entry of a key, or else of one that is a misspelling of it, such as `Kind` or `apiVerison`.
    pub fn entry_like(&self, key: &str) -> Option<&Entry> {
        let is_typo = |(name, _): &&Entry| is_within_edits(1, name, key);
        self.key_and_value(key)
            .or_else(|| self.entries().iter().find(is_typo))
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str()
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        match self.get(key)?.data {
            Data::Bool(value) => Some(value),
            _ => None,
        }
    }

    /// The items of the list under a key; none for anything else.
    pub fn list(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[], Self::items)
    }

    pub fn as_str(&self) -> Option<&str> {
        self.as_text().map(|text| &**text)
    }

    pub fn as_text(&self) -> Option<&Arc<str>> {
        match &self.data {
            Data::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn is_null(&self) -> bool {
        self.data == Data::Null
    }

    pub fn is_map(&self) -> bool {
        matches!(self.data, Data::Map(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.data, Data::List(_))
    }

    /// Empty unless this is a map.
    pub fn entries(&self) -> &[Entry] {
        match &self.data {
            Data::Map(entries) => entries,
            _ => &[],
        }
    }

    /// Empty unless this is a list.
    pub fn items(&self) -> &[Self] {
        match &self.data {
            Data::List(items) => items,
            _ => &[],
        }
    }

    /// This map, with one key set.
    pub fn with(&self, key: &str, value: impl Into<Self>) -> Self {
        let mut entries = self.entries().to_vec();
        entries.push((key.into(), value.into()));
        Self::map(self.span, entries)
    }

    /// This map, less some keys.
    pub fn without(&self, keys: &[&str]) -> Self {
        let kept = self.entries().iter();
        let kept = kept.filter(|(key, _)| !keys.contains(&&**key));
        Self::map(self.span, kept.cloned().collect())
    }

    pub fn to_value(&self) -> Value {
        match &self.data {
            Data::Null => Value::Null,
            Data::Bool(value) => Value::Bool(*value),
            Data::Number(value) => Value::Number(value.clone()),
            Data::Text(text) => Value::from(&**text),
            Data::List(items) => items.iter().map(Self::to_value).collect(),
            Data::Map(entries) => entries
                .iter()
                .map(|(key, value)| (&**key, value.to_value()))
                .collect(),
        }
    }

    pub fn weight(&self) -> Weight {
        let entries = self.entries().iter();
        let entries = entries.map(|(key, value)| Weight::of_text(key) + value.weight());
        let below = self.items().iter().map(Self::weight).chain(entries);
        below.fold(Weight::of_text(self.as_str().unwrap_or("")), Add::add)
    }

    /// Describes the value for an error message.
    pub fn describe(&self) -> String {
        match &self.data {
            Data::Null => "null".to_owned(),
            Data::Bool(value) => format!("the boolean {value}"),
            Data::Number(value) => format!("the number {value}"),
            Data::Text(text) => format!("the string \"{text:.60}\""),
            Data::List(_) => "a list".to_owned(),
            Data::Map(_) => "a map".to_owned(),
        }
    }
}

#[cfg(test)]
impl Json {
    pub fn parse(yaml: &str) -> Self {
        let file = crate::diagnostic::FileText::new("test", yaml);
        super::syntax::load(&file).unwrap().remove(0).json
    }
}

impl Weight {
    pub fn of_text(text: &str) -> Self {
        Self {
            values: 1,
            bytes: text.len(),
        }
    }

    pub fn times(self, count: usize) -> Self {
        Self {
            values: self.values.saturating_mul(count),
            bytes: self.bytes.saturating_mul(count),
        }
    }
}

impl Add for Weight {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            values: self.values.saturating_add(other.values),
            bytes: self.bytes.saturating_add(other.bytes),
        }
    }
}

impl PartialEq for Json {
    fn eq(&self, other: &Self) -> bool {
        self.data == other.data
    }
}

impl Hash for Json {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.data.hash(state);
    }
}

impl From<Data> for Json {
    fn from(data: Data) -> Self {
        Self {
            span: Span::NOWHERE,
            data,
        }
    }
}

impl From<bool> for Json {
    fn from(value: bool) -> Self {
        Data::Bool(value).into()
    }
}

impl From<&str> for Json {
    fn from(text: &str) -> Self {
        Data::Text(text.into()).into()
    }
}

impl From<Vec<Json>> for Json {
    fn from(items: Vec<Json>) -> Self {
        Data::List(items.into()).into()
    }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match &self.data {
            Data::Null => to.serialize_unit(),
            Data::Bool(value) => to.serialize_bool(*value),
            Data::Number(value) => value.serialize(to),
            Data::Text(text) => to.serialize_str(text),
            Data::List(items) => to.collect_seq(items.iter()),
            Data::Map(entries) => {
                to.collect_map(entries.iter().map(|(key, value)| (&**key, value)))
            }
        }
    }
}

/// Compact JSON, with keys in order.
impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
