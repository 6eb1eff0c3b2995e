//! The types of k8s-openapi that a crate uses in the place of its own.

use std::fmt;

use super::{Ident, ModulePath, Presence, Struct};
use crate::options::Kubernetes;

/// One of k8s-openapi's types, by its path from that crate's root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct BuiltIn(pub &'static str);

impl BuiltIn {
    pub const INT_OR_STRING: Self = Self("apimachinery::pkg::util::intstr::IntOrString");
    pub const MICRO_TIME: Self = Self("apimachinery::pkg::apis::meta::v1::MicroTime");
    pub const QUANTITY: Self = Self("apimachinery::pkg::api::resource::Quantity");
    pub const TIME: Self = Self("apimachinery::pkg::apis::meta::v1::Time");

    pub fn name(self) -> &'static str {
        self.0.rsplit("::").next().unwrap_or(self.0)
    }

    /// From the crate's root.
    pub fn module(self) -> &'static str {
        self.0.rsplit_once("::").map_or("", |(module, _)| module)
    }
}

/// Its full path.
impl fmt::Display for BuiltIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "k8s_openapi::{}", self.0)
    }
}

/// The private module that reads and writes them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tables {
    pub path: ModulePath,
    /// In order of type.
    pub all: Vec<Table>,
}

impl Tables {
    /// What a struct is like, in each run of versions.
    pub fn structs(&self, ty: BuiltIn) -> impl Iterator<Item = &Struct> {
        let first = self.all.partition_point(|table| table.ty < ty);
        let own = self.all[first..].iter().take_while(move |one| one.ty == ty);
        own.filter_map(|table| match &table.form {
            TableForm::Struct(object) => Some(object),
            _ => None,
        })
    }
}

impl Struct {
    /// There, only a time is required, and it has none.
    pub fn has_default_in_k8s_openapi(&self) -> bool {
        (self.fields.iter()).all(|field| field.presence != Presence::Required)
    }
}

/// What a type is like in a run of Kubernetes versions.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub ty: BuiltIn,
    pub form: TableForm,
    /// None for the oldest that the release of k8s-openapi offers.
    pub first: Option<Kubernetes>,
    /// None for the newest.
    pub last: Option<Kubernetes>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TableForm {
    Struct(Struct),
    IntOrString,
    MicroTime,
    Quantity,
    Time,
}

/// The oldest version of Kubernetes from which on k8s-openapi's types fit a module's schema.
#[derive(Clone, Debug)]
pub(crate) struct Floor {
    pub version: Kubernetes,
    /// The version below it.
    pub refused: Kubernetes,
    /// What a type does wrong there, as a clause.
    pub reason: String,
}

/// A struct that resembles one of k8s-openapi's, and stays ours.
#[derive(Clone, Debug)]
pub(crate) struct NearMiss {
    pub module: ModulePath,
    pub name: Ident,
    /// As a clause.
    pub reason: String,
}

impl fmt::Display for NearMiss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (module, name, reason) = (&self.module, &self.name, &self.reason);
        write!(f, "`{module}::{name}` stays a generated type: {reason}")
    }
}
