//! A generated crate's README, and the front page of its docs.

use super::Models;
use super::models::CrateResource;
use crate::codegen::markdown::{code, paragraphs};
use crate::codegen::model::Purpose;
use crate::options::Helper;
use crate::project::config::Crate;

/// What both pages say, as lines of Markdown.
pub(super) fn overview(models: &Models, description: &str) -> Vec<String> {
    let mut lines = paragraphs(description);
    lines.extend(
        [
            "",
            "| Kind | API version | Type | Feature |",
            "| --- | --- | --- | --- |",
        ]
        .map(String::from),
    );
    for item in models.resources() {
        let CrateResource {
            module, resource, ..
        } = item;
        let note = match (resource.is_served, resource.is_deprecated) {
            (false, true) => " (deprecated, not served)",
            (false, false) => " (not served)",
            (true, true) => " (deprecated)",
            (true, false) => "",
        };
        let (kind, api_version) = (&module.subject, &resource.api_version);
        let features = item.channel.map(|name| name.as_str()).into_iter();
        let features = features.chain(module.feature().map(|name| name.as_str()));
        let feature = Vec::from_iter(features.map(code)).join(" and ");
        lines.push(format!(
            "| {kind} | {api_version}{note} | `{}` | {feature} |",
            item.path()
        ));
    }
    lines.extend(
        [
            "",
            "Every kind is on by default. These features are off:",
            "",
        ]
        .map(String::from),
    );
    let channels = models.channels();
    lines.extend(channels.map(|name| format!("- `{name}`: the module `{name}`, with its kinds")));
    let model = models.root();
    for feature in &model.features {
        let purpose = match feature.purpose {
            Purpose::Kinds => continue,
            Purpose::Helper(Helper::Accessors) => "getters that chain with `?`",
            Purpose::Helper(Helper::Apply) => {
                "copies of the types with every field optional, for server-side apply, in each kind's `apply` module"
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
                "`validate()` and `validate_update()`, which check as the API server would, and `apply_defaults()`"
            }
            Purpose::Patch => "merge patches and JSON patches from two values, in `runtime::patch`",
        };
        lines.push(format!("- `{}`: {purpose}", feature.name));
    }
    if let Some(version) = models
        .all()
        .filter_map(|model| model.tables.complete_from)
        .max()
    {
        let text = format!(
            "k8s-openapi's types have every declared field from its feature `{}` on. \
             With an earlier one, a resource remembers the fields that they lack, and writes them back.",
            version.feature()
        );
        lines.extend([String::new(), text]);
    }
    lines
}

pub(super) fn text(package: &Crate, models: &Models, overview: &[String]) -> String {
    let (name, version) = (&package.name, &package.version);
    let (k8s_openapi, kube) = (
        package.options.k8s_openapi.version,
        package.options.k8s_openapi.kube,
    );
    let kubernetes = models.kubernetes().feature();
    let example = example_import(package, models).map(|line| format!("\n```rust\n{line}\n```\n"));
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

pub(crate) fn example_import(package: &Crate, models: &Models) -> Option<String> {
    let best = models.resources().min_by_key(|kind| {
        (
            kind.channel,
            !kind.resource.is_served,
            kind.resource.is_deprecated,
            crate::read::catalog::priority(&kind.module.version),
            kind.module.subject.len(),
        )
    })?;
    Some(format!(
        "use {}::{};",
        package.name.replace('-', "_"),
        best.path()
    ))
}
