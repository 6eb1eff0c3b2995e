//! The configs in `schemas/`, with their locks.

use std::fs;

use crdsmith_tests::corpus::{self, workspace_root};

use crate::project::{Project, sha256};

fn copy_of_schemas() -> Project {
    let project = Project::empty();
    project.copy(&workspace_root().join("schemas"), "schemas");
    project
}

#[test]
fn generating_the_offline_config_changes_nothing_beside_it() {
    let project = copy_of_schemas();
    let before = project.tree();
    project
        .crdsmith("generate --config schemas/crdsmith.toml --offline --no-helpers")
        .exits(0);
    project.forget_output_and_cache();
    assert_eq!(project.tree(), before);
}

#[test]
fn the_upstream_lock_pins_every_file_of_the_corpus_at_its_url() {
    let Some(projects) = corpus::projects() else {
        return;
    };
    let lock = copy_of_schemas().toml("schemas/upstream.lock");
    assert_eq!(lock["crates"].as_table().unwrap().len(), projects.len());
    for project in projects {
        let origin = fs::read_to_string(project.dir.join("SOURCE.toml")).unwrap();
        let origin: toml::Table = origin.parse().unwrap();
        let sources = origin["source"].as_array().unwrap().iter();
        let urls = sources.filter_map(|source| source.get("crd_urls")?.as_array());
        let pin = |url: &toml::Value| {
            let name = url.as_str().unwrap().rsplit('/').next().unwrap();
            let hash = sha256(fs::read(project.dir.join("crds").join(name)).unwrap());
            toml::Table::from_iter([("url".into(), url.clone()), ("sha256".into(), hash.into())])
        };
        let mut expected: Vec<toml::Table> = urls.flatten().map(pin).collect();
        expected.sort_by_key(|pin| pin["url"].to_string());
        let name = format!("{}-types", project.name);
        assert_eq!(lock["crates"][&name]["pins"], expected.into(), "{name}");
    }
}

#[test]
fn the_upstream_config_generates_offline_from_a_seeded_cache() {
    let Some(projects) = corpus::projects() else {
        return;
    };
    let project = copy_of_schemas();
    let cache = project.cache().join("sha256");
    fs::create_dir_all(&cache).unwrap();
    let flux = projects
        .iter()
        .find(|project| project.name == "flux")
        .unwrap();
    for file in &flux.crd_files {
        fs::copy(file, cache.join(sha256(fs::read(file).unwrap()))).unwrap();
    }
    let arguments = "generate --config schemas/upstream.toml --offline --no-helpers";
    // Every other crate's sources are pinned, and only missing from the cache.
    let outcome = project.crdsmith(arguments);
    let errors = outcome
        .exits(2)
        .stderr
        .matches("is not in the cache")
        .count();
    assert_eq!((errors, outcome.stderr.matches("error:").count()), (9, 9));

    let mut config = project.toml("schemas/upstream.toml");
    let crates = config["crates"].as_table_mut().unwrap();
    crates.retain(|name, _| name == "flux-types");
    project.write("schemas/upstream.toml", config.to_string());
    project.crdsmith(arguments).exits(0).says("flux-types: ");
}
