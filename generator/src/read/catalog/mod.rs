//! Finds the kinds that a set of files defines.

mod crd;
mod crossplane;
mod definitions;
mod embed;
mod inline;
mod legacy;
mod merge;
mod openapi;
mod portable;
mod select;
mod templates;

use std::sync::Arc;

use rayon::prelude::*;

use crate::diagnostic::{Diagnostic, FileText, Origin, Report};
use crate::read::input::Input;
use crate::read::json::Json;
use crate::read::schema::{Schema, Tally};
use crate::read::syntax;

pub(crate) use definitions::{Definition, definitions};
pub(crate) use inline::Inliner;
pub(crate) use merge::priority;
#[cfg(feature = "cli")]
pub(crate) use openapi::{is_kubernetes_own, is_quantity};
pub(crate) use portable::portable;

/// Everything that the input defines, in an order that does not depend on the input's.
#[derive(Clone, Debug, Default)]
pub(crate) struct Catalog {
    /// By group, then kind.
    pub kinds: Vec<Kind>,
    /// By key.
    pub components: Vec<Component>,
}

#[derive(Clone, Debug)]
pub(crate) struct Kind {
    /// Empty for the core group.
    pub group: String,
    pub name: String,
    /// That of `crd`. [`Kind::route_of`] gives a version's.
    pub route: Route,
    /// In the order of `crd`.
    pub versions: Vec<Version>,
    /// The `apiextensions.k8s.io/v1` definition. A kind from an OpenAPI document has none.
    pub crd: Option<Json>,
    pub origin: Origin,
}

/// Where the API server serves a kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Route {
    pub plural: String,
    pub scope: Scope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Namespaced,
    Cluster,
}

#[derive(Clone, Debug)]
pub(crate) struct Version {
    pub name: String,
    pub is_served: bool,
    pub is_deprecated: bool,
    pub deprecation_warning: Option<String>,
    /// The API server stores unknown fields at every level, as it did by default for `v1beta1`.
    pub prunes_nothing: bool,
    /// Set if it comes from a file that gives its kind another route.
    pub own_route: Option<Route>,
    pub schema: Schema,
    /// Its key, if it comes from an OpenAPI document.
    pub component: Option<Arc<str>>,
    pub is_swagger: bool,
    pub origin: Origin,
}

/// A named schema of an OpenAPI document that is no resource.
#[derive(Clone, Debug)]
pub(crate) struct Component {
    pub key: Arc<str>,
    pub group: String,
    pub version: String,
    pub name: String,
    pub schema: Schema,
    pub is_swagger: bool,
    pub origin: Origin,
}

impl Kind {
    pub fn route_of<'a>(&'a self, version: &'a Version) -> &'a Route {
        version.own_route.as_ref().unwrap_or(&self.route)
    }

    pub fn api_version(&self, version: &Version) -> String {
        match self.group.as_str() {
            "" => version.name.clone(),
            group => format!("{group}/{}", version.name),
        }
    }
}

impl Catalog {
    pub fn read(inputs: &[Input], report: &mut Report) -> Self {
        let parts: Vec<Part> = inputs.par_iter().map(read_file).collect();
        let is_empty = parts.iter().all(|part| part.catalog.is_empty());
        let mut all = Vec::new();
        for (input, part) in inputs.iter().zip(parts) {
            let is_explained = part.report.has_errors() || !part.xrds.is_empty();
            if part.catalog.is_empty() && input.is_named && inputs.len() > 1 && !is_explained {
                let warning = Diagnostic::warning("the file has no CRD");
                report.push(warning.of(&input.file));
            }
            report.absorb(part.report);
            for xrd in &part.xrds {
                report.push(crossplane::explain(xrd, &input.file, is_empty));
            }
            all.push(part.catalog);
        }
        if is_empty && !report.has_errors() {
            report.push(no_crd(inputs));
        }
        Self::merged(all, report)
    }

    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    fn len(&self) -> usize {
        self.kinds.len() + self.components.len()
    }

    fn collect(
        &mut self,
        document: &Json,
        file: &FileText,
        tally: &mut Tally,
        report: &mut Report,
    ) {
        for definition in definitions(document) {
            if tally.is_past_a_limit() {
                return;
            }
            match definition {
                Definition::Crd(json) => {
                    let origin = file.at(json.span);
                    self.kinds.extend(crd::read(&json, origin, tally, report));
                }
                Definition::OpenApi(json) => openapi::read(&json, file, self, tally, report),
            }
        }
    }
}

/// What one file gives.
struct Part {
    catalog: Catalog,
    xrds: Vec<Json>,
    report: Report,
}

fn read_file(input: &Input) -> Part {
    let (mut catalog, mut xrds, mut report) = (Catalog::default(), Vec::new(), Report::default());
    let file = &input.file;
    let (documents, errors) = syntax::load_all(file);
    errors.into_iter().for_each(|error| report.push(error));
    let mut tally = Tally::for_file(file.text().len());
    if documents.is_empty() && input.is_named && !report.has_errors() {
        let error = Diagnostic::error("the file is empty").of(file);
        report.push(error.with_hint("check the command or download that made it"));
    }
    for document in documents {
        let before = catalog.len();
        catalog.collect(&document.json, file, &mut tally, &mut report);
        xrds.extend(crossplane::xrds(&document.json));
        for warning in document.surprises.warnings(catalog.len() > before) {
            report.push(warning);
        }
    }
    Part {
        catalog,
        xrds,
        report,
    }
}

fn no_crd(inputs: &[Input]) -> Diagnostic {
    let error = Diagnostic::error("the input has no CRD").with_hint(
        "pass YAML or JSON with `kind: CustomResourceDefinition`, or an OpenAPI v3 or Swagger 2 \
         document; `crdsmith import` saves them from a cluster",
    );
    match inputs {
        [] => error.with_hint("a folder is searched for .yaml, .yml and .json files"),
        [only] => error.of(&only.file),
        [first, rest @ ..] => {
            error.in_file(format!("{} and {} more", first.file.name(), rest.len()))
        }
    }
}
