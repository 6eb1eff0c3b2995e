//! Names the method, the enum and the variants of each union.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::codegen::model::{ChoiceEnum, Ident, Model, ModulePath, Named, Struct, TypeId, Union};
use crate::codegen::naming::{self, MethodNames};
use crate::options::Product;

/// For each union, the method that it had in an earlier release. A method goes to the union with most of its members.
pub(super) fn kept_methods(
    model: &Model,
    id: TypeId,
    object: &Struct,
    names: &mut MethodNames,
) -> Vec<Option<Ident>> {
    let full = model.full_type(id);
    let named = if full == id {
        Named::Union
    } else {
        Named::TwinUnion
    };
    let mut votes: BTreeMap<(&Ident, usize), usize> = BTreeMap::new();
    for (rank, union) in object.unions.iter().enumerate() {
        for &place in model.places(full).iter().chain([&full]) {
            let (kept, path) = (&model.modules[place.module].kept, &model[place].path);
            for method in union
                .wires()
                .flat_map(|wire| kept.at_field(path, wire).names(named))
            {
                *votes.entry((method, rank)).or_default() += 1;
            }
        }
    }
    let mut votes = Vec::from_iter(votes);
    votes.sort_by_key(|&(_, count)| Reverse(count));
    let (mut methods, mut given) = (vec![None; object.unions.len()], BTreeSet::new());
    for ((method, rank), _) in votes {
        if methods[rank].is_none() && given.insert(method) {
            methods[rank] = Some(names.choice(method.as_str()));
        }
    }
    methods
}

/// `owner` is the struct's name. The enums' names may still clash.
pub(super) fn of(
    owner: &Ident,
    object: &Struct,
    kept: Vec<Option<Ident>>,
    names: &mut MethodNames,
) -> Vec<ChoiceEnum> {
    let is_plain = |method: &Ident| method.as_str().trim_end_matches('_') == naming::CHOICE;
    let is_plain_free = !kept.iter().flatten().any(is_plain);
    let choice = |(rank, (union, kept)): (usize, (&Union, Option<Ident>))| {
        let positions = union.wires().filter_map(|wire| object.position(wire));
        let variant = |position: usize| {
            (
                position,
                naming::choice_variant(&object.fields[position].name),
            )
        };
        let method = kept.unwrap_or_else(|| match rank {
            0 if is_plain_free => names.choice(naming::CHOICE),
            _ => names.choice(&further_method(object, union)),
        });
        ChoiceEnum {
            name: Ident::new(naming::choice_enum(owner, &method)),
            method,
            variants: positions.map(variant).collect(),
        }
    };
    object
        .unions
        .iter()
        .zip(kept)
        .enumerate()
        .map(choice)
        .collect()
}

fn further_method(object: &Struct, union: &Union) -> String {
    let with_its_tag = object.unions.iter().filter(|other| other.tag == union.tag);
    match union.tag.as_deref() {
        Some(tag) if with_its_tag.count() == 1 => naming::further_choice([tag].into_iter()),
        _ => naming::further_choice(union.wires()),
    }
}

/// Gives each alias of a struct its enums, and each enum a name that no other type beside it has.
pub(super) fn name_enums(model: &mut Model) {
    let mut taken: BTreeMap<ModulePath, BTreeSet<String>> = BTreeMap::new();
    for module in 0..model.modules.len() {
        let names = taken.entry(namespace(model, module)).or_default();
        names.extend(names_to_avoid(model, module));
    }
    // A module for `include!` has the types of all its kinds at its top.
    if model.product == Product::Module {
        let all = BTreeSet::from_iter(taken.values().flatten().cloned());
        taken.values_mut().for_each(|names| names.clone_from(&all));
    }
    let has_unions = |id: &TypeId| !model[model.resolve(*id)].members.choices.is_empty();
    let mut owners = Vec::from_iter(model.ids().filter(has_unions));
    // Released enums choose first, and a twin's enums have the names of the full type's.
    owners.sort_by_cached_key(|&id| {
        let is_new = model.kept(id).name(Named::UnionEnum).is_none();
        (model.full_type(id) != id, is_new)
    });
    for id in owners {
        let mut choices = model[model.resolve(id)].members.choices.clone();
        let (full, taken) = (
            model.full_type(id),
            taken.entry(namespace(model, id.module)).or_default(),
        );
        for (rank, choice) in choices.iter_mut().enumerate() {
            choice.name = match full == id {
                true => naming::claim(naming::choice_enum(&model[id].name, &choice.method), taken),
                false => model[full].members.choices[rank].name.clone(),
            };
        }
        model[id].members.choices = choices;
    }
}

/// The public module that has a module's types.
fn namespace(model: &Model, module: usize) -> ModulePath {
    let path = &model.modules[module].path;
    naming::public_path(path).unwrap_or_else(|| path.clone())
}

/// A kind's own spelling may become an alias.
fn names_to_avoid(model: &Model, module: usize) -> impl Iterator<Item = String> {
    let subject = model.modules[module].subject.as_str();
    let names = model.type_names(module).chain([subject]);
    names
        .filter(|name| name.contains("Choice"))
        .map(str::to_owned)
}
