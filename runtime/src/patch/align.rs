//! The fewest operations that put the items of an old list in the order of a new one.

use serde_json::Value;

use super::pairing;

/// Indices are those of the list as the earlier operations leave it, except `origin`, which is in the old list.
pub(super) enum Operation {
    Remove(usize),
    Insert(usize),
    Move { from: usize, to: usize },
    Edit { origin: usize, index: usize },
}

/// Orders the items while the operations run: by the number of unmoved items before them, and then by role.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Slot(usize, Role);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Arrived { index: usize },
    Leaving { origin: usize },
    Unmoved,
}

/// The operations that turn `old` into `new`.
pub(super) fn operations(old: &[Value], new: &[Value]) -> Vec<Operation> {
    let origins = pairing::origins(old, new);
    let mut kept: Vec<usize> = origins.iter().flatten().copied().collect();
    let unmoved = longest_rising(&kept);
    kept.sort_unstable();
    let removed = (0..old.len()).filter(|origin| kept.binary_search(origin).is_err());
    let mut operations: Vec<Operation> = removed.rev().map(Operation::Remove).collect();

    let slot_of = |origin: usize| match unmoved.binary_search(&origin) {
        Ok(before) => Slot(before, Role::Unmoved),
        Err(before) => Slot(before, Role::Leaving { origin }),
    };
    let mut list: Vec<Slot> = kept.into_iter().map(slot_of).collect();
    let mut passed = 0;
    let mut insertions = Vec::new();
    for (index, origin) in origins.iter().enumerate() {
        match origin.map(slot_of) {
            None => insertions.push(Operation::Insert(index)),
            Some(Slot(_, Role::Unmoved)) => passed += 1,
            Some(leaving) => {
                let from = list.partition_point(|slot| *slot < leaving);
                list.remove(from);
                let arrived = Slot(passed, Role::Arrived { index });
                let to = list.partition_point(|slot| *slot < arrived);
                list.insert(to, arrived);
                operations.push(Operation::Move { from, to });
            }
        }
    }
    operations.append(&mut insertions);
    let edit = |(index, origin): (usize, Option<usize>)| {
        origin.map(|origin| Operation::Edit { origin, index })
    };
    operations.extend(origins.into_iter().enumerate().filter_map(edit));
    operations
}

/// A longest rising subsequence, by patience sorting.
fn longest_rising(numbers: &[usize]) -> Vec<usize> {
    // For each length, the position of the lowest number that ends a subsequence of that length.
    let mut ends: Vec<usize> = Vec::new();
    let mut predecessors = Vec::with_capacity(numbers.len());
    for (position, number) in numbers.iter().enumerate() {
        let length = ends.partition_point(|&end| numbers[end] < *number);
        predecessors.push(ends[..length].last().copied());
        match ends.get_mut(length) {
            Some(end) => *end = position,
            None => ends.push(position),
        }
    }
    let backwards = std::iter::successors(ends.last().copied(), |&at| predecessors[at]);
    let mut rising: Vec<usize> = backwards.map(|position| numbers[position]).collect();
    rising.reverse();
    rising
}
