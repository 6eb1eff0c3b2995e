//! Finds the item of a list that a record names, without searching the list for each.

use std::collections::HashMap;

use serde_json::{Map, Value};

/// The first position of each key or value in one list, made on first use.
#[derive(Default)]
pub(super) struct Positions {
    /// By the names of the key's fields, which differ where an item lacks one.
    by_key: HashMap<Vec<String>, HashMap<Vec<Value>, usize>>,
    by_value: Option<HashMap<Value, usize>>,
}

impl Positions {
    pub fn by_key(&mut self, items: &[Value], key: &Map<String, Value>) -> Option<usize> {
        let names = Vec::from_iter(key.keys().cloned());
        let key_of = |item: &Value| key.keys().map(|name| comparable(&item[name])).collect();
        let positions = self.by_key.entry(names);
        let positions = positions.or_insert_with(|| first_positions(items, key_of));
        positions
            .get(&Vec::from_iter(key.values().map(comparable)))
            .copied()
    }

    pub fn by_value(&mut self, items: &[Value], value: &Value) -> Option<usize> {
        let positions = (self.by_value).get_or_insert_with(|| first_positions(items, comparable));
        positions.get(&comparable(value)).copied()
    }
}

fn first_positions<K: std::hash::Hash + Eq>(
    items: &[Value],
    key_of: impl Fn(&Value) -> K,
) -> HashMap<K, usize> {
    items.iter().map(key_of).zip(0..items.len()).rev().collect()
}

/// A typed `f64` may write `3.0` where the server's record has `3`.
fn comparable(value: &Value) -> Value {
    let whole = value
        .as_f64()
        .filter(|number| value.is_f64() && *number == (*number as i64) as f64);
    whole.map_or_else(|| value.clone(), |number| (number as i64).into())
}
