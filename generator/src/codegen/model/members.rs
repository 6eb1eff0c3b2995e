//! What a type has beside its fields or variants: methods, a builder and impls.

use std::sync::Arc;

use super::{
    BuiltIn, ChoiceEnum, Ident, MethodSet, Model, Presence, RootSchema, Scalar, Struct, Type,
    TypeId,
};

/// Each list is in the order of the code.
#[derive(Clone, Debug, Default)]
pub(crate) struct Members {
    pub impls: Vec<Impl>,
    pub accessors: Vec<Method<Access>>,
    pub keyed_lists: Vec<KeyedList>,
    pub defaults: Vec<Method<Fallback>>,
    /// One for each of the struct's unions.
    pub choices: Vec<ChoiceEnum>,
    pub builder: Option<Builder>,
    pub delegated: Delegated,
}

impl Members {
    /// The public methods whose names can clash, each with its set and the name of its field.
    pub fn named_after_fields<'a>(
        &'a self,
        object: &'a Struct,
    ) -> impl Iterator<Item = (MethodSet, &'a Ident, &'a Ident)> {
        let field = |position: usize| &object.fields[position].name;
        let accessors = (self.accessors.iter()).map(|method| (method.field, &method.name));
        let keyed = self
            .keyed_lists
            .iter()
            .flat_map(|list| [&list.get, &list.entry, &list.remove].map(|name| (list.field, name)));
        let defaults = (self.defaults.iter()).map(|method| (method.field, &method.name));
        let accessors = accessors.chain(keyed).chain(defaults);
        let setters = self.builder.iter().flat_map(move |builder| {
            let setters = builder.setters.iter();
            let rest = object.rest.iter().map(|rest| &rest.name);
            setters
                .map(move |method| (field(method.field), &method.name))
                .chain(rest.zip(&builder.insert_other))
        });
        accessors
            .map(move |(position, name)| (MethodSet::Accessors, field(position), name))
            .chain(setters.map(|(field, name)| (MethodSet::Setters, field, name)))
    }
}

/// Which of a struct's standard traits the runtime implements, in the place of a derive. An enum derives both.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Delegated {
    pub debug: bool,
    pub eq: bool,
}

/// Methods or traits whose names are always the same. A `usize` is a field's position.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Impl {
    /// `new`, which takes a name, and a spec if there is one.
    New {
        spec: Option<usize>,
    },
    /// `crd` and `CRD_JSON`.
    Crd,
    /// k8s-openapi's traits.
    Resource,
    CustomResourceExt,
    HasSpec(usize),
    HasStatus(usize),
    /// `validate`, `validate_update` and `apply_defaults`, and `validate_status_update` if there is a status.
    Validation,
    /// On a twin, `From` the full type.
    FromFull(TypeId),
    /// On the twin of one of k8s-openapi's structs, `From` that struct.
    FromBuiltIn(BuiltIn),
    /// On a resource's twin, `extract` and `extract_status` from the full type.
    Extract(TypeId),
    JsonSchema(RootSchema),
    /// The runtime's `Conditions`, on a list of the struct's own.
    Conditions {
        list: usize,
        observed_generation: Option<usize>,
    },
    /// The same on a resource, which delegates to its status.
    ConditionsOfStatus(usize),
}

/// A method that is named after a field.
#[derive(Clone, Debug)]
pub(crate) struct Method<Action> {
    pub name: Ident,
    /// Its position in the struct.
    pub field: usize,
    pub action: Action,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Access {
    Get,
    GetMut,
    List,
    At,
    Push,
}

/// What `x_or_default` gives for a field that is not set.
#[derive(Clone, Debug)]
pub(crate) struct Fallback {
    pub json: Arc<str>,
    pub value: DefaultValue,
    /// Only an earlier release's schema had the default.
    pub is_deprecated: bool,
}

/// A default in the form that its field's type needs.
#[derive(Clone, Debug)]
pub(crate) enum DefaultValue {
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(Arc<str>),
    /// One of the field's enum.
    Variant(Ident),
    Json,
    /// A type of the user's has to hold it, and may refuse to.
    UncheckedJson,
}

/// The accessors of a list that is a map.
#[derive(Clone, Debug)]
pub(crate) struct KeyedList {
    /// Its position in the struct.
    pub field: usize,
    pub keys: Vec<Key>,
    pub get: Ident,
    pub entry: Ident,
    pub remove: Ident,
    /// The private search that the others share.
    pub find: Ident,
}

/// A field of a list's items that tells them apart.
#[derive(Clone, Debug)]
pub(crate) struct Key {
    pub wire: Arc<str>,
    pub field: Ident,
    pub parameter: Ident,
    /// `Optional` for any `Option`.
    pub presence: Presence,
    pub ty: KeyType,
    /// A value of that type.
    pub default: Option<Scalar>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeyType {
    Bool,
    I32,
    I64,
    F64,
    /// A string, an enum or a time: anything with `as_str` and `From<&str>`.
    Text,
    IntOrString,
    /// k8s-openapi's.
    NarrowIntOrString,
}

/// For a type alias only `name` is set, since its builder is an alias too.
#[derive(Clone, Debug)]
pub(crate) struct Builder {
    pub name: Ident,
    pub setters: Vec<Method<Setting>>,
    /// The method that adds to the map of other fields.
    pub insert_other: Option<Ident>,
    /// The struct's method that gives a builder of its value.
    pub to_builder: Option<Ident>,
}

/// What a builder's method does to its field. Those that build take a closure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Setting {
    /// A part of `metadata`.
    Name,
    /// A part of `metadata`.
    Namespace,
    /// A part of `metadata`.
    Label,
    /// A part of `metadata`.
    Annotation,
    /// A part of `metadata`.
    Owner,
    /// Takes the place of `Set` for a resource's `metadata`.
    MergeMetadata,
    Set,
    SetNull,
    Build,
    Add,
    BuildAndAdd,
    Insert,
    BuildAndInsert,
}

/// How a builder takes a value.
pub(crate) enum Passing {
    AsItIs,
    /// As `impl Into<T>`.
    Converted,
    /// Without the box that the field has.
    Unboxed,
}

impl Model {
    /// `Into` would stop rustc from inferring the type of a number or of `Default::default()`.
    pub fn passing(&self, ty: &Type) -> Passing {
        match ty {
            Type::Bool
            | Type::I32
            | Type::I64
            | Type::F64
            | Type::ObjectMeta
            | Type::BuiltIn(_)
            | Type::Replaced(_)
            | Type::OrNull(_) => Passing::AsItIs,
            Type::Named(id) if self.struct_in(ty).is_some() || self.is_replaced(*id) => {
                Passing::AsItIs
            }
            Type::Boxed(_) => Passing::Unboxed,
            Type::Named(_)
            | Type::String
            | Type::IntOrString
            | Type::DateTime
            | Type::MicroTime
            | Type::Duration
            | Type::Json
            | Type::List(_)
            | Type::Map(_) => Passing::Converted,
        }
    }
}
