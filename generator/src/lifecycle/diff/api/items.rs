//! Finds the Rust item at the location of each change.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{Api, Apis};
use crate::codegen::model::{
    Body, Field, Ident, Module, Presence, Role, Type, TypeId, UserPath, Variant,
};
use crate::lifecycle::diff::change::{Aspect, Change, Location};
use crate::lifecycle::diff::item::{FieldType, Item, Resource, Target};
use crate::read::schema::PathSegment;

pub(super) fn name<'a>(apis: &Apis, changes: impl Iterator<Item = &'a mut Change>) {
    let sides = [&apis.old, &apis.new].map(Types::of);
    let (mut groups, mut by_subject) = (BTreeSet::new(), HashMap::<_, BTreeSet<_>>::new());
    let modules = sides.iter().flat_map(|side| &side.api.model.modules);
    for module in modules.filter(|module| module.has_root()) {
        groups.insert(&module.group);
        let versions = by_subject.entry(&module.subject).or_default();
        versions.insert((&module.group, &module.version));
    }
    let resource = |module: &Module| Resource {
        name: module.root_name().to_string(),
        module: Some(match groups.len() {
            1 => module.version.clone(),
            _ => module.path.parent().to_string(),
        }),
        has_namesake: by_subject[&module.subject].len() > 1,
    };
    for change in changes {
        let root = Location {
            resource: change.location.resource.clone(),
            path: Default::default(),
        };
        let Some((api, id)) = newest(&sides, &root) else {
            continue;
        };
        let resource = resource(&api.model.modules[id.module]);
        let (name, target) =
            member(&sides, change).unwrap_or_else(|| (resource.name.clone(), Target::Resource));
        change.item = Some(Item {
            name,
            target,
            resource,
        });
    }
}

/// The variant or the field that a change is about.
fn member(sides: &[Types<'_>; 2], change: &Change) -> Option<(String, Target)> {
    let at = |owner: &Location, wire: &str| {
        let members = sides.each_ref().map(|side| side.member(owner, wire));
        let name = members[1].or(members[0])?.name();
        // Every name of a shared shape leads to one type, so its changes get one name.
        let (api, id) = newest(sides, owner)?;
        let id = api.model.resolve(id);
        let module = match api.model.modules[id.module].role {
            Role::Shared { .. } => "shared::",
            _ => "",
        };
        Some((format!("{module}{}::{name}", api.model[id].name), members))
    };
    if let Some(Aspect::Member(wire)) = change.aspect()
        && let Some((name, [_, new])) = at(&change.location, wire)
    {
        let is_deprecated = matches!(new, Some(Member::Variant(variant)) if variant.is_deprecated);
        return Some((name, Target::Variant { is_deprecated }));
    }
    let (mut owner, mut is_inside) = (change.location.clone(), false);
    loop {
        let PathSegment::Property(wire) = owner.path.0.pop()? else {
            continue;
        };
        match at(&owner, &wire) {
            Some((name, _)) if is_inside => return Some((name, Target::InsideField)),
            Some((name, members)) => {
                let ty = |side: usize| Some(sides[side].api.field_type(members[side]?.field()?));
                let (old, new) = (ty(0), ty(1));
                return Some((name, Target::Field { old, new }));
            }
            None => is_inside = true,
        }
    }
}

/// The type at a location, from the new model if that has one.
fn newest<'a>(sides: &[Types<'a>; 2], location: &Location) -> Option<(&'a Api, TypeId)> {
    let mut sides = sides.iter().rev();
    sides.find_map(|side| Some((side.api, side.by_location.get(location)?.0)))
}

/// The types of one model.
struct Types<'a> {
    api: &'a Api,
    /// Each type's members are collected on first use.
    by_location: BTreeMap<Location, (TypeId, OnceCell<Members<'a>>)>,
}

/// By wire name.
type Members<'a> = HashMap<&'a str, Member<'a>>;

#[derive(Clone, Copy)]
enum Member<'a> {
    Field(&'a Field),
    Variant(&'a Variant),
}

impl<'a> Member<'a> {
    fn name(self) -> &'a Ident {
        match self {
            Self::Field(field) => &field.name,
            Self::Variant(variant) => &variant.name,
        }
    }

    fn field(self) -> Option<&'a Field> {
        match self {
            Self::Field(field) => Some(field),
            Self::Variant(_) => None,
        }
    }
}

impl<'a> Types<'a> {
    fn of(api: &'a Api) -> Self {
        let mut by_location = BTreeMap::new();
        for ((root, _), module) in api.modules() {
            for ((path, _), id) in api.types(module) {
                let (resource, path) = (root.resource.clone(), path.clone());
                by_location
                    .entry(Location { resource, path })
                    .or_insert((id, OnceCell::new()));
            }
        }
        Self { api, by_location }
    }

    fn member(&self, owner: &Location, wire: &str) -> Option<Member<'a>> {
        let (id, members) = self.by_location.get(owner)?;
        let members = members.get_or_init(|| match self.api.body(*id) {
            Body::Struct(object) => (object.fields.iter())
                .map(|field| (&*field.wire, Member::Field(field)))
                .collect(),
            Body::Enum(choice) => (choice.variants.iter())
                .map(|variant| (&*variant.wire, Member::Variant(variant)))
                .collect(),
            _ => HashMap::new(),
        });
        members.get(wire).copied()
    }
}

impl Api {
    pub(super) fn field_type(&self, field: &Field) -> FieldType {
        let text = |ty: &Type| match (field.presence, self.type_text(ty)) {
            (Presence::Required | Presence::Implied, text) => text,
            (Presence::Optional, text) => format!("Option<{text}>"),
            (Presence::Nullable, text) => format!("Nullable<{text}>"),
        };
        let with_innermost = |name: Option<&str>| {
            let mut ty = field.ty.clone();
            if let Some(name) = name.and_then(UserPath::parse::<syn::Ident>) {
                *ty.innermost_mut() = Type::Replaced(name);
            }
            text(&ty)
        };
        // The full paths of k8s-openapi's types would fill the line.
        let short = field.ty.built_in().map(|ty| ty.name());
        let blank = field.ty.named().map(|_| "T");
        FieldType {
            text: with_innermost(short),
            outline: with_innermost(blank.or(short)),
        }
    }
}
