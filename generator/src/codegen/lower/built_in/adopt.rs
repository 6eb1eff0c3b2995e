//! Gives up each struct that is recognized as one of k8s-openapi's, and that this type holds whole.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::obstacles::Obstacles;
use crate::codegen::built_in::{Build, Misfit, Recognition, Recognizer, Shape, misfits};
use crate::codegen::lower::schemas::Schemas;
use crate::codegen::model::{Body, BuiltIn, Field, Model, NearMiss, Type, TypeId};
use crate::options::Kubernetes;
use crate::read::schema::Schema;

const MOST_NAMED: usize = 3;

/// `builds` are those of the chosen release, oldest first. Returns the oldest version of Kubernetes from which on the
/// adopted types have every field, unless all versions do.
pub(super) fn structs(
    model: &mut Model,
    schemas: &Schemas<'_>,
    builds: &[Build],
) -> Option<Kubernetes> {
    let (&newest, older) = builds.split_last()?;
    let judge = Judge {
        model,
        schemas,
        newest,
        older,
        recognizer: Recognizer::new(newest),
        obstacles: Obstacles::new(model, builds),
    };
    let of_module = |module| {
        let mut verdicts = Verdicts::default();
        judge.visit(TypeId::root_of(module), None, &mut verdicts);
        verdicts
    };
    let modules = (0..model.modules.len()).into_par_iter();
    let all: Vec<Verdicts> = modules.map(of_module).collect();

    let mut given_up = BTreeMap::new();
    let complete_from = all
        .iter()
        .filter_map(|verdicts| verdicts.complete_from)
        .max();
    for verdicts in all {
        model.near_misses.extend(verdicts.near_misses);
        given_up.extend(verdicts.given_up);
    }
    for id in model.ids() {
        if let Some(adopted) = given_up.get(&id) {
            model[id].body = adopted.map_or(Body::Omitted, Body::BuiltIn);
        }
        for leaf in model[id].body.innermost_types_mut() {
            if let Some(&Some(ty)) = leaf.named().and_then(|held| given_up.get(&held)) {
                *leaf = Type::BuiltIn(ty);
            }
        }
    }
    complete_from
}

/// What becomes of one module's types.
#[derive(Default)]
struct Verdicts {
    /// Each with the type that its name stands for, if there is one.
    given_up: Vec<(TypeId, Option<BuiltIn>)>,
    complete_from: Option<Kubernetes>,
    near_misses: Vec<NearMiss>,
}

struct Judge<'a> {
    model: &'a Model,
    schemas: &'a Schemas<'a>,
    newest: Build,
    older: &'a [Build],
    recognizer: Recognizer,
    obstacles: Obstacles<'a>,
}

impl<'a> Judge<'a> {
    /// Parents come first, and one that stays ours still says what its children are `expected` to be.
    fn visit(&self, id: TypeId, expected: Option<BuiltIn>, verdicts: &mut Verdicts) {
        let (module, definition) = (&self.model.modules[id.module], &self.model[id]);
        let (Some(object), Some(schema)) = (
            definition.body.as_struct(),
            self.schemas.at(id.module, &definition.path),
        ) else {
            return;
        };
        let schema = self.schemas.resolve(schema);
        let name = definition.path.properties().last();
        let name = name.map_or(&*module.subject, |name| name);
        let resolve = |schema| self.schemas.resolve(schema);
        let (recognized, reason) = match self.recognizer.recognize(schema, name, expected, &resolve)
        {
            _ if object.is_resource => (None, None),
            Recognition::Unsure(candidates) => (None, self.doubt(schema, candidates)),
            Recognition::As(ty) => match self.judge(id, schema, ty) {
                Ok(complete_from) => {
                    verdicts.complete_from = verdicts.complete_from.max(complete_from);
                    return self.give_up(id, Some(ty), &mut verdicts.given_up);
                }
                Err(reason) => (Some(ty), Some(reason)),
            },
        };
        verdicts.near_misses.extend(reason.map(|reason| NearMiss {
            module: module.path.clone(),
            name: definition.name.clone(),
            reason,
        }));
        for field in &object.fields {
            let expected = recognized.and_then(|ty| self.struct_for(ty, field));
            if let Some(child) = own_child(id, &field.ty) {
                self.visit(child, expected, verdicts);
            }
        }
        let rest = object.rest.iter();
        for child in rest.filter_map(|rest| own_child(id, &rest.values)) {
            self.visit(child, None, verdicts);
        }
    }

    /// Worth telling only if one of them would do.
    fn doubt(&self, schema: &'a Schema, mut candidates: Vec<BuiltIn>) -> Option<String> {
        candidates.retain(|&ty| self.misfits(schema, ty, self.newest).is_empty());
        let mut names = Vec::from_iter(candidates.iter().map(|ty| format!("`{}`", ty.name())));
        names.dedup();
        names.truncate(MOST_NAMED);
        (!names.is_empty()).then(|| {
            let names = names.join(" or ");
            format!("it fits {names}, but its name and descriptions do not show that it is one")
        })
    }

    /// Gives the oldest version from which on the type has every field, unless all do; or else why it will not do.
    ///
    /// A program may choose any version on offer. The resource remembers a field that the chosen one lacks.
    fn judge(
        &self,
        id: TypeId,
        schema: &'a Schema,
        ty: BuiltIn,
    ) -> Result<Option<Kubernetes>, String> {
        let in_newest = describe(ty, &self.misfits(schema, ty, self.newest));
        if let Some(reason) = in_newest.or_else(|| self.obstacles.of(id, ty)) {
            return Err(reason);
        }
        let (mut later, mut complete_from) = (self.newest, None);
        for &build in self.older.iter().rev() {
            let mut found = self.misfits(schema, ty, build);
            if !found.is_empty() {
                complete_from.get_or_insert(later.kubernetes);
            }
            found.retain(|misfit| !misfit.is_remembered());
            if let Some(reason) = describe(ty, &found) {
                return Err(format!("with `{}`, {reason}", build.kubernetes.feature()));
            }
            later = build;
        }
        Ok(complete_from)
    }

    /// The names below it stay too, wherever k8s-openapi has a struct in their place.
    fn give_up(&self, id: TypeId, ty: Option<BuiltIn>, into: &mut Vec<(TypeId, Option<BuiltIn>)>) {
        let definition = &self.model[id];
        let is_namesake = |other| other != id && self.model[other].name == definition.name;
        let gives_way =
            definition.body == Body::MapAlias && self.model.ids_in(id.module).any(is_namesake);
        into.push((id, ty.filter(|_| !gives_way)));
        let object = definition.body.as_struct();
        for field in object.into_iter().flat_map(|object| &object.fields) {
            if let Some(child) = own_child(id, &field.ty) {
                self.give_up(child, ty.and_then(|ty| self.struct_for(ty, field)), into);
            }
        }
    }

    /// The struct that `owner` has where `field` has a generated type.
    fn struct_for(&self, owner: BuiltIn, field: &Field) -> Option<BuiltIn> {
        let (mut ours, mut theirs) = (&field.ty, &self.newest.field_of(owner, &field.wire)?.shape);
        loop {
            (ours, theirs) = match (ours.non_null(), theirs) {
                (Type::List(ours), Shape::List(theirs)) | (Type::Map(ours), Shape::Map(theirs)) => {
                    (ours, theirs)
                }
                (Type::Named(_), &Shape::Named(ty)) => {
                    return matches!(self.newest.shape_of(ty)?, Shape::Struct(_)).then_some(ty);
                }
                _ => return None,
            };
        }
    }

    fn misfits(&self, schema: &'a Schema, ty: BuiltIn, build: Build) -> Vec<Misfit> {
        let resolve = |schema| self.schemas.resolve(schema);
        Vec::from_iter(misfits(schema, &Shape::Named(ty), build, &resolve))
    }
}

/// A named schema of an OpenAPI document is judged by itself.
fn own_child(parent: TypeId, ty: &Type) -> Option<TypeId> {
    ty.named()
        .filter(|child| child.module == parent.module && child.index > parent.index)
}

fn describe(ty: BuiltIn, found: &[Misfit]) -> Option<String> {
    let mut faults = Vec::from_iter(found.iter().take(MOST_NAMED).map(Misfit::to_string));
    let more = found.len() - faults.len();
    faults.extend((more > 0).then(|| format!("and differs in {more} more")));
    (!found.is_empty()).then(|| format!("`{}` {}", ty.name(), faults.join(", ")))
}
