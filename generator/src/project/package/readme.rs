//! A generated crate's README, and the front page of its docs.

use super::example::Example;
use super::models::CrateResource;
use super::{Models, provenance};
use crate::codegen::markdown::{code, paragraphs};
use crate::codegen::model::{Ident, Purpose};
use crate::options::Helper;
use crate::project::config::Crate;
use crate::project::sources::Channel;

/// The two say the same, but their links differ, and only the README lists the dependencies.
pub(super) struct Pages<'a> {
    package: &'a Crate,
    models: &'a Models,
    description: &'a str,
    example: Option<Example<'a>>,
}

impl<'a> Pages<'a> {
    pub fn new(package: &'a Crate, models: &'a Models, description: &'a str) -> Self {
        Self {
            package,
            models,
            description,
            example: Example::of(package, models),
        }
    }

    /// Lines of Markdown. A link is a relative address, as rustdoc warns of a Rust path whose feature is off.
    pub fn docs(&self) -> Vec<String> {
        let example = self.example.as_ref();
        self.page(example.map(|it| fenced("rust", it.doctest())), page_of)
    }

    pub fn readme(&self) -> String {
        let (name, version) = (&self.package.name, &self.package.version);
        let settings = &self.package.settings;
        // A crate without a licence cannot be published.
        let is_on_docs_rs = settings.license.is_some() && settings.documentation.is_none();
        let link = |kind: &CrateResource<'_>| match is_on_docs_rs {
            true => {
                let root = name.replace('-', "_");
                format!("https://docs.rs/{name}/{version}/{root}/{}", page_of(kind))
            }
            false => format!("src/{}.rs", folder_of(kind)),
        };
        let example = self.example.iter().map(|it| fenced("rust", it.lines()));
        let lines = self.page(self.dependencies().into_iter().chain(example), link);
        format!("# {name}\n\n{}\n", lines.join("\n"))
    }

    /// Each block of `usage` is a list of lines.
    fn page(
        &self,
        usage: impl IntoIterator<Item = Vec<String>>,
        link: impl Fn(&CrateResource<'_>) -> String,
    ) -> Vec<String> {
        let heading = |text: &str| vec![format!("## {text}")];
        let mut blocks = vec![paragraphs(self.description)];
        blocks.extend(provenance::upstream(self.package).map(|line| vec![line]));
        blocks.extend(usage);
        blocks.extend([heading("Kinds"), kinds(self.models, link)]);
        blocks.extend([heading("Features"), features(self.models)]);
        blocks.join(&String::new())
    }

    fn dependencies(&self) -> [Vec<String>; 2] {
        let (name, version) = (&self.package.name, &self.package.version);
        let release = self.package.options.k8s_openapi;
        let (k8s_openapi, kube) = (release, release.kube);
        let kubernetes = self.models.kubernetes().feature();
        let lines = vec![
            "[dependencies]".to_owned(),
            format!("{name} = \"{version}\""),
            format!(
                "k8s-openapi = {{ version = \"{k8s_openapi}\", features = [\"{kubernetes}\"] }}"
            ),
            format!("kube = \"{kube}\""),
        ];
        let text = "The types work with `kube::Api`. Your program chooses the Kubernetes version, through a feature of k8s-openapi.";
        [vec![text.to_owned()], fenced("toml", lines)]
    }
}

fn fenced(language: &str, lines: Vec<String>) -> Vec<String> {
    [
        vec![format!("```{language}")],
        lines,
        vec!["```".to_owned()],
    ]
    .concat()
}

/// The path of a kind's module, as rustdoc and `src` spell it.
fn folder_of(kind: &CrateResource<'_>) -> String {
    let segments = kind.module.path.segments().iter().map(Ident::as_str);
    let channel = kind.channel.map(Channel::as_str).into_iter();
    Vec::from_iter(channel.chain(segments)).join("/")
}

fn page_of(kind: &CrateResource<'_>) -> String {
    let name = kind.module.root_name().as_str();
    format!("{}/struct.{name}.html", folder_of(kind))
}

fn kinds(models: &Models, link: impl Fn(&CrateResource<'_>) -> String) -> Vec<String> {
    let rows = models.resources().map(|kind| {
        let note = match (kind.resource.is_served, kind.resource.is_deprecated) {
            (false, true) => " (deprecated, not served)",
            (false, false) => " (not served)",
            (true, true) => " (deprecated)",
            (true, false) => "",
        };
        let (name, api_version) = (&kind.module.subject, &kind.resource.api_version);
        let features = Vec::from_iter(kind.features().map(code)).join(" and ");
        let (link, path) = (link(&kind), kind.path());
        format!("| [{name}]({link}) | {api_version}{note} | `{path}` | {features} |")
    });
    let head = [
        "| Kind | API version | Type | Feature |",
        "| --- | --- | --- | --- |",
    ];
    head.map(String::from).into_iter().chain(rows).collect()
}

fn features(models: &Models) -> Vec<String> {
    let first = "Every kind is on by default. These features are off:";
    let mut lines = vec![first.to_owned(), String::new()];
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
