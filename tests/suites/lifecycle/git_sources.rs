//! `git` sources, on local repositories.

use serde_json::json;

use crate::project::{CONFIG, LOCK, Project, crd, widget};
use crate::server::Site;

fn upstream() -> Project {
    let upstream = Project::empty();
    upstream.git("init --initial-branch=main");
    upstream.write("config/crd/.hidden.yaml", "{");
    upstream.write("config/crds-of-tests/broken.yaml", "{");
    release(&upstream, "v1.0.0", &["size"]);
    upstream
}

fn release(upstream: &Project, tag: &str, fields: &[&str]) {
    upstream.write("config/crd/bases/widget.yaml", widget(fields));
    upstream.git("add --all");
    upstream.git("commit --allow-empty --message=release");
    upstream.git(&format!("tag --annotate --message=release {tag}"));
}

fn following(upstream: &Project, reference: &str) -> Project {
    let git = toml::Value::from(upstream.path("").display().to_string());
    Project::with_source(&format!(
        "{{ git = {git}, ref = \"{reference}\", path = \"config/crd/\" }}"
    ))
}

#[test]
fn a_tag_a_branch_and_a_commit_are_pinned_to_the_commit() {
    let upstream = upstream();
    let commit = upstream.git("rev-parse HEAD");
    for reference in ["v1.0.0", "main", &commit, &commit[..10]] {
        let project = following(&upstream, reference);
        project.crdsmith("generate").exits(0);
        let pin = &project.toml(LOCK)["crates"]["widgets"]["pins"][0];
        assert_eq!(pin["commit"], commit.as_str().into());
    }
}

#[test]
fn a_branch_stays_at_its_pin_until_an_update() {
    let upstream = upstream();
    let project = following(&upstream, "main");
    project.crdsmith("generate").exits(0);
    let before = project.tree();
    release(&upstream, "v1.1.0", &["size", "colour"]);
    project.forget_output_and_cache();
    project.crdsmith("generate").exits(0);
    assert_eq!(project.tree(), before);

    project.forget_output_and_cache();
    project.crdsmith("update").exits(0).says("spec.colour");
    assert!(project.read(LOCK).contains(&upstream.git("rev-parse HEAD")));
}

#[test]
fn a_commit_that_leaves_the_schemas_alone_is_no_update() {
    let upstream = upstream();
    let project = following(&upstream, "main");
    project.crdsmith("generate").exits(0);
    let before = project.tree();
    release(&upstream, "v1.0.1", &["size"]);
    project.crdsmith("update").exits(0).says("up to date");
    assert_eq!(project.tree(), before);
}

#[test]
fn a_cached_tree_needs_no_repository() {
    let upstream = upstream();
    let project = following(&upstream, "v1.0.0");
    project.crdsmith("generate").exits(0);
    drop(upstream);
    project.crdsmith("generate --offline --check").exits(0);
}

#[test]
fn latest_takes_the_highest_release_of_the_same_series_of_tags() {
    let upstream = upstream();
    let project = following(&upstream, "v1.0.0");
    project.crdsmith("generate").exits(0);
    for tag in ["v1.10.0", "v1.9.0", "v2.0.0-rc.1", "chart-3.0.0"] {
        release(&upstream, tag, &["size", "colour"]);
    }
    project.crdsmith("update --latest").exits(0);
    assert!(project.read(CONFIG).contains("ref = \"v1.10.0\""));
}

#[test]
fn latest_follows_tags_of_two_numbers_and_warns_of_new_files() {
    let (upstream, site) = (upstream(), Site::start());
    let other = |kind: &str| crd("example.com", kind, &["v1"], &json!({}));
    upstream.write("config/crd/bases/unwanted.yaml", other("Unwanted"));
    release(&upstream, "v1.0", &["size"]);
    upstream.write("config/crd/bases/gadget.yaml", other("Gadget"));
    upstream.write("config/crd/bases/filtered.yaml", other("Filtered"));
    upstream.write("config/crd/bases/kustomization.yaml", "resources: []");
    upstream.write("config/crd/elsewhere.yaml", other("Elsewhere"));
    release(&upstream, "v1.1", &["size"]);
    for tag in ["v1.0", "v1.1"] {
        let path = format!("/{tag}/config/crd/bases/widget.yaml");
        site.put(&path, widget(&["size"]));
    }
    let git = toml::Value::from(upstream.path("").display().to_string());
    let project = Project::with_source(&format!(
        "{{ url = '{}/{{ref}}/config/crd/bases/{{file}}', ref = 'v1.0', files = ['widget.yaml'], \
         repository = {git}, kinds = ['!Filtered'] }}",
        site.server.url
    ));
    project.crdsmith("generate").exits(0);
    let outcome = project.crdsmith("update --latest --format markdown");
    let warning = "`files` lacks: `config/crd/bases/gadget.yaml`\n";
    for said in [&outcome.exits(0).stdout, &outcome.stderr] {
        assert!(said.contains(warning), "{said}");
    }
    assert!(project.read(CONFIG).contains("v1.1"));
}

#[test]
fn a_missing_ref_or_path_is_named() {
    let upstream = upstream();
    let outcome = following(&upstream, "v9").crdsmith("generate");
    outcome.exits(2).says("has no ref `v9`");
    let project = following(&upstream, "main");
    project.edit(CONFIG, "config/crd/", "deploy");
    project
        .crdsmith("generate")
        .exits(2)
        .says("file at `deploy`");
}

#[test]
fn a_repository_may_hash_with_sha256() {
    let upstream = Project::empty();
    upstream.git("init --object-format=sha256");
    release(&upstream, "v1.0.0", &["size"]);
    let project = following(&upstream, "v1.0.0");
    project.crdsmith("generate").exits(0);
    assert!(project.read(LOCK).contains(&upstream.git("rev-parse HEAD")));
    project.forget_output_and_cache();
    release(&upstream, "v1.1.0", &["size", "colour"]);
    project.crdsmith("update --latest").exits(0).says("colour");
}

/// Each release adds a file that is named after it, and keeps those of the earlier ones.
fn upstream_with_named_files() -> (Project, toml::Value) {
    let upstream = upstream();
    for (version, fields) in [("1.2.3", &["size"][..]), ("1.3.0", &["size", "colour"])] {
        upstream.write(&format!("releases/widget-{version}.yaml"), widget(fields));
        release(&upstream, &format!("v{version}"), &[]);
    }
    let git = upstream.path("").display().to_string().into();
    (upstream, git)
}

#[test]
fn the_version_fills_a_path_and_a_url_and_follows_the_ref() {
    let ((_upstream, git), site) = (upstream_with_named_files(), Site::start());
    site.put("/v1.2.3/widget-1.2.3.yaml", widget(&["size"]));
    site.put("/v1.3.0/widget-1.3.0.yaml", widget(&["size", "colour"]));
    let url = format!("repository = {git}, url = '{}", site.server.url);
    for keys in [
        format!("git = {git}, path = 'releases/widget-{{version}}.yaml'"),
        format!("git = {git}, path = ['releases/*-{{version}}.yaml', '!{{ref}}']"),
        format!("{url}/{{ref}}/widget-{{version}}.yaml'"),
        format!("{url}/v{{version}}/{{file}}', files = ['widget-{{version}}.yaml']"),
    ] {
        let project = Project::with_source(&format!("{{ {keys}, ref = 'v1.2.3' }}"));
        project.crdsmith("generate").exits(0);
        project.forget_output_and_cache();
        let outcome = project.crdsmith("update --latest");
        outcome.exits(0).says("spec.colour");
        project.crdsmith("generate --check --locked").exits(0);
        let outcome = project.crdsmith("update --to main");
        outcome.exits(2).says("`main` ends in no version");
    }
}

#[test]
fn latest_refuses_a_source_that_cannot_follow_the_tags() {
    let ((upstream, git), site) = (upstream_with_named_files(), Site::start());
    site.put("/v1.2.3.yaml", widget(&["size"]));
    let url = &site.server.url;
    for (keys, message) in [
        (
            format!("git = {git}, ref = 'v1.2.3', path = 'releases/widget-1.2.3.yaml'"),
            "spells out the version 1.2.3",
        ),
        (
            format!("repository = {git}, ref = '1.2.3', url = '{url}/v{{ref}}.yaml'"),
            "no tag like `1.2.3`",
        ),
    ] {
        let project = Project::with_source(&format!("{{ {keys} }}"));
        project.crdsmith("generate").exits(0);
        let before = project.tree();
        project.crdsmith("update --latest").exits(2).says(message);
        assert_eq!(project.tree(), before);
    }
    upstream.git("branch release-1.2.3");
    let project = following(&upstream, "release-1.2.3");
    project.crdsmith("update --latest").exits(0);
}
