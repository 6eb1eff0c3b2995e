//! The types of k8s-openapi that a crate uses in the place of its own.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::{Ident, ModulePath, Presence, Struct};
use crate::options::{K8sOpenapi, Kubernetes};
use crate::read::schema::SchemaPath;

/// One of k8s-openapi's types, by its path from that crate's root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct BuiltIn(pub &'static str);

impl BuiltIn {
    pub const FIELDS_V1: Self = Self("apimachinery::pkg::apis::meta::v1::FieldsV1");
    pub const INT_OR_STRING: Self = Self("apimachinery::pkg::util::intstr::IntOrString");
    pub const MICRO_TIME: Self = Self("apimachinery::pkg::apis::meta::v1::MicroTime");
    pub const OBJECT_META: Self = Self("apimachinery::pkg::apis::meta::v1::ObjectMeta");
    pub const QUANTITY: Self = Self("apimachinery::pkg::api::resource::Quantity");
    pub const TIME: Self = Self("apimachinery::pkg::apis::meta::v1::Time");

    pub fn name(self) -> &'static str {
        self.0.rsplit("::").next().unwrap_or(self.0)
    }

    /// From the root of k8s-openapi.
    pub fn module(self) -> &'static str {
        self.0.rsplit_once("::").map_or("", |(module, _)| module)
    }

    /// The same with the crate's name.
    pub fn module_path(self) -> ModulePath {
        ModulePath::parse(&self.to_string()).parent()
    }
}

/// Its full path.
impl fmt::Display for BuiltIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "k8s_openapi::{}", self.0)
    }
}

/// A private module that reads and writes some of k8s-openapi's types.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tables {
    pub path: ModulePath,
    /// The name of the type that the module's impls are for.
    pub marker: &'static str,
    /// If it is not a known one, the code names no struct's fields and no version of Kubernetes, since those may have gone.
    pub release: K8sOpenapi,
    /// In order of type.
    pub all: Vec<Table>,
    /// Each struct with the fields of all its versions, as its apply twin is to hold them.
    pub for_twins: BTreeMap<BuiltIn, Struct>,
    /// The oldest version of Kubernetes from which on the types have every declared field. None if all versions do.
    pub complete_from: Option<Kubernetes>,
}

impl Tables {
    /// What a struct is like, in each run of versions.
    pub fn structs(&self, ty: BuiltIn) -> impl Iterator<Item = &Struct> {
        self.of(ty).iter().filter_map(|table| match &table.form {
            TableForm::Struct(object) => Some(object),
            _ => None,
        })
    }

    /// The versions of Kubernetes that have a type. None if it has no table.
    pub fn versions(&self, ty: BuiltIn) -> Option<Versions> {
        Some(Versions {
            first: self.of(ty).first()?.versions.first,
            last: self.of(ty).last()?.versions.last,
        })
    }

    /// The tables of each type.
    pub fn by_type(&self) -> impl Iterator<Item = &[Table]> {
        self.all.chunk_by(|left, right| left.ty == right.ty)
    }

    fn of(&self, ty: BuiltIn) -> &[Table] {
        let start = self.all.partition_point(|table| table.ty < ty);
        &self.all[start..self.all.partition_point(|table| table.ty <= ty)]
    }
}

impl Struct {
    /// In k8s-openapi only a time is ever required, and a time has no `Default`.
    pub fn has_default_in_k8s_openapi(&self) -> bool {
        (self.fields.iter()).all(|field| field.presence != Presence::Required)
    }
}

/// What a type is like in a run of Kubernetes versions.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub ty: BuiltIn,
    pub form: TableForm,
    pub versions: Versions,
}

/// A run of Kubernetes versions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Versions {
    /// None for the oldest that the release of k8s-openapi offers.
    pub first: Option<Kubernetes>,
    /// None for the newest.
    pub last: Option<Kubernetes>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TableForm {
    Struct(Struct),
    Scalar(ScalarForm),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ScalarForm {
    IntOrString,
    /// A JSON value of any shape.
    Json,
    /// A time that is written to the second, and read without jiff.
    MetadataTime,
    MicroTime,
    Quantity,
    Time,
}

/// A path has the wire names of fields alone, from the struct that states the fact.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fact {
    Required(Vec<Arc<str>>),
    /// The server would prune it.
    Undeclared(Vec<Arc<str>>),
    /// The schema has this field, and k8s-openapi's struct does not.
    Declared(Vec<Arc<str>>),
    /// The struct has this field only in other versions of Kubernetes.
    InOtherVersion(&'static str),
}

/// What reading does without a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum IfAbsent {
    Fail,
    /// It fails where an outer struct has [`Fact::Required`] for the field.
    FailWhereStated,
    FailIfStrict,
}

/// A struct that resembles one of k8s-openapi's, and stays ours.
#[derive(Clone, Debug)]
pub(crate) struct NearMiss {
    pub module: ModulePath,
    pub name: Ident,
    /// A clause for a message.
    pub reason: String,
}

impl fmt::Display for NearMiss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (module, name, reason) = (&self.module, &self.name, &self.reason);
        write!(f, "`{module}::{name}` stays a generated type: {reason}")
    }
}

/// A field that a schema gained after its struct was released as one of k8s-openapi's.
#[derive(Clone, Debug)]
pub(crate) struct LackedField {
    pub module: usize,
    pub path: SchemaPath,
    /// The outermost such struct.
    pub holder: BuiltIn,
}
