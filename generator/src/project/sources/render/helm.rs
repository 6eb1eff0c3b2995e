//! Gathers a chart's files, and runs `helm template`.

use std::path::Path;

use super::bundle::{self, Bundle, Files, child};
use super::program::{Fault, READ_AS_THEY_ARE, Sandbox};
use super::yaml;
use crate::diagnostic::Diagnostic;
use crate::project::sources::recipe::Recipe;
use crate::project::sources::retry::Failure;
use crate::read::json::Json;

const CHART: &str = "Chart.yaml";

/// helm's default depends on its build, and a chart may choose its CRDs by this.
const KUBERNETES: &str = "1.34.0";

/// A dependency that the source lacks gets a stand-in, which prints this before its name. So helm
/// itself decides, by conditions and tags, whether the dependency is needed.
const MISSING: &str = "crdsmith-missing-dependency: ";

const TAKE_PACKAGED: &str = "take the packaged chart with `helm` and `chart`";

pub(in crate::project::sources) fn is_chart(
    files: &dyn Files,
    folder: &str,
) -> Result<bool, Failure> {
    Ok(files.file(&child(folder, CHART))?.is_some())
}

pub(super) fn gather(files: &dyn Files, folder: &str, bundle: &mut Bundle) -> Result<(), Failure> {
    Copier { files, bundle }.folder(folder, folder, 0)
}

struct Copier<'a> {
    files: &'a dyn Files,
    bundle: &'a mut Bundle,
}

impl Copier<'_> {
    fn folder(&mut self, from: &str, to: &str, depth: usize) -> Result<(), Failure> {
        self.bundle.count_step(from, depth)?;
        for name in self.files.names(from)? {
            if name.starts_with('.') && name != ".helmignore" {
                continue;
            }
            let (from, to) = (child(from, &name), child(to, &name));
            match self.files.file(&from)? {
                Some(bytes) => self.bundle.add(to, bytes)?,
                None => self.folder(&from, &to, depth + 1)?,
            }
        }
        // Charts of `apiVersion: v1` list them in a file of their own.
        for list in [CHART, "requirements.yaml"] {
            let list = self.bundle.get(&child(to, list)).and_then(yaml::first);
            for dependency in list.iter().flat_map(|list| list.list("dependencies")) {
                self.dependency(dependency, from, to, depth)?;
            }
        }
        Ok(())
    }

    /// Nothing is downloaded, since no pin would cover it.
    fn dependency(
        &mut self,
        entry: &Json,
        from: &str,
        to: &str,
        depth: usize,
    ) -> Result<(), Failure> {
        let charts = child(to, "charts");
        let name = entry.text("name").filter(|name| is_name(name));
        let Some(name) = name.filter(|name| !self.has_chart(&charts, name)) else {
            return Ok(());
        };
        let place = child(&charts, name);
        let repository = entry.text("repository").unwrap_or_default();
        if let Some(path) = repository.strip_prefix("file://") {
            let folder =
                bundle::resolve(from, path).ok_or_else(|| bundle::leads_outside(repository))?;
            if is_chart(self.files, &folder)? {
                return self.folder(&folder, &place, depth + 1);
            }
        }
        let version = lowest_version(entry.text("version").unwrap_or_default());
        let chart = format!("apiVersion: v2\nname: \"{name}\"\nversion: {version}\n");
        self.bundle.add(child(&place, CHART), chart.into())?;
        let template = format!("{MISSING}{name}\n");
        Ok(self
            .bundle
            .add(child(&place, "templates/missing.yaml"), template.into())?)
    }

    fn has_chart(&self, charts: &str, name: &str) -> bool {
        self.bundle
            .below(charts)
            .any(|(path, bytes)| match path.split_once('/') {
                Some((_, file)) => {
                    file == CHART
                        && yaml::first(bytes).is_some_and(|chart| chart.text("name") == Some(name))
                }
                None => (path
                    .strip_prefix(name)
                    .and_then(|rest| rest.strip_prefix('-')))
                .map(|rest| rest.trim_start_matches('v'))
                .is_some_and(|rest| rest.starts_with(char::is_numeric) && rest.ends_with(".tgz")),
            })
    }
}

pub(in crate::project::sources) fn is_name(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    name.starts_with(|c: char| c.is_ascii_alphanumeric()) && name.chars().all(is_allowed)
}

/// A version that fits a usual constraint, since helm applies a dependency's alias only to one that does.
fn lowest_version(constraint: &str) -> String {
    let from_number = constraint.trim_start_matches(|c: char| !c.is_ascii_digit());
    let first = from_number.split([' ', ',']).next().unwrap_or_default();
    if semver::Version::parse(first).is_ok() {
        return first.to_owned();
    }
    let mut numbers = first
        .split('.')
        .map(|number| number.parse().unwrap_or(0_u64));
    let [major, minor] = [(); 2].map(|()| numbers.next().unwrap_or(0));
    format!("{major}.{minor}.0")
}

pub(super) fn name(bundle: &Bundle, folder: &str) -> String {
    let chart = bundle.get(&child(folder, CHART)).and_then(yaml::first);
    let name = chart.as_ref().and_then(|chart| chart.text("name"));
    name.unwrap_or_default().to_owned()
}

/// `chart` is a folder or an archive, and `name` is the chart's.
pub(super) fn template(
    sandbox: &Sandbox,
    name: &str,
    chart: &Path,
    recipe: &Recipe,
    values: Option<&str>,
) -> Result<String, Failure> {
    if recipe.values.is_some() && values.is_none() {
        let error = Diagnostic::error("the config no longer has the chart's `values`");
        return Err(Failure::Gone(error));
    }
    let mut helm = sandbox.command("helm");
    helm.env("HELM_CONFIG_HOME", sandbox.path("config"))
        .args([
            "template",
            "--include-crds",
            "--skip-tests",
            "--namespace=default",
        ])
        .arg(format!("--kube-version={KUBERNETES}"))
        .arg("--api-versions=apiextensions.k8s.io/v1/CustomResourceDefinition")
        // A `$ref` in a values.schema.json makes helm read any file or URL.
        .arg("--skip-schema-validation");
    sandbox.write("values.json", values.unwrap_or("{}"))?;
    helm.args(["--values=values.json", "--", &release_name(name)])
        .arg(chart);
    let manifests = sandbox.run(&mut helm).map_err(|fault| match fault {
        Fault::NotInstalled => not_installed(format!("install it, or {READ_AS_THEY_ARE}")),
        Fault::Failed(said) if said.contains("unknown flag") => not_installed("upgrade it"),
        Fault::Failed(said) => {
            let hint = match said.contains("no template") {
                true => format!("if a dependency defines that template, {TAKE_PACKAGED}"),
                false => format!("give it the `values` that it needs, or {READ_AS_THEY_ARE}"),
            };
            let error = Diagnostic::error(format!("helm cannot render the chart: {said}"));
            error.with_hint(hint).into()
        }
    })?;
    let missing = Vec::from_iter(
        manifests
            .lines()
            .filter_map(|line| line.strip_prefix(MISSING)),
    );
    if missing.is_empty() || recipe.skip_dependencies {
        return Ok(manifests);
    }
    let error = Diagnostic::error(format!(
        "the chart depends on charts that the source lacks: {}",
        missing.join(", ")
    ));
    let hint =
        format!("set `skip-dependencies = true` to do without their CRDs, or {TAKE_PACKAGED}");
    Err(error.with_hint(hint).into())
}

pub(super) fn not_installed(hint: impl Into<String>) -> Failure {
    let message = "the source is a Helm chart, which needs helm 3.16 or later on the PATH";
    Failure::NoTool(Diagnostic::error(message).with_hint(hint))
}

/// Most people install a chart under its own name, which a webhook's service is then named after.
fn release_name(chart: &str) -> String {
    const MAX_LENGTH: usize = 53;
    let name = chart.to_ascii_lowercase();
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    match name[..name.len().min(MAX_LENGTH)].trim_matches('-') {
        "" => "release".to_owned(),
        name => name.to_owned(),
    }
}
