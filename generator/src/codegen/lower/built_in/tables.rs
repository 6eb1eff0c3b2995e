//! Describes each of k8s-openapi's types that a crate's fields can reach, in every version of Kubernetes.

use std::collections::{BTreeMap, BTreeSet};

use crate::codegen::built_in::{self, Build, Shape};
use crate::codegen::model::{
    BuiltIn, Docs, Field, Ident, Model, Presence, Struct, Table, TableForm, Tables, Type, UserPath,
};
use crate::codegen::naming;

pub(super) fn of(model: &Model, builds: &[Build]) -> Tables {
    let fields = model.ids().flat_map(|id| model[id].body.field_types());
    let held: BTreeSet<BuiltIn> = fields.filter_map(Type::built_in).collect();
    let mut runs: BTreeMap<BuiltIn, Vec<Table>> = BTreeMap::new();
    for (position, &build) in builds.iter().enumerate() {
        let previous = position.checked_sub(1).map(|at| builds[at].kubernetes);
        let last = (position + 1 < builds.len()).then_some(build.kubernetes);
        for (ty, form) in reachable(&held, build) {
            let runs = runs.entry(ty).or_default();
            match runs.last_mut() {
                Some(run) if run.last == previous && run.form == form => run.last = last,
                _ => runs.push(Table {
                    ty,
                    form,
                    first: previous.map(|_| build.kubernetes),
                    last,
                }),
            }
        }
    }
    Tables {
        path: naming::at_the_root(
            naming::BUILT_IN,
            model
                .modules
                .iter()
                .filter_map(|one| one.path.segments().first()),
        ),
        all: runs.into_values().flatten().collect(),
    }
}

fn reachable(from: &BTreeSet<BuiltIn>, build: Build) -> BTreeMap<BuiltIn, TableForm> {
    let mut pending = Vec::from_iter(from.iter().copied());
    let mut found = BTreeMap::new();
    while let Some(ty) = pending.pop() {
        if found.contains_key(&ty) {
            continue;
        }
        let form = match (ty, build.shape_of(ty)) {
            (BuiltIn::INT_OR_STRING, _) => TableForm::IntOrString,
            (BuiltIn::MICRO_TIME, _) => TableForm::MicroTime,
            (BuiltIn::QUANTITY, _) => TableForm::Quantity,
            (BuiltIn::TIME, _) => TableForm::Time,
            (_, None) => continue,
            (_, Some(_)) => {
                let fields = Vec::from_iter(build.fields_of(ty).map(|one| field(one, build)));
                pending.extend(fields.iter().filter_map(|one| one.ty.built_in()));
                TableForm::Struct(Struct {
                    fields,
                    ..Struct::default()
                })
            }
        };
        found.insert(ty, form);
    }
    found
}

fn field(field: &built_in::Field, build: Build) -> Field {
    let is_nil_in_go = matches!(field.shape, Shape::List(_) | Shape::Map(_) | Shape::Bytes);
    Field {
        wire: field.wire.into(),
        name: Ident::new(field.name),
        docs: Docs::default(),
        presence: field.presence,
        takes_null_for_empty: field.presence == Presence::Implied && is_nil_in_go,
        ty: type_of(&field.shape, build),
        list: None,
    }
}

/// What is too rare to be worth a table goes through its own serde impls, as a user's type does.
fn type_of(shape: &Shape, build: Build) -> Type {
    match shape {
        Shape::Bool => Type::Bool,
        Shape::I32 => Type::I32,
        Shape::I64 => Type::I64,
        Shape::F64 => Type::F64,
        Shape::String => Type::String,
        Shape::List(items) => Type::List(Box::new(type_of(items, build))),
        Shape::Map(values) => Type::Map(Box::new(type_of(values, build))),
        &Shape::Named(ty)
            if !matches!(build.shape_of(ty), Some(Shape::Any | Shape::Resource(_))) =>
        {
            Type::BuiltIn(ty)
        }
        _ => Type::Replaced(UserPath::inferred()),
    }
}
