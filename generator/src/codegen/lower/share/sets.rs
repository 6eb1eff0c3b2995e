//! Chooses the types that are to be one.
//!
//! New types are one if they are identical. Released types stay as they were, for as long as one Rust type
//! can stand for them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::shapes::{Likeness, classes};
use crate::codegen::model::{Choice, Ident, Model, TypeId};

pub(super) struct Set {
    pub places: Vec<TypeId>,
    /// Its name in an earlier release.
    pub kept_name: Option<Ident>,
    /// A shared struct holds it, so it is shared even if it has one place.
    is_held: bool,
}

/// Types that must be in one set, since their parents are.
struct Bundle {
    places: Vec<TypeId>,
    is_held: bool,
}

/// A released shared type: its name, and its class. Two classes with one name are a shape that has split.
type Label<'a> = (&'a Ident, TypeId);

struct Search<'a> {
    model: &'a Model,
    identical: HashMap<TypeId, TypeId>,
    labels: HashMap<TypeId, Label<'a>>,
    /// By group and name, the class that keeps the name.
    heirs: HashMap<(&'a str, &'a Ident), TypeId>,
}

pub(super) fn find(model: &Model) -> Vec<Set> {
    let labels = labels(model);
    let search = Search {
        model,
        identical: classes(model, Likeness::Identical),
        heirs: heirs(model, &labels),
        labels,
    };
    let heights = search.heights();
    let mut levels: BTreeMap<usize, Vec<TypeId>> = BTreeMap::new();
    for (&id, &height) in &heights {
        levels.entry(height).or_default().push(id);
    }
    let mut held: BTreeMap<usize, Vec<Bundle>> = BTreeMap::new();
    let mut sets = Vec::new();
    // Types that are alike have one height, and parents are higher than their children.
    for (height, level) in levels.into_iter().rev() {
        let mut bundles = held.remove(&height).unwrap_or_default();
        let bundled: HashSet<TypeId> = bundles
            .iter()
            .flat_map(|bundle| &bundle.places)
            .copied()
            .collect();
        let single = level.into_iter().filter(|id| !bundled.contains(id));
        bundles.extend(single.map(|id| Bundle {
            places: vec![id],
            is_held: false,
        }));
        for set in search.join(bundles) {
            for bundle in search.children(&set) {
                let height = heights[&bundle.places[0]];
                held.entry(height).or_default().push(bundle);
            }
            sets.push(set);
        }
    }
    sets
}

fn labels(model: &Model) -> HashMap<TypeId, Label<'_>> {
    let name = |id| {
        model.kept(id).iter().find_map(|choice| match choice {
            Choice::Shared(name) => Some((id, name)),
            _ => None,
        })
    };
    let names = Vec::from_iter(model.ids().filter_map(name));
    if names.is_empty() {
        return HashMap::new();
    }
    let classes = classes(model, Likeness::SameInRust);
    let label = |(id, name)| Some((id, (name, *classes.get(&id)?)));
    names.into_iter().filter_map(label).collect()
}

/// Of the parts of a shape that has split, the one with the most places keeps the name.
fn heirs<'a>(
    model: &'a Model,
    labels: &HashMap<TypeId, Label<'a>>,
) -> HashMap<(&'a str, &'a Ident), TypeId> {
    let mut sizes: BTreeMap<Label<'_>, usize> = BTreeMap::new();
    for &label in labels.values() {
        *sizes.entry(label).or_default() += 1;
    }
    let mut parts = Vec::from_iter(sizes);
    parts.sort_by_key(|&(_, size)| Reverse(size));
    let mut heirs = HashMap::new();
    for ((name, class), _) in parts {
        let group = &*model.modules[class.module].group;
        heirs.entry((group, name)).or_insert(class);
    }
    heirs
}

impl Search<'_> {
    /// How many levels of types each type that may be shared has below it.
    fn heights(&self) -> HashMap<TypeId, usize> {
        let mut heights: HashMap<TypeId, usize> = HashMap::new();
        for id in self.model.ids().rev() {
            if self.identical.contains_key(&id) {
                let children = self.model.children(id);
                let below = children.filter_map(|child| Some(heights.get(&child)? + 1));
                heights.insert(id, below.max().unwrap_or(0));
            }
        }
        heights
    }

    /// The shared sets among types of one height.
    fn join(&self, bundles: Vec<Bundle>) -> Vec<Set> {
        let label = |bundle: &Bundle| {
            bundle
                .places
                .iter()
                .find_map(|id| self.labels.get(id))
                .copied()
        };
        let is_unshared = |bundle: &Bundle| {
            !bundle.is_held && self.model.kept(bundle.places[0]).has(&Choice::Unshared)
        };
        let mut bundles = Vec::from_iter(bundles.into_iter().filter(|bundle| !is_unshared(bundle)));
        // New types join released ones, so those come first.
        bundles.sort_by_cached_key(|bundle| (label(bundle).is_none(), bundle.places[0]));
        let mut sets: Vec<Set> = Vec::new();
        let (mut by_label, mut by_class) = (HashMap::new(), HashMap::new());
        for bundle in bundles {
            let mut classes = bundle.places.iter().map(|id| self.identical[id]);
            let position = match label(&bundle) {
                Some(label) => *by_label.entry(label).or_insert(sets.len()),
                None => (classes
                    .clone()
                    .find_map(|class| by_class.get(&class).copied()))
                .unwrap_or(sets.len()),
            };
            for class in &mut classes {
                by_class.entry(class).or_insert(position);
            }
            if position == sets.len() {
                sets.push(Set {
                    places: Vec::new(),
                    kept_name: label(&bundle).and_then(|label| self.inherited_name(label)),
                    is_held: false,
                });
            }
            sets[position].places.extend(bundle.places);
            sets[position].is_held |= bundle.is_held;
        }
        sets.retain(|set| set.places.len() > 1 || set.kept_name.is_some() || set.is_held);
        sets.iter_mut().for_each(|set| set.places.sort());
        sets
    }

    fn inherited_name(&self, (name, class): Label<'_>) -> Option<Ident> {
        let group = &*self.model.modules[class.module].group;
        (self.heirs[&(group, name)] == class).then(|| name.clone())
    }

    /// For each field of a shared struct that holds a type of its own, that type at every place.
    fn children(&self, set: &Set) -> Vec<Bundle> {
        let mut bundles: Vec<Bundle> = Vec::new();
        for &place in &set.places {
            let children = self.model.children(place);
            let children = children.filter(|child| self.identical.contains_key(child));
            for (position, child) in children.enumerate() {
                if position == bundles.len() {
                    let (places, is_held) = (Vec::new(), true);
                    bundles.push(Bundle { places, is_held });
                }
                bundles[position].places.push(child);
            }
        }
        bundles
    }
}
