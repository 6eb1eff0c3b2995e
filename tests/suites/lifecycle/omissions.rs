//! A source that has lost a definition is an error that changes nothing.

use serde_json::json;

use crate::project::{CONFIG, LOCK, Project, crd, sha256, widget};

fn gadget() -> String {
    crd("example.org", "Gadget", &["v1"], &json!({}))
}

#[track_caller]
fn assert_refused(project: &Project, words: &str) {
    let before = project.tree();
    for command in ["generate", "update"] {
        project.crdsmith(command).exits(2).says(words);
        assert_eq!(project.tree(), before, "{command}");
    }
}

#[test]
fn an_emptied_or_misspelt_file_drops_no_kind() {
    for config in [
        "[crates.a]\nsources = [{ path = 'crds' }]",
        "[crates.a]\nsources = [{ path = 'crds/*.json', kinds = ['*'] }]",
        "[crates.a]\nsplit = 'group'\nsources = [{ path = 'crds' }]",
    ] {
        let project = Project::empty();
        project.write(CONFIG, config);
        project.write("crds/a.json", widget(&["size"]));
        project.write("crds/b.json", gadget());
        project.crdsmith("generate").exits(0);
        for text in [String::new(), gadget().replace("Definition", "Defintion")] {
            project.write("crds/b.json", text);
            assert_refused(&project, "b.json");
        }
    }
}

#[test]
fn a_source_that_defines_nothing_is_refused_beside_one_that_does() {
    for path in ["b", "b/crd.json"] {
        for split in ["", "split = 'group'"] {
            let project = Project::empty();
            let sources = format!("sources = [{{ path = 'a.json' }}, {{ path = '{path}' }}]");
            project.write(CONFIG, format!("[crates.a]\n{sources}\n{split}"));
            project.write("a.json", widget(&["size"]));
            project.write("b/crd.json", gadget());
            project.crdsmith("generate").exits(0);
            project.write("b/crd.json", "kind: Role");
            assert_refused(&project, "has no CRD");
        }
    }
}

#[test]
fn a_released_source_that_defined_nothing_can_be_taken_out_with_no_break() {
    let second = ", { path = 'b.json' }";
    let project = Project::with_source(&format!("{{ path = 'a.json' }}{second}"));
    project.write("a.json", widget(&["size"]));
    project.write("b.json", gadget());
    project.crdsmith("generate").exits(0);
    let (taken, empty) = (
        format!("[\n{}\n]\n", gadget().parse::<serde_json::Value>().unwrap()),
        "[\n\n]\n",
    );
    project.edit(LOCK, &sha256(taken), &sha256(empty));
    project.write(&format!(".crdsmith/crdsmith/{}.json", sha256(empty)), empty);
    project.edit(CONFIG, second, "");
    project.crdsmith("update").exits(0);
    assert_eq!(project.version("widgets"), "0.1.0");
}
