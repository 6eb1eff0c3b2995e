//! Several configs with one output folder.

use std::fs;

use crate::project::{Project, widget};

fn write_config(project: &Project, folder: &str, crates: &[&str]) {
    let head = "out = '../out'\n[package]\nhelpers = []\nsources = [{ path = '../widget.yaml' }]\n";
    let tables: String = crates
        .iter()
        .map(|name| format!("[crates.{name}]\n"))
        .collect();
    project.write(
        &format!("{folder}/crdsmith.toml"),
        head.to_owned() + &tables,
    );
}

#[track_caller]
fn generate(project: &Project, folder: &str) -> String {
    let outcome = project.crdsmith(&format!("generate --config {folder}/crdsmith.toml"));
    outcome.exits(0).stderr.clone()
}

/// `left` has the crates `a` and `b`, and `right` has `c`.
fn side_by_side() -> Project {
    let project = Project::empty();
    project.write("widget.yaml", widget(&["size"]));
    for (folder, crates) in [("left", &["a", "b"][..]), ("right", &["c"])] {
        write_config(&project, folder, crates);
        assert_eq!(generate(&project, folder), "");
    }
    project
}

fn crates(project: &Project) -> Vec<&str> {
    let workspace = project.toml("out/Cargo.toml");
    let members = workspace["workspace"]["members"].as_array().unwrap();
    let is_there = |name: &&str| {
        let exists = project.path(&format!("out/{name}")).exists();
        assert_eq!(members.contains(&(*name).into()), exists, "{name}");
        exists
    };
    ["a", "b", "c"].into_iter().filter(is_there).collect()
}

#[test]
fn configs_of_one_name_remove_only_their_own_crates() {
    let project = side_by_side();
    assert_eq!(crates(&project), ["a", "b", "c"]);
    for folder in ["left", "right"] {
        let program = project
            .crdsmith_command("generate")
            .get_program()
            .to_owned();
        project.run(program, folder, "generate --check").exits(0);
    }
    write_config(&project, "left", &["a"]);
    generate(&project, "left");
    assert_eq!(crates(&project), ["a", "c"]);
}

#[test]
fn where_a_manifest_has_only_the_configs_name_the_lock_tells_whose_it_is() {
    let project = side_by_side();
    // Release 0.1.0 wrote them so.
    for (name, folder) in [("a", "left"), ("b", "left"), ("c", "right")] {
        project.edit(
            &format!("out/{name}/Cargo.toml"),
            &format!("../../{folder}/"),
            "",
        );
    }
    write_config(&project, "left", &["a"]);
    generate(&project, "left");
    assert_eq!(crates(&project), ["a", "c"]);
}

#[test]
fn a_config_that_has_moved_still_knows_its_crates() {
    let project = side_by_side();
    fs::rename(project.path("left"), project.path("moved")).unwrap();
    write_config(&project, "moved", &["a"]);
    assert_eq!(generate(&project, "moved"), "");
    assert_eq!(crates(&project), ["a", "c"]);
}

#[test]
fn taking_over_another_configs_crate_is_told() {
    let project = side_by_side();
    write_config(&project, "right", &["b", "c"]);
    let warning = "this replaces out/b, which left/crdsmith.toml generated";
    crdsmith_tests::assert_mentions(&generate(&project, "right"), &[warning]);
    write_config(&project, "left", &["a"]);
    generate(&project, "left");
    assert_eq!(crates(&project), ["a", "b", "c"]);
}
