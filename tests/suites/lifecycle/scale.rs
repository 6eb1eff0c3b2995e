//! Many crates from one config: `split`, `-p`, `--keep-going`, globs and parallel downloads.

use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use serde_json::json;

use crate::project::{CONFIG, LOCK, Project, crd, widget};
use crate::server::{Server, Site, response};

fn kind(group: &str, kind: &str, field: &str) -> String {
    crd(group, kind, &["v1"], &json!({field: {"type": "string"}}))
}

/// The generated crates, less the runtime.
fn crates(project: &Project) -> Vec<String> {
    let workspace = project.toml("generated/Cargo.toml");
    let members = workspace["workspace"]["members"].as_array().unwrap().iter();
    let names = members.map(|member| member.as_str().unwrap().to_owned());
    names.filter(|name| name != "crdsmith-runtime").collect()
}

fn split() -> Project {
    let project = Project::with_source("{ path = \"crds\" }");
    project.edit(CONFIG, "helpers", "split = 'group'\nhelpers");
    project.write("crds/a.json", kind("a.io", "Ant", "size"));
    project.write("crds/b.json", kind("b.io", "Bee", "size"));
    project
}

#[test]
fn each_group_of_a_split_entry_is_a_crate_with_a_version_of_its_own() {
    let project = split();
    project.crdsmith("generate").exits(0);
    assert_eq!(crates(&project), ["widgets-a-io", "widgets-b-io"]);
    let readme = project.read("generated/widgets-a-io/README.md");
    assert!(readme.contains("Ant") && !readme.contains("Bee"));

    let config = project.read(CONFIG);
    project.write("crds/b.json", kind("b.io", "Bee", "colour"));
    project.write("crds/c.json", kind("c.io", "Cat", "size"));
    let outcome = project.crdsmith("update");
    outcome.exits(0).says("widgets-b-io 0.1.0 -> 0.2.0");
    let versions = Vec::from_iter(crates(&project).iter().map(|name| project.version(name)));
    assert_eq!(versions, ["0.1.0", "0.2.0", "0.1.0"]);
    assert_eq!(project.read(CONFIG), config);
    project.crdsmith("generate --check").exits(0);

    std::fs::remove_file(project.path("crds/a.json")).unwrap();
    let outcome = project.crdsmith("generate");
    outcome.exits(0).says("widgets-a-io is removed");
    assert!(!project.path("generated/widgets-a-io").exists());
}

#[test]
fn a_group_that_leaves_and_returns_goes_on_from_its_version() {
    let project = split();
    project.crdsmith("generate").exits(0);
    project.write("crds/b.json", kind("b.io", "Bee", "colour"));
    project.crdsmith("update").exits(0);
    for (field, expected) in [("colour", "0.2.0"), ("shape", "0.3.0")] {
        std::fs::remove_file(project.path("crds/b.json")).unwrap();
        project
            .crdsmith("update")
            .exits(0)
            .says("widgets-b-io is removed");
        assert_eq!(project.crdsmith("generate --locked").exits(0).stderr, "");
        assert_eq!(crates(&project), ["widgets-a-io"]);

        project.write("crds/b.json", kind("b.io", "Bee", field));
        project.crdsmith("generate").exits(0);
        assert_eq!(project.version("widgets-b-io"), "0.2.0");
        let outcome = project.crdsmith("update");
        assert!(!outcome.exits(0).stdout.contains("are lost"));
        assert_eq!(project.version("widgets-b-io"), expected);
    }
}

#[test]
fn a_group_that_gets_an_entry_of_its_own_keeps_its_version() {
    let project = split();
    project.crdsmith("generate").exits(0);
    project.write("crds/b.json", kind("b.io", "Bee", "colour"));
    project.crdsmith("update").exits(0);
    project.edit(CONFIG, "\"crds\"", "'crds', groups = ['!b.io']");
    let own = "[crates.widgets-b-io]\nhelpers = []\nsources = [{ path = 'crds/b.json' }]";
    project.write(CONFIG, project.read(CONFIG) + own);
    project.crdsmith("generate").exits(0).says("had 0.2.0");
    project.crdsmith("update").exits(0);
    project.crdsmith("generate --check --locked").exits(0);
    assert_eq!(project.version("widgets-b-io"), "0.2.0");
}

#[test]
fn a_split_download_moves_all_its_crates_and_bumps_the_changed_ones() {
    let site = Site::start();
    for (reference, field) in [("v1", "size"), ("v2", "colour")] {
        let both = [kind("a.io", "Ant", "size"), kind("b.io", "Bee", field)];
        site.put(&format!("/{reference}/crd.yaml"), both.join("---\n"));
    }
    let project = Project::with_source(&site.source("v1"));
    project.edit(CONFIG, "helpers", "split = 'group'\nhelpers");
    project.crdsmith("generate").exits(0);
    assert_eq!(site.server.targets().len(), 1);
    let outcome = project.crdsmith("update --to v2");
    let outcome = outcome.exits(0).says("widgets-a-io stays at 0.1.0");
    outcome.says("widgets-b-io 0.1.0 -> 0.2.0");
    project.crdsmith("generate --check --offline").exits(0);
    assert!(!project.read(LOCK).contains("/v1/"));
}

#[test]
fn an_override_of_a_split_entry_need_match_in_only_one_crate() {
    let project = split();
    project.edit(CONFIG, "helpers", "rename.AntSpec = 'Legs'\nhelpers");
    project.crdsmith("generate").exits(0);
    let code = project.read("generated/widgets-a-io/src/a_io/v1/ant.rs");
    assert!(code.contains("pub struct Legs"));
    project.edit(CONFIG, "AntSpec", "CatSpec");
    let outcome = project.crdsmith("generate");
    outcome.exits(2).says("`CatSpec`, which matches no type");
    project.edit(CONFIG, "CatSpec = 'Legs'", "'AntSpec.size' = 'legs'");
    project.crdsmith("generate").exits(0);
    let code = project.read("generated/widgets-a-io/src/a_io/v1/ant.rs");
    assert!(code.contains("pub legs:"));
    project.edit(CONFIG, ".size", ".height");
    let outcome = project.crdsmith("generate");
    outcome.exits(2).says("which matches no field");
}

#[test]
fn chosen_crates_are_generated_and_the_others_left_as_they_are() {
    let project = split();
    project.crdsmith("generate -p widgets-b-io").exits(0);
    assert_eq!(crates(&project), ["widgets-b-io"]);
    project.crdsmith("generate").exits(0);
    let before = project.tree();
    project.write("crds/b.json", kind("b.io", "Bee", "colour"));
    project.crdsmith("generate -p widgets-a-io").exits(0);
    project.write("crds/b.json", kind("b.io", "Bee", "size"));
    assert_eq!(project.tree(), before);
    for name in ["gadgets", "widgets-c-io"] {
        let outcome = project.crdsmith(&format!("generate -p {name}"));
        outcome.exits(2).says(&format!("no crate `{name}`"));
    }
}

#[test]
fn one_dead_upstream_blocks_the_others_unless_the_run_keeps_going() {
    let [alive, dead] = [(); 2].map(|()| Site::start());
    alive.put("/v1/crd.yaml", widget(&["size"]));
    alive.put("/v2/crd.yaml", widget(&["colour"]));
    let project = Project::with_source(&alive.source("v1"));
    let other = format!("[crates.gadgets]\nsources = [{}]\n", dead.source("v1"));
    project.write(CONFIG, project.read(CONFIG) + &other);

    project.crdsmith("generate").exits(2);
    assert!(!project.path("generated").exists());
    let outcome = project.crdsmith("generate --keep-going");
    outcome.exits(2).says("404").says("as they were: gadgets");
    assert_eq!(crates(&project), ["widgets"]);

    dead.put("/v1/crd.yaml", widget(&["size"]));
    project.crdsmith("generate").exits(0);
    let outcome = project.crdsmith("update --to v2 --keep-going");
    outcome.exits(2).says("as they were: gadgets");
    let versions = ["gadgets", "widgets"].map(|name| project.version(name));
    assert_eq!(versions, ["0.1.0", "0.2.0"]);
    assert!(project.read(CONFIG).ends_with(&other));
    project.crdsmith("generate --check --offline").exits(0);
}

#[test]
fn eight_downloads_run_at_a_time() {
    #[derive(Default)]
    struct Load {
        now: usize,
        most: usize,
    }
    let load = Arc::<(Mutex<Load>, Condvar)>::default();
    let shared = load.clone();
    let server = Server::start(move |request| {
        let mut load = shared.0.lock().unwrap();
        load.now += 1;
        load.most = load.most.max(load.now);
        shared.1.notify_all();
        let patience = Duration::from_secs(5);
        let waited = (shared.1).wait_timeout_while(load, patience, |load| load.most < 8);
        waited.unwrap().0.now -= 1;
        response("200 OK", &kind("a.io", &request.target[1..], "size"))
    });
    let files = toml::Value::from(Vec::from_iter((0..20).map(|n| format!("Kind{n}"))));
    let source = format!("{{ url = '{}/{{file}}', files = {files} }}", server.url);
    Project::with_source(&source).crdsmith("generate").exits(0);
    assert_eq!(load.0.lock().unwrap().most, 8);
    assert_eq!(server.targets().len(), 20);
}

#[test]
fn globs_and_exclusions_choose_the_same_files_in_a_folder_and_in_a_repository() {
    let project = Project::empty();
    project.write("crds/a/ant.yaml", kind("a.io", "Ant", "size"));
    project.write("crds/a/old/bee.yaml", kind("a.io", "Bee", "size"));
    project.write("crds/b/cat.json", kind("b.io", "Cat", "size"));
    project.git("init --initial-branch=main");
    project.git("add --all");
    project.git("commit --message=crds");
    for place in ["", "git = '.', ref = 'main',"] {
        let generate = |path: &str| {
            let sources = format!("sources = [{{ {place} path = {path} }}]");
            project.write(CONFIG, format!("[crates.a]\nhelpers = []\n{sources}"));
            project.crdsmith("generate")
        };
        for (path, expected) in [
            ("'crds/*/*.yaml'", "Ant"),
            ("'crds/**/*.yaml'", "Ant Bee"),
            ("['crds', '!**/old']", "Ant Cat"),
            ("['crds/a/old', 'crds/?/cat.json']", "Bee Cat"),
        ] {
            generate(path).exits(0);
            let readme = project.read("generated/a/README.md");
            let kinds = ["Ant", "Bee", "Cat"].into_iter();
            let kinds = Vec::from_iter(kinds.filter(|kind| readme.contains(kind)));
            assert_eq!(kinds.join(" "), expected, "{place} {path}");
        }
        generate("'crds/*.yml'").exits(2).says("matches no YAML");
    }
}
