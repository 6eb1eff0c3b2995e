//! Finds the objects in a document, and their names.

use std::io;
use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::read::catalog::Catalog;
use crate::read::json::Json;
use crate::read::syntax::Document;

/// The limit for one file, because a result is kept for each object.
const MAX_OBJECTS: usize = 1_000_000;

/// The API server's limit on the body of a request.
pub(super) const MAX_REQUEST_BYTES: usize = 3 << 20;

/// The type and the name of an object.
#[derive(Default)]
pub(super) struct Identity {
    pub api_version: Option<Arc<str>>,
    pub kind: Option<Arc<str>>,
    pub namespace: Option<Arc<str>>,
    /// The object's `name`, or else its `generateName`.
    pub name: Option<Arc<str>>,
}

impl Identity {
    pub fn of(object: &Json) -> Self {
        let own = |key| object.get(key)?.as_text().cloned();
        Self {
            api_version: own("apiVersion"),
            kind: own("kind"),
            namespace: metadata(object, "namespace").cloned(),
            name: (metadata(object, "name").or(metadata(object, "generateName"))).cloned(),
        }
    }
}

/// A field of the metadata, unless it is empty.
pub(super) fn metadata<'a>(object: &'a Json, key: &str) -> Option<&'a Arc<str>> {
    let text = object.get("metadata")?.get(key)?.as_text();
    text.filter(|text| !text.is_empty())
}

/// Empty for the core group.
pub(super) fn group_of(api_version: &str) -> &str {
    api_version.split_once('/').map_or("", |(group, _)| group)
}

/// Visits the document itself, or the items of a list such as `kubectl get` prints.
pub(super) fn visit(document: &Json, catalog: &Catalog, callback: &mut dyn FnMut(&Json)) {
    if document.is_list() {
        return (document.items().iter()).for_each(|item| visit(item, catalog, callback));
    }
    let Some(item_kind) = kind_of_items(document, catalog) else {
        return callback(document);
    };
    for item in document.list("items") {
        let lacks = |key| item.get(key).is_none_or(|value| value.as_str() == Some(""));
        // The server leaves the type out of a typed list's items, and kubectl puts it back.
        match document.text("apiVersion") {
            Some(api_version)
                if item.is_map()
                    && !item_kind.is_empty()
                    && lacks("kind")
                    && lacks("apiVersion") =>
            {
                callback(&item.with("apiVersion", api_version).with("kind", item_kind));
            }
            _ => visit(item, catalog, callback),
        }
    }
}

/// `Card` for a `CardList`, and empty for a `List`. `None` if the document is no list.
fn kind_of_items<'a>(document: &'a Json, catalog: &Catalog) -> Option<&'a str> {
    let (name, items) = (document.text("kind")?, document.entry("items")?);
    let group = document.text("apiVersion").map(group_of);
    let is_resource = || {
        (catalog.kinds.iter())
            .any(|kind| kind.name == name && group.is_none_or(|group| group == kind.group))
    };
    let item_kind = name.strip_suffix("List")?;
    ((items.is_list() || items.is_null()) && !is_resource()).then_some(item_kind)
}

pub(super) fn check_count(documents: &[Document], catalog: &Catalog) -> Result<(), Diagnostic> {
    let mut count = 0;
    for document in documents {
        visit(&document.json, catalog, &mut |_| count += 1);
    }
    if count > MAX_OBJECTS {
        let message = format!("the file is past the limit of {MAX_OBJECTS} objects");
        return Err(Diagnostic::error(message).with_hint("split it, and pass the folder"));
    }
    Ok(())
}

/// Whether the object's JSON is too large for the server. It stops serializing at the limit.
pub(super) fn is_too_large(object: &Json) -> bool {
    struct LimitedWriter(usize);
    impl io::Write for LimitedWriter {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 = (self.0.checked_sub(bytes.len())).ok_or(io::ErrorKind::FileTooLarge)?;
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    serde_json::to_writer(LimitedWriter(MAX_REQUEST_BYTES), object).is_err()
}
