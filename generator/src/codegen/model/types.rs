//! Structs, enums and aliases, and what their fields hold.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{
    BuiltIn, ConditionShape, Docs, Fact, Ident, IfAbsent, ListFacts, Members, Union, UserPath,
};
use crate::read::json::Json;
use crate::read::schema::SchemaPath;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct TypeId {
    pub module: usize,
    pub index: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct TypeDef {
    pub name: Ident,
    pub path: SchemaPath,
    pub docs: Docs,
    pub body: Body,
    /// Beyond the derives that every type has.
    pub derives: BTreeSet<UserPath>,
    /// The embedded schema at which `path` starts.
    pub root_schema: Option<RootSchema>,
    pub members: Members,
    /// For an alias of a shared struct, the wire names of the fields that its own schema lacks.
    pub undeclared: Vec<Arc<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    /// A name for a map of JSON values, where an object declares nothing. kopium has a struct there.
    MapAlias,
    /// The type that the user chose instead.
    Replaced(UserPath),
    /// A name for one of k8s-openapi's types. Fields hold that type, and not this name.
    BuiltIn(BuiltIn),
    /// The type is not generated, because only a replaced type held it, or it is an alias whose name is taken.
    Omitted,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Struct {
    /// A resource writes its `apiVersion` and `kind`, and has no fields for them.
    pub is_resource: bool,
    pub fields: Vec<Field>,
    pub rest: Option<Rest>,
    /// A resource's field for what its types cannot say.
    pub remembered: Option<Ident>,
    /// What the schema says of the fields of k8s-openapi's structs, in this one or below it.
    pub facts: Vec<Fact>,
    /// Those of the config come first, and then the largest.
    pub unions: Vec<Union>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Field {
    pub wire: Arc<str>,
    pub name: Ident,
    pub docs: Docs,
    pub presence: Presence,
    /// What reading does without the field, where its presence does not say.
    pub if_absent: Option<IfAbsent>,
    /// The field is no `Option`, but a server with Go types may send null for its empty value.
    pub takes_null_for_empty: bool,
    pub ty: Type,
    /// Only for a list with keys, or of conditions.
    pub list: Option<Arc<ListFacts>>,
    /// The schema's default as JSON, unless that is the empty value of the field's type.
    pub default: Option<Arc<str>>,
    /// What the server gives the field if it is absent.
    pub schema_default: Option<Json>,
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
    pub name: Ident,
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
    pub name: Ident,
    /// The schema no longer lists it, but a stored object may hold it.
    pub is_deprecated: bool,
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
    DateTime,
    MicroTime,
    Duration,
    BuiltIn(BuiltIn),
    /// The type that the user chose for one field.
    Replaced(UserPath),
    List(Box<Type>),
    Map(Box<Type>),
    /// An `Option` whose `None` is written as null.
    OrNull(Box<Type>),
    Named(TypeId),
    /// A struct that would otherwise contain itself, or that `compact` boxes.
    Boxed(Box<Type>),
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
        for ty in self.innermost_types_mut() {
            if let Type::Named(id) = ty {
                *id = target(*id);
            }
        }
    }

    pub fn innermost_types_mut(&mut self) -> impl Iterator<Item = &mut Type> {
        let object = match self {
            Self::Struct(object) => Some(object),
            _ => None,
        };
        object.into_iter().flat_map(|object| {
            let rest = object.rest.iter_mut().map(|rest| &mut rest.values);
            let fields = object.fields.iter_mut().map(|field| &mut field.ty);
            fields.chain(rest).map(Type::innermost_mut)
        })
    }
}

impl Struct {
    /// The position of the field with this wire name.
    pub fn position(&self, wire: &str) -> Option<usize> {
        self.fields.iter().position(|field| &*field.wire == wire)
    }
}

impl Enum {
    /// If not, the default is an unrecognized value.
    pub fn lists_its_default(&self) -> bool {
        self.variants
            .iter()
            .any(|variant| variant.wire == self.default)
    }
}

impl Field {
    pub fn condition_shape(&self) -> Option<&ConditionShape> {
        let is_list = matches!(self.ty.non_null(), Type::List(_));
        self.list.as_ref()?.conditions.as_ref().filter(|_| is_list)
    }

    /// The wire names of the fields that tell a list's items apart.
    pub fn item_keys(&self) -> Vec<&str> {
        let keys = self.list.iter().flat_map(|list| &list.keys);
        let mut keys = Vec::from_iter(keys.map(|key| &*key.wire));
        if keys.is_empty() {
            keys.extend(self.condition_shape().map(ConditionShape::type_field));
        }
        keys
    }

    /// Whether it is an `Option` or a `Nullable`.
    pub fn may_be_unset(&self) -> bool {
        matches!(self.presence, Presence::Optional | Presence::Nullable)
            || matches!(self.ty, Type::OrNull(_))
    }
}

impl Type {
    /// What is left inside all lists, maps, options and boxes.
    pub fn innermost(&self) -> &Self {
        match self {
            Self::List(inner) | Self::Map(inner) | Self::OrNull(inner) | Self::Boxed(inner) => {
                inner.innermost()
            }
            _ => self,
        }
    }

    pub fn innermost_mut(&mut self) -> &mut Self {
        match self {
            Self::List(inner) | Self::Map(inner) | Self::OrNull(inner) | Self::Boxed(inner) => {
                inner.innermost_mut()
            }
            _ => self,
        }
    }

    /// The generated type inside, if there is one.
    pub fn named(&self) -> Option<TypeId> {
        match self.innermost() {
            Self::Named(id) => Some(*id),
            _ => None,
        }
    }

    /// The type of k8s-openapi inside, if there is one.
    pub fn built_in(&self) -> Option<BuiltIn> {
        match self.innermost() {
            Self::BuiltIn(ty) => Some(*ty),
            _ => None,
        }
    }

    /// The generated type that this is, apart from a box or a null.
    pub fn held(&self) -> Option<TypeId> {
        match self.non_null().unboxed() {
            Self::Named(id) => Some(*id),
            _ => None,
        }
    }

    pub fn unboxed(&self) -> &Self {
        match self {
            Self::Boxed(inner) => inner,
            _ => self,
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
