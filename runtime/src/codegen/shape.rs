//! The table that describes a struct's fields.

/// A struct's wire names, and the rules for reading them.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub(super) names: &'static [&'static str],
    pub(super) required: &'static [usize],
    pub(super) if_absent: &'static [(usize, IfAbsent)],
    pub(super) facts: &'static [Fact],
}

/// What reading does without a field that is not simply required or optional.
#[derive(Clone, Copy, Debug)]
pub enum IfAbsent {
    /// The schema requires it wherever the struct is used.
    Fail,
    /// It fails where an outer struct has [`Fact::Required`] for it.
    FailWhereRequired,
    /// Only a strict read fails.
    FailIfStrict,
    /// The struct writes an empty value, which the document did not have.
    Remember,
}

/// What a schema says that reading seldom needs. A path names fields alone, from the struct down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// A list, and the fields that tell its items apart.
    ListKeys(&'static str, &'static [&'static str]),
    /// The schema requires this field of one of k8s-openapi's structs.
    Required(&'static [&'static str]),
    /// The schema lacks this field of one of k8s-openapi's structs, so the server would prune it.
    Undeclared(&'static [&'static str]),
    /// The schema declares this field, which the struct has only in another version of Kubernetes.
    InOtherVersion(&'static str),
    /// The schema does not allow the other fields that the struct keeps, so a strict read reports them.
    KeepsUndeclared,
    /// A webhook, or the server's own code, converts between the kind's versions.
    ConvertedByServer,
}

impl Fact {
    pub(super) fn required(&self) -> Option<&[&str]> {
        match self {
            Self::Required(path) => Some(path),
            _ => None,
        }
    }

    pub(super) fn undeclared(&self) -> Option<&[&str]> {
        match self {
            Self::Undeclared(path) => Some(path),
            _ => None,
        }
    }
}

impl Shape {
    /// A struct whose fields are all optional.
    pub const fn new(names: &'static [&'static str]) -> Self {
        Self {
            names,
            required: &[],
            if_absent: &[],
            facts: &[],
        }
    }

    /// Marks the fields that must be present, by position in ascending order.
    pub const fn required(mut self, positions: &'static [usize]) -> Self {
        self.required = positions;
        self
    }

    /// Says what reading does without some of the other fields, by position.
    pub const fn if_absent(mut self, rules: &'static [(usize, IfAbsent)]) -> Self {
        self.if_absent = rules;
        self
    }

    /// Adds facts from the schema.
    pub const fn facts(mut self, facts: &'static [Fact]) -> Self {
        self.facts = facts;
        self
    }

    pub(crate) fn has(&self, fact: Fact) -> bool {
        self.facts.contains(&fact)
    }

    pub(super) fn list_keys(&self, position: usize) -> &'static [&'static str] {
        let keys = self.facts.iter().find_map(|fact| match *fact {
            Fact::ListKeys(list, keys) if list == self.names[position] => Some(keys),
            _ => None,
        });
        keys.unwrap_or_default()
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
