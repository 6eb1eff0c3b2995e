//! Reads one CustomResourceDefinition.

use super::{Kind, Route, Scope, Version, legacy, portable, templates};
use crate::diagnostic::{Diagnostic, Origin, Report};
use crate::read::json::Json;
use crate::read::schema::{self, Dialect, FileLimits, Form, rewrite};
use crate::read::syntax::HELM_HINT;

pub(super) const API_VERSION: &str = "apiextensions.k8s.io/v1";

pub(super) fn read(
    json: &Json,
    origin: Origin,
    file_limits: &mut FileLimits,
    report: &mut Report,
) -> Option<Kind> {
    let mut reader = CrdReader {
        origin,
        file_limits,
        report,
    };
    let spec = reader.map(json, "spec")?;
    let json = match json.text("apiVersion") {
        Some(API_VERSION) => json.clone(),
        Some("apiextensions.k8s.io/v1beta1") => {
            let cause = "what the versions of a `v1beta1` CRD share";
            let counted = reader.file_limits.add_copy(legacy::repeated(spec), cause);
            reader
                .report
                .note(counted.map_err(|error| error.at(&reader.origin)))?;
            legacy::upgrade(json, spec)
        }
        _ => {
            let hint = format!("write `apiVersion: {API_VERSION}`");
            return reader.fail(json, "apiVersion", "that of a CRD", &hint);
        }
    };
    let json = portable(&json);
    let json = templates::without_unrendered(json, &reader.origin, reader.report);
    let spec = json.get("spec")?;
    let group = reader.name(spec, "spec.group", 253);
    let names = reader.map(spec, "spec.names");
    let name = names.and_then(|names| reader.name(names, "spec.names.kind", 63));
    let plural = names.and_then(|names| reader.name(names, "spec.names.plural", 63));
    let scope = match spec.text("scope") {
        Some("Namespaced") => Some(Scope::Namespaced),
        Some("Cluster") => Some(Scope::Cluster),
        found => {
            let hint = found.map_or(INCOMPLETE, refusal_hint);
            reader.fail(spec, "spec.scope", "`Namespaced` or `Cluster`", hint)
        }
    };
    let versions = reader.versions(spec, name.as_deref().unwrap_or("?"));

    let crd = json
        .with("apiVersion", API_VERSION)
        .with("kind", "CustomResourceDefinition")
        .with("spec", legacy::without_global_preservation(spec));
    Some(Kind {
        group: group?,
        name: name?,
        route: Route {
            plural: plural?,
            scope: scope?,
        },
        versions: versions?,
        crd: Some(crd),
        origin: reader.origin,
    })
}

/// These names become modules and paths.
pub(super) fn is_valid_name(name: &str, max_length: usize) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '.');
    name.len() <= max_length
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(is_allowed)
}

const INCOMPLETE: &str = "the API server refuses this too; if the file is a kustomize patch, \
                          pass the output of `kustomize build`";

fn refusal_hint(text: &str) -> &'static str {
    if text.contains("{{") {
        return HELM_HINT;
    }
    "the API server refuses this too; check its spelling and case"
}

struct CrdReader<'a> {
    origin: Origin,
    file_limits: &'a mut FileLimits,
    report: &'a mut Report,
}

impl CrdReader<'_> {
    fn versions(&mut self, spec: &Json, kind: &str) -> Option<Vec<Version>> {
        let entries = spec.list("versions");
        if entries.is_empty() {
            return self.fail(spec, "spec.versions", "a list of versions", INCOMPLETE);
        }
        let prunes_nothing = spec.flag("preserveUnknownFields") == Some(true);
        let versions: Vec<Option<Version>> = entries
            .iter()
            .map(|entry| self.version(entry, kind, prunes_nothing))
            .collect();
        versions.into_iter().collect()
    }

    fn version(&mut self, entry: &Json, kind: &str, prunes_nothing: bool) -> Option<Version> {
        let name = self.name(entry, "spec.versions[].name", 63);
        let subject = format!("{kind} {}", name.as_deref().unwrap_or("?"));
        let origin = self.origin.within(entry.span);
        for flag in ["served", "storage", "deprecated"] {
            if entry.get(flag).is_some() && entry.flag(flag).is_none() {
                let path = format!("spec.versions[].{flag}");
                self.fail::<()>(entry, &path, "true or false", "write it without quotes");
            }
        }
        if entry.get("schema").is_some() {
            self.map(entry, "spec.versions[].schema")?;
        }
        let root = entry
            .get("schema")
            .and_then(|schema| schema.get("openAPIV3Schema"));
        if root.is_none() && !prunes_nothing && name.is_some() {
            let warning = Diagnostic::warning("the version has no schema, so any field is kept");
            let hint = "the schema belongs under `schema.openAPIV3Schema`";
            self.report
                .push(warning.at(&origin).with_path(&subject).with_hint(hint));
        }
        let root = root.cloned().unwrap_or_else(rewrite::open_object);
        let schema = schema::read(
            &root,
            Dialect::Crd,
            &origin.file,
            &subject,
            self.file_limits,
            self.report,
        );
        if self.file_limits.is_past_a_limit() {
            return None;
        }
        // A root with a faulty keyword has no form either, and its own error.
        let is_other_type = root.text("type").is_some_and(|name| name != "object");
        if !matches!(schema.form, Form::Object(_)) && (is_other_type || !self.report.has_errors()) {
            let path = "spec.versions[].schema.openAPIV3Schema.type";
            return self.fail(&root, path, "`object`", "a resource is always an object");
        }
        Some(Version {
            name: name?,
            is_served: entry.flag("served") != Some(false),
            is_deprecated: entry.flag("deprecated") == Some(true),
            deprecation_warning: entry.text("deprecationWarning").map(str::to_owned),
            prunes_nothing,
            own_route: None,
            schema,
            component: None,
            is_swagger: false,
            origin,
        })
    }

    fn map<'j>(&mut self, parent: &'j Json, path: &str) -> Option<&'j Json> {
        let found = parent.get(last_key(path)).filter(|value| value.is_map());
        found.or_else(|| self.fail(parent, path, "a map", INCOMPLETE))
    }

    fn name(&mut self, parent: &Json, path: &str, max_length: usize) -> Option<String> {
        let hint = match parent.text(last_key(path)) {
            Some(name) if is_valid_name(name, max_length) => return Some(name.to_owned()),
            Some(name) => refusal_hint(name),
            None => INCOMPLETE,
        };
        let expected = format!("a name of up to {max_length} letters, digits, dots and hyphens");
        self.fail(parent, path, &expected, hint)
    }

    fn fail<T>(&mut self, parent: &Json, path: &str, expected: &str, hint: &str) -> Option<T> {
        let key = last_key(path);
        let found = parent.get(key);
        let what = found.map_or_else(|| "missing".to_owned(), Json::describe);
        let error = Diagnostic::error(format!("`{key}` must be {expected}, but is {what}"));
        let origin = self.origin.within(found.unwrap_or(parent).span);
        self.report
            .push(error.at(&origin).with_path(path).with_hint(hint));
        None
    }
}

fn last_key(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}
