//! Names the Rust item at the place of each change.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Api, Apis};
use crate::codegen::model::{Body, TypeId};
use crate::lifecycle::diff::finding::{Aspect, Finding, Place};
use crate::read::schema::Step;

pub(super) fn name<'a>(apis: &Apis, findings: impl Iterator<Item = &'a mut Finding>) {
    let sides = [&apis.new, &apis.old].map(Items::of);
    for finding in findings {
        let (place, aspect) = (&finding.place, finding.key().map(|key| key.1));
        let variant = || match &aspect {
            Some(Aspect::Member(wire)) => sides.iter().find_map(|side| side.variant(place, wire)),
            _ => None,
        };
        // A place inside a JSON value or a replaced type belongs to the field that holds it.
        let mut upwards = std::iter::successors(Some(place.clone()), parent);
        let nearest = || upwards.find_map(|at| sides.iter().find_map(|side| side.at(&at)));
        finding.item = variant().or_else(nearest);
    }
}

fn parent(place: &Place) -> Option<Place> {
    let mut parent = place.clone();
    parent.path.0.pop().map(|_| parent)
}

/// One side's types by their places.
struct Items<'a> {
    api: &'a Api,
    types: BTreeMap<Place, TypeId>,
}

impl<'a> Items<'a> {
    fn of(api: &'a Api) -> Self {
        let mut types = BTreeMap::new();
        for ((root, _), module) in api.modules() {
            for ((path, _), id) in api.types(module) {
                let (resource, path) = (root.resource.clone(), path.clone());
                types.entry(Place { resource, path }).or_insert(id);
            }
        }
        Self { api, types }
    }

    /// A field, or a module's own type.
    fn at(&self, place: &Place) -> Option<String> {
        let wire = match place.path.0.last() {
            None => return Some(self.api.model[*self.types.get(place)?].name.to_string()),
            Some(Step::Property(wire)) => wire,
            Some(Step::Items | Step::Values) => return None,
        };
        let holder = *self.types.get(&parent(place)?)?;
        let mut fields = self.api.body(holder).as_struct()?.fields.iter();
        let field = fields.find(|field| field.wire == *wire)?;
        Some(format!("{}::{}", self.api.model[holder].name, field.name))
    }

    fn variant(&self, place: &Place, wire: &Arc<str>) -> Option<String> {
        let id = *self.types.get(place)?;
        let Body::Enum(choice) = self.api.body(id) else {
            return None;
        };
        let variant = choice.variants.iter().find(|one| one.wire == *wire)?;
        Some(format!("{}::{}", self.api.model[id].name, variant.name))
    }
}
