//! The entry point of the fuzz target. It is no part of the library's interface.

use crate::diagnostic::{FileText, Report};
use crate::read::catalog::Catalog;
use crate::read::input::Input;
use crate::read::syntax;

/// Reads bytes as a file of schemas, and panics if the result breaks a promise of the readers.
pub fn read(bytes: &[u8]) {
    let Ok(input) = Input::read("fuzz".to_owned(), bytes, true) else {
        return;
    };
    let mut report = Report::default();
    let catalog = Catalog::read(std::slice::from_ref(&input), &mut report);
    if let Err(error) = report.finish() {
        for diagnostic in error.diagnostics().iter().filter(|found| found.is_error()) {
            assert!(diagnostic.file().is_some(), "no file in: {diagnostic}");
            let shown = diagnostic.to_string();
            assert!(shown.starts_with("error"), "cannot show: {shown}");
        }
        return;
    }
    assert!(!catalog.kinds.is_empty() || !catalog.components.is_empty());
    let components = catalog.components.iter();
    let components =
        Vec::from_iter(components.map(|component| (&component.schema, &component.origin)));
    catalog.inlined(&components, &mut Report::default());
    for (kind, definition) in catalog
        .kinds
        .iter()
        .zip(catalog.crds(&mut Report::default()))
    {
        if kind.crd.is_some() {
            assert_eq!(kind.version_entries().len(), kind.versions.len());
            let again = syntax::load(&FileText::new("embedded", definition.to_string()));
            let again = again.expect("an embedded CRD can be read");
            assert_eq!(again[0].json, definition, "an embedded CRD reads as itself");
        }
    }
}
