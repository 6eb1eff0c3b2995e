//! Finds the items of a list again after a program has changed it.
//!
//! A wrong answer would move a field such as `auth` to another rule, so each step pairs only the items that it is sure of.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::Value;

/// With more new items than this, it costs too much to show that a missing item is none of them.
const MAX_NEW_ITEMS: usize = 1000;

/// The fields that tell a list's items apart, if the schema names any.
pub(super) type ListKeys = &'static [&'static str];

/// What became of an old item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ItemMatch {
    At(usize),
    Removed,
    Unclear { guess: Option<usize> },
}

/// `are_interchangeable` says whether it matters which of two equal old items is which.
pub(super) fn item_matches(
    old: &[Value],
    new: &[Value],
    keys: ListKeys,
    are_interchangeable: &dyn Fn(usize, usize) -> bool,
) -> Vec<ItemMatch> {
    let mut search = Search {
        old,
        new,
        // Most lists that declare no keys still tell their items apart by `name`.
        keys: if keys.is_empty() { &["name"] } else { keys },
        has_declared_keys: !keys.is_empty(),
        item_matches: vec![None; old.len()],
        is_taken: vec![false; new.len()],
    };
    if search.has_one_edit_at_most() {
        return (0..old.len()).map(ItemMatch::At).collect();
    }
    search.pair_by_keys();
    search.pair_unchanged(are_interchangeable);
    search.pair_edited();
    let item_matches = search.item_matches.into_iter();
    item_matches
        .map(|item_match| item_match.unwrap_or(ItemMatch::Removed))
        .collect()
}

struct Search<'a> {
    old: &'a [Value],
    new: &'a [Value],
    keys: ListKeys,
    has_declared_keys: bool,
    /// For each old item, once it is known.
    item_matches: Vec<Option<ItemMatch>>,
    /// For each new item.
    is_taken: Vec<bool>,
}

/// Positions in the old list, and in the new.
type Group = (Vec<usize>, Vec<usize>);

/// A hash of each scalar in an item, with the names of the fields above it.
type Leaves = HashSet<u64>;

impl<'a> Search<'a> {
    fn has_one_edit_at_most(&self) -> bool {
        let mut changed = self
            .old
            .iter()
            .zip(self.new)
            .filter(|(old, new)| old != new);
        let is_edit = |(old, new)| {
            let (before, after) = (leaves(old), leaves(new));
            if !self.is_renamed(old, new) {
                return are_alike(&before, &after);
            }
            // A name that is no declared key may be edited too, if the rest of the item still matches.
            !self.has_declared_keys
                && differ_in_one_value(&before, &after)
                && before.intersection(&after).count() > 1
        };
        self.old.len() == self.new.len()
            && changed.next().is_none_or(is_edit)
            && changed.next().is_none()
    }

    fn pair_by_keys(&mut self) {
        let keys = self.keys;
        let key_of = |item: &'a Value| {
            let values = Vec::from_iter(keys.iter().map(|key| item.get(key)));
            values.iter().any(Option::is_some).then_some(values)
        };
        for (origins, indices) in self.groups(key_of) {
            if let (&[origin], &[index]) = (&origins[..], &indices[..]) {
                self.pair(origin, index);
            }
        }
    }

    /// Equal items keep their order. If some of them came or went, nothing tells which.
    fn pair_unchanged(&mut self, are_interchangeable: &dyn Fn(usize, usize) -> bool) {
        for (origins, indices) in self.groups(Some) {
            let are_all_the_same =
                || (origins.windows(2)).all(|pair| are_interchangeable(pair[0], pair[1]));
            let is_clear = indices.is_empty()
                || origins.len() == indices.len()
                || (origins.len() > indices.len() && are_all_the_same());
            for (&origin, &index) in origins.iter().zip(&indices) {
                self.pair(origin, index);
            }
            for (rank, &origin) in origins.iter().enumerate().filter(|_| !is_clear) {
                let guess = indices.get(rank).copied();
                self.item_matches[origin] = Some(ItemMatch::Unclear { guess });
            }
        }
    }

    /// Pairs an old item with a similar new one, if no other can be meant. That is so where only these two have some
    /// value, or where each is the only item between the same two neighbours.
    fn pair_edited(&mut self) {
        let (origins, indices) = self.unpaired();
        if origins.is_empty() || indices.is_empty() {
            return;
        }
        let [old, new] = [self.old, self.new].map(|list| Vec::from_iter(list.iter().map(leaves)));
        let links = self.links(&old, &new);
        let (gaps, gap_of) = self.gaps();
        for &origin in &origins {
            let candidate = match (&links.of_old[origin][..], &gaps[gap_of[origin]]) {
                (&[index], _) if links.of_new[index] == [origin] => Some(index),
                ([], (origins, indices)) if origins.len() == 1 && indices.len() == 1 => {
                    Some(indices[0]).filter(|&index| links.of_new[index].is_empty())
                }
                _ => None,
            };
            let is_edit = |&index: &usize| {
                !self.is_renamed(&self.old[origin], &self.new[index])
                    && are_alike(&old[origin], &new[index])
            };
            if let Some(index) = candidate.filter(is_edit) {
                self.pair(origin, index);
            }
        }

        let (missing, newcomers) = self.unpaired();
        let has_newcomer =
            |(_, indices): &Group| indices.iter().any(|&index| !self.is_taken[index]);
        let gap_has_newcomer = Vec::from_iter(gaps.iter().map(has_newcomer));
        for origin in missing {
            let has_key = (self.keys.iter()).any(|key| self.old[origin].get(key).is_some());
            let may_be = |&index: &usize| {
                are_alike(&old[origin], &new[index])
                    || differ_in_one_value(&old[origin], &new[index])
                    || (has_key && !self.is_renamed(&self.old[origin], &self.new[index]))
            };
            if (!(has_key && self.has_declared_keys) && gap_has_newcomer[gap_of[origin]])
                || newcomers.len() > MAX_NEW_ITEMS
                || newcomers.iter().any(may_be)
            {
                let guess = Some(origin).filter(|index| newcomers.binary_search(index).is_ok());
                self.item_matches[origin] = Some(ItemMatch::Unclear { guess });
            }
        }
    }

    /// The unpaired items that share a value which no other item of either list has.
    fn links(&self, old: &[Leaves], new: &[Leaves]) -> Links {
        let (in_old, in_new) = (sole_holders(old), sole_holders(new));
        let pairs = in_old
            .iter()
            .filter_map(|(leaf, &origin)| origin.zip(*in_new.get(leaf)?));
        let pairs = pairs.filter(|&(origin, index)| {
            self.item_matches[origin].is_none() && !self.is_taken[index]
        });
        let mut links = Links {
            of_old: vec![Vec::new(); old.len()],
            of_new: vec![Vec::new(); new.len()],
        };
        for (origin, index) in HashSet::<(usize, usize)>::from_iter(pairs) {
            links.of_old[origin].push(index);
            links.of_new[index].push(origin);
        }
        links
    }

    /// The runs of unpaired items between the paired ones, and the run that each old item is in.
    fn gaps(&self) -> (Vec<Group>, Vec<usize>) {
        let mut gaps = vec![Group::default(); self.old.len() + 1];
        let (mut gap_of, mut gap) = (Vec::new(), 0);
        for (origin, item_match) in self.item_matches.iter().enumerate() {
            gap_of.push(gap);
            match item_match {
                None => gaps[gap].0.push(origin),
                Some(ItemMatch::At(_) | ItemMatch::Unclear { guess: Some(_) }) => gap += 1,
                Some(_) => {}
            }
        }
        gap = 0;
        for (index, is_taken) in self.is_taken.iter().enumerate() {
            match is_taken {
                true => gap += 1,
                false => gaps[gap].1.push(index),
            }
        }
        (gaps, gap_of)
    }

    fn pair(&mut self, origin: usize, index: usize) {
        self.item_matches[origin] = Some(ItemMatch::At(index));
        self.is_taken[index] = true;
    }

    fn unpaired(&self) -> Group {
        let origins = (0..self.old.len()).filter(|&origin| self.item_matches[origin].is_none());
        let indices = (0..self.new.len()).filter(|&index| !self.is_taken[index]);
        (origins.collect(), indices.collect())
    }

    fn groups<K: Hash + Eq>(&self, key_of: impl Fn(&'a Value) -> Option<K>) -> Vec<Group> {
        let (origins, indices) = self.unpaired();
        let mut groups: HashMap<K, Group> = HashMap::new();
        for origin in origins {
            if let Some(key) = key_of(&self.old[origin]) {
                groups.entry(key).or_default().0.push(origin);
            }
        }
        for index in indices {
            if let Some(group) = key_of(&self.new[index]).and_then(|key| groups.get_mut(&key)) {
                group.1.push(index);
            }
        }
        groups.into_values().collect()
    }

    /// A key that one item lacks may have the other's value by default.
    fn is_renamed(&self, old: &Value, new: &Value) -> bool {
        let differs = |key| {
            old.get(key)
                .zip(new.get(key))
                .is_some_and(|(old, new)| old != new)
        };
        self.keys.iter().any(differs)
    }
}

/// For each item, positions in the other list.
struct Links {
    of_old: Vec<Vec<usize>>,
    of_new: Vec<Vec<usize>>,
}

/// For each leaf, the item that has it, or none if several do.
fn sole_holders(items: &[Leaves]) -> HashMap<u64, Option<usize>> {
    let mut holders = HashMap::new();
    for (position, leaves) in items.iter().enumerate() {
        for &leaf in leaves {
            let holder = holders.entry(leaf).and_modify(|holder| *holder = None);
            holder.or_insert(Some(position));
        }
    }
    holders
}

/// Whether at least as many values stayed as were replaced. Those that only came, or only went, do not count.
fn are_alike(old: &Leaves, new: &Leaves) -> bool {
    let shared = old.intersection(new).count();
    shared > 0 && shared >= old.len().min(new.len()) - shared
}

fn differ_in_one_value(old: &Leaves, new: &Leaves) -> bool {
    old.difference(new).count() <= 1 && new.difference(old).count() <= 1
}

/// Indices play no part, so that an insertion into an inner list changes no other leaf.
fn leaves(item: &Value) -> Leaves {
    fn collect(value: &Value, mut path: DefaultHasher, leaves: &mut Leaves) {
        match value {
            Value::Object(fields) if !fields.is_empty() => {
                for (name, field) in fields {
                    let mut path = path.clone();
                    name.hash(&mut path);
                    collect(field, path, leaves);
                }
            }
            Value::Array(items) if !items.is_empty() => {
                for item in items {
                    collect(item, path.clone(), leaves);
                }
            }
            scalar => {
                scalar.hash(&mut path);
                leaves.insert(path.finish());
            }
        }
    }
    let mut leaves = Leaves::new();
    collect(item, DefaultHasher::new(), &mut leaves);
    leaves
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// Each old item's new index, `-` if it was removed, or `?`.
    fn outcome(old: Value, new: Value, keys: ListKeys) -> String {
        let [old, new] = [&old, &new].map(|list| list.as_array().unwrap());
        let sign = |item_match| match item_match {
            ItemMatch::At(index) => index.to_string(),
            ItemMatch::Removed => "-".to_owned(),
            ItemMatch::Unclear { .. } => "?".to_owned(),
        };
        String::from_iter(
            item_matches(old, new, keys, &|_, _| false)
                .into_iter()
                .map(sign),
        )
    }

    fn rules(list: &[(&str, u32)]) -> Value {
        let rule = |(path, port)| json!({"path": path, "port": port});
        list.iter().copied().map(rule).collect()
    }

    #[test]
    fn an_item_with_no_key_is_found_only_where_one_can_be_meant() {
        let (a, b, c) = (("/a", 1), ("/b", 2), ("/c", 3));
        for (old, new, expected) in [
            (&[a, b, c][..], &[c, a, b][..], "120"),
            (&[a, b, c], &[a, c], "0-1"),
            (&[a, b], &[c, a, b], "12"),
            (&[a, b], &[("/a", 9), b], "01"),
            (&[a, b], &[("/b", 8), ("/a", 9)], "10"),
            (&[a, b, c], &[("/c", 9)], "--0"),
            (&[a, b], &[b, c], "-0"),
            (&[a, a], &[a, ("/a", 9)], "01"),
            (&[a, a], &[b, a, a], "12"),
            // Rewritten or replaced.
            (&[a, b], &[c, b], "?1"),
            // Either of the equal items may have gone, and either may be the copy.
            (&[a, a], &[a], "??"),
            (&[a], &[a, a], "?"),
            // The ports were swapped, or else the order and the paths.
            (&[a, b], &[("/a", 2), ("/b", 1)], "??"),
            // The only value that the two share is one that every item has.
            (&[a, ("/b", 1)], &[("/b", 1), ("/c", 1)], "?0"),
        ] {
            assert_eq!(
                outcome(rules(old), rules(new), &[]),
                expected,
                "{old:?} to {new:?}"
            );
        }
    }

    #[test]
    fn a_key_outweighs_every_other_value() {
        let (a, b) = (("/a", 1), ("/b", 2));
        for (new, expected) in [
            (&[("/b", 1), ("/a", 2)][..], "10"),
            (&[("/c", 3), b], "-1"),
            // Renamed or replaced.
            (&[("/c", 1), b], "?1"),
        ] {
            assert_eq!(
                outcome(rules(&[a, b]), rules(new), &["path"]),
                expected,
                "{new:?}"
            );
        }
    }

    #[test]
    fn a_name_changes_only_where_enough_else_stays() {
        let backend = |name| json!([{"name": name, "port": 80, "weight": 1}]);
        assert_eq!(outcome(backend("a"), backend("b"), &[]), "0");
        assert_eq!(outcome(backend("a"), backend("b"), &["name"]), "?");
        let variable = |name| json!([{"name": name, "value": "1"}]);
        assert_eq!(outcome(variable("a"), variable("b"), &[]), "?");
        let rewritten = json!([{"name": "b", "value": "2"}]);
        assert_eq!(outcome(variable("a"), rewritten, &[]), "?");
    }

    #[test]
    fn a_key_that_is_left_to_its_default_is_no_other_key() {
        let old = json!([{"port": 80, "protocol": "TCP"}, {"port": 53, "protocol": "UDP"}]);
        let new = json!([{"port": 53, "protocol": "UDP"}, {"port": 80}]);
        assert_eq!(outcome(old, new, &["port", "protocol"]), "10");
    }
}
