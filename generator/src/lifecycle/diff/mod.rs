//! Finds what changed between two catalogs, and what each change breaks.
//!
//! `wire` compares the schemas, and `api` the models from which code is generated. What both notice is
//! reported as one change.

mod api;
mod change;
#[cfg(feature = "commands")]
mod paths;
mod report;
mod wire;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;

use crate::options::Options;
use crate::project::sources::{Catalogs, KindVersion, Source};
use crate::read::catalog::{Catalog, Kind, Version};
use crate::workers;
use change::{Change, Location};

pub(crate) use api::methods_hidden_by;
#[cfg(feature = "commands")]
pub(crate) use paths::{ComparedCrate, compare_paths};

/// The part of a crate's version that has to rise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "commands", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Bump {
    #[cfg_attr(feature = "commands", value(skip))]
    None,
    Patch,
    Minor,
    Major,
}

impl fmt::Display for Bump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::None => "none",
            Self::Patch => "patch",
            Self::Minor => "minor",
            Self::Major => "major",
        })
    }
}

/// The changes, by resource and then by path.
#[derive(Clone, Debug)]
pub(crate) struct Diff {
    changes: Vec<Change>,
}

impl Diff {
    pub fn bump(&self) -> Bump {
        let bumps = self.changes.iter().map(|change| change.bump);
        bumps.fold(Bump::None, Bump::max)
    }

    pub fn breaks_rust(&self) -> bool {
        self.changes.iter().any(Change::breaks_rust)
    }

    pub fn breaks_wire(&self) -> bool {
        self.changes.iter().any(Change::breaks_wire)
    }
}

/// Compares the crates that the old and the new `options` would make of two sets of catalogs, channel by
/// channel. `filters` are the sources whose filters choose the crate's kinds and versions.
pub(crate) fn compare(
    old: &Catalogs,
    new: &Catalogs,
    options: [&Options; 2],
    filters: &[Source],
) -> Diff {
    let work = || {
        let (absent, mut changes) = (Catalog::default(), Vec::new());
        for (channel, sides) in pair_up(old, new) {
            let [old, new] = sides.into_options().map(|side| side.unwrap_or(&absent));
            let mut in_schemas = wire::compare(old, new);
            let kept = filtered([old, new], filters);
            let [old, new] = kept.as_ref().map_or([old, new], <[_; 2]>::each_ref);
            let in_api = api::compare(old, new, options, &mut in_schemas);
            let found = join(in_schemas, in_api).into_iter();
            changes.extend(found.map(|change| channel.iter().fold(change, Change::in_channel)));
        }
        Diff { changes }
    };
    workers::run(work).unwrap_or_else(|_| work())
}

/// Applies the filters to both catalogs. Returns `None` if they keep everything, or if they keep nothing and
/// so are meant for other schemas.
fn filtered(sides: [&Catalog; 2], filters: &[Source]) -> Option<[Catalog; 2]> {
    let admits = |kind: &Kind, version: &Version| {
        let listed = KindVersion::of(kind, version);
        let mut sources = filters.iter();
        sources.any(|source| source.admits(&listed))
    };
    let kinds = sides.iter().flat_map(|side| &side.kinds);
    let verdicts = kinds.flat_map(|kind| kind.versions.iter().map(|version| admits(kind, version)));
    (BTreeSet::from_iter(verdicts).len() == 2).then(|| {
        sides.map(|side| {
            let mut kept = side.clone();
            kept.retain(admits);
            kept
        })
    })
}

/// Whether a hand-written impl of the trait at `path` hides an accessor of a type with this name.
pub(crate) fn hides_accessor(
    catalogs: &Catalogs,
    options: &Options,
    name: &str,
    path: &str,
) -> bool {
    let hides = |catalog| api::hides_accessor(catalog, options, name, path);
    catalogs.values().any(hides)
}

/// Merges each change to the API into the change to the schema that caused it, which keeps its text and takes the bump.
fn join(mut changes: Vec<Change>, in_api: Vec<Change>) -> Vec<Change> {
    let mut causes: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (position, change) in changes.iter().enumerate() {
        if let Some(key) = change.key() {
            causes.entry(key).or_default().push(position);
        }
    }
    for effect in in_api {
        match effect.key().and_then(|key| causes.get(&key)) {
            Some(positions) => {
                for &position in positions {
                    changes[position].bump = changes[position].bump.max(effect.bump);
                }
            }
            None => changes.push(effect),
        }
    }
    changes.sort_by(|left, right| Location::cmp(&left.location, &right.location));
    changes
}

/// Pairs the old and the new values by key.
fn pair_up<K: Ord, V>(
    old: impl IntoIterator<Item = (K, V)>,
    new: impl IntoIterator<Item = (K, V)>,
) -> BTreeMap<K, Paired<V>> {
    let mut old: BTreeMap<K, V> = old.into_iter().collect();
    let new: BTreeMap<K, V> = new.into_iter().collect();
    let mut pairs = BTreeMap::new();
    for (key, new) in new {
        let sides = match old.remove(&key) {
            Some(old) => Paired::Both(old, new),
            None => Paired::Added(new),
        };
        pairs.insert(key, sides);
    }
    pairs.extend(
        old.into_iter()
            .map(|(key, old)| (key, Paired::Removed(old))),
    );
    pairs
}

enum Paired<V> {
    Removed(V),
    Added(V),
    Both(V, V),
}

impl<V> Paired<V> {
    /// Returns `[old, new]`.
    fn into_options(self) -> [Option<V>; 2] {
        match self {
            Self::Removed(old) => [Some(old), None],
            Self::Added(new) => [None, Some(new)],
            Self::Both(old, new) => [Some(old), Some(new)],
        }
    }
}
