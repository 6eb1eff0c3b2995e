//! Puts a crate's `extras` among its generated files.

use std::collections::{BTreeMap, BTreeSet};

use super::{Code, Models};
use crate::codegen::model::{Gate, Ident};
use crate::codegen::render::Declaration;
use crate::diagnostic::Diagnostic;
use crate::project::extras::{Extras, README};
use crate::project::output::Files;
use crate::project::sources::Channel;

/// Declares the modules in the root, and those in a channel's folder in that channel. Returns the
/// `mod.rs` of each other folder that has no root of its own.
pub(super) fn declare(
    extras: &Extras,
    models: &Models,
    code: &mut Code,
) -> Result<Vec<(String, String)>, Diagnostic> {
    let folder_of = |within: &Option<Channel>| match within {
        Some(channel) => format!("src/{channel}"),
        None => "src".to_owned(),
    };
    // Cargo builds the files in `bin` as programs.
    let others = Vec::from_iter(models.0.keys().map(folder_of).chain(["src/bin".to_owned()]));
    let mut indexes = Vec::new();
    for within in models.0.keys() {
        let mut declarations = String::new();
        for (name, path) in modules_in(extras, &folder_of(within)) {
            if others.iter().all(|other| other != path) {
                let checked = code.check_free(within.as_ref(), name);
                checked.map_err(|error| extras.blame(path, error))?;
                let declaration = Declaration {
                    skips_rustfmt: true,
                    ..Declaration::public(Gate::Always)
                };
                declarations += &declaration.print(&module(extras, name, path, &mut indexes)?)?;
            }
        }
        if !declarations.is_empty() {
            code.declare(
                within.as_ref(),
                &format!("// These are written by hand.\n{declarations}"),
            );
        }
    }
    Ok(indexes)
}

/// The name and the path of each Rust file in a folder, and of each folder there that holds one.
fn modules_in<'a>(extras: &'a Extras, folder: &str) -> BTreeMap<&'a str, &'a str> {
    let module = |path: &'a String| {
        let below = path.strip_prefix(folder)?.strip_prefix('/')?;
        let first = below.split('/').next()?;
        let name = if first == below {
            first.strip_suffix(".rs")?
        } else {
            first
        };
        Some((name, &path[..folder.len() + 1 + first.len()]))
    };
    // If a file and a folder have the same name, the file must win. It sorts first, hence `rev`.
    extras.texts.keys().rev().filter_map(module).collect()
}

/// Checks a module's name, and adds a `mod.rs` to `indexes` for each folder at or below it that needs one.
fn module(
    extras: &Extras,
    name: &str,
    path: &str,
    indexes: &mut Vec<(String, String)>,
) -> Result<Ident, Diagnostic> {
    let ident = Ident::new(name);
    let is_word = name
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if !is_word || syn::parse_str::<syn::Ident>(&ident.as_code()).is_err() {
        let error = Diagnostic::error(format!("`{name}` cannot be a module's name"));
        return Err(extras.blame(path, error.with_hint("use letters, digits and underscores")));
    }
    let index = format!("{path}/mod.rs");
    if !extras.texts.contains_key(path) && !extras.texts.contains_key(&index) {
        let mut text = String::new();
        for (name, path) in modules_in(extras, path) {
            text +=
                &Declaration::public(Gate::Always).print(&module(extras, name, path, indexes)?)?;
        }
        indexes.push((index, text));
    }
    Ok(ident)
}

/// Adds the hand-written files to `files`, which must already have the generated ones of the crate.
pub(super) fn copy(extras: &Extras, name: &str, files: &mut Files) -> Result<(), Diagnostic> {
    let taken = BTreeSet::from_iter(files.iter().map(|(path, _)| path.to_lowercase()));
    for path in extras.paths().filter(|path| *path != README) {
        let is_taken = |path: &str| taken.contains(&format!("{name}/{path}").to_lowercase());
        let mut prefixes = path
            .match_indices('/')
            .map(|(end, _)| &path[..end])
            .chain([path]);
        let hint = match path.rsplit('/').next() {
            // Below the root, Cargo would leave its folder out of the package.
            Some("Cargo.toml") => {
                "remove it; the config has `features`, `dependencies` and `dev-dependencies`"
            }
            _ if path == "Cargo.lock" => "remove it",
            _ if path.eq_ignore_ascii_case("CHANGELOG.md") => "move it to `changelogs/CRATE.md`",
            _ if prefixes.any(is_taken) => "give it another name",
            _ => continue,
        };
        let error = Diagnostic::error("this clashes with a file that the generated crate has");
        return Err(extras.blame(path, error.with_hint(hint)));
    }
    for (path, text) in &extras.texts {
        files.add(format!("{name}/{path}"), text);
    }
    files.add_copies(name, &extras.data);
    for path in extras.paths() {
        files.set_executable(&format!("{name}/{path}"), extras.executables.contains(path));
    }
    Ok(())
}
