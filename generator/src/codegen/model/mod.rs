//! Every public item of a crate, as plain data. `lower` makes it, `emit` writes it as Rust, and `diff`
//! compares two.

mod built_in;
mod choice;
mod choices;
mod docs;
mod features;
mod graph;
mod lists;
mod members;
mod modules;
mod names;
mod types;
mod unions;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::{Index, IndexMut};

use crate::options::{Helper, Kubernetes, Product};

pub(crate) use built_in::*;
pub(crate) use choice::*;
pub(crate) use choices::*;
pub(crate) use docs::*;
pub(crate) use features::*;
pub(crate) use graph::*;
pub(crate) use lists::*;
pub(crate) use members::*;
pub(crate) use modules::*;
pub(crate) use names::*;
pub(crate) use types::*;
pub(crate) use unions::*;

#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub product: Product,
    pub helpers: BTreeSet<Helper>,
    /// With `non-exhaustive`, every struct has this field, so that a literal must end in `..Default::default()`.
    /// Rust's own attribute would forbid that literal too.
    pub hidden_field: Option<Ident>,
    pub modules: Vec<Module>,
    pub definitions: Vec<Definition>,
    pub versions: Vec<VersionModule>,
    /// By module, the kind's own spelling, where its type is spelt differently. Twins' modules have it too.
    pub kind_aliases: BTreeMap<usize, Ident>,
    /// The modules whose items are also at the root.
    pub flattened: Vec<usize>,
    /// In the manifest's order.
    pub features: Vec<FeatureDef>,
    /// For `ObjectMeta` and the types that it holds.
    pub metadata_tables: Tables,
    /// For the types that `built-in-types` puts in the place of generated ones.
    pub tables: Tables,
    pub near_misses: Vec<NearMiss>,
    pub lacked_fields: Vec<LackedField>,
}

impl Model {
    pub fn has(&self, helper: Helper) -> bool {
        self.helpers.contains(&helper)
    }

    pub fn gate_of(&self, helper: Helper) -> Gate {
        match self.product {
            Product::Crate => Gate::All([helper.into()].into()),
            Product::Module => Gate::Always,
        }
    }

    /// For code that each of several helpers needs. None if the model has none of them.
    pub fn gate_of_any(&self, helpers: impl IntoIterator<Item = Helper>) -> Option<Gate> {
        let present = helpers.into_iter().filter(|&helper| self.has(helper));
        let features = BTreeSet::from_iter(present.map(Feature::from));
        match self.product {
            _ if features.is_empty() => None,
            Product::Crate => Some(Gate::Any(features)),
            Product::Module => Some(Gate::Always),
        }
    }

    /// What `--verbose` says: why a struct is not k8s-openapi's, and which unions there are.
    pub fn explanations(&self) -> Vec<String> {
        let mut lines = Vec::from_iter(self.near_misses.iter().map(NearMiss::to_string));
        for id in self.ids().filter(|id| self.modules[id.module].has_root()) {
            let (module, name) = (&self.modules[id.module].path, &self[id].name);
            let object = self[self.resolve(id)].body.as_struct();
            let unions = object.into_iter().flat_map(|object| &object.unions);
            lines.extend(unions.map(|union| format!("`{module}::{name}` has a union: {union}")));
        }
        lines
    }

    /// The version of Kubernetes to suggest, and to build with where no program chooses.
    pub fn kubernetes(&self) -> Kubernetes {
        let default = self.metadata_tables.release.default_kubernetes();
        Kubernetes::satisfying(self.tables.complete_from).max(default)
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = TypeId> + use<> {
        let counts: Vec<usize> = self
            .modules
            .iter()
            .map(|module| module.types.len())
            .collect();
        let ids = |(module, count)| (0..count).map(move |index| TypeId { module, index });
        counts.into_iter().enumerate().flat_map(ids)
    }

    pub fn ids_in(&self, module: usize) -> impl Iterator<Item = TypeId> + use<> {
        (0..self.modules[module].types.len()).map(move |index| TypeId { module, index })
    }

    /// The names that a module's types take.
    pub fn type_names(&self, module: usize) -> impl Iterator<Item = &str> + Clone {
        let types = self.modules[module].types.iter();
        types
            .filter(|ty| ty.body != Body::Omitted)
            .map(|ty| &ty.name)
            .chain(self.kind_aliases.get(&module))
            .map(Ident::as_str)
    }

    /// The choices that are kept for a type.
    pub fn kept(&self, id: TypeId) -> KeptAt<'_> {
        self.modules[id.module].kept.at(&self[id].path)
    }

    /// The types that a shared type is the definition of. Any other type has none.
    pub fn places(&self, id: TypeId) -> &[TypeId] {
        match &self.modules[id.module].role {
            Role::Shared { places } => &places[id.index],
            _ => &[],
        }
    }

    /// The type that an apply twin is the twin of, or else the type itself.
    pub fn full_type(&self, id: TypeId) -> TypeId {
        match self.modules[id.module].role {
            Role::Apply { of } => TypeId { module: of, ..id },
            _ => id,
        }
    }

    /// By module, the module of its apply twins.
    pub fn twin_modules(&self) -> BTreeMap<usize, usize> {
        let modules = self.modules.iter().enumerate();
        let twins = modules.filter_map(|(position, module)| match module.role {
            Role::Apply { of } => Some((of, position)),
            _ => None,
        });
        twins.collect()
    }

    /// The type behind any aliases.
    pub fn resolve(&self, mut id: TypeId) -> TypeId {
        while let Body::Alias(target) = self[id].body {
            id = target;
        }
        id
    }

    pub fn is_replaced(&self, id: TypeId) -> bool {
        matches!(self[self.resolve(id)].body, Body::Replaced(_))
    }

    pub fn is_enum(&self, id: TypeId) -> bool {
        matches!(self[self.resolve(id)].body, Body::Enum(_))
    }

    /// Whether this is a type that the user chose, by its name or for one field.
    pub fn is_user_supplied(&self, ty: &Type) -> bool {
        match ty.unboxed() {
            Type::Named(id) => self.is_replaced(*id),
            other => matches!(other, Type::Replaced(_)),
        }
    }

    /// The struct that a field of this type holds, by the name that the field has for it.
    pub fn struct_in(&self, ty: &Type) -> Option<TypeId> {
        ty.held()
            .filter(|&id| self[self.resolve(id)].body.as_struct().is_some())
    }

    /// The resource that a module defines, or is the twin of.
    pub fn resource_of(&self, module: usize) -> Option<(&Module, &Resource)> {
        let module = &self.modules[module];
        match &module.role {
            Role::Resource(resource) => Some((module, resource)),
            Role::Apply { of } => self.resource_of(*of),
            Role::Component | Role::Shared { .. } | Role::BuiltInTwins { .. } => None,
        }
    }

    /// Each resource, with the position of its module.
    pub fn resources(&self) -> impl Iterator<Item = (usize, &Module, &Resource)> {
        let modules = self.modules.iter().enumerate();
        modules.filter_map(|(position, module)| match &module.role {
            Role::Resource(resource) => Some((position, module, resource)),
            _ => None,
        })
    }

    /// Whether any item is `#[deprecated]`.
    pub fn has_deprecated(&self) -> bool {
        self.resources()
            .any(|(.., resource)| resource.is_deprecated)
    }

    /// The generated types that a type's fields hold.
    pub fn children(&self, id: TypeId) -> impl Iterator<Item = TypeId> {
        self[id].body.field_types().filter_map(Type::named)
    }

    /// The types that pass a test, with all that hold or name one of them.
    pub fn with_holders(&self, passes: impl Fn(&Body) -> bool) -> HashSet<TypeId> {
        let passing = self.ids().filter(|&id| passes(&self[id].body));
        self.containment_graph().leading_to(passing)
    }

    /// Leads from each type to those that it holds or names.
    pub fn containment_graph(&self) -> Graph {
        Graph::new(self, |id| {
            let named = match self[id].body {
                Body::Alias(target) => Some(target),
                _ => None,
            };
            self.children(id).chain(named)
        })
    }

    /// Every type that can be reached from these, with themselves.
    pub fn reachable(&self, from: impl IntoIterator<Item = TypeId>) -> BTreeSet<TypeId> {
        let mut pending: Vec<TypeId> = from.into_iter().collect();
        let mut found = BTreeSet::new();
        while let Some(id) = pending.pop() {
            if found.insert(id) {
                pending.extend(self.children(id));
            }
        }
        found
    }
}

impl Index<TypeId> for Model {
    type Output = TypeDef;

    fn index(&self, id: TypeId) -> &TypeDef {
        &self.modules[id.module].types[id.index]
    }
}

impl IndexMut<TypeId> for Model {
    fn index_mut(&mut self, id: TypeId) -> &mut TypeDef {
        &mut self.modules[id.module].types[id.index]
    }
}
