//! The objects that a document holds, and how each is known.

use std::io;
use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::read::catalog::Catalog;
use crate::read::json::Json;
use crate::read::syntax::Document;

/// In one file. A verdict is kept for each.
const MOST_OBJECTS: usize = 1_000_000;

/// The API server's limit on the body of a request.
pub(super) const MOST_REQUEST_BYTES: usize = 3 << 20;

/// What an object says of itself.
#[derive(Default)]
pub(super) struct Identity {
    pub api_version: Option<Arc<str>>,
    pub kind: Option<Arc<str>>,
    pub namespace: Option<Arc<str>>,
    /// Or else its `generateName`.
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
pub(super) fn visit(document: &Json, catalog: &Catalog, act: &mut dyn FnMut(&Json)) {
    if document.is_list() {
        return (document.items().iter()).for_each(|item| visit(item, catalog, act));
    }
    let Some(item_kind) = kind_of_items(document, catalog) else {
        return act(document);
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
                act(&item.with("apiVersion", api_version).with("kind", item_kind));
            }
            _ => visit(item, catalog, act),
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
    if count > MOST_OBJECTS {
        let message = format!("the file is past the limit of {MOST_OBJECTS} objects");
        return Err(Diagnostic::error(message).with_hint("split it, and pass the folder"));
    }
    Ok(())
}

/// Whether its JSON is too large for the server, which it takes no longer than that limit to tell.
pub(super) fn is_too_large(object: &Json) -> bool {
    struct Room(usize);
    impl io::Write for Room {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 = (self.0.checked_sub(bytes.len())).ok_or(io::ErrorKind::FileTooLarge)?;
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    serde_json::to_writer(Room(MOST_REQUEST_BYTES), object).is_err()
}
