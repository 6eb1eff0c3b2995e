//! The folders of the generator use each other in one direction only.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crdsmith_tests::corpus::workspace_root;

/// Each may use those before it.
const ORDER: &str = "diagnostic options workers read codegen project lifecycle cluster check cli";

/// Each module's path, with every path that it spells from `crate` or `super`.
fn uses() -> Vec<(Vec<String>, Vec<String>)> {
    let source = workspace_root().join("generator/src");
    let mut found = Vec::new();
    for file in ignore::Walk::new(&source).map(|entry| entry.unwrap().into_path()) {
        if file.extension().is_none_or(|extension| extension != "rs") {
            continue;
        }
        let module = file.strip_prefix(&source).unwrap().with_extension("");
        let module = module.iter().map(|name| name.to_str().unwrap().to_owned());
        let module: Vec<String> = module.filter(|name| name != "mod").collect();
        let text = fs::read_to_string(&file).unwrap();
        let code = text.split("#[cfg(test)]").next().unwrap().lines();
        for line in code.filter(|line| !line.trim_start().starts_with("//")) {
            let line = line.replace("(crate)", "").replace("(super)", "");
            // `a::{b, c}` stands for two paths.
            let (before, group) = line.split_once("::{").unwrap_or((&line, ""));
            let is_in_path = |c: char| c.is_alphanumeric() || "_:".contains(c);
            for path in before.split(|c| !is_in_path(c)) {
                let base = match path.split("::").next() {
                    Some("crate") => &[][..],
                    Some("super") => &module[..module.len() - path.matches("super").count()],
                    _ => continue,
                };
                for last in group.split([',', '}']).map(str::trim) {
                    let rest = path.split("::").chain(last.split("::"));
                    let rest = rest.filter(|name| !matches!(*name, "crate" | "super" | ""));
                    let target = base.iter().cloned().chain(rest.map(str::to_owned));
                    found.push((module.clone(), target.collect()));
                }
            }
        }
    }
    assert!(found.len() > 500, "only {} paths", found.len());
    found
}

#[test]
fn a_folder_uses_only_those_before_it() {
    let rank = |path: &[String]| ORDER.split(' ').position(|name| path[0] == name);
    for (module, target) in uses() {
        if !matches!(&*module[0], "lib" | "main") && !target.is_empty() {
            let (user, used) = (rank(&module), rank(&target));
            assert!(used.is_some() && used <= user, "{module:?} uses {target:?}");
        }
    }
}

#[test]
fn no_modules_use_each_other_in_a_circle() {
    let mut edges: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (module, target) in uses() {
        let common = module
            .iter()
            .zip(&target)
            .take_while(|(a, b)| a == b)
            .count();
        if let (Some(from), Some(to)) = (module.get(..=common), target.get(..=common)) {
            edges
                .entry(from.join("/"))
                .or_default()
                .insert(to.join("/"));
        }
    }
    for module in edges.keys() {
        let mut pending = Vec::from_iter(&edges[module]);
        let mut reached = BTreeSet::new();
        while let Some(next) = pending.pop() {
            if reached.insert(next) {
                pending.extend(edges.get(next).into_iter().flatten());
            }
        }
        assert!(
            !reached.contains(module),
            "{module} uses itself through one of {reached:?}"
        );
    }
}
