//! Pairs the items of a new list with those of the old list.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::Value;

/// Where more old items than this have one value, a new item is compared only with the nearest of them.
const CANDIDATES_PER_LEAF: usize = 16;

/// For each new item, the position of the old item that it came from.
pub(super) fn origins(old: &[Value], new: &[Value]) -> Vec<Option<usize>> {
    let mut pairing = Pairing {
        old,
        new,
        origins: vec![None; new.len()],
        is_kept: vec![false; old.len()],
    };
    pairing.pair_equal_ends();
    for (origins, indices) in pairing.grouped_by(Some) {
        pairing.pair_all(origins.into_iter().zip(indices));
    }
    for (origins, indices) in pairing.grouped_by(|item| item.get("name")) {
        pairing.pair_closest(&origins, &indices);
    }
    let (origins, indices) = pairing.unpaired();
    pairing.pair_closest(&origins, &indices);
    pairing.pair_in_place();
    pairing.origins
}

struct Pairing<'a> {
    old: &'a [Value],
    new: &'a [Value],
    origins: Vec<Option<usize>>,
    is_kept: Vec<bool>,
}

/// Positions in the old list, and in the new.
type Group = (Vec<usize>, Vec<usize>);

impl<'a> Pairing<'a> {
    /// An item's first pair wins.
    fn pair_all(&mut self, pairs: impl IntoIterator<Item = (usize, usize)>) {
        for (origin, index) in pairs {
            if !self.is_kept[origin] && self.origins[index].is_none() {
                (self.is_kept[origin], self.origins[index]) = (true, Some(origin));
            }
        }
    }

    fn unpaired(&self) -> Group {
        let origins = (0..self.old.len()).filter(|origin| !self.is_kept[*origin]);
        let indices = (0..self.new.len()).filter(|index| self.origins[*index].is_none());
        (origins.collect(), indices.collect())
    }

    /// Items that look alike may differ in unknown fields, so position decides among them first.
    fn pair_equal_ends(&mut self) {
        let (old, new) = (self.old, self.new);
        let is_equal = |(origin, index): &(usize, usize)| old[*origin] == new[*index];
        let forwards = (0..old.len()).zip(0..new.len());
        let backwards = (0..old.len()).rev().zip((0..new.len()).rev());
        self.pair_all(forwards.clone().take_while(is_equal));
        self.pair_all(backwards.take_while(is_equal));
        self.pair_all(forwards.filter(|pair| old.len() == new.len() && is_equal(pair)));
    }

    fn grouped_by(&self, identity: fn(&'a Value) -> Option<&'a Value>) -> Vec<Group> {
        let (origins, indices) = self.unpaired();
        let mut groups: HashMap<&Value, Group> = HashMap::new();
        for origin in origins {
            if let Some(key) = identity(&self.old[origin]) {
                groups.entry(key).or_default().0.push(origin);
            }
        }
        for index in indices {
            if let Some(group) = identity(&self.new[index]).and_then(|key| groups.get_mut(key)) {
                group.1.push(index);
            }
        }
        groups.into_values().collect()
    }

    /// Pairs items that share a value, those that share most first.
    fn pair_closest(&mut self, origins: &[usize], indices: &[usize]) {
        let (old, new) = (self.old, self.new);
        let mut holders: HashMap<u64, Vec<usize>> = HashMap::new();
        for &origin in origins {
            for leaf in leaves(&old[origin]) {
                holders.entry(leaf).or_default().push(origin);
            }
        }
        let mut pairs = Vec::new();
        for (rank, &index) in indices.iter().enumerate() {
            let expected = origins.get(rank).copied().unwrap_or(old.len());
            let lists = leaves(&new[index]).filter_map(|leaf| holders.get(&leaf));
            let candidates: BTreeSet<_> = lists.flat_map(|all| nearest(all, expected)).collect();
            let scored = |&origin: &usize| {
                let (old, new) = (&old[origin], &new[index]);
                (!is_renamed(old, new)).then(|| (Reverse(shared_leaves(old, new)), origin, index))
            };
            pairs.extend(candidates.into_iter().filter_map(scored));
        }
        pairs.sort_unstable();
        self.pair_all(pairs.into_iter().map(|(_, origin, index)| (origin, index)));
    }

    /// An item that was rewritten where it stands, in a list that otherwise kept its shape.
    fn pair_in_place(&mut self) {
        let (origins, indices) = self.unpaired();
        if origins == indices {
            let (old, new) = (self.old, self.new);
            let pairs = origins.into_iter().zip(indices);
            self.pair_all(pairs.filter(|(origin, index)| !is_renamed(&old[*origin], &new[*index])));
        }
    }
}

fn nearest(origins: &[usize], expected: usize) -> &[usize] {
    let middle = origins.partition_point(|origin| *origin < expected);
    let start = middle.saturating_sub(CANDIDATES_PER_LEAF / 2);
    let end = origins.len().min(start + CANDIDATES_PER_LEAF);
    &origins[end.saturating_sub(CANDIDATES_PER_LEAF)..end]
}

/// An item under another name is another item, and must not inherit the unknown fields of the old one.
fn is_renamed(old: &Value, new: &Value) -> bool {
    old.get("name")
        .zip(new.get("name"))
        .is_some_and(|(old, new)| old != new)
}

/// A hash of each scalar, with its path.
fn leaves(item: &Value) -> impl Iterator<Item = u64> {
    fn extended(path: &DefaultHasher, edit: impl Hash) -> DefaultHasher {
        let mut path = path.clone();
        edit.hash(&mut path);
        path
    }
    let mut pending = vec![(DefaultHasher::new(), item)];
    std::iter::from_fn(move || {
        loop {
            let (path, value) = pending.pop()?;
            match value {
                Value::Object(fields) => {
                    pending.extend(
                        fields
                            .iter()
                            .map(|(name, value)| (extended(&path, name), value)),
                    );
                }
                Value::Array(items) => {
                    pending.extend(
                        (0..)
                            .zip(items)
                            .map(|(at, item)| (extended(&path, at), item)),
                    );
                }
                scalar => return Some(extended(&path, scalar).finish()),
            }
        }
    })
}

fn shared_leaves(old: &Value, new: &Value) -> usize {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => new
            .iter()
            .filter_map(|(name, field)| Some(shared_leaves(old.get(name)?, field)))
            .sum(),
        (Value::Array(old), Value::Array(new)) => old
            .iter()
            .zip(new)
            .map(|(old, new)| shared_leaves(old, new))
            .sum(),
        _ => usize::from(old == new),
    }
}
