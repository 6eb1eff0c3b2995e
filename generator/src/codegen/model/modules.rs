//! The modules of a crate, and the resources that they define.

use super::{BuiltIn, Feature, Gate, Ident, Kept, ModulePath, TypeDef, TypeId};
use crate::options::Helper;
use crate::read::catalog::Scope;
use crate::read::json::Json;

/// A CRD or schema that is embedded as JSON.
#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub json: Json,
    pub path: ModulePath,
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
    pub path: ModulePath,
    pub gate: Gate,
    /// A resource's or component's own type is first.
    pub types: Vec<TypeDef>,
    /// The choices of an earlier release. Only a module with a root has any.
    pub kept: Kept,
}

#[derive(Clone, Debug)]
pub(crate) enum Role {
    Resource(Resource),
    /// A named schema of an OpenAPI document.
    Component,
    /// A private part of a group's module `shared`, with the shapes that the same kinds use.
    Shared {
        /// For each type, the types that are aliases of it.
        places: Vec<Vec<TypeId>>,
    },
    /// The twins of another module's types, at the same positions.
    Apply {
        of: usize,
    },
    /// The twins of these structs of k8s-openapi, at the same positions.
    BuiltInTwins {
        of: Vec<BuiltIn>,
    },
}

impl Role {
    pub fn is_of_twins(&self) -> bool {
        matches!(self, Self::Apply { .. } | Self::BuiltInTwins { .. })
    }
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
    /// If so, a field may have another path or meaning in another version.
    pub is_converted_by_server: bool,
    pub definition: usize,
    pub feature: Option<Feature>,
    /// Its name in `AnyResource`.
    pub variant: Ident,
}

/// The module of a group's version, which holds one for each kind.
#[derive(Clone, Debug)]
pub(crate) struct VersionModule {
    pub group: String,
    pub version: String,
    pub path: ModulePath,
    pub exports: Vec<Export>,
}

/// A `pub use` of a module's own type.
#[derive(Clone, Debug)]
pub(crate) struct Export {
    pub module: usize,
    pub name: Ident,
}

impl Module {
    /// Whether it has a type of its own, and does not only serve other modules.
    pub fn has_root(&self) -> bool {
        matches!(self.role, Role::Resource(_) | Role::Component)
    }

    /// The name of its own type.
    pub fn root_name(&self) -> &Ident {
        &self.types[0].name
    }

    /// The shortest way to its own type, such as `cert_manager_io::v1::Issuer`.
    pub fn root_path(&self) -> String {
        format!("{}::{}", self.path.parent(), self.root_name())
    }

    pub fn feature(&self) -> Option<&Feature> {
        match &self.role {
            Role::Resource(resource) => resource.feature.as_ref(),
            _ => None,
        }
    }

    pub fn path_of(&self, helper: Helper) -> ModulePath {
        self.path
            .child(Ident::new(helper.feature().replace('-', "_")))
    }
}
