//! Tells whether a kustomization changes its CRDs, gathers its files, and builds it.

use std::path::Path;

use super::bundle::{self, Bundle, Files, child, is_within};
use super::program::{Fault, READ_AS_THEY_ARE, Sandbox};
use super::yaml;
use crate::diagnostic::{Diagnostic, without_secrets};
use crate::project::sources::retry::Failure;
use crate::read::input::Input;
use crate::read::json::Json;

const FILE_NAMES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

const CRD: &str = "CustomResourceDefinition";

/// Keys that may change any object. All keys here are in small letters, as kustomize ignores case.
const CHANGING: &str =
    "commonannotations commonlabels components labels replacements transformers vars";

/// Keys that name the manifests and the other kustomizations to take in.
const INCLUDING: &str = "bases components resources";

/// Keys whose files hold further configuration, which may name more files.
const PLUGINS: &str = "generators transformers validators";

/// Keys that hold only text. Any other string may be a path, or a URL that kustomize would download.
const TEXT: &str = "annotations commonannotations commonlabels description images labels literals metadata patch value";

fn is_among(keys: &str, key: &str) -> bool {
    keys.split(' ').any(|known| known.eq_ignore_ascii_case(key))
}

/// The path and the content of a folder's kustomization.
fn find(files: &dyn Files, folder: &str) -> Result<Option<(String, Vec<u8>)>, Failure> {
    for path in FILE_NAMES.map(|name| child(folder, name)) {
        if let Some(bytes) = files.file(&path)? {
            return Ok(Some((path, bytes)));
        }
    }
    Ok(None)
}

/// Whether the folder must be built, and cannot just be read.
pub(in crate::project::sources) fn needs_build(
    files: &dyn Files,
    folder: &str,
) -> Result<bool, Failure> {
    Ok(find(files, folder)?.is_some()
        && (changes_crds(files, folder)? || has_spare_patches(files, folder)?))
}

/// Kubebuilder writes patches that stay unused until they are listed. Each would be read as a broken CRD.
fn has_spare_patches(files: &dyn Files, folder: &str) -> Result<bool, Failure> {
    let patches = child(folder, "patches");
    for name in files.names(&patches)? {
        let patch = files.file(&child(&patches, &name))?;
        let patch = patch.and_then(|bytes| yaml::first(&bytes));
        let is_whole = |crd: &Json| {
            crd.get("spec")
                .is_some_and(|spec| spec.get("names").is_some())
        };
        if patch.is_some_and(|patch| patch.text("kind") == Some(CRD) && !is_whole(&patch)) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether the folder's kustomization may change a CRD.
pub(in crate::project::sources) fn changes_crds(
    files: &dyn Files,
    folder: &str,
) -> Result<bool, Failure> {
    let (mut pending, mut seen) = (vec![folder.to_owned()], Bundle::default());
    while let Some(current) = pending.pop() {
        let Some((path, bytes)) = find(files, &current)? else {
            continue;
        };
        if !is_within(&current, folder) {
            return Ok(true);
        }
        let Some(kustomization) = yaml::first(&bytes).filter(|_| seen.get(&path).is_none()) else {
            continue;
        };
        seen.add(path, Vec::new())?;
        let read = |name: &str| files.file(&bundle::resolve(&current, name)?).ok()?;
        if has_changes(&kustomization, &read) {
            return Ok(true);
        }
        let listed = ["resources", "bases"]
            .map(|key| kustomization.list(key))
            .concat();
        pending.extend(
            listed
                .iter()
                .filter_map(|name| bundle::resolve(&current, name.as_str()?)),
        );
    }
    Ok(false)
}

fn has_changes(kustomization: &Json, read: &dyn Fn(&str) -> Option<Vec<u8>>) -> bool {
    let mut entries = kustomization.entries().iter();
    let is_set = |value: &Json| !value.items().is_empty() || !value.entries().is_empty();
    entries.any(|(key, value)| is_among(CHANGING, key) && is_set(value))
        || patches_crds(kustomization, read)
}

/// `read` gives the content of a file that the kustomization names.
fn patches_crds(kustomization: &Json, read: &dyn Fn(&str) -> Option<Vec<u8>>) -> bool {
    let names_crd = |text: &str| {
        text.contains(CRD)
            || read(text).is_some_and(|bytes| String::from_utf8_lossy(&bytes).contains(CRD))
    };
    let may_hit_crd = |patch: &Json| match patch.get("target") {
        // A target's kind is a regular expression.
        Some(target) => (target.text("kind"))
            .is_none_or(|kind| kind == CRD || !kind.chars().all(char::is_alphanumeric)),
        None => [patch.as_str(), patch.text("path"), patch.text("patch")]
            .into_iter()
            .flatten()
            .any(names_crd),
    };
    let lists = kustomization.entries().iter();
    let lists =
        lists.filter(|(key, _)| is_among("patches patchesjson6902 patchesstrategicmerge", key));
    lists.flat_map(|(_, list)| list.items()).any(may_hit_crd)
}

/// A warning for each kustomization that patches CRDs, among files that are read as they are.
pub(in crate::project::sources) fn unapplied(inputs: &[Input]) -> Vec<Diagnostic> {
    let warning = |input: &Input| {
        let name = input.file.name();
        let start = FILE_NAMES.iter().find_map(|file| name.strip_suffix(file))?;
        let read = |path: &str| {
            let name = format!("{start}{}", path.trim_start_matches("./"));
            let found = inputs.iter().find(|other| other.file.name() == name)?;
            Some(found.file.text().into())
        };
        let kustomization = yaml::first(input.file.text().as_bytes())?;
        let warning = Diagnostic::warning(
            "this kustomization patches CRDs, but the files are read without its patches",
        );
        patches_crds(&kustomization, &read).then(|| {
            warning.with_file(&input.file).with_hint(
                "in a config, make its folder the whole `path` and run `update`, or set `render = false`; \
                 elsewhere, pass the output of `kustomize build`",
            )
        })
    };
    inputs.iter().filter_map(warning).collect()
}

pub(super) fn gather(files: &dyn Files, folder: &str, bundle: &mut Bundle) -> Result<(), Failure> {
    if (Gatherer { files, bundle }).folder(folder, 0)? {
        return Ok(());
    }
    let error = Diagnostic::error(format!("`{folder}` has no Chart.yaml and no kustomization"));
    Err(error.with_hint("remove `render`, or correct `path`").into())
}

struct Gatherer<'a> {
    files: &'a dyn Files,
    bundle: &'a mut Bundle,
}

impl Gatherer<'_> {
    /// Returns whether the folder has a kustomization.
    fn folder(&mut self, folder: &str, depth: usize) -> Result<bool, Failure> {
        let Some((path, bytes)) = find(self.files, folder)? else {
            return Ok(false);
        };
        if self.bundle.get(&path).is_none() {
            let documents = yaml::documents(&path, &bytes)?;
            self.bundle.add(path, bytes)?;
            for document in documents {
                self.value("", &document, folder, depth + 1)?;
            }
        }
        Ok(true)
    }

    /// `key` is the nearest one above the value.
    fn value(
        &mut self,
        key: &str,
        value: &Json,
        folder: &str,
        depth: usize,
    ) -> Result<(), Failure> {
        for (key, value) in value
            .entries()
            .iter()
            .filter(|(key, _)| !is_among(TEXT, key))
        {
            self.value(key, value, folder, depth)?;
        }
        for item in value.items() {
            self.value(key, item, folder, depth)?;
        }
        let Some(text) = value.as_str() else {
            return Ok(());
        };
        self.bundle.count_step(folder, depth)?;
        let is_plugin = is_among(PLUGINS, key);
        if is_plugin && text.contains(['\n', '{']) {
            return self.plugins(key, text.as_bytes(), folder, depth);
        }
        // A generator's file may be written as `key=path`.
        let name = text.split_once('=').filter(|_| is_among("files", key));
        let name = name.map_or(text, |(_, path)| path);
        let Some(path) = bundle::resolve(folder, name) else {
            let is_url = name
                .split_once(':')
                .is_some_and(|(scheme, _)| is_among("http https", scheme));
            return match is_url || is_plugin || is_among(INCLUDING, key) {
                true => Err(bundle::leads_outside(&without_secrets(name)).into()),
                false => Ok(()),
            };
        };
        // kustomize reads a file only below the kustomization that names it.
        if is_within(&path, folder)
            && let Some(bytes) = self.files.file(&path)?
        {
            if is_plugin {
                self.plugins(&path, &bytes, folder, depth)?;
            }
            if !FILE_NAMES
                .iter()
                .any(|name| Path::new(&path).ends_with(name))
            {
                self.bundle.add(path, bytes)?;
            }
        } else if is_plugin || (is_among(INCLUDING, key) && !self.folder(&path, depth)?) {
            let error = Diagnostic::error(format!(
                "the kustomization in `{folder}` names `{name}`, which the source cannot give it"
            ));
            let hint = format!(
                "remote bases, files above its folder and folders of plugins are not read; {READ_AS_THEY_ARE}"
            );
            return Err(error.with_hint(hint).into());
        }
        Ok(())
    }

    fn plugins(
        &mut self,
        name: &str,
        bytes: &[u8],
        folder: &str,
        depth: usize,
    ) -> Result<(), Failure> {
        let documents = yaml::documents(name, bytes)?;
        (documents.iter()).try_for_each(|document| self.value("", document, folder, depth + 1))
    }
}

/// Plugins, functions and Helm charts are off unless a flag turns them on.
pub(super) fn build(sandbox: &Sandbox, folder: &Path) -> Result<String, Failure> {
    for [program, command] in [["kustomize", "build"], ["kubectl", "kustomize"]] {
        match sandbox.run(sandbox.command(program).arg(command).arg(folder)) {
            Ok(manifests) => return Ok(manifests),
            Err(Fault::NotInstalled) => {}
            Err(Fault::Failed(said)) => {
                let error = Diagnostic::error(format!("{program} cannot build the folder: {said}"));
                let hint = format!("plugins are never run; {READ_AS_THEY_ARE}");
                return Err(error.with_hint(hint).into());
            }
        }
    }
    let error = Diagnostic::error(
        "the source is a kustomization, which needs kustomize or kubectl on the PATH",
    );
    let hint = format!("install one, or {READ_AS_THEY_ARE}");
    Err(Failure::NoTool(error.with_hint(hint)))
}
