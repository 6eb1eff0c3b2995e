//! The description of a crate's types: plain data, which `lower` makes and `naming` names.

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use crate::read::catalog::Scope;
use crate::read::json::Json;
use crate::read::schema::SchemaPath;

#[derive(Clone, Debug, Default)]
pub(crate) struct Model {
    pub modules: Vec<Module>,
    pub definitions: Vec<Definition>,
}

/// A CRD or schema that is embedded as JSON.
#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub json: Json,
    pub path: Vec<String>,
    /// The cargo feature of its kind.
    pub gate: Gate,
    /// The first module that needs it.
    pub owner: usize,
}

/// A module that defines types.
#[derive(Clone, Debug)]
pub(crate) struct Module {
    pub group: String,
    pub version: String,
    /// The kind, or the short name of an OpenAPI schema.
    pub subject: String,
    pub role: Role,
    /// From the crate's root, without `r#`.
    pub path: Vec<String>,
    pub gate: Gate,
    /// A resource's or component's own type is first.
    pub types: Vec<TypeDef>,
}

#[derive(Clone, Debug)]
pub(crate) enum Role {
    Resource(Resource),
    /// A named schema of an OpenAPI document.
    Component,
    /// The shapes that some kinds have in common.
    Shared {
        kinds: Vec<String>,
    },
    /// The twins of another module's types, at the same positions.
    Apply {
        of: usize,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Resource {
    pub api_version: String,
    pub list_kind: String,
    pub plural: String,
    pub short_names: Vec<String>,
    pub scope: Scope,
    pub is_served: bool,
    pub is_deprecated: bool,
    pub deprecation_warning: Option<String>,
    /// False for a kind from an OpenAPI document.
    pub has_crd: bool,
    pub definition: usize,
    pub feature: Option<String>,
    /// Its name in `AnyResource`.
    pub variant: String,
    pub shapeless: Vec<Shapeless>,
}

/// An object that declares nothing. It is a map, but also gets the name that kopium gives its struct.
#[derive(Clone, Debug)]
pub(crate) struct Shapeless {
    pub path: SchemaPath,
    pub name: String,
}

/// The cargo features that some code needs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Gate {
    #[default]
    Always,
    All(BTreeSet<String>),
    Any(BTreeSet<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct TypeId {
    pub module: usize,
    pub index: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct TypeDef {
    pub name: String,
    pub path: SchemaPath,
    pub docs: Docs,
    pub body: Body,
    /// Rust paths, beyond the derives that every type has.
    pub derives: BTreeSet<String>,
    /// The embedded schema at which `path` starts.
    pub root_schema: Option<RootSchema>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RootSchema {
    pub definition: usize,
    /// The position in a CRD's versions; none where the definition is the schema itself.
    pub version: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Body {
    Struct(Struct),
    Enum(Enum),
    /// Another name for an identical type.
    Alias(TypeId),
    /// The Rust path of the type that the user chose instead.
    Replaced(String),
    /// Only a replaced type held it.
    Omitted,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Struct {
    /// A resource writes its `apiVersion` and `kind`, and has no fields for them.
    pub is_resource: bool,
    pub fields: Vec<Field>,
    pub rest: Option<Rest>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Field {
    pub wire: Arc<str>,
    pub name: String,
    pub docs: Docs,
    pub presence: Presence,
    pub ty: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Presence {
    /// `T`, and reading fails without it.
    Required,
    /// `T`, which is its default when absent.
    Implied,
    /// `Option<T>`.
    Optional,
    /// `Nullable<T>`.
    Nullable,
}

/// The map for a struct's other fields.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rest {
    pub name: String,
    pub values: Type,
    /// False where only `unknown-fields = "keep"` asks for it.
    pub is_declared: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Enum {
    pub variants: Vec<Variant>,
    pub default: Arc<str>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    pub wire: Arc<str>,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    Bool,
    I32,
    I64,
    F64,
    String,
    IntOrString,
    Json,
    ObjectMeta,
    List(Box<Type>),
    Map(Box<Type>),
    /// An `Option` whose `None` is written as null.
    OrNull(Box<Type>),
    Named(TypeId),
    /// A struct that would otherwise contain itself.
    Boxed(TypeId),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Docs {
    pub description: Option<Arc<str>>,
    pub constraints: Vec<Constraints>,
}

/// The keywords of one schema node that its Rust type does not express.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Constraints {
    /// 0 for the value itself, 1 for its items or map values, and so on.
    pub depth: usize,
    pub keywords: Json,
}

impl Model {
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = TypeId> + use<> {
        let counts: Vec<usize> = self.modules.iter().map(|one| one.types.len()).collect();
        let ids = |(module, count)| (0..count).map(move |index| TypeId { module, index });
        counts.into_iter().enumerate().flat_map(ids)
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

    /// Each resource, with the position of its module.
    pub fn resources(&self) -> impl Iterator<Item = (usize, &Module, &Resource)> {
        let modules = self.modules.iter().enumerate();
        modules.filter_map(|(position, module)| match &module.role {
            Role::Resource(resource) => Some((position, module, resource)),
            _ => None,
        })
    }

    /// The generated types that a type's fields hold.
    pub fn children(&self, id: TypeId) -> impl Iterator<Item = TypeId> {
        self[id].body.field_types().filter_map(Type::named)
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

impl TypeId {
    /// A resource's or component's own type.
    pub fn root_of(module: usize) -> Self {
        Self { module, index: 0 }
    }
}

impl Body {
    pub fn as_struct(&self) -> Option<&Struct> {
        match self {
            Self::Struct(object) => Some(object),
            _ => None,
        }
    }

    /// Whether the type has code of its own.
    pub fn is_defined(&self) -> bool {
        matches!(self, Self::Struct(_) | Self::Enum(_))
    }

    pub fn field_types(&self) -> impl Iterator<Item = &Type> {
        self.as_struct().into_iter().flat_map(|object| {
            let rest = object.rest.iter().map(|rest| &rest.values);
            object.fields.iter().map(|field| &field.ty).chain(rest)
        })
    }

    /// Makes the fields hold other generated types.
    pub fn redirect(&mut self, mut target: impl FnMut(TypeId) -> TypeId) {
        if let Self::Struct(object) = self {
            let rest = object.rest.iter_mut().map(|rest| &mut rest.values);
            for ty in object
                .fields
                .iter_mut()
                .map(|field| &mut field.ty)
                .chain(rest)
            {
                if let Type::Named(id) | Type::Boxed(id) = ty.innermost_mut() {
                    *id = target(*id);
                }
            }
        }
    }
}

impl Type {
    /// What is left inside all lists, maps and options.
    pub fn innermost(&self) -> &Self {
        match self {
            Self::List(inner) | Self::Map(inner) | Self::OrNull(inner) => inner.innermost(),
            _ => self,
        }
    }

    fn innermost_mut(&mut self) -> &mut Self {
        match self {
            Self::List(inner) | Self::Map(inner) | Self::OrNull(inner) => inner.innermost_mut(),
            _ => self,
        }
    }

    /// The generated type inside, if there is one.
    pub fn named(&self) -> Option<TypeId> {
        match self.innermost() {
            Self::Named(id) | Self::Boxed(id) => Some(*id),
            _ => None,
        }
    }

    /// The type less an outer [`Type::OrNull`].
    pub fn non_null(&self) -> &Self {
        match self {
            Self::OrNull(inner) => inner,
            _ => self,
        }
    }
}
