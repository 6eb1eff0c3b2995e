//! A set of the positions of fields.

/// The positions of the fields read so far. It allocates only for very wide structs.
#[derive(Default)]
pub(super) struct PositionSet {
    first: u128,
    rest: std::collections::BTreeSet<usize>,
}

impl PositionSet {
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
