//! A hash of what a crate's users compile, which is the same in the output and in a registry.

use std::collections::{BTreeMap, BTreeSet};

use toml::{Table, Value};

use crate::project::generate::Generated;
use crate::project::package::without_upstream;
use crate::project::sources::Digest;

pub(crate) fn of_generated(generated: &Generated, name: &str) -> Digest {
    of(&generated.output.crates[name], generated.files.below(name))
}

/// `files` are in the order of their paths below the crate. Locks hold the result, so it must not change.
pub(crate) fn of<'a>(
    manifest: &Table,
    files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
) -> Digest {
    let entries = |key| {
        manifest
            .get(key)
            .and_then(Value::as_table)
            .into_iter()
            .flatten()
    };
    let features: BTreeSet<&String> = entries("features").map(|(name, _)| name).collect();
    let requirements: BTreeMap<&String, Option<&str>> = entries("dependencies")
        .map(|(name, given)| (name, given.get("version").unwrap_or(given).as_str()))
        .collect();
    let code: Vec<(&str, Digest)> = (files.into_iter())
        .filter(|(path, _)| path.starts_with("src/") && path.ends_with(".rs"))
        .map(|(path, text)| (path, Digest::of(&without_upstream(path, text))))
        .collect();
    let all = serde_json::json!([features, requirements, code]);
    Digest::of(all.to_string().as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hash(dependency: &str, code: &str, readme: &str) -> Digest {
        let manifest = format!("dependencies.a = {dependency}").parse().unwrap();
        of(
            &manifest,
            [
                ("README.md", readme.as_bytes()),
                ("src/lib.rs", code.as_bytes()),
            ],
        )
    }

    #[test]
    fn code_and_requirements_count_but_not_where_a_dependency_lies() {
        let plain = hash("'1'", "", "");
        let moved = "{ version = '1', path = '../a', registry = 'ours' }";
        assert_eq!(hash(moved, "", "Other words."), plain);
        assert_ne!(hash("'2'", "", ""), plain);
        assert_ne!(hash("'1'", "pub struct A;", ""), plain);
    }
}
