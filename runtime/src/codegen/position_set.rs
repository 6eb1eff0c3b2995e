//! A set of the positions of fields.

/// The positions of the fields read so far. It allocates only for a struct of more than 64 fields.
#[derive(Default)]
pub(super) struct PositionSet {
    first: u64,
    others: Vec<bool>,
}

impl PositionSet {
    const BITS: usize = u64::BITS as usize;

    /// Returns false if the position was there already.
    #[inline]
    pub(super) fn insert(&mut self, position: usize) -> bool {
        if position >= Self::BITS {
            return self.insert_other(position - Self::BITS);
        }
        let is_new = !self.contains(position);
        self.first |= 1 << position;
        is_new
    }

    #[inline]
    pub(super) fn contains(&self, position: usize) -> bool {
        match position.checked_sub(Self::BITS) {
            None => self.first & (1 << position) != 0,
            Some(index) => self.others.get(index) == Some(&true),
        }
    }

    #[cold]
    fn insert_other(&mut self, index: usize) -> bool {
        self.others.resize(self.others.len().max(index + 1), false);
        !std::mem::replace(&mut self.others[index], true)
    }
}
