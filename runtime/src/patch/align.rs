//! Works out which items of a new list are which of the old.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};

use serde_json::Value;

/// Indices are those of the list as the earlier steps leave it, except `origin`, which is in the old list.
pub(super) enum Step {
    Remove(usize),
    Insert(usize),
    Move { from: usize, to: usize },
    Edit { origin: usize, index: usize },
}

/// The steps that turn `old` into `new`.
pub(super) fn steps(old: &[Value], new: &[Value]) -> Vec<Step> {
    let mut pairing = Pairing {
        old,
        new,
        origins: vec![None; new.len()],
        is_kept: vec![false; old.len()],
    };
    pairing.pair_equal_ends();
    pairing.pair_by(|item| Some(item.to_string()));
    pairing.pair_by(|item| item.get("name").map(Value::to_string));
    pairing.pair_similar();
    pairing.pair_in_place();

    let Pairing {
        origins, is_kept, ..
    } = pairing;
    let mut steps: Vec<_> = (0..old.len())
        .rev()
        .filter(|origin| !is_kept[*origin])
        .map(Step::Remove)
        .collect();
    let mut waiting: VecDeque<_> = (0..old.len()).filter(|origin| is_kept[*origin]).collect();
    for (index, origin) in origins.into_iter().enumerate() {
        let Some((origin, offset)) =
            origin.zip(origin.and_then(|origin| waiting.binary_search(&origin).ok()))
        else {
            steps.push(Step::Insert(index));
            continue;
        };
        waiting.remove(offset);
        if offset > 0 {
            steps.push(Step::Move {
                from: index + offset,
                to: index,
            });
        }
        steps.push(Step::Edit { origin, index });
    }
    steps
}

struct Pairing<'a> {
    old: &'a [Value],
    new: &'a [Value],
    /// For each new item, the old one that it continues.
    origins: Vec<Option<usize>>,
    is_kept: Vec<bool>,
}

impl Pairing<'_> {
    fn pair(&mut self, origin: usize, index: usize) {
        if !self.is_kept[origin] && self.origins[index].is_none() {
            (self.is_kept[origin], self.origins[index]) = (true, Some(origin));
        }
    }

    fn unpaired(&self) -> (Vec<usize>, Vec<usize>) {
        let old = (0..self.old.len()).filter(|origin| !self.is_kept[*origin]);
        (
            old.collect(),
            (0..self.new.len())
                .filter(|index| self.origins[*index].is_none())
                .collect(),
        )
    }

    /// Items that look alike may differ in unknown fields, so position decides among them first.
    fn pair_equal_ends(&mut self) {
        let (old, new) = (self.old, self.new);
        let is_equal = |(origin, index): &(usize, usize)| old[*origin] == new[*index];
        let forwards = (0..old.len()).zip(0..new.len());
        let backwards = (0..old.len()).rev().zip((0..new.len()).rev());
        let ends = forwards
            .clone()
            .take_while(is_equal)
            .chain(backwards.take_while(is_equal));
        let unmoved = forwards.filter(|pair| old.len() == new.len() && is_equal(pair));
        ends.chain(unmoved)
            .for_each(|(origin, index)| self.pair(origin, index));
    }

    fn pair_by(&mut self, identity: fn(&Value) -> Option<String>) {
        let (origins, indices) = self.unpaired();
        let mut groups: HashMap<_, (Vec<_>, Vec<_>)> = HashMap::new();
        for (key, origin) in origins
            .into_iter()
            .filter_map(|origin| Some((identity(&self.old[origin])?, origin)))
        {
            groups.entry(key).or_default().0.push(origin);
        }
        for (key, index) in indices
            .into_iter()
            .filter_map(|index| Some((identity(&self.new[index])?, index)))
        {
            groups.entry(key).or_default().1.push(index);
        }
        for (origins, indices) in groups.into_values() {
            self.pair_closest(&origins, &indices, |_, _| true);
        }
    }

    fn pair_similar(&mut self) {
        let (origins, indices) = self.unpaired();
        self.pair_closest(&origins, &indices, |old, new| {
            !is_renamed(old, new) && shared_leaves(old, new) > 0
        });
    }

    /// An item that was rewritten where it stands, in a list that otherwise kept its shape.
    fn pair_in_place(&mut self) {
        let (origins, indices) = self.unpaired();
        if origins == indices {
            let (old, new) = (self.old, self.new);
            let unnamed = indices
                .into_iter()
                .filter(|index| !is_renamed(&old[*index], &new[*index]));
            unnamed.for_each(|index| self.pair(index, index));
        }
    }

    fn pair_closest(
        &mut self,
        origins: &[usize],
        indices: &[usize],
        is_eligible: fn(&Value, &Value) -> bool,
    ) {
        let (old, new) = (self.old, self.new);
        let every_pair = origins
            .iter()
            .flat_map(|origin| indices.iter().map(move |index| (*origin, *index)));
        let mut pairs: Vec<_> = every_pair
            .filter(|(origin, index)| is_eligible(&old[*origin], &new[*index]))
            .collect();
        pairs.sort_by_cached_key(|(origin, index)| {
            Reverse(shared_leaves(&old[*origin], &new[*index]))
        });
        pairs
            .into_iter()
            .for_each(|(origin, index)| self.pair(origin, index));
    }
}

/// An item under another name is another item, and must not inherit the unknown fields of the old one.
fn is_renamed(old: &Value, new: &Value) -> bool {
    old.get("name")
        .zip(new.get("name"))
        .is_some_and(|(old, new)| old != new)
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
