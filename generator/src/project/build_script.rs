//! Generates a module from a `build.rs`, and speaks to Cargo.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::diagnostic::{Diagnostic, Error};
use crate::options::Options;
use crate::project::module::Module;

/// Writes the types for the schemas at `paths` to `file_name` in `OUT_DIR`. Call it from a `build.rs`.
///
/// Each path is a file or a folder. Cargo runs the script again when a path changes, and shows the
/// warnings about the schemas.
///
/// ```no_run
/// fn main() -> Result<(), crdsmith::Error> {
///     crdsmith::build("crds.rs", &["crds"], &crdsmith::Options::default())
/// }
/// ```
///
/// Your crate then takes the types in with `include!(concat!(env!("OUT_DIR"), "/crds.rs"))`.
pub fn build(file_name: &str, paths: &[impl AsRef<Path>], options: &Options) -> Result<(), Error> {
    let file = in_out_dir(file_name)?;
    for path in paths {
        // A line break would end the instruction. Cargo misses the altered path, and so always runs the script.
        let path = path.as_ref().to_string_lossy().replace('\n', "?");
        println!("cargo::rerun-if-changed={path}");
    }
    let module = Module::generate(paths, options)?;
    for warning in module.warnings() {
        // Cargo takes one line at a time, and labels each itself.
        for line in warning.to_string().trim_start_matches("warning: ").lines() {
            println!("cargo::warning={line}");
        }
    }
    Ok(fs::write(&file, module.code()).map_err(|error| Diagnostic::io("write", &file, error))?)
}

fn in_out_dir(file_name: &str) -> Result<PathBuf, Diagnostic> {
    if Path::new(file_name).file_name() != Some(file_name.as_ref()) {
        let error = Diagnostic::error(format!("`{file_name}` is not the name of a file"));
        return Err(error.with_hint("give a name with no folder, such as `crds.rs`"));
    }
    let folder = env::var_os("OUT_DIR").ok_or_else(|| {
        Diagnostic::error("`OUT_DIR` is not set")
            .with_hint("call `build` from a build.rs; elsewhere, use `Module::generate`")
    })?;
    Ok(Path::new(&folder).join(file_name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_lead_out_of_the_folder() {
        for name in ["", "..", "../crds.rs", "/crds.rs", "src/crds.rs", "crds/"] {
            let error = in_out_dir(name).unwrap_err();
            assert!(error.message().contains("not the name of a file"), "{name}");
        }
    }
}
