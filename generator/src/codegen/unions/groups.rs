//! Finds the largest groups of fields in which every two exclude each other.

use std::collections::BTreeSet;

/// Exclusions that overlap can give exponentially many groups.
const MAX_GROUPS: usize = 32;
const MAX_CALLS: usize = 5_000;

type Positions = BTreeSet<usize>;

/// `rivals` has, for each field, those that it excludes. A field with none is a group by itself.
pub(super) fn largest(rivals: &[Positions]) -> Vec<Positions> {
    let mut search = Search {
        rivals,
        groups: Vec::new(),
        calls: 0,
    };
    let (alone, others): (Positions, Positions) =
        (0..rivals.len()).partition(|&field| rivals[field].is_empty());
    if !others.is_empty() {
        search.extend(Positions::new(), others, Positions::new());
    }
    (search.groups).extend(alone.into_iter().map(|field| [field].into()));
    search.groups
}

struct Search<'a> {
    rivals: &'a [Positions],
    groups: Vec<Positions>,
    calls: usize,
}

impl Search<'_> {
    /// Bron and Kerbosch's algorithm. `open` and `done` could each join the group, but the groups with `done` are known.
    fn extend(&mut self, group: Positions, mut open: Positions, mut done: Positions) {
        self.calls += 1;
        let Some(&pivot) = done.first().or(open.first()) else {
            return self.groups.push(group);
        };
        for field in &open - &self.rivals[pivot] {
            if self.groups.len() >= MAX_GROUPS || self.calls >= MAX_CALLS {
                return;
            }
            let rivals = &self.rivals[field];
            self.extend(&group | &[field].into(), &open & rivals, &done & rivals);
            open.remove(&field);
            done.insert(field);
        }
    }
}
