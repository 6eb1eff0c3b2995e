//! Adds the twins for server-side apply, in which every field is optional.

use std::collections::{BTreeMap, BTreeSet};

use super::recursion;
use crate::codegen::built_in::all_types;
use crate::codegen::model::{
    Body, BuiltIn, Docs, Fact, Kept, Members, Model, Module, Presence, Role, Struct, Type, TypeDef,
    TypeId,
};
use crate::codegen::naming;
use crate::options::Helper;
use crate::read::schema::SchemaPath;

/// Where the twin of each type is.
struct Twins {
    /// Added to a module's position, this gives the position of its twins' module.
    offset: usize,
    built_in: BTreeMap<BuiltIn, TypeId>,
}

pub(super) fn add_twins(model: &mut Model) {
    let offset = model.modules.len();
    let module = 2 * offset;
    let built_in = model.tables.for_twins.keys().enumerate();
    let twins = Twins {
        offset,
        built_in: built_in
            .map(|(index, &ty)| (ty, TypeId { module, index }))
            .collect(),
    };
    let modules = Vec::from_iter((0..offset).map(|of| twins.module(model, of)));
    model.modules.extend(modules);
    if !twins.built_in.is_empty() {
        model.modules.push(twins.module_of_built_in(model));
        recursion::break_cycles(model);
    }
}

impl Twins {
    fn module(&self, model: &Model, of: usize) -> Module {
        let module = &model.modules[of];
        let twin = |id| TypeDef {
            name: model[id].name.clone(),
            path: model[id].path.clone(),
            docs: Docs::default(),
            body: self.body(model, id),
            derives: model[id].derives.clone(),
            root_schema: None,
            members: Members::default(),
            undeclared: Vec::new(),
        };
        Module {
            group: module.group.clone(),
            version: module.version.clone(),
            subject: module.subject.clone(),
            role: Role::Apply { of },
            path: module.path_of(Helper::Apply),
            gate: model.gate_of(Helper::Apply),
            types: model.ids_in(of).map(twin).collect(),
            kept: Kept::default(),
        }
    }

    /// k8s-openapi's structs write the fields that Kubernetes requires, whether or not they were set.
    fn module_of_built_in(&self, model: &Model) -> Module {
        let twin = |(&ty, object): (&BuiltIn, &Struct)| TypeDef {
            name: naming::built_in_twin(ty, all_types()),
            path: SchemaPath::default(),
            docs: Docs::default(),
            body: self.holding_built_in(Body::Struct(all_optional(object))),
            derives: BTreeSet::new(),
            root_schema: None,
            members: Members::default(),
            undeclared: Vec::new(),
        };
        let groups = model
            .modules
            .iter()
            .filter_map(|module| module.path.segments().first());
        Module {
            group: String::new(),
            version: String::new(),
            subject: String::new(),
            role: Role::BuiltInTwins {
                of: self.built_in.keys().copied().collect(),
            },
            path: naming::at_the_root(naming::BUILT_IN_TWINS, groups),
            gate: model.gate_of(Helper::Apply),
            types: model.tables.for_twins.iter().map(twin).collect(),
            kept: Kept::default(),
        }
    }

    /// Every struct has a twin of its own, so that none changes its identity when a field becomes required.
    fn body(&self, model: &Model, id: TypeId) -> Body {
        let is_struct = |id| model[model.resolve(id)].body.as_struct().is_some();
        let mut body = match &model[id].body {
            Body::Omitted | Body::MapAlias => Body::Omitted,
            Body::BuiltIn(ty) => self
                .built_in
                .get(ty)
                .map_or(Body::BuiltIn(*ty), |&twin| Body::Alias(twin)),
            Body::Alias(target) if is_struct(id) => Body::Alias(self.of(*target)),
            Body::Struct(object) => Body::Struct(all_optional(object)),
            Body::Alias(_) | Body::Enum(_) | Body::Replaced(_) => Body::Alias(id),
        };
        // A type of another module needs no detour through its alias, which may be left out.
        body.redirect(
            |child| match child.module == id.module || is_struct(child) {
                true => self.of(child),
                false => child,
            },
        );
        self.holding_built_in(body)
    }

    fn holding_built_in(&self, mut body: Body) -> Body {
        for leaf in body.innermost_types_mut() {
            if let Some(&twin) = leaf.built_in().and_then(|ty| self.built_in.get(&ty)) {
                *leaf = Type::Named(twin);
            }
        }
        body
    }

    fn of(&self, id: TypeId) -> TypeId {
        TypeId {
            module: id.module + self.offset,
            ..id
        }
    }
}

fn all_optional(object: &Struct) -> Struct {
    let mut twin = object.clone();
    twin.facts.retain(|fact| !matches!(fact, Fact::Required(_)));
    // Another manager may have set the member.
    twin.unions
        .iter_mut()
        .for_each(|union| union.is_needed = false);
    for field in &mut twin.fields {
        field.docs = Docs::default();
        field.if_absent = None;
        // A twin that started from a default object or list would claim all that is in it.
        field.default.take_if(|json| json.starts_with(['{', '[']));
        if field.presence == Presence::Required {
            field.takes_null_for_empty = false;
            field.presence = match field.ty {
                Type::OrNull(_) => Presence::Nullable,
                _ => Presence::Optional,
            };
            field.ty = field.ty.non_null().clone();
        }
    }
    twin
}
