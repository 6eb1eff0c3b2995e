//! The copy of `crdsmith-runtime` that is written beside the crates.

use crate::project::config::RUNTIME;
use crate::project::output::Files;

/// Packaging rewrites a crate's own manifest, so the copy's comes from a template.
const MANIFEST: &str = include_str!("../../../templates/runtime.toml");

const LICENSES: [(&str, &str); 2] = [
    ("LICENSE-APACHE", include_str!("../../../LICENSE-APACHE")),
    ("LICENSE-MIT", include_str!("../../../LICENSE-MIT")),
];

pub(crate) fn files() -> Files {
    let mut files = Files::default();
    files.add(format!("{RUNTIME}/Cargo.toml"), MANIFEST);
    for (name, text) in LICENSES {
        files.add(format!("{RUNTIME}/{name}"), text);
    }
    let mut folders = vec![&crdsmith_runtime::SOURCE];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            let path = file.path().to_string_lossy().replace('\\', "/");
            if let Some(text) = file.contents_utf8().filter(|_| path.ends_with(".rs")) {
                files.add(format!("{RUNTIME}/src/{path}"), text);
            }
        }
    }
    files
}
