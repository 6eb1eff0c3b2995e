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
struct ObjectKey {
    group: String,
    kind: Arc<str>,
    name: Arc<str>,
}

type ByNamespace = HashMap<Option<Arc<str>>, Json>;

pub(super) struct OldObjects(HashMap<ObjectKey, ByNamespace>);

impl ObjectKey {
    fn of(object: &Json) -> Option<Self> {
        Some(Self {
            group: objects::group_of(object.text("apiVersion")?).to_owned(),
            kind: object.get("kind")?.as_text()?.clone(),
            name: objects::metadata(object, "name")?.clone(),
        })
    }
}

impl OldObjects {
    /// If two objects have the same name and namespace, the last wins, as it would if both were applied.
    pub fn read(
        paths: &[PathBuf],
        selection: &Selection,
        catalog: &Catalog,
        report: &mut Report,
    ) -> Self {
        let mut old_objects = Self(HashMap::new());
        for path in paths {
            let mut has_object = false;
            for (_, input) in selection.read(std::slice::from_ref(path), report) {
                let documents = report.note(input.and_then(|input| syntax::load(&input.file)));
                for document in documents.into_iter().flatten() {
                    objects::visit(&document.json, catalog, &mut |object| {
                        has_object |= old_objects.add(object).is_some();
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
        old_objects
    }

    /// `None` for a document with no type or no name.
    fn add(&mut self, object: &Json) -> Option<()> {
        let namespace = objects::metadata(object, "namespace").cloned();
        let by_namespace = self.0.entry(ObjectKey::of(object)?).or_default();
        by_namespace.insert(namespace, object.clone());
        Some(())
    }

    /// The old object that `object` replaces, converted to its version. An error says why that cannot be determined.
    pub fn replaced_by(
        &self,
        object: &Json,
        target: &Target,
    ) -> Result<Option<Json>, &'static str> {
        let Some(by_namespace) = ObjectKey::of(object).and_then(|key| self.0.get(&key)) else {
            return Ok(None);
        };
        let is_namespaced = target.kind.route_of(target.version).scope == Scope::Namespaced;
        let namespace = objects::metadata(object, "namespace").filter(|_| is_namespaced);
        // A manifest may leave out its namespace, while a dump of the cluster always has one.
        let found = (by_namespace.get(&namespace.cloned())).or_else(|| by_namespace.get(&None));
        let old = match found {
            Some(old) => old,
            None if namespace.is_some() => return Ok(None),
            None => (by_namespace
                .values()
                .next()
                .filter(|_| by_namespace.len() == 1))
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
