//! Links and submodules in a `git` source.

use std::fs;

use serde_json::json;

use crate::project::{CONFIG, LOCK, Project, sha256};

const LAMPS: &str = include_str!("reports/git-source-link/lamps.yaml");
const BULBS: &str = include_str!("reports/git-source-link/bulbs.yaml");

/// The project is its own upstream.
fn project(path: &str) -> Project {
    let project = Project::with_source(&format!("{{ git = '.', ref = 'v1.0.0', path = {path} }}"));
    project.git("init");
    project.write(".git/info/exclude", "/generated\n/crdsmith.*\n");
    project.write("chart/crds/lamps.yaml", LAMPS);
    project.write("config/bulbs.yaml", BULBS);
    project
}

fn link(project: &Project, name: &str, to: &str) {
    std::os::unix::fs::symlink(to, project.path(name)).unwrap();
}

fn release(project: &Project, tag: &str) {
    project.git("add --all");
    project.git("commit --message=release");
    project.git(&format!("tag {tag}"));
}

fn has_bulb(project: &Project) -> bool {
    project.read("generated/widgets/README.md").contains("Bulb")
}

#[test]
fn a_kind_stays_when_upstream_puts_a_link_in_its_place() {
    let project = project("'chart/crds'");
    project.write("chart/crds/bulbs.yaml", BULBS);
    release(&project, "v1.0.0");
    project.crdsmith("generate").exits(0);
    fs::remove_file(project.path("chart/crds/bulbs.yaml")).unwrap();
    link(&project, "chart/crds/bulbs.yaml", "../../config/bulbs.yaml");
    release(&project, "v1.1.0");
    project
        .crdsmith("update --latest")
        .exits(0)
        .says("stays at 0.1.0");
    assert!(has_bulb(&project));
}

#[test]
fn links_to_folders_and_on_the_way_are_followed_and_loops_end() {
    let project = project("'PATH'");
    link(&project, "chart/crds/more", "../../latest/");
    link(&project, "latest", "config");
    link(&project, "config/back", "../chart/crds");
    link(&project, "config/here", ".");
    link(&project, "config/circle", "circle");
    link(&project, "config/.#bulbs.yaml", "me@host");
    link(&project, "config/NOTES.md", "/elsewhere");
    release(&project, "v1.0.0");
    let config = project.read(CONFIG);
    for path in [
        "chart",
        "chart/crds/more",
        "latest/bulbs.yaml",
        "chart/*/more/*.yaml",
        ".",
    ] {
        project.write(CONFIG, config.replace("PATH", path));
        project.crdsmith("generate").exits(0);
        assert!(has_bulb(&project), "{path}");
    }
}

#[test]
fn what_the_repository_lacks_is_an_error_unless_the_path_leaves_it_out() {
    for (name, target) in [
        ("gone.yaml", Some("nothing.yaml")),
        ("outside", Some("../../../crds")),
        ("absolute.yaml", Some("/crds.yaml")),
        ("vendor.io", None),
    ] {
        let (project, path) = (project("['chart/crds']"), format!("chart/crds/{name}"));
        match target {
            Some(target) => link(&project, &path, target),
            None => {
                fs::create_dir(project.path(&path)).unwrap();
                let commit = "1".repeat(40);
                project.git(&format!(
                    "update-index --add --cacheinfo 160000,{commit},{path}"
                ));
            }
        }
        release(&project, "v1.0.0");
        project
            .crdsmith("generate")
            .exits(2)
            .says(&format!("`{path}` is a submodule, or"));
        project.edit(CONFIG, "crds'", &format!("crds', '!{path}'"));
        project.crdsmith("generate").exits(0);
        project.edit(CONFIG, &format!("crds', '!{path}'"), "crds/l*.yaml'");
        project.crdsmith("generate").exits(0);
    }
}

#[test]
fn a_pin_that_passed_over_a_link_holds_until_an_update_finds_the_kind() {
    let project = project("'chart/crds'");
    link(&project, "chart/crds/bulbs.yaml", "../../config/bulbs.yaml");
    release(&project, "v1.0.0");
    project.crdsmith("generate").exits(0);
    let lock = project.toml(LOCK);
    let hash = lock["crates"]["widgets"]["pins"][0]["sha256"]
        .as_str()
        .unwrap();
    let without_link = json!({"chart/crds/lamps.yaml": LAMPS}).to_string();
    project.edit(LOCK, hash, &sha256(without_link));
    project.forget_output_and_cache();
    project.crdsmith("generate").exits(0);
    assert!(!has_bulb(&project));
    project.crdsmith("update").exits(0).says("Bulb");
    assert!(has_bulb(&project));
}
