//! Chooses each type's impls, accessors and builder, and names their methods.

mod conditions;
mod defaults;
mod keyed_lists;
mod unions;

use rayon::prelude::*;

use crate::codegen::model::{
    Access, Builder, Choice, Field, Ident, Impl, Members, Method, MethodSet, Model, Presence, Role,
    Setting, Struct, Type, TypeId,
};
use crate::codegen::naming::{self, MethodNames};
use crate::options::Helper;

pub(super) fn add(model: &mut Model) {
    let ids: Vec<TypeId> = model.ids().collect();
    let all: Vec<Members> = ids.par_iter().map(|&id| members(model, id)).collect();
    for (id, members) in ids.into_iter().zip(all) {
        model[id].members = members;
    }
    unions::name_enums(model);
}

fn members(model: &Model, id: TypeId) -> Members {
    let mut members = Members {
        impls: impls(model, id),
        builder: model
            .has(Helper::Builders)
            .then(|| builder(model, id))
            .flatten(),
        ..Members::default()
    };
    let has_methods = model.has(Helper::Accessors) || model.has(Helper::Builders);
    let Some(object) = model[id].body.as_struct().filter(|_| has_methods) else {
        return members;
    };
    let mut names = MethodNames::of_struct(object.is_resource);
    // It is claimed even without builders, so that adding that helper renames no accessor.
    let to_builder = names.claim_to_builder();
    if let Some(builder) = &mut members.builder {
        builder.to_builder = Some(to_builder);
    }
    if model.has(Helper::Accessors) {
        names.keep(kept_methods(model, id, MethodSet::Accessors));
        let kept_unions = unions::kept_methods(model, id, object, &mut names);
        members.accessors = accessors(object, &mut names);
        members.keyed_lists = keyed_lists::of(model, object, &mut names);
        members.defaults = defaults::of(model, id, object, &mut names);
        members.choices = unions::of(&model[id].name, object, kept_unions, &mut names);
    }
    members
}

/// The fields and names of the methods that are kept for a struct. A shared one has those of all its places.
fn kept_methods(
    model: &Model,
    id: TypeId,
    sought: MethodSet,
) -> impl Iterator<Item = (&Ident, &Ident)> {
    let full = model.full_type(id);
    let sought = if full == id { sought } else { sought.of_twin() };
    let places = model.places(full).iter().copied().chain([full]);
    let choices = places.flat_map(|place| model.kept(place).iter());
    choices.filter_map(move |choice| match choice {
        Choice::Method { set, field, name } if *set == sought => Some((field, name)),
        _ => None,
    })
}

fn impls(model: &Model, id: TypeId) -> Vec<Impl> {
    let definition = &model[id];
    let resource = definition
        .body
        .as_struct()
        .filter(|object| object.is_resource);
    let mut impls = Vec::new();
    if let Some(object) = resource {
        impls.extend([
            Impl::New {
                spec: object.position("spec"),
            },
            Impl::Resource,
        ]);
    }
    match (&model.modules[id.module].role, resource) {
        (Role::Resource(facts), Some(object)) => {
            impls.extend(of_resource(model, object, facts.has_crd))
        }
        (Role::Apply { of }, _) if definition.body.is_defined() => {
            let full = TypeId { module: *of, ..id };
            impls.push(Impl::FromFull(full));
            impls.extend(resource.map(|_| Impl::Extract(full)));
        }
        (Role::BuiltInTwins { of }, _) if model.tables.versions(of[id.index]).is_some() => {
            impls.push(Impl::FromBuiltIn(of[id.index]));
        }
        _ => {}
    }
    if model.has(Helper::Schemars) && definition.body.is_defined() {
        impls.extend(definition.root_schema.map(Impl::JsonSchema));
    }
    if model.has(Helper::Conditions) {
        let object = definition.body.as_struct();
        impls.extend(object.and_then(|object| conditions::of(model, object)));
    }
    impls
}

fn of_resource(model: &Model, object: &Struct, has_crd: bool) -> Vec<Impl> {
    let mut impls = Vec::from_iter(has_crd.then_some(Impl::Crd));
    if model.has(Helper::Kube) {
        impls.extend(has_crd.then_some(Impl::CustomResourceExt));
        impls.extend(object.position("spec").map(Impl::HasSpec));
        // The trait returns an `Option`, which a required or nullable status is not.
        let is_option = |&status: &usize| object.fields[status].presence == Presence::Optional;
        impls.extend(
            object
                .position("status")
                .filter(is_option)
                .map(Impl::HasStatus),
        );
    }
    impls.extend(model.has(Helper::Validate).then_some(Impl::Validation));
    impls
}

fn accessors(object: &Struct, names: &mut MethodNames) -> Vec<Method<Access>> {
    let mut wanted = Vec::new();
    for (position, field) in object.fields.iter().enumerate() {
        if field.may_be_unset() {
            wanted.extend([Access::Get, Access::GetMut].map(|access| (position, access)));
        }
        if matches!(field.ty.non_null(), Type::List(_)) {
            wanted
                .extend([Access::List, Access::At, Access::Push].map(|access| (position, access)));
        }
    }
    named(wanted, Access::Get, |position, access| {
        names.accessor(access, &object.fields[position].name)
    })
}

fn builder(model: &Model, id: TypeId) -> Option<Builder> {
    let object = model[model.resolve(id)].body.as_struct()?;
    let name = naming::builder(&model[id].name);
    if model.resolve(id) != id {
        return Some(Builder {
            name,
            setters: Vec::new(),
            insert_other: None,
            to_builder: None,
        });
    }
    let mut wanted = Vec::new();
    let metadata = object.position("metadata").filter(|_| object.is_resource);
    if let Some(metadata) = metadata {
        wanted.extend([(metadata, Setting::Name), (metadata, Setting::Namespace)]);
    }
    for (position, field) in object.fields.iter().enumerate() {
        wanted.extend(settings(model, field).map(|setting| (position, setting)));
        if Some(position) == metadata {
            let entries = [Setting::Label, Setting::Annotation, Setting::Owner];
            wanted.extend(entries.map(|setting| (position, setting)));
        }
    }
    let mut names = MethodNames::of_builder();
    names.keep(kept_methods(model, id, MethodSet::Setters));
    let mut setters = named(wanted, Setting::Set, |position, setting| {
        names.setter(setting, &object.fields[position].name)
    });
    let insert_other = object
        .rest
        .as_ref()
        .map(|rest| names.setter(Setting::Insert, &rest.name));
    for method in &mut setters {
        if (Some(method.field), method.action) == (metadata, Setting::Set) {
            method.action = Setting::MergeMetadata;
        }
    }
    Some(Builder {
        name,
        setters,
        insert_other,
        to_builder: None,
    })
}

fn settings(model: &Model, field: &Field) -> impl Iterator<Item = Setting> {
    let if_struct = |ty, setting| model.struct_in(ty).map(|_| setting);
    let of_elements = match field.ty.non_null() {
        Type::List(item) => [Some(Setting::Add), if_struct(item, Setting::BuildAndAdd)],
        Type::Map(value) => [
            Some(Setting::Insert),
            if_struct(value, Setting::BuildAndInsert),
        ],
        _ => [None, None],
    };
    let of_the_whole = [
        Some(Setting::Set),
        (field.presence == Presence::Nullable).then_some(Setting::SetNull),
        if_struct(&field.ty, Setting::Build),
    ];
    of_the_whole.into_iter().chain(of_elements).flatten()
}

/// Names the `plain` getters or setters first, so that they keep their fields' names in a clash.
fn named<Action: Copy + PartialEq>(
    wanted: Vec<(usize, Action)>,
    plain: Action,
    mut name: impl FnMut(usize, Action) -> Ident,
) -> Vec<Method<Action>> {
    let first: Vec<_> = wanted
        .iter()
        .map(|&(field, action)| (action == plain).then(|| name(field, action)))
        .collect();
    let method = |((field, action), chosen): ((usize, Action), Option<_>)| Method {
        name: chosen.unwrap_or_else(|| name(field, action)),
        field,
        action,
    };
    wanted.into_iter().zip(first).map(method).collect()
}
