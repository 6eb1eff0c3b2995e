//! A generated crate's README, and the front page of its docs.

use crate::codegen::markdown::{code, paragraphs};
use crate::codegen::model::{Model, Purpose};
use crate::options::Helper;
use crate::project::config::Crate;

/// What both pages say, as lines of Markdown.
pub(super) fn overview(model: &Model, description: &str) -> Vec<String> {
    let mut lines = paragraphs(description);
    lines.extend(
        [
            "",
            "| Kind | API version | Type | Feature |",
            "| --- | --- | --- | --- |",
        ]
        .map(String::from),
    );
    for (_, module, resource) in model.resources() {
        let note = match (resource.is_served, resource.is_deprecated) {
            (false, true) => " (deprecated, not served)",
            (false, false) => " (not served)",
            (true, true) => " (deprecated)",
            (true, false) => "",
        };
        let (kind, api_version) = (&module.subject, &resource.api_version);
        let feature = module
            .feature()
            .map(|name| code(name.as_str()))
            .unwrap_or_default();
        lines.push(format!(
            "| {kind} | {api_version}{note} | `{}` | {feature} |",
            module.root_path()
        ));
    }
    for (_, module, resource) in model.resources().filter(|one| one.2.is_deprecated) {
        if let Some(warning) = &resource.deprecation_warning {
            let (path, warning) = (module.root_path(), paragraphs(warning));
            lines.extend([String::new(), format!("`{path}` is deprecated:")]);
            lines.extend(warning);
        }
    }
    lines.extend(
        [
            "",
            "Every kind is on by default. These features are off:",
            "",
        ]
        .map(String::from),
    );
    for feature in &model.features {
        let purpose = match feature.purpose {
            Purpose::Kinds => continue,
            Purpose::Helper(Helper::Accessors) => "getters that chain with `?`",
            Purpose::Helper(Helper::Apply) => {
                "twins for server-side apply, in each kind's `apply` module"
            }
            Purpose::Helper(Helper::Builders) => "`builder()` on every struct",
            Purpose::Helper(Helper::Conditions) => {
                "`runtime::conditions`, to read, set and await conditions"
            }
            Purpose::Helper(Helper::Kube) => {
                "kube's `CustomResourceExt`, `HasSpec` and `HasStatus`; `kube::Api` works without it"
            }
            Purpose::Helper(Helper::Schemars) => {
                "`JsonSchema` for every type, with its constraints"
            }
            Purpose::Helper(Helper::Validate) => {
                "`validate()`, `validate_update()` and `apply_defaults()`"
            }
            Purpose::Cel => "`validate`, with the schemas' CEL rules",
            Purpose::Patch => "merge patches and JSON patches from two values, in `runtime::patch`",
        };
        lines.push(format!("- `{}`: {purpose}", feature.name));
    }
    if model.has(Helper::Conditions) && model.own_feature(Helper::Conditions).is_none() {
        let host = model.feature_of(Helper::Conditions);
        lines.push(format!("- `{host}` also turns on `runtime::conditions`"));
    }
    let floors = model.modules.iter().flat_map(|module| &module.floor);
    if let Some(version) = floors.map(|floor| floor.version).max() {
        let feature = version.feature();
        let text = format!(
            "To hold every field, k8s-openapi's types need its feature `{feature}`, or a later one."
        );
        lines.extend([String::new(), text]);
    }
    lines
}

pub(super) fn text(package: &Crate, model: &Model, overview: &[String]) -> String {
    let (name, version) = (&package.name, &package.version);
    let (k8s_openapi, kube) = (
        package.options.k8s_openapi.version,
        package.options.k8s_openapi.kube,
    );
    let kubernetes = model.kubernetes().feature();
    let example = example_import(package, model).map(|line| format!("\n```rust\n{line}\n```\n"));
    format!(
        "# {name}\n\n{}\n\n## Use\n\n\
         Your program chooses the Kubernetes version, through a feature of k8s-openapi.\n\n\
         ```toml\n[dependencies]\n{name} = \"{version}\"\n\
         k8s-openapi = {{ version = \"{k8s_openapi}\", features = [\"{kubernetes}\"] }}\n\
         kube = \"{kube}\"\n```\n{}",
        overview.join("\n"),
        example.unwrap_or_default(),
    )
}

pub(crate) fn example_import(package: &Crate, model: &Model) -> Option<String> {
    let (_, module, _) = model.resources().min_by_key(|(_, module, resource)| {
        (
            !resource.is_served,
            resource.is_deprecated,
            crate::read::catalog::priority(&module.version),
            module.subject.len(),
        )
    })?;
    Some(format!(
        "use {}::{};",
        package.name.replace('-', "_"),
        module.root_path()
    ))
}
