//! What `update` changes, and what it leaves alone.

use std::fs;

use crate::project::{CONFIG, LOCK, Project, widget};
use crate::server::Site;

const NOTES: &str = "generated/widgets/CHANGELOG.md";

/// Generated at `v1`, with a field added in `v2` and removed in `v3`.
fn behind_upstream() -> (Site, Project) {
    let site = Site::start();
    site.put("/v1/crd.yaml", widget(&["size"]));
    site.put("/v2/crd.yaml", widget(&["size", "colour"]));
    site.put("/v3/crd.yaml", widget(&["colour"]));
    let project = Project::with_source(&site.source("v1"));
    project.crdsmith("generate").exits(0);
    (site, project)
}

#[test]
fn only_the_version_and_the_ref_change_in_the_config() {
    let (site, project) = behind_upstream();
    let url = &site.server.url;
    let tables = format!(
        "# Ours.\n[crates.widgets]  # the one\nversion   = \"0.1.0\" # raised\nhelpers = []\n\n\
         [[crates.widgets.sources]]\n# Upstream.\nref = \"v1\"  # moved\nurl = '{url}/{{ref}}/crd.yaml'\n"
    );
    let inline = project.read(CONFIG).replace("[{", "[ # Upstream.\n  {");
    let windows = format!("\u{feff}{}", tables.replace('\n', "\r\n"));
    let lock = project.read(LOCK);
    for config in [tables, inline, windows] {
        project.write(CONFIG, &config);
        project.write(LOCK, &lock);
        project.crdsmith("update widgets --to v2").exits(0);
        let expected = config.replace("\"0.1.0\"", "\"0.2.0\"");
        assert_eq!(project.read(CONFIG), expected.replace("\"v1\"", "\"v2\""));
    }
    assert_eq!(project.read(NOTES).matches("spec.colour").count(), 1);
}

#[test]
fn a_second_run_changes_nothing() {
    let (_site, project) = behind_upstream();
    let outcome = project.crdsmith("update --to v2");
    outcome
        .exits(0)
        .says("widgets 0.1.0 -> 0.2.0")
        .says("spec.colour");
    let before = project.tree();
    for arguments in ["update --to v2", "update", "generate"] {
        project.crdsmith(arguments).exits(0);
        assert_eq!(project.tree(), before, "{arguments}");
    }
    assert!(!project.read(LOCK).contains("/v1/"));
}

#[test]
fn a_dry_run_only_reports() {
    let (_site, project) = behind_upstream();
    let before = project.tree();
    let outcome = project.crdsmith("update --to v2 --dry-run --format markdown");
    outcome
        .exits(0)
        .says("## widgets 0.1.0 to 0.2.0")
        .says("spec.colour`");
    assert_eq!(project.tree(), before);
}

#[test]
fn a_failure_changes_nothing() {
    let (site, project) = behind_upstream();
    site.put("/broken/crd.yaml", "kind: [".to_owned());
    let fails = |arguments: &str, message: &str| {
        let before = project.tree();
        project.crdsmith(arguments).exits(2).says(message);
        assert_eq!(project.tree(), before, "{arguments}");
    };
    fails("update --to v9", "404");
    fails("update --to broken", "broken/crd.yaml");
    fails("update --to=--help", "cannot be a ref");
    fails("update gadgets", "no crate `gadgets`");
    project.write(NOTES, "Mine.");
    fails("update --to v2", "will not overwrite");
    fs::remove_file(project.path(NOTES)).unwrap();
    // The output fails only after the config, the notes and the lock have been written.
    project.write("generated/.crdsmith-staging", "");
    fails("update --to v2", ".crdsmith-staging");
}

#[test]
fn release_notes_pile_up_and_outlive_the_output() {
    let (_site, project) = behind_upstream();
    project.crdsmith("update --to v2").exits(0);
    project.edit(
        "changelogs/widgets.md",
        "## 0.2.0\n",
        "## 0.2.0\n\nOur own words.\n",
    );
    project.forget_output_and_cache();
    project.crdsmith("update --to v3").exits(0);
    project.forget_output_and_cache();
    project.crdsmith("generate").exits(0);
    let notes = project.read(NOTES);
    let parts = [
        "## 0.3.0",
        "`v3`",
        "spec.size",
        "## 0.2.0",
        "Our own words.",
        "spec.colour",
    ];
    assert!(
        parts.map(|part| notes.find(part).unwrap()).is_sorted(),
        "{notes}"
    );
}

#[test]
fn a_ref_that_was_edited_and_generated_is_still_compared() {
    let (_site, project) = behind_upstream();
    project.edit(CONFIG, "\"v1\"", "\"v2\"");
    project.crdsmith("generate").exits(0);
    project.forget_output_and_cache();
    project.crdsmith("update").exits(0).says("spec.colour");
    assert_eq!(project.version("widgets"), "0.2.0");
}

#[test]
fn a_ref_with_the_same_schemas_needs_no_version() {
    let (site, project) = behind_upstream();
    site.put(
        "/v1.1/crd.yaml",
        format!("# Released again.\n{}", widget(&["size"])),
    );
    project
        .crdsmith("update --to v1.1")
        .exits(0)
        .says("stays at 0.1.0");
    assert!(project.read(CONFIG).contains("\"v1.1\""));
}

#[test]
fn schemas_that_upstream_has_overwritten_count_as_a_breaking_change() {
    let (site, project) = behind_upstream();
    site.put("/v1/crd.yaml", widget(&["size"]) + "\n");
    project.forget_output_and_cache();
    project.crdsmith("update").exits(0).says("are lost");
    assert_eq!(project.version("widgets"), "0.2.0");
}

#[test]
fn an_edit_to_a_path_is_noticed_after_generate_and_in_a_fresh_clone() {
    let project = Project::with_source("{ path = \".\" }");
    project.write(
        "widget.yaml",
        widget(&["size"]) + "---\nkind: Secret\npassword: hunter2\n",
    );
    project.write(".gitignore", "/generated/\n");
    project.crdsmith("generate").exits(0);
    project.write("widget.yaml", widget(&["colour"]));
    project.crdsmith("generate").exits(0);
    let snapshots = |project: &Project| {
        let files = fs::read_dir(project.path(".crdsmith/crdsmith")).unwrap();
        Vec::from_iter(files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()))
    };
    assert!(!snapshots(&project)[0].contains("hunter2"));
    for arguments in ["init", "add --all", "commit --message=bindings"] {
        project.git(arguments);
    }

    let clone = Project::empty();
    let origin = project.path("");
    clone.git(&format!(
        "clone --config core.autocrlf=true {} .",
        origin.display()
    ));
    clone.crdsmith("generate").exits(0);
    assert_eq!(clone.git("status --porcelain"), "");
    clone.crdsmith("update").exits(0).says("spec.size");
    assert_eq!(clone.version("widgets"), "0.2.0");
    assert_eq!(snapshots(&clone).len(), 1);
}

#[test]
fn other_crates_keep_their_versions_and_pins() {
    let (site, project) = behind_upstream();
    let source = site.source("v1");
    let config = "[package]\nversion = \"1.0.0\"\nhelpers = []\n\
                  [crates.one]\nsources = [S]\n[crates.two]\nsources = [S]\n";
    project.write(CONFIG, config.replace('S', &source));
    project.crdsmith("generate").exits(0);
    project.crdsmith("update one --to v2").exits(0);
    assert_eq!(
        [project.version("one"), project.version("two")],
        ["2.0.0", "1.0.0"]
    );
    assert!(
        project
            .read("generated/two/Cargo.toml")
            .contains("/v1/crd.yaml")
    );
    project
        .crdsmith("update --to v3")
        .exits(2)
        .says("are at v1, v2");
}

#[test]
fn sources_in_the_defaults_move_only_for_the_chosen_crates() {
    let (site, project) = behind_upstream();
    let defaults = format!(
        "[package]\nhelpers = []\nsources = [{}]\n",
        site.source("v1")
    );
    let config = defaults + "[crates.one]\n[crates.two]\n";
    project.write(CONFIG, &config);
    project.crdsmith("generate").exits(0);
    let (lock, before) = (project.read(LOCK), project.tree());
    project.crdsmith("update one --to v2").exits(0);
    assert_eq!(project.version("one"), "0.2.0");
    let two = project.path("generated/two");
    let [before, after] = [before, project.tree()].map(|mut tree| {
        tree.retain(|path, _| path.starts_with(&two));
        tree
    });
    assert_eq!(after, before);
    let outcome = project.crdsmith("update two");
    outcome.exits(0).says("two 0.1.0 is up to date");

    project.write(CONFIG, config);
    project.write(LOCK, lock);
    project.crdsmith("update --to v2").exits(0);
    assert_eq!(project.read(CONFIG).matches("sources").count(), 1);
    assert_eq!(project.version("two"), "0.2.0");
}

#[test]
fn a_crate_that_shares_an_edited_path_is_named_when_left_behind() {
    let project = Project::empty();
    let defaults = "[package]\nhelpers = []\nsources = [{ path = 'widget.yaml' }]\n";
    project.write(CONFIG, format!("{defaults}[crates.one]\n[crates.two]\n"));
    project.write("widget.yaml", widget(&["size"]));
    project.crdsmith("generate").exits(0);
    project.write("widget.yaml", widget(&["colour"]));
    let outcome = project.crdsmith("update one");
    outcome.exits(0).says("run `update two`");
    let outcome = project.crdsmith("update two");
    outcome.exits(0).says("two 0.1.0 -> 0.2.0");
}

#[test]
fn a_checkout_with_crlf_is_up_to_date() {
    let project = Project::with_source("{ path = \"widget.yaml\" }");
    let settings = "description = \"\"\"\nOne.\nTwo.\"\"\"\nlicense-files = ['NOTICE']\nhelpers";
    project.edit(CONFIG, "helpers", settings);
    project.write("NOTICE", "One.\nTwo.\n");
    project.write("widget.yaml", widget(&["size"]));
    project.crdsmith("generate").exits(0);
    project.write("widget.yaml", widget(&["colour"]));
    project.crdsmith("update").exits(0);
    for arguments in ["init", "add --all --force", "commit --message=bindings"] {
        project.git(arguments);
    }

    let clone = Project::empty();
    let origin = project.path("");
    let origin = origin.display();
    clone.git(&format!("clone --config core.autocrlf=true {origin} ."));
    assert!(clone.read(CONFIG).contains("One.\r\n"));
    let before = clone.tree();
    clone.crdsmith("generate --check").exits(0);
    clone.crdsmith("update").exits(0).says("is up to date");
    assert_eq!(clone.tree(), before);
}
