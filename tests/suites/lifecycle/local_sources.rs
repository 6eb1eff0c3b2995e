//! What a `path` source reads, and sources that give nothing.

use std::fs;

use serde_json::json;

use crate::project::{CONFIG, Project, crd, widget};
use crate::server::Site;

const NAMESPACE: &str = "apiVersion: v1\nkind: Namespace\n";

fn gadget() -> String {
    crd("example.com", "Gadget", &["v1"], &json!({}))
}

#[cfg(unix)]
#[test]
fn an_editors_link_and_gitignore_change_nothing_but_a_lost_file_is_an_error() {
    let project = Project::with_source("{ path = 'crds' }");
    project.write("crds/a.yaml", widget(&["size"]));
    project.write("crds/.gitignore", "*");
    project.git("init");
    let link = |to: &str, name: &str| std::os::unix::fs::symlink(to, project.path(name)).unwrap();
    link("me@host.1234", "crds/.#a.yaml");
    link(".", "crds/again");
    project.crdsmith("generate").exits(0);
    link("gone", "crds/b.yaml");
    project.crdsmith("generate").exits(2).says("b.yaml");
}

#[test]
fn a_source_that_holds_the_output_reads_no_copy_of_ours() {
    let project = Project::with_source("{ path = ['.', '!own'] }");
    project.edit(CONFIG, "helpers", "extras = 'own'\nhelpers");
    project.write("own/tests/gadget.yaml", gadget());
    project.write("generated/mine/widget.yaml", widget(&["size"]));
    project.crdsmith("generate").exits(0);
    project.write("generated/target/package/tests/gadget.yaml", gadget());
    project.crdsmith("generate --check").exits(0);
    project.crdsmith("update").exits(0).says("up to date");
}

#[test]
fn a_source_that_gives_nothing_is_an_error_whatever_the_others_give() {
    let site = Site::start();
    site.put("/v1/crd.yaml", NAMESPACE.to_owned());
    let project = Project::empty();
    project.write("widget.yaml", widget(&["size"]));
    project.write("other/namespace.yaml", NAMESPACE);
    fs::create_dir(project.path("empty")).unwrap();
    project.git("init --initial-branch=main");
    project.git("add --all");
    project.git("commit --message=files");
    for (source, split) in [
        ("{ path = 'empty' }", ""),
        ("{ path = 'empty' }", "split = 'group'"),
        ("{ path = 'other' }", ""),
        ("{ path = 'other/namespace.yaml' }", ""),
        ("{ path = ['widget.yaml', 'empty'] }", ""),
        ("{ path = ['*.yaml', '!widget.yaml'] }", ""),
        ("{ git = '.', ref = 'main', path = 'other' }", ""),
        (&site.source("v1"), ""),
    ] {
        let sources = format!("sources = [{{ path = 'widget.yaml' }},\n{source}]");
        project.write(CONFIG, format!("[crates.a]\n{sources}\n{split}"));
        let before = project.tree();
        for command in ["generate", "update"] {
            project.crdsmith(command).exits(2).says("crdsmith.toml:3");
        }
        assert_eq!(project.tree(), before);
    }
    project
        .generate(&["widget.yaml", "empty"])
        .exits(2)
        .says("has no CRD")
        .says("--> empty");
    // A source that only repeats another still gives something.
    project.write("other/again.yaml", widget(&["size"]));
    project.generate(&["widget.yaml", "other"]).exits(0);
}

#[test]
fn a_channel_cannot_hide_the_path_of_rustfmts_attribute() {
    let project = Project::with_source("{ path = 'a.yaml', module = 'rustfmt' }");
    project.write("a.yaml", gadget());
    project
        .crdsmith("generate")
        .exits(2)
        .says("`rustfmt` clashes");
}
