//! Describes each of k8s-openapi's types that a crate can reach, in every version of Kubernetes.

use std::collections::BTreeSet;

use super::usage::{Extent, Usage, fields_in_any};
use crate::codegen::built_in::{self, Build, WireType};
use crate::codegen::model::{
    Body, BuiltIn, Docs, Fact, Field, Ident, IfAbsent, Model, ModulePath, Presence, Rest,
    ScalarForm, Struct, Table, TableForm, Tables, Type, UserPath, Versions,
};
use crate::codegen::naming;
use crate::options::K8sOpenapi;

pub(super) fn of(model: &Model, release: K8sOpenapi, usage: &Usage) -> Tables {
    let builder = TableBuilder {
        release,
        builds: &Build::all_of(release),
        usage,
        time: ScalarForm::Time,
    };
    let types = builder.reachable(used_types(model));
    let groups = model
        .modules
        .iter()
        .filter_map(|module| module.path.segments().first());
    let structs = types.iter().filter(|&&ty| builder.is_struct(ty));
    Tables {
        path: naming::at_the_root(naming::BUILT_IN, groups),
        marker: naming::BUILT_IN_MARKER,
        release,
        all: types.iter().flat_map(|&ty| builder.tables(ty)).collect(),
        for_twins: structs.map(|&ty| (ty, builder.for_twin(ty))).collect(),
        complete_from: None,
    }
}

/// A resource's own metadata is the API server's, so what a CRD says of a nested `ObjectMeta` does not apply.
pub(super) fn of_metadata(release: K8sOpenapi) -> Tables {
    let builder = TableBuilder {
        release,
        builds: &Build::all_of(release),
        usage: &Usage::default(),
        time: ScalarForm::MetadataTime,
    };
    let types = builder.reachable(vec![BuiltIn::OBJECT_META]);
    Tables {
        path: ModulePath::parse(naming::OBJECT_META),
        marker: naming::OBJECT_META_MARKER,
        release,
        all: types.iter().flat_map(|&ty| builder.tables(ty)).collect(),
        ..Tables::default()
    }
}

/// Only a type that every known version of Kubernetes has can be expected in an unknown release.
pub(super) fn can_be_named(release: K8sOpenapi, ty: BuiltIn) -> bool {
    let has_it = |build: &Build| build.wire_type_of(ty).is_some();
    release.is_known() || Build::all_of(release).iter().all(has_it)
}

fn used_types(model: &Model) -> Vec<BuiltIn> {
    let mut types = Vec::new();
    for id in model.ids() {
        types.extend(model[id].body.field_types().filter_map(Type::built_in));
        if let Body::BuiltIn(ty) = model[id].body {
            types.push(ty);
        }
    }
    types
}

struct TableBuilder<'a> {
    release: K8sOpenapi,
    /// Oldest first.
    builds: &'a [Build],
    usage: &'a Usage,
    time: ScalarForm,
}

impl TableBuilder<'_> {
    fn reachable(&self, mut pending: Vec<BuiltIn>) -> BTreeSet<BuiltIn> {
        let mut found = BTreeSet::new();
        while let Some(ty) = pending.pop() {
            if can_be_named(self.release, ty) && found.insert(ty) {
                let fields = self.builds.iter().flat_map(|build| build.fields_of(ty));
                pending.extend(fields.filter_map(|field| field.wire_type.named()));
            }
        }
        found
    }

    fn is_struct(&self, ty: BuiltIn) -> bool {
        let mut wire_types = self
            .builds
            .iter()
            .filter_map(|build| build.wire_type_of(ty));
        wire_types.any(|wire_type| matches!(wire_type, WireType::Struct(_) | WireType::Resource(_)))
    }

    /// One for each run of versions in which the type is the same.
    fn tables(&self, ty: BuiltIn) -> Vec<Table> {
        let mut runs: Vec<Table> = Vec::new();
        for (position, &build) in self.builds.iter().enumerate() {
            let Some(form) = self.form(ty, build) else {
                continue;
            };
            let versions = Versions {
                first: (position > 0).then_some(build.kubernetes),
                last: (position + 1 < self.builds.len()).then_some(build.kubernetes),
            };
            match runs.last_mut() {
                Some(run) if run.form == form => run.versions.last = versions.last,
                _ => runs.push(Table { ty, form, versions }),
            }
        }
        runs
    }

    fn form(&self, ty: BuiltIn, build: Build) -> Option<TableForm> {
        Some(match (ty, build.wire_type_of(ty)?) {
            (BuiltIn::FIELDS_V1, _) => TableForm::Scalar(ScalarForm::Json),
            (BuiltIn::INT_OR_STRING, _) => TableForm::Scalar(ScalarForm::IntOrString),
            (BuiltIn::MICRO_TIME, _) => TableForm::Scalar(ScalarForm::MicroTime),
            (BuiltIn::QUANTITY, _) => TableForm::Scalar(ScalarForm::Quantity),
            (BuiltIn::TIME, _) => TableForm::Scalar(self.time),
            (_, WireType::Any | WireType::Resource(_)) => return None,
            _ => TableForm::Struct(self.for_table(ty, build)),
        })
    }

    fn for_table(&self, ty: BuiltIn, build: Build) -> Struct {
        let mut object = Struct {
            facts: self.undeclared(ty),
            ..Struct::default()
        };
        for field in build.fields_of(ty) {
            let is_implied = field.presence == Presence::Implied;
            let if_absent = match self.usage.of(ty, field.wire).required() {
                _ if field.presence == Presence::Required => None,
                Extent::Everywhere => Some(IfAbsent::Fail),
                Extent::Nowhere if !is_implied => None,
                Extent::Somewhere | Extent::Nowhere => Some(IfAbsent::FailWhereStated),
            };
            let is_nil_in_go = matches!(
                field.wire_type,
                WireType::List(_) | WireType::Map(_) | WireType::Bytes
            );
            object.fields.push(Field {
                presence: field.presence,
                if_absent,
                takes_null_for_empty: is_implied && is_nil_in_go,
                ..self.field(
                    ty,
                    field,
                    type_of(&field.wire_type, &|leaf| in_table(leaf, build)),
                )
            });
        }
        let missing =
            fields_in_any(self.builds, ty).filter(|field| build.field_of(ty, field.wire).is_none());
        object
            .facts
            .extend(missing.map(|field| Fact::InOtherVersion(field.wire)));
        object
    }

    fn for_twin(&self, ty: BuiltIn) -> Struct {
        let field = |field| {
            self.field(
                ty,
                field,
                type_of(&field.wire_type, &|leaf| self.in_twin(leaf)),
            )
        };
        let fields = Vec::from_iter(fields_in_any(self.builds, ty).map(field));
        // Without it, converting to the twin would drop the fields that an unknown release has added.
        let rest = (!self.release.is_known()).then(|| Rest {
            name: naming::rest(None, fields.iter().map(|field| &field.name)),
            values: Type::Json,
            is_declared: false,
        });
        Struct {
            fields,
            rest,
            facts: self.undeclared(ty),
            ..Struct::default()
        }
    }

    fn undeclared(&self, ty: BuiltIn) -> Vec<Fact> {
        let fields = fields_in_any(self.builds, ty);
        let fields =
            fields.filter(|field| self.usage.of(ty, field.wire).undeclared() == Extent::Everywhere);
        fields
            .map(|field| Fact::Undeclared(vec![field.wire.into()]))
            .collect()
    }

    fn field(&self, owner: BuiltIn, field: &'static built_in::Field, ty: Type) -> Field {
        let usage = self.usage.of(owner, field.wire);
        Field {
            wire: field.wire.into(),
            name: Ident::new(field.name),
            docs: Docs::default(),
            presence: Presence::Optional,
            if_absent: None,
            takes_null_for_empty: false,
            ty,
            default: usage.default_json(),
            schema_default: None,
            list: usage.list,
        }
    }

    /// A twin's fields need `Default`, which k8s-openapi's times lack.
    fn in_twin(&self, leaf: &WireType) -> Type {
        match *leaf {
            WireType::Named(BuiltIn::TIME) => Type::DateTime,
            WireType::Named(BuiltIn::MICRO_TIME) => Type::MicroTime,
            WireType::Named(ty @ (BuiltIn::INT_OR_STRING | BuiltIn::QUANTITY)) => Type::BuiltIn(ty),
            WireType::Named(ty) if self.is_struct(ty) && can_be_named(self.release, ty) => {
                Type::BuiltIn(ty)
            }
            WireType::Bytes => Type::String,
            _ => Type::Json,
        }
    }
}

/// A type that is too rare to be worth a table goes through its own serde impls, as a user's type does.
fn in_table(leaf: &WireType, build: Build) -> Type {
    match *leaf {
        WireType::Named(BuiltIn::FIELDS_V1) => Type::BuiltIn(BuiltIn::FIELDS_V1),
        WireType::Named(ty)
            if !matches!(
                build.wire_type_of(ty),
                Some(WireType::Any | WireType::Resource(_))
            ) =>
        {
            Type::BuiltIn(ty)
        }
        _ => Type::Replaced(UserPath::inferred()),
    }
}

fn type_of(wire_type: &WireType, other: &dyn Fn(&WireType) -> Type) -> Type {
    match wire_type {
        WireType::Bool => Type::Bool,
        WireType::I32 => Type::I32,
        WireType::I64 => Type::I64,
        WireType::F64 => Type::F64,
        WireType::String => Type::String,
        WireType::List(items) => Type::List(Box::new(type_of(items, other))),
        WireType::Map(values) => Type::Map(Box::new(type_of(values, other))),
        _ => other(wire_type),
    }
}
