//! Names the Rust item at the place of each change.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};

use super::{Api, Apis};
use crate::codegen::model::{Body, Ident, TypeId};
use crate::lifecycle::diff::finding::{Aspect, Finding, Place};
use crate::read::schema::Step;

pub(super) fn name<'a>(apis: &Apis, findings: impl Iterator<Item = &'a mut Finding>) {
    let sides = [&apis.new, &apis.old].map(Items::of);
    for finding in findings {
        let (place, aspect) = (&finding.place, finding.key().map(|key| key.1));
        let variant = || match &aspect {
            Some(Aspect::Member(wire)) => sides.iter().find_map(|side| side.member(place, wire)),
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
    types: BTreeMap<Place, Item<'a>>,
}

struct Item<'a> {
    id: TypeId,
    /// Its fields or variants by their wire names, once one is asked for.
    members: OnceCell<HashMap<&'a str, &'a Ident>>,
}

impl<'a> Items<'a> {
    fn of(api: &'a Api) -> Self {
        let mut types = BTreeMap::new();
        for ((root, _), module) in api.modules() {
            for ((path, _), id) in api.types(module) {
                let (resource, path) = (root.resource.clone(), path.clone());
                let members = OnceCell::new();
                types
                    .entry(Place { resource, path })
                    .or_insert(Item { id, members });
            }
        }
        Self { api, types }
    }

    /// A field, or a module's own type.
    fn at(&self, place: &Place) -> Option<String> {
        let wire = match place.path.0.last() {
            None => return Some(self.api.model[self.types.get(place)?.id].name.to_string()),
            Some(Step::Property(wire)) => wire,
            Some(Step::Items | Step::Values) => return None,
        };
        self.member(&parent(place)?, wire)
    }

    /// A field or a variant of the type at this place.
    fn member(&self, place: &Place, wire: &str) -> Option<String> {
        let Item { id, members } = self.types.get(place)?;
        let members = members.get_or_init(|| match self.api.body(*id) {
            Body::Struct(object) => {
                let fields = object.fields.iter();
                fields.map(|field| (&*field.wire, &field.name)).collect()
            }
            Body::Enum(choice) => {
                let variants = choice.variants.iter();
                variants
                    .map(|variant| (&*variant.wire, &variant.name))
                    .collect()
            }
            _ => HashMap::new(),
        });
        Some(format!(
            "{}::{}",
            self.api.model[*id].name,
            members.get(wire)?
        ))
    }
}
