//! A map that is being read: its merge keys, and the keys that it repeats.

use std::collections::HashMap;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Span};
use crate::read::json::{Data, Entry, Json};

#[derive(Default)]
pub(super) struct OpenMap {
    written: Vec<Entry>,
    /// The maps after each `<<`, with the number of entries written above it.
    merged: Vec<(usize, Json)>,
    /// The key whose value comes next.
    key: Option<Key>,
}

enum Key {
    Named(Arc<str>, Span),
    Merge,
}

/// A key that is written again in the same map.
#[derive(Debug, PartialEq)]
pub(super) struct Repeat {
    pub key: Arc<str>,
    pub earlier: Span,
    pub later: Span,
}

impl OpenMap {
    pub fn awaits_key(&self) -> bool {
        self.key.is_none()
    }

    pub fn awaits_value_of(&self, name: &str) -> bool {
        matches!(&self.key, Some(Key::Named(key, _)) if **key == *name)
    }

    pub fn push_merge_key(&mut self) {
        self.key = Some(Key::Merge);
    }

    /// Takes keys and values in turn.
    pub fn push(&mut self, json: Json) -> Result<(), Diagnostic> {
        match self.key.take() {
            None => self.key = Some(Key::Named(key_text(&json)?, json.span)),
            Some(Key::Named(name, span)) => self.written.push((name, Json { span, ..json })),
            Some(Key::Merge) => self.merge(&json)?,
        }
        Ok(())
    }

    /// As in Kubernetes, merged keys replace those above the merge, and the first map of a list wins.
    fn merge(&mut self, merged: &Json) -> Result<(), Diagnostic> {
        let maps = match &merged.data {
            Data::List(maps) => maps,
            _ => std::slice::from_ref(merged),
        };
        for map in maps.iter().rev() {
            if !map.is_map() {
                return Err(Diagnostic::error("cannot merge a value that is no map")
                    .with_hint("`<<` takes a map or a list of maps"));
            }
            self.merged.push((self.written.len(), map.clone()));
        }
        Ok(())
    }

    /// A key that replaces a merged one is no repeat, since that is what merging is for.
    pub fn repeats(&self) -> Vec<Repeat> {
        if self.written.is_sorted_by(|left, right| left.0 < right.0) {
            return Vec::new();
        }
        let mut seen = HashMap::with_capacity(self.written.len());
        let repeats = self.written.iter().filter_map(|(key, value)| {
            Some(Repeat {
                earlier: seen.insert(key, value.span)?,
                later: value.span,
                key: key.clone(),
            })
        });
        repeats.collect()
    }

    pub fn close(self, span: Span) -> Json {
        if self.merged.is_empty() {
            return Json::map(span, self.written);
        }
        let (mut entries, mut taken) = (Vec::new(), 0);
        for (above, map) in &self.merged {
            entries.extend_from_slice(&self.written[taken..*above]);
            entries.extend_from_slice(map.entries());
            taken = *above;
        }
        entries.extend_from_slice(&self.written[taken..]);
        Json::map(span, entries)
    }
}

fn key_text(key: &Json) -> Result<Arc<str>, Diagnostic> {
    match &key.data {
        Data::Text(text) => Ok(text.clone()),
        Data::Bool(_) | Data::Number(_) => Ok(key.to_string().into()),
        _ => Err(Diagnostic::error(format!("a key is {}", key.describe()))
            .with_hint("keys must be text; quote this one")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_key_that_is_written_twice_is_a_repeat() {
        let mut map = OpenMap::default();
        map.push_merge_key();
        map.push(Json::object([("a", true.into()), ("c", true.into())]))
            .unwrap();
        for (position, key) in ["b", "a", "b"].into_iter().enumerate() {
            let span = (position..position).into();
            map.push(Json { span, ..key.into() }).unwrap();
            map.push(position.to_string().as_str().into()).unwrap();
        }
        let repeat = Repeat {
            key: "b".into(),
            earlier: (0..0).into(),
            later: (2..2).into(),
        };
        assert_eq!(map.repeats(), [repeat]);
        assert_eq!(
            map.close(Span::NOWHERE).to_string(),
            r#"{"a":"1","b":"2","c":true}"#
        );
    }
}
