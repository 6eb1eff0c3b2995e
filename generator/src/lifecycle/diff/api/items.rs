//! Names the Rust item at the location of each change.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};

use super::{Api, Apis};
use crate::codegen::model::{Body, Ident, TypeId};
use crate::lifecycle::diff::change::{Aspect, Change, Location};
use crate::read::schema::PathSegment;

pub(super) fn name<'a>(apis: &Apis, changes: impl Iterator<Item = &'a mut Change>) {
    let sides = [&apis.new, &apis.old].map(Items::of);
    for change in changes {
        let (location, aspect) = (&change.location, change.key().map(|key| key.1));
        let variant = || match &aspect {
            Some(Aspect::Member(wire)) => sides.iter().find_map(|side| side.member(location, wire)),
            _ => None,
        };
        // A location inside a JSON value or a replaced type belongs to the field that holds it.
        let mut upwards = std::iter::successors(Some(location.clone()), parent);
        let nearest = || upwards.find_map(|at| sides.iter().find_map(|side| side.at(&at)));
        change.item = variant().or_else(nearest);
    }
}

fn parent(location: &Location) -> Option<Location> {
    let mut parent = location.clone();
    parent.path.0.pop().map(|_| parent)
}

/// The types of one model, by location.
struct Items<'a> {
    api: &'a Api,
    types: BTreeMap<Location, Item<'a>>,
}

struct Item<'a> {
    id: TypeId,
    /// The type's fields or variants by wire name, collected on first use.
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
                    .entry(Location { resource, path })
                    .or_insert(Item { id, members });
            }
        }
        Self { api, types }
    }

    /// The name of the field at this location, or of the module's root type.
    fn at(&self, location: &Location) -> Option<String> {
        let wire = match location.path.0.last() {
            None => {
                return Some(
                    self.api.model[self.types.get(location)?.id]
                        .name
                        .to_string(),
                );
            }
            Some(PathSegment::Property(wire)) => wire,
            Some(PathSegment::Items | PathSegment::Values) => return None,
        };
        self.member(&parent(location)?, wire)
    }

    /// The name of a field or variant of the type at this location.
    fn member(&self, location: &Location, wire: &str) -> Option<String> {
        let Item { id, members } = self.types.get(location)?;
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
