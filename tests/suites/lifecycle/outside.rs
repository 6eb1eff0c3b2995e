//! The tool outside this repository: installed, in an empty folder, and in a user's workspace.

use std::path::Path;

use crdsmith_tests::corpus::workspace_root;

use crate::project::{CONFIG, Project, widget};

#[test]
fn the_starter_config_generates_and_is_never_overwritten() {
    let project = Project::empty();
    project.crdsmith("init").exits(0).says("Put CRDs in crds");
    project.write("crds/widget.yaml", widget(&["size"]));
    project.crdsmith("generate").exits(0);
    assert_eq!(project.version("project-crds"), "0.1.0");
    let before = project.tree();
    project
        .crdsmith("init --name other")
        .exits(2)
        .says("exists");
    project
        .crdsmith("init --name a.b --config new.toml")
        .exits(2);
    assert_eq!(project.tree(), before);
}

#[test]
fn the_starter_config_names_its_kind_of_source() {
    for (source, key) in [("crds", "path"), ("http://127.0.0.1/a.yaml", "url")] {
        let project = Project::empty();
        project
            .crdsmith(&format!("init --name a {source}"))
            .exits(0);
        assert_eq!(
            project.toml(CONFIG)["crates"]["a"]["sources"][0][key].as_str(),
            Some(source)
        );
    }
}

#[test]
fn an_override_names_only_crates_that_the_manifest_has() {
    let project = Project::with_source("{ path = \"widget.yaml\" }");
    project.write("widget.yaml", widget(&["size"]));
    project.edit(
        CONFIG,
        "sources",
        "replace = { WidgetSpec = \"Vec<cron::Schedule>\" }\nsources",
    );
    project
        .crdsmith("generate")
        .exits(2)
        .says("`cron`, which is no dependency");
    project.edit(CONFIG, "cron::Schedule", "serde_json::Value");
    project.crdsmith("generate").exits(0);
    project.cargo("generated", "build").exits(0);
}

#[test]
fn a_crate_is_a_path_dependency_inside_a_workspace_whichever_came_first() {
    for is_workspace_first in [true, false] {
        let project = Project::with_source("{ path = \"widget.yaml\" }");
        project.edit(CONFIG, "widgets", "nested-widgets");
        project.write("widget.yaml", widget(&["size"]));
        let add_workspace = || {
            let dependency = "package = \"nested-widgets\", path = \"../generated/nested-widgets\"";
            project.write_program("member", dependency, "kind::WidgetSpec::default().size");
            project.write(
                "Cargo.toml",
                "[workspace]\nresolver = \"3\"\nmembers = [\"member\"]\n",
            );
        };
        if is_workspace_first {
            add_workspace();
        }
        project.crdsmith("generate").exits(0);
        add_workspace();
        project.cargo("member", "run").exits(0).says("None");
        project
            .cargo("", "metadata --format-version=1 --no-deps")
            .exits(0);
        project.cargo("generated", "build").exits(0);
        project.crdsmith("generate --check").exits(0);
    }
}

#[test]
#[ignore = "builds the tool twice"]
fn an_install_from_git_or_from_the_packages_works_in_an_empty_folder() {
    let (root, version) = (workspace_root().display(), env!("CARGO_PKG_VERSION"));
    let install = format!("install --debug --locked --target-dir {root}/target/install");
    let scratch = Project::empty();
    let from_git = format!("{install} --root from-git --git file://{root} crdsmith");
    scratch.cargo("", &from_git).exits(0);
    generates_a_crate_that_packages(&scratch.path("from-git/bin/crdsmith"));

    let package = "package --no-verify --allow-dirty -p crdsmith -p crdsmith-runtime -p crdsmith-validate --target-dir .";
    scratch
        .cargo("", &format!("{package} --manifest-path {root}/Cargo.toml"))
        .exits(0);
    for name in ["crdsmith", "crdsmith-runtime", "crdsmith-validate"] {
        scratch
            .run("tar", "", &format!("-xzmf package/{name}-{version}.crate"))
            .exits(0);
    }
    let patch = |name| format!("patch.crates-io.{name}.path = \"{name}-{version}\"\n");
    let patch = patch("crdsmith-runtime") + &patch("crdsmith-validate");
    scratch.write(".cargo/config.toml", patch);
    let from_packages = format!("{install} --root from-packages --path crdsmith-{version}");
    scratch.cargo("", &from_packages).exits(0);
    generates_a_crate_that_packages(&scratch.path("from-packages/bin/crdsmith"));
}

fn generates_a_crate_that_packages(program: &Path) {
    let project = Project::empty();
    project.run(program, "", "init --name installed").exits(0);
    project.write("crds/widget.yaml", widget(&["size"]));
    project.run(program, "", "generate").exits(0);
    project.cargo("generated", "build").exits(0);
    project.cargo("generated", "package --workspace").exits(0);
}
