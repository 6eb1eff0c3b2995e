//! Renders a Helm chart or a kustomization with the real tool, and keeps only the CRDs.
//!
//! The tool works on a copy of the files that the folder refers to, so it can read no others.

mod bundle;
mod disk;
mod helm;
mod kustomization;
mod output;
mod program;
mod registry;
mod yaml;

use super::digest::Digest;
use super::recipe::{Recipe, Tool};
use super::retry::Failure;
use super::snapshot::Snapshot;
use crate::diagnostic::Diagnostic;

use bundle::Bundle;
pub(super) use bundle::{Files, child, is_within, leads_outside};
pub(super) use disk::Disk;
pub(super) use helm::is_name as is_chart_name;
pub(super) use kustomization::unapplied;
use program::Sandbox;
pub(super) use registry::PackagedChart;
#[cfg(feature = "commands")]
pub(super) use {
    helm::is_chart,
    kustomization::{changes_crds, needs_build},
    yaml::first as first_document,
};

/// A folder to render, with every file that it needs.
pub(super) struct Job {
    pub tool: Tool,
    folder: String,
    bundle: Bundle,
    recipe: Recipe,
}

impl Job {
    /// Returns `None` if the files are to be read as they are.
    pub fn plan(files: &dyn Files, folder: &str, recipe: &Recipe) -> Result<Option<Self>, Failure> {
        let is_forced = match recipe.render {
            Some(false) => return Ok(None),
            render => render.is_some(),
        };
        let mut bundle = Bundle::default();
        let tool = if helm::is_chart(files, folder)? {
            helm::gather(files, folder, &mut bundle)?;
            Tool::Helm
        } else if recipe.needs_chart() {
            let error = Diagnostic::error(format!("`{folder}` has no Chart.yaml"));
            let hint = "`values` and `skip-dependencies` need the folder of a Helm chart as `path`";
            return Err(error.with_hint(hint).into());
        } else if is_forced || kustomization::needs_build(files, folder)? {
            kustomization::gather(files, folder, &mut bundle)?;
            Tool::Kustomize
        } else {
            return Ok(None);
        };
        Ok(Some(Self {
            tool,
            folder: folder.to_owned(),
            bundle,
            recipe: recipe.clone(),
        }))
    }

    /// A hash of the files that the tool would read.
    pub fn inputs(&self) -> Digest {
        self.bundle.digest(&self.folder)
    }

    /// `values` are those of the recipe, as JSON.
    pub fn run(&self, values: Option<&str>) -> Result<Snapshot, Failure> {
        let sandbox = Sandbox::new()?;
        let top = sandbox.path("source");
        self.bundle.write(&top)?;
        let folder = top.join(&self.folder);
        let manifests = match self.tool {
            Tool::Helm => {
                let name = helm::name(&self.bundle, &self.folder);
                helm::template(&sandbox, &name, &folder, &self.recipe, values)?
            }
            Tool::Kustomize => kustomization::build(&sandbox, &folder)?,
        };
        Ok(output::snapshot(self.tool, &manifests, values)?)
    }
}
