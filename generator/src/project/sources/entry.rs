//! An item of `sources` as it is written, and which of its keys go together.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::address;
use super::channel::Channel;
use super::globs::{Globs, Local};
use super::pin::Remote;
use super::recipe::{Recipe, Values};
use super::render::is_chart_name;
use super::tags::Tag;
use crate::diagnostic::Diagnostic;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(
    default,
    deny_unknown_fields,
    rename_all = "kebab-case",
    expecting = "a table such as `{ path = \"crds\" }`"
)]
pub(crate) struct SourceEntry {
    pub url: Option<String>,
    pub git: Option<String>,
    /// A Helm repository or an OCI registry.
    pub helm: Option<String>,
    pub chart: Option<String>,
    #[serde(rename = "ref")]
    pub reference: Option<String>,
    pub path: Option<Globs>,
    pub files: Option<Vec<String>>,
    /// The git repository whose tags a `url` follows.
    pub repository: Option<String>,
    /// The environment variable that holds a bearer token for a `url`.
    pub token_env: Option<String>,
    /// Whether helm or kustomize makes the CRDs. By default the folder decides.
    pub render: Option<bool>,
    pub values: Option<Values>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub skip_dependencies: bool,
    pub module: Option<Channel>,
    pub groups: Option<Vec<String>>,
    pub kinds: Option<Vec<String>>,
    pub versions: Option<Vec<String>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub served_only: bool,
}

/// Where a source's files are.
#[derive(Clone, Debug)]
pub(crate) enum Place {
    Local(Local),
    /// A `url` with `files` has a download for each.
    Remote(Vec<Remote>),
}

impl SourceEntry {
    /// As the lock holds it, without its values and the secrets of its addresses.
    pub fn locked(&self) -> Self {
        let locked = |written: &Option<String>| written.as_deref().map(address::locked);
        let files = self.files.as_ref();
        Self {
            url: locked(&self.url),
            git: locked(&self.git),
            helm: locked(&self.helm),
            values: self.recipe().values.map(Values::Hashed),
            repository: locked(&self.repository),
            files: files.map(|files| {
                files
                    .iter()
                    .map(|file| address::locked_file(file))
                    .collect()
            }),
            ..self.clone()
        }
    }

    /// Each download as it is written, with its form for the lock.
    pub fn remotes(&self) -> Vec<(Remote, Remote)> {
        match [self, &self.locked()].map(|entry| entry.place(Path::new(""))) {
            [Ok(Place::Remote(written)), Ok(Place::Remote(locked))] => {
                written.into_iter().zip(locked).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Globs choose files, which are then read as they are.
    pub(super) fn recipe(&self) -> Recipe {
        let has_globs = self.path.as_ref().is_some_and(|path| !path.is_literal());
        Recipe {
            render: if has_globs { Some(false) } else { self.render },
            values: self.values.as_ref().map(Values::digest),
            skip_dependencies: self.skip_dependencies,
        }
    }

    /// What a release calls the snapshot of a `path` source. One folder may be rendered in several ways.
    pub fn snapshot_key(&self) -> Option<String> {
        let (key, recipe) = (self.path.as_ref()?.key(), self.recipe());
        Some(match self.render.is_some() || recipe.needs_chart() {
            true => format!("{key} #{:.8}", recipe.digest().as_str()),
            false => key,
        })
    }

    /// The texts in which `{ref}` and `{version}` are filled in.
    pub fn templates(&self) -> impl Iterator<Item = &str> {
        let addresses = self.url.iter().chain(self.files.iter().flatten());
        let paths = self.path.iter().flat_map(Globs::included);
        addresses.map(String::as_str).chain(paths)
    }

    fn uses(&self, placeholder: &str) -> bool {
        self.templates().any(|text| text.contains(placeholder))
    }

    fn version(&self) -> Option<&str> {
        Tag::parse(self.reference.as_deref()?)?.version_text()
    }

    fn fill(&self, template: &str) -> String {
        let Some(reference) = &self.reference else {
            return template.to_owned();
        };
        let text = template.replace("{ref}", reference);
        text.replace("{version}", self.version().unwrap_or_default())
    }

    /// Its `path` at its ref.
    pub(super) fn filled_path(&self) -> Option<Globs> {
        Some(self.path.as_ref()?.map(|glob| self.fill(glob)))
    }

    pub(super) fn place(&self, folder: &Path) -> Result<Place, Diagnostic> {
        if let Some(reference) = &self.reference {
            check_ref(reference)?;
            if self.uses("{version}") && self.version().is_none() {
                let error = Diagnostic::error(format!(
                    "the source has `{{version}}`, but the ref `{reference}` ends in no version"
                ));
                return Err(error.with_hint("name a tag such as `v1.2.3`, or write `{ref}`"));
            }
        }
        if self
            .path
            .as_ref()
            .is_some_and(|path| path.included().is_empty())
        {
            return Err(Diagnostic::error("`path` includes nothing")
                .with_hint("name a file or a folder, before any exclusions"));
        }
        self.check_recipe()?;
        if let (Some(helm), None, None, None) = (&self.helm, &self.url, &self.git, &self.path) {
            return Ok(Place::Remote(vec![self.packaged_chart(helm)?]));
        }
        refuse("chart", &self.chart, "`helm` alone")?;
        match (&self.url, &self.git, &self.path) {
            _ if self.helm.is_some() => Err(ambiguous()),
            (Some(url), None, None) => self.urls(url).map(Place::Remote),
            (None, Some(git), _) => Ok(Place::Remote(vec![self.tree(git)?])),
            (None, None, Some(path)) if path.key().contains("://") => Err(Diagnostic::error(
                format!("the path `{}` is a URL", address::shown(&path.key())),
            )
            .with_hint("write `url` or `git` in place of `path`")),
            (None, None, Some(path)) => {
                refuse("ref", &self.reference, "`url`, `git` or `helm`")?;
                self.refuse_keys_of_url()?;
                Ok(Place::Local(Local {
                    base: folder.to_owned(),
                    globs: path.clone(),
                }))
            }
            _ => Err(ambiguous()),
        }
    }

    fn check_recipe(&self) -> Result<(), Diagnostic> {
        if self.url.is_some() || self.helm.is_some() {
            refuse("render", &self.render, "`path` or `git`")?;
        }
        let recipe = self.recipe();
        let is_raw = self.url.is_some() || recipe.render == Some(false);
        if is_raw && (recipe.needs_chart() || self.render == Some(true)) {
            let error = Diagnostic::error(
                "the source has keys for rendering, but its files are read as they are",
            );
            return Err(error.with_hint(
                "rendering needs `helm`, or one folder as `path` with no glob and no `render = false`",
            ));
        }
        Ok(())
    }

    fn packaged_chart(&self, helm: &str) -> Result<Remote, Diagnostic> {
        self.refuse_keys_of_url()?;
        if !matches!(helm.split_once("://"), Some(("http" | "https" | "oci", _))) {
            let error = Diagnostic::error("`helm` must begin with https://, http:// or oci://");
            return Err(error.with_hint("a chart's folder is a `path`"));
        }
        let chart = self.chart.clone().filter(|name| is_chart_name(name));
        // helm takes anything else for a range.
        let is_exact =
            |version: &String| semver::Version::parse(version.trim_start_matches('v')).is_ok();
        let (chart, version) = chart
            .zip(self.reference.clone().filter(is_exact))
            .ok_or_else(|| {
                Diagnostic::error("a `helm` source needs a chart's name and its exact version")
                    .with_hint("add `chart = \"widget\", ref = \"1.2.3\"`")
            })?;
        Ok(Remote::Chart {
            helm: helm.to_owned(),
            chart,
            version,
            recipe: self.recipe(),
        })
    }

    fn refuse_keys_of_url(&self) -> Result<(), Diagnostic> {
        refuse("files", &self.files, "`url`")?;
        refuse("token-env", &self.token_env, "`url`")?;
        refuse("repository", &self.repository, "`url`")
    }

    fn urls(&self, template: &str) -> Result<Vec<Remote>, Diagnostic> {
        if !["http://", "https://"]
            .iter()
            .any(|scheme| template.starts_with(scheme))
        {
            return Err(
                Diagnostic::error("`url` must begin with https:// or http://")
                    .with_hint("a local file is a `path`, and a repository is `git`"),
            );
        }
        self.repository.as_deref().map(check_address).transpose()?;
        let files = self.files.as_deref().filter(|files| !files.is_empty());
        let of_ref = match self.uses("{version}") {
            true => "{version}",
            false => "{ref}",
        };
        for (placeholder, key, is_given) in [
            (of_ref, "ref", self.reference.is_some()),
            ("{file}", "files", files.is_some()),
        ] {
            let problem = match (self.uses(placeholder), is_given) {
                (true, false) => format!("`url` has `{placeholder}`, but the source no `{key}`"),
                (false, true) => format!("the source has `{key}`, but `url` no `{placeholder}`"),
                _ => continue,
            };
            return Err(Diagnostic::error(problem).with_hint("give both, or neither"));
        }
        let fill = |file: &String| Remote::Url {
            url: self.fill(&template.replace("{file}", file)),
        };
        Ok(files.unwrap_or(&[String::new()]).iter().map(fill).collect())
    }

    fn tree(&self, git: &str) -> Result<Remote, Diagnostic> {
        self.refuse_keys_of_url()?;
        check_address(git)?;
        let reference = self.reference.clone().ok_or_else(|| {
            Diagnostic::error("a `git` source needs a `ref`")
                .with_hint("name a tag, a branch or a commit")
        })?;
        let path = self.filled_path();
        let mut included = path.iter().flat_map(Globs::included);
        if included.any(|glob| glob.split('/').any(|part| part == "..")) {
            return Err(Diagnostic::error("`path` leads out of the repository")
                .with_hint("write it from the repository's root, without `..`"));
        }
        Ok(Remote::Git {
            git: git.to_owned(),
            reference,
            path: path.as_ref().map(Globs::root).unwrap_or_default(),
            recipe: self.recipe(),
        })
    }
}

fn ambiguous() -> Diagnostic {
    Diagnostic::error("a source needs exactly one of `path`, `url`, `git` and `helm`")
        .with_hint("only a `git` source can have a `path` as well")
}

/// Refuses two downloads that differ only in a token, since they would share one pin.
pub(crate) fn check_distinct_pins<'a>(
    entries: impl Iterator<Item = &'a SourceEntry>,
) -> Result<(), Diagnostic> {
    let mut seen = BTreeMap::new();
    let urls = entries.filter(|entry| entry.url.is_some());
    for (written, locked) in urls.flat_map(SourceEntry::remotes) {
        if seen
            .insert(locked, written.clone())
            .is_some_and(|other| other != written)
        {
            let error = Diagnostic::error(format!(
                "two downloads from {written} differ only in their secrets, which the lock leaves out"
            ));
            return Err(
                error.with_hint("end one address in a label such as `#gadgets`, which is not sent")
            );
        }
    }
    Ok(())
}

fn refuse<T>(key: &str, value: &Option<T>, owners: &str) -> Result<(), Diagnostic> {
    match value {
        Some(_) => Err(
            Diagnostic::error(format!("`{key}` belongs to a source with {owners}"))
                .with_hint("remove it"),
        ),
        None => Ok(()),
    }
}

/// A ref goes into git's arguments and into URLs, where it must be a name and nothing more.
pub(crate) fn check_ref(reference: &str) -> Result<(), Diagnostic> {
    let is_special = |c: char| c.is_whitespace() || c.is_control() || ":^~?*[\\#{}".contains(c);
    if reference.is_empty()
        || reference.starts_with(['-', '+'])
        || reference.contains(is_special)
        || reference.contains("..")
    {
        return Err(Diagnostic::error(format!("`{reference}` cannot be a ref"))
            .with_hint("name a tag, a branch or a commit"));
    }
    Ok(())
}

pub(super) fn check_address(address: &str) -> Result<(), Diagnostic> {
    if address.is_empty() || address.starts_with('-') {
        let address = address::shown(address);
        return Err(
            Diagnostic::error(format!("`{address}` cannot be a repository's address"))
                .with_hint("give the URL or the folder that `git clone` would take"),
        );
    }
    Ok(())
}
