//! The table that describes a struct's fields.

/// A struct's wire names, and the rules for reading and writing them.
#[derive(Clone, Copy, Debug)]
pub struct FieldTable {
    /// In the order in which the struct passes its fields to the runtime.
    pub names: &'static [&'static str],
    /// One for each name.
    pub presence: &'static [Presence],
    /// What else the schema says.
    pub facts: &'static [Fact],
}

/// Whether a document must have a field, and what reading does if it is absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// An `Option`, which stays `None`.
    Optional,
    /// A `Nullable`, which stays `Absent`.
    Nullable,
    /// The field keeps its default value.
    Defaulted,
    /// Reading fails. An unset value is written as null.
    Required,
    /// A strict read fails. Otherwise the resource remembers that the field was absent.
    RequiredIfStrict,
    /// A field of k8s-openapi that the CRDs require wherever they use its struct. Reading fails.
    RequiredByCrd,
    /// An `Option` of k8s-openapi. Reading fails where an outer struct has [`Fact::Required`] for it.
    OptionalUnlessStated,
    /// The same for a field that k8s-openapi always writes. Elsewhere the resource remembers that it was absent.
    DefaultedUnlessStated,
}

impl Presence {
    /// Whether reading has nothing to do when the field is absent.
    #[inline]
    pub(super) fn may_be_absent(self) -> bool {
        matches!(self, Self::Optional | Self::Nullable | Self::Defaulted)
    }
}

/// What a schema says that reading seldom needs. A path has only the names of fields, from the struct down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// A list, and the fields that tell its items apart.
    ListKeys(&'static str, &'static [&'static str]),
    /// Null leaves this field at its default, since Go writes null for an empty list, map or byte string.
    NullIsEmpty(&'static str),
    /// The schema requires this field of one of k8s-openapi's structs.
    Required(&'static [&'static str]),
    /// The schema lacks this field of one of k8s-openapi's structs, so the server would prune it.
    Undeclared(&'static [&'static str]),
    /// The schema declares this field, which one of k8s-openapi's structs lacks.
    Declared(&'static [&'static str]),
    /// The schema declares this field, which the struct has only in another version of Kubernetes.
    InOtherVersion(&'static str),
    /// The schema does not allow the other fields that the struct keeps, so a strict read reports them.
    KeepsUndeclared,
    /// Exactly one of these fields has a value.
    OneOf(&'static [&'static str]),
    /// `maxProperties` leaves no room for any other field beside one of these.
    NoRoomBeside(&'static [&'static str]),
    /// A tag, and the members of the union that it chooses from.
    Tagged(&'static str, &'static [&'static str]),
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

    pub(super) fn declared(&self) -> Option<&[&str]> {
        match self {
            Self::Declared(path) => Some(path),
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

impl FieldTable {
    /// The table of a type that is no struct.
    pub const EMPTY: Self = Self {
        names: &[],
        presence: &[],
        facts: &[],
    };

    pub(crate) fn has(&self, fact: Fact) -> bool {
        self.facts.contains(&fact)
    }

    /// The fields that a builder must set.
    pub(super) fn required(&self) -> impl Iterator<Item = &'static str> {
        let fields = self.names.iter().zip(self.presence);
        fields
            .filter(|(_, presence)| {
                matches!(presence, Presence::Required | Presence::RequiredIfStrict)
            })
            .map(|(name, _)| *name)
    }

    /// The members of each union of which a builder must set one.
    pub(super) fn needed_unions(&self) -> impl Iterator<Item = &'static [&'static str]> {
        self.facts.iter().filter_map(|fact| match *fact {
            Fact::OneOf(members) => Some(members),
            _ => None,
        })
    }

    pub(super) fn list_keys(&self, position: usize) -> &'static [&'static str] {
        let keys = self.facts.iter().find_map(|fact| match *fact {
            Fact::ListKeys(list, keys) if list == self.names[position] => Some(keys),
            _ => None,
        });
        keys.unwrap_or_default()
    }

    /// Searches from `expected` on, since the API server sends fields in the table's order.
    #[inline]
    pub(super) fn position(&self, name: &str, expected: usize) -> Option<usize> {
        let (earlier, later) = self.names.split_at(expected);
        let find = |names: &[&str]| names.iter().position(|candidate| *candidate == name);
        find(later)
            .map(|offset| expected + offset)
            .or_else(|| find(earlier))
    }
}
