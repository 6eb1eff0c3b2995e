//! Writes the files of the pages to `OUT_DIR`, from where this package includes them.

mod page;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crdsmith::{Helper, Options};

/// These let `tests/operator.rs` find the server's programs first, and skip the test without them.
const OPERATOR_EDITS: [(&str, &str); 2] = [
    ("#[tokio::test]\nasync fn", "pub async fn"),
    (
        "Command::new(program)",
        "Command::new(crate::path_of(program))",
    ),
];

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for block in page::blocks(page::GETTING_STARTED) {
        if let Some(path) = block.path() {
            write(&out.join(&block.section).join(path), &block.text)?;
        }
    }
    for block in page::blocks(page::OPERATOR) {
        if let Some(path) = block.path() {
            let edit = |text: String, (from, to): (&str, &str)| text.replace(from, to);
            let text = OPERATOR_EDITS.into_iter().fold(block.text.clone(), edit);
            write(&out.join("operator").join(path), &text)?;
        }
    }
    // A test checks that the page's own build script gives the same module.
    let options = Options::default().helpers([Helper::Conditions, Helper::Kube]);
    let module = crdsmith::Module::generate(&[out.join("operator/crds")], &options)?;
    // The pages are part of this script, so Cargo sees their changes.
    println!("cargo::rerun-if-changed=build.rs");
    write(&out.join("crds.rs"), module.code())
}

fn write(file: &Path, text: &str) -> Result<(), Box<dyn Error>> {
    fs::create_dir_all(file.parent().ok_or("a file has a folder")?)?;
    Ok(fs::write(file, text)?)
}
