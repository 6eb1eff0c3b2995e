//! Finds what changed between two catalogs, and what each change breaks.
//!
//! `wire` compares the schemas, and `api` the models from which code is generated. What both notice is
//! reported as one change.

mod api;
mod change;
mod grouping;
mod item;
mod notes;
#[cfg(feature = "commands")]
mod paths;
mod report;
mod wire;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;

use crate::codegen::choices::{carried, made};
use crate::codegen::model::Choices;
use crate::options::Options;
use crate::project::choices::CrateChoices;
use crate::project::config::Crate;
use crate::project::sources::{Catalogs, KindVersion, Source};
use crate::read::catalog::{Catalog, Kind, Version};
use crate::workers;
use api::Api;
use change::{Change, Location};

pub(crate) use api::methods_hidden_by;
pub(crate) use notes::Section;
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
    /// What the new crate keeps from the old one, and a fresh run would choose otherwise.
    pub choices: CrateChoices,
}

/// What becomes of the old crate's choices.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Carry {
    /// The new crate keeps each that is still correct.
    #[default]
    Forward,
    /// The new crate is as a fresh run gives it.
    Nothing,
}

impl Carry {
    #[cfg(feature = "commands")]
    pub fn unless(is_fresh: bool) -> Self {
        if is_fresh {
            Self::Nothing
        } else {
            Self::Forward
        }
    }
}

/// How the two crates are generated.
#[derive(Clone, Copy)]
pub(crate) struct Terms<'a> {
    /// The old and the new.
    pub options: [&'a Options; 2],
    /// What the old crate kept from earlier ones.
    pub choices: &'a CrateChoices,
    pub carry: Carry,
    /// The sources whose filters choose the crate's kinds and versions.
    pub filters: &'a [Source],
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

/// Compares the crates that two sets of catalogs give, channel by channel.
pub(crate) fn compare(old: &Catalogs, new: &Catalogs, terms: Terms<'_>) -> Diff {
    let work = || {
        let (absent, mut changes) = (Catalog::default(), Vec::new());
        let mut choices = CrateChoices::default();
        for (channel, sides) in pair_up(old, new) {
            let [old, new] = sides.into_options().map(|side| side.unwrap_or(&absent));
            let mut in_schemas = wire::compare(old, new);
            let kept = filtered([old, new], terms.filters);
            let [old, new] = kept.as_ref().map_or([old, new], <[_; 2]>::each_ref);
            let [old_options, new_options] = terms.options;
            let before = terms.choices.of(channel.as_ref());
            let after = match terms.carry {
                Carry::Forward => carried(&made(old, old_options, &before), new, new_options),
                Carry::Nothing => Choices::default(),
            };
            let (old, new) = rayon::join(
                || Api::of(old, old_options, &before),
                || Api::of(new, new_options, &after),
            );
            let in_api = api::compare(old, new, &mut in_schemas);
            let found = join(in_schemas, in_api).into_iter();
            changes.extend(found.map(|change| channel.iter().fold(change, Change::in_channel)));
            choices.set(channel.as_ref(), after);
        }
        Diff { changes, choices }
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
pub(crate) fn hides_accessor(catalogs: &Catalogs, package: &Crate, name: &str, path: &str) -> bool {
    catalogs.iter().any(|(channel, catalog)| {
        let choices = package.choices.of(channel.as_ref());
        Api::of(catalog, &package.options, &choices).hides_accessor(name, path)
    })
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
