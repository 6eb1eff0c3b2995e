//! Runs rustdoc on each distinct doc comment once.
//!
//! What rustdoc finds in a comment does not depend on the item below it, and writing a page for
//! each of the corpus's types would take over an hour.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::{places, process};

const MANIFEST: &str = "[package]\nname = \"doc-comments\"\nedition = \"2024\"\n[workspace]\n";

pub fn check(out: &Path) -> Result<String> {
    let mut comments = BTreeSet::new();
    for source in super::sources(out) {
        let mut comment = String::new();
        for line in source.lines().map(str::trim_start) {
            if let Some(text) = line
                .strip_prefix("///")
                .or_else(|| line.strip_prefix("//!"))
            {
                comment.extend(["///", text, "\n"]);
            } else if !comment.is_empty() {
                comments.insert(std::mem::take(&mut comment));
            }
        }
    }
    // A twin's comment links to a generated type, and a crate's front page has our own example.
    // Neither holds a schema's descriptions.
    let ours = ["[`super::", "/// | Kind | API version | Type | Feature |"];
    comments.retain(|comment| !ours.iter().any(|text| comment.contains(text)));
    ensure!(!comments.is_empty(), "no doc comment was found");

    let comments: Vec<&String> = comments.iter().collect();
    let items = comments.chunks(500).enumerate().map(|(number, chunk)| {
        let fields: String = (0..)
            .zip(chunk)
            .map(|(field, comment)| format!("{comment}pub f{field}: (),\n"))
            .collect();
        format!("pub struct S{number} {{\n{fields}}}\n")
    });
    let folder = out.with_file_name("doc-comments");
    places::write(&folder.join("Cargo.toml"), MANIFEST)?;
    places::write(
        &folder.join("src/lib.rs"),
        &format!("#![deny(warnings)]\n{}", items.collect::<String>()),
    )?;
    process::output(places::nested_cargo(&folder).args(["doc", "--quiet"]))?;
    let tests =
        process::output(places::nested_cargo(&folder).args(["test", "--doc", "--", "--list"]))?;
    ensure!(
        !tests.contains(": test"),
        "these comments became doctests:\n{tests}"
    );
    Ok(format!(
        "{} distinct, no warning, no doctest",
        comments.len()
    ))
}
