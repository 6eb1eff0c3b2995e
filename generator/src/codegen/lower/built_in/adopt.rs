//! Replaces each struct that is recognized as one of k8s-openapi's, if that type can hold all its values.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::obstacles::Obstacles;
use crate::codegen::built_in::{
    Build, Misfit, Recognition, Recognizer, WireType, all_types, misfits,
};
use crate::codegen::lower::schemas::Schemas;
use crate::codegen::model::{
    Body, BuiltIn, Choice, Field, LackedField, Model, NearMiss, Type, TypeId,
};
use crate::options::Kubernetes;
use crate::read::schema::{Schema, SchemaPath};

const MAX_NAMED: usize = 3;

/// `builds` are those of the chosen release, oldest first. Returns the oldest version of Kubernetes from which on the
/// adopted types have every field, unless all versions do.
pub(super) fn structs(
    model: &mut Model,
    schemas: &Schemas<'_>,
    builds: &[Build],
) -> Option<Kubernetes> {
    let (&newest, older) = builds.split_last()?;
    let check = Matcher {
        model,
        schemas,
        newest,
        older,
        recognizer: Recognizer::new(newest),
        obstacles: Obstacles::new(model, builds),
    };
    let of_module = |module| {
        let mut decisions = Decisions::default();
        check.visit(TypeId::root_of(module), None, &mut decisions);
        decisions
    };
    let modules = (0..model.modules.len()).into_par_iter();
    let all: Vec<Decisions> = modules.map(of_module).collect();

    let mut replaced = BTreeMap::new();
    let complete_from = all
        .iter()
        .filter_map(|decisions| decisions.complete_from)
        .max();
    for decisions in all {
        model.near_misses.extend(decisions.near_misses);
        model.lacked_fields.extend(decisions.lacked_fields);
        replaced.extend(decisions.replaced);
    }
    for id in model.ids() {
        if let Some(adopted) = replaced.get(&id) {
            model[id].body = adopted.map_or(Body::Omitted, Body::BuiltIn);
        }
        for leaf in model[id].body.innermost_types_mut() {
            if let Some(&Some(ty)) = leaf.named().and_then(|held| replaced.get(&held)) {
                *leaf = Type::BuiltIn(ty);
            }
        }
    }
    complete_from
}

/// What becomes of one module's types.
#[derive(Default)]
struct Decisions {
    /// Each replaced struct, with the type that its name is now an alias of, if any.
    replaced: Vec<(TypeId, Option<BuiltIn>)>,
    complete_from: Option<Kubernetes>,
    near_misses: Vec<NearMiss>,
    lacked_fields: Vec<LackedField>,
}

/// How well a type must fit.
#[derive(Clone, Copy, PartialEq)]
enum Standard {
    /// The newest version of the type holds every value.
    Exact,
    /// The type was released here, so it is enough that the resource remembers what the type cannot hold.
    Kept,
}

/// What is left to say of a type that fits.
struct Fit {
    /// The oldest version from which on the type has every field that it ever has. None if all versions do.
    complete_from: Option<Kubernetes>,
    /// The fields that no version has, by their paths from the module's root.
    lacked: Vec<SchemaPath>,
}

struct Matcher<'a> {
    model: &'a Model,
    schemas: &'a Schemas<'a>,
    newest: Build,
    older: &'a [Build],
    recognizer: Recognizer,
    obstacles: Obstacles<'a>,
}

impl<'a> Matcher<'a> {
    /// Visits parents first. A parent that stays generated still tells which type each child is `expected` to be.
    fn visit(&self, id: TypeId, expected: Option<BuiltIn>, decisions: &mut Decisions) {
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
        let kept = self.model.kept(id);
        let released = kept.iter().find_map(|choice| match choice {
            Choice::BuiltIn(path) => all_types().find(|ty| ty.0 == path),
            _ => None,
        });
        if released.is_some_and(|ty| {
            self.adopt(id, schema, ty, Standard::Kept, decisions)
                .is_ok()
        }) {
            return;
        }
        let (recognized, reason) = match self.recognizer.recognize(schema, name, expected, &resolve)
        {
            _ if object.is_resource => (None, None),
            Recognition::Unsure(candidates) => (None, self.explain_ambiguity(schema, candidates)),
            Recognition::As(ty) if kept.has(&Choice::Generated) => {
                (Some(ty), Some("it was released as one".to_owned()))
            }
            Recognition::As(ty) => match self.adopt(id, schema, ty, Standard::Exact, decisions) {
                Ok(()) => return,
                Err(reason) => (Some(ty), Some(reason)),
            },
        };
        decisions.near_misses.extend(reason.map(|reason| NearMiss {
            module: module.path.clone(),
            name: definition.name.clone(),
            reason,
        }));
        for field in &object.fields {
            let expected = recognized.and_then(|ty| self.struct_for(ty, field));
            if let Some(child) = own_child(id, &field.ty) {
                self.visit(child, expected, decisions);
            }
        }
        let rest = object.rest.iter();
        for child in rest.filter_map(|rest| own_child(id, &rest.values)) {
            self.visit(child, None, decisions);
        }
    }

    /// Explains an uncertain match, but only if one of the candidates would fit.
    fn explain_ambiguity(
        &self,
        schema: &'a Schema,
        mut candidates: Vec<BuiltIn>,
    ) -> Option<String> {
        candidates.retain(|&ty| self.misfits(schema, ty, self.newest).is_empty());
        let mut names = Vec::from_iter(candidates.iter().map(|ty| format!("`{}`", ty.name())));
        names.dedup();
        names.truncate(MAX_NAMED);
        (!names.is_empty()).then(|| {
            let names = names.join(" or ");
            format!("it fits {names}, but its name and descriptions do not show that it is one")
        })
    }

    /// An error says why the type does not fit.
    fn adopt(
        &self,
        id: TypeId,
        schema: &'a Schema,
        ty: BuiltIn,
        standard: Standard,
        decisions: &mut Decisions,
    ) -> Result<(), String> {
        let fit = self.check(id, schema, ty, standard)?;
        decisions.complete_from = decisions.complete_from.max(fit.complete_from);
        let lacked = fit.lacked.into_iter().map(|path| LackedField {
            module: id.module,
            path,
            holder: ty,
        });
        decisions.lacked_fields.extend(lacked);
        self.replace(id, Some(ty), &mut decisions.replaced);
        Ok(())
    }

    /// A program may choose any version on offer. The resource remembers a field that the chosen one lacks.
    fn check(
        &self,
        id: TypeId,
        schema: &'a Schema,
        ty: BuiltIn,
        standard: Standard,
    ) -> Result<Fit, String> {
        let in_newest = self.misfits(schema, ty, self.newest).into_iter();
        // No program could make a valid object without a field that is required.
        let (tolerated, refused): (Vec<_>, Vec<_>) = in_newest.partition(|misfit| {
            standard == Standard::Kept && misfit.is_remembered() && !misfit.loses_required_field()
        });
        let lacked = tolerated.iter().filter_map(Misfit::lost_field);
        let lacked =
            lacked.map(|below| SchemaPath([&self.model[id].path.0[..], &below.0].concat()));
        let lacked = Vec::from_iter(lacked);
        if let Some(reason) = describe(ty, &refused).or_else(|| self.obstacles.of(id, ty, &lacked))
        {
            return Err(reason);
        }
        let (mut later, mut complete_from) = (self.newest, None);
        for &build in self.older.iter().rev() {
            let mut found = self.misfits(schema, ty, build);
            if found.iter().any(|misfit| !tolerated.contains(misfit)) {
                complete_from.get_or_insert(later.kubernetes);
            }
            found.retain(|misfit| !misfit.is_remembered());
            if let Some(reason) = describe(ty, &found) {
                return Err(format!("with `{}`, {reason}", build.kubernetes.feature()));
            }
            later = build;
        }
        Ok(Fit {
            complete_from,
            lacked,
        })
    }

    /// The names of the types below it stay as aliases, wherever k8s-openapi has a struct in their place.
    fn replace(&self, id: TypeId, ty: Option<BuiltIn>, into: &mut Vec<(TypeId, Option<BuiltIn>)>) {
        let definition = &self.model[id];
        let is_namesake = |other| other != id && self.model[other].name == definition.name;
        let gives_way =
            definition.body == Body::MapAlias && self.model.ids_in(id.module).any(is_namesake);
        into.push((id, ty.filter(|_| !gives_way)));
        let object = definition.body.as_struct();
        for field in object.into_iter().flat_map(|object| &object.fields) {
            if let Some(child) = own_child(id, &field.ty) {
                self.replace(child, ty.and_then(|ty| self.struct_for(ty, field)), into);
            }
        }
    }

    /// The struct that `owner` has where `field` has a generated type.
    fn struct_for(&self, owner: BuiltIn, field: &Field) -> Option<BuiltIn> {
        let (mut ours, mut theirs) = (
            &field.ty,
            &self.newest.field_of(owner, &field.wire)?.wire_type,
        );
        loop {
            (ours, theirs) = match (ours.non_null(), theirs) {
                (Type::List(ours), WireType::List(theirs))
                | (Type::Map(ours), WireType::Map(theirs)) => (ours, theirs),
                (Type::Named(_), &WireType::Named(ty)) => {
                    return matches!(self.newest.wire_type_of(ty)?, WireType::Struct(_))
                        .then_some(ty);
                }
                _ => return None,
            };
        }
    }

    fn misfits(&self, schema: &'a Schema, ty: BuiltIn, build: Build) -> Vec<Misfit> {
        let resolve = |schema| self.schemas.resolve(schema);
        Vec::from_iter(misfits(schema, &WireType::Named(ty), build, &resolve))
    }
}

/// A named schema of an OpenAPI document is checked by itself.
fn own_child(parent: TypeId, ty: &Type) -> Option<TypeId> {
    ty.named()
        .filter(|child| child.module == parent.module && child.index > parent.index)
}

fn describe(ty: BuiltIn, found: &[Misfit]) -> Option<String> {
    let mut faults = Vec::from_iter(found.iter().take(MAX_NAMED).map(Misfit::to_string));
    let more = found.len() - faults.len();
    faults.extend((more > 0).then(|| format!("and differs in {more} more")));
    (!found.is_empty()).then(|| format!("`{}` {}", ty.name(), faults.join(", ")))
}
