//! The table that describes a struct's fields.

/// A struct's wire names, and the rules for reading them.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub(super) names: &'static [&'static str],
    pub(super) required: &'static [usize],
    pub(super) rest_is_undeclared: bool,
}

impl Shape {
    /// A struct whose fields are all optional.
    pub const fn new(names: &'static [&'static str]) -> Self {
        Self {
            names,
            required: &[],
            rest_is_undeclared: false,
        }
    }

    /// Marks the fields that must be present, by position in ascending order.
    pub const fn required(mut self, positions: &'static [usize]) -> Self {
        self.required = positions;
        self
    }

    /// Says that the schema does not allow the other fields that the struct keeps, so a strict
    /// read reports them.
    pub const fn keeping_undeclared(mut self) -> Self {
        self.rest_is_undeclared = true;
        self
    }

    /// Searches from `expected` on, since the API server sends fields in the table's order.
    pub(super) fn position(&self, name: &str, expected: usize) -> Option<usize> {
        let (earlier, later) = self.names.split_at(expected);
        let find = |names: &[&str]| names.iter().position(|candidate| *candidate == name);
        find(later)
            .map(|offset| expected + offset)
            .or_else(|| find(earlier))
    }
}

/// The positions of the fields read so far. It allocates only for very wide structs.
#[derive(Default)]
pub(super) struct Seen {
    first: u128,
    rest: std::collections::BTreeSet<usize>,
}

impl Seen {
    /// Returns false if the position was there already.
    pub(super) fn insert(&mut self, position: usize) -> bool {
        let Some(bit) = Self::bit(position) else {
            return self.rest.insert(position);
        };
        let is_new = self.first & bit == 0;
        self.first |= bit;
        is_new
    }

    pub(super) fn contains(&self, position: usize) -> bool {
        match Self::bit(position) {
            Some(bit) => self.first & bit != 0,
            None => self.rest.contains(&position),
        }
    }

    fn bit(position: usize) -> Option<u128> {
        (position < u128::BITS as usize).then(|| 1 << position)
    }
}
