//! The objects that manifests replace.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::targets::Target;
use super::{Selection, objects};
use crate::diagnostic::{Diagnostic, Report};
use crate::read::catalog::{Catalog, Scope};
use crate::read::json::Json;
use crate::read::syntax;

#[derive(PartialEq, Eq, Hash)]
struct Key {
    group: String,
    kind: Arc<str>,
    name: Arc<str>,
}

/// By namespace.
type Namesakes = HashMap<Option<Arc<str>>, Json>;

pub(super) struct Earlier(HashMap<Key, Namesakes>);

impl Key {
    fn of(object: &Json) -> Option<Self> {
        Some(Self {
            group: objects::group_of(object.text("apiVersion")?).to_owned(),
            kind: object.get("kind")?.as_text()?.clone(),
            name: objects::metadata(object, "name")?.clone(),
        })
    }
}

impl Earlier {
    /// Of two with one name and namespace the last wins, as it would if both were applied.
    pub fn read(
        paths: &[PathBuf],
        selection: &Selection,
        catalog: &Catalog,
        report: &mut Report,
    ) -> Self {
        let mut earlier = Self(HashMap::new());
        for path in paths {
            let mut has_object = false;
            for (_, input) in selection.read(std::slice::from_ref(path), report) {
                let documents = report.note(input.and_then(|input| syntax::load(&input.file)));
                for document in documents.into_iter().flatten() {
                    objects::visit(&document.json, catalog, &mut |object| {
                        has_object |= earlier.add(object).is_some();
                    });
                }
            }
            if !has_object && !report.has_errors() {
                let error = Diagnostic::error("`--old` gives no object")
                    .in_file(path.display().to_string());
                report.push(error.with_hint(
                    "check the command that wrote it; if nothing is deployed yet, leave `--old` out",
                ));
            }
        }
        earlier
    }

    /// `None` for a document with no type or no name.
    fn add(&mut self, object: &Json) -> Option<()> {
        let namespace = objects::metadata(object, "namespace").cloned();
        let namesakes = self.0.entry(Key::of(object)?).or_default();
        namesakes.insert(namespace, object.clone());
        Some(())
    }

    /// What the server would hold for `object`, at its version. An error says why that cannot be told.
    pub fn replaced_by(
        &self,
        object: &Json,
        target: &Target,
    ) -> Result<Option<Json>, &'static str> {
        let Some(namesakes) = Key::of(object).and_then(|key| self.0.get(&key)) else {
            return Ok(None);
        };
        let is_namespaced = target.kind.route_of(target.version).scope == Scope::Namespaced;
        let namespace = objects::metadata(object, "namespace").filter(|_| is_namespaced);
        // A manifest may leave its namespace to kubectl, which a dump of the cluster then states.
        let found = (namesakes.get(&namespace.cloned())).or_else(|| namesakes.get(&None));
        let old = match found {
            Some(old) => old,
            None if namespace.is_some() => return Ok(None),
            None => (namesakes.values().next().filter(|_| namesakes.len() == 1))
                .ok_or("it names no namespace, and the old objects of its name are in several")?,
        };
        if objects::is_too_large(old) {
            return Err("the old object is too large for the server to hold");
        }
        if old.text("apiVersion") != Some(&target.api_version) && target.converts_by_code() {
            return Err("the old object is at another version, which only the server can convert");
        }
        Ok(Some(old.with("apiVersion", &*target.api_version)))
    }
}
