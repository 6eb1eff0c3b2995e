//! `init` on a repository: the release, the CRDs and the licence that it finds.

use std::os::unix::fs::symlink;

use crdsmith_tests::programs::{helm, kustomize};
use serde_json::json;

use crate::charts::write_chart;
use crate::kustomizations::write_patched;
use crate::licenses::license;
use crate::project::{CONFIG, Project, crd, widget};
use crate::server::{Server, response};

fn kind(group: &str, kind: &str) -> String {
    crd(group, kind, &["v1"], &json!({}))
}

fn init(upstream: &Project) -> String {
    format!("init --name widgets {}", upstream.path("").display())
}

/// The keys of each source, less `git`.
fn sources(project: &Project) -> String {
    let mut sources = project.toml(CONFIG)["crates"]["widgets"]["sources"].clone();
    for source in sources.as_array_mut().unwrap() {
        source.as_table_mut().unwrap().remove("git");
    }
    sources.to_string().replace('"', "'")
}

#[test]
fn a_repository_gives_its_newest_release_its_crds_and_its_licence() {
    let upstream = Project::empty();
    upstream.write("LICENSE", license("LICENSE-APACHE").replace('\n', "\r\n"));
    upstream.write("NOTICE", "Widgets");
    upstream.write("LICENSES", "Those of the dependencies");
    upstream.write("config/crd/standard/widget.json", widget(&["size"]));
    upstream.write("config/crd/experimental/widget.json", widget(&["trial"]));
    upstream.write(
        "config/crd/experimental/gadget.json",
        kind("example.com", "Gadget"),
    );
    upstream.write("test/crds/bolt.json", kind("example.com", "Bolt"));
    for tag in ["v1.9.0", "v1.10.0", "v2.0.0-rc.1", "api/v3.0.0"] {
        upstream.release(tag);
    }
    let project = Project::empty();
    let outcome = project.crdsmith(&init(&upstream));
    outcome
        .exits(0)
        .says("Licence: Apache-2.0, with LICENSE, NOTICE\n");
    outcome
        .says("config/crd/experimental, a folder with 2 kinds of example.com; the crate lacks 1");
    outcome.says("1 file for tests").says("the tag api/v3.0.0");
    assert_eq!(
        sources(&project),
        "[{ path = 'config/crd/standard', ref = 'v1.10.0' }]"
    );
    project.crdsmith("generate").exits(0);
    assert!(project.mentions("generated/widgets/NOTICE", "Widgets"));
    let manifest = project.toml("generated/widgets/Cargo.toml");
    assert_eq!(manifest["package"]["license"].as_str(), Some("Apache-2.0"));
}

#[test]
fn each_layout_gives_a_config_that_generates() {
    let (widget, old) = (&*widget(&["size"]), &*widget(&["old"]));
    let [gadget, bolt, nut] = [
        ("example.com", "Gadget"),
        ("other.io", "Bolt"),
        ("other.io", "Nut"),
    ]
    .map(|(group, name)| kind(group, name));
    let (both, marker) = (
        &*format!("[{widget}, {gadget}]"),
        ("api/doc.go", "// +groupName=example.com"),
    );
    let layouts: [(&[(&str, &str)], &str); 8] = [
        (
            &[("install.json", both), ("a.yaml", "{")],
            "path = 'install.json'",
        ),
        (
            &[
                ("releases/w-1.1.0.json", both),
                ("releases/w-1.2.0.json", widget),
            ],
            "path = 'releases/w-{version}.json'",
        ),
        (
            &[("v0.9/w.json", old), ("v0.10/w.json", widget)],
            "path = 'v0.10/w.json'",
        ),
        (
            &[("crds/a/w.json", widget), ("crds/b/g.json", &gadget)],
            "path = 'crds'",
        ),
        (
            &[
                ("crds/w.json", widget),
                ("crds/g.json", &gadget),
                ("crds/all.json", both),
                ("crds/empty.yaml", ""),
                ("crds/testdata/w.json", old),
            ],
            "path = ['crds', '!crds/all.json', '!crds/empty.yaml', '!crds/testdata']",
        ),
        (
            &[
                marker,
                ("crds/w.json", widget),
                ("hack/crds/b.json", &bolt),
                ("hack/crds/n.json", &nut),
            ],
            "path = 'crds'",
        ),
        (
            &[marker, ("a/crd/w.json", widget), ("bb/crd/g.json", &gadget)],
            "path = 'a/crd', ref = 'v1.2.0' }, { path = 'bb/crd'",
        ),
        (
            &[
                ("chart/Chart.yaml", "name: a"),
                ("chart/crds/w.json", widget),
            ],
            "path = 'chart/crds'",
        ),
    ];
    for (files, keys) in layouts {
        let (upstream, mut project) = (Project::empty(), Project::empty());
        files
            .iter()
            .for_each(|(path, text)| upstream.write(path, text));
        upstream.release("v1.2.0");
        project.set_programs(&[]);
        project
            .crdsmith(&init(&upstream))
            .exits(0)
            .says("Licence: none found");
        assert_eq!(sources(&project), format!("[{{ {keys}, ref = 'v1.2.0' }}]"));
        project.crdsmith("generate").exits(0);
    }
}

#[test]
fn a_tag_that_names_a_folder_gives_that_folder_with_its_links() {
    let (upstream, project) = (Project::empty(), Project::empty());
    upstream.write("widget/crds/widget.json", widget(&["size"]));
    upstream.write("vendor/bolt.json", kind("other.io", "Bolt"));
    symlink(
        "../../vendor/bolt.json",
        upstream.path("widget/crds/bolt.json"),
    )
    .unwrap();
    for name in ["Gadget", "Gizmo", "Gear"] {
        upstream.write(
            &format!("gadget/crds/{name}.json"),
            kind("example.com", name),
        );
    }
    upstream.release("widget-1.0.0");
    project
        .crdsmith(&init(&upstream))
        .exits(0)
        .says("widget/crds, a folder with 2 kinds");
    assert_eq!(
        sources(&project),
        "[{ path = 'widget/crds', ref = 'widget-1.0.0' }]"
    );
}

#[test]
fn a_chart_gets_the_values_that_turn_its_crds_on() {
    let Some(helm) = helm() else { return };
    let (upstream, mut project) = (Project::empty(), Project::empty());
    write_chart(&upstream, "1.0.0", &["size"]);
    upstream.edit(
        "chart/values.yaml",
        "enabled: false",
        "enabled: false, keep: false",
    );
    upstream.edit(
        "chart/Chart.yaml",
        "name:",
        "dependencies: [{name: db, version: 1.0.0}]\nname:",
    );
    upstream.release("widgets-1.0.0");
    project.set_programs(&[]);
    project
        .crdsmith(&init(&upstream))
        .exits(2)
        .says("needs helm");
    project.set_programs(&[&helm]);
    project.crdsmith(&init(&upstream)).exits(0);
    assert_eq!(
        sources(&project),
        "[{ path = 'chart', ref = 'widgets-1.0.0', skip-dependencies = true, values = { crds = { enabled = true } } }]"
    );
    project.crdsmith("generate").exits(0).says("2 resources");
}

#[test]
fn a_kustomization_is_never_passed_over_for_want_of_its_tool() {
    let Some(kustomize) = kustomize() else { return };
    let (upstream, mut project) = (Project::empty(), Project::empty());
    write_patched(&upstream, "colour");
    upstream.release("v1.0.0");
    project.set_programs(&[]);
    project
        .crdsmith(&init(&upstream))
        .exits(2)
        .says("needs kustomize");
    project.set_programs(&[&kustomize]);
    project.crdsmith(&init(&upstream)).exits(0);
    project.crdsmith("generate").exits(0);
    assert!(project.mentions("generated", "pub colour:"));
}

#[test]
fn the_nearest_licence_counts_and_an_unknown_one_is_not_guessed() {
    let upstream = Project::empty();
    upstream.write("LICENSE", "Ask us first.");
    upstream.write("api/crds/widget.json", widget(&["size"]));
    upstream.release("first");
    upstream.write("api/LICENSE.md", license("LICENSE-MIT"));
    upstream.release("second");
    for (flags, expected, message) in [
        ("--ref first", None, "not recognised; read LICENSE,"),
        ("", Some("MIT"), "follows the default branch"),
    ] {
        let project = Project::empty();
        let outcome = project.crdsmith(format!("{} {flags}", init(&upstream)).trim());
        outcome.exits(0).says(message);
        let table = &project.toml(CONFIG)["crates"]["widgets"];
        assert_eq!(table.get("license").and_then(|id| id.as_str()), expected);
        project.crdsmith("generate").exits(0);
    }
}

#[test]
fn a_failure_writes_nothing_and_shows_no_secret() {
    let (upstream, project) = (Project::empty(), Project::empty());
    upstream.write("LICENSE", license("LICENSE-MIT"));
    upstream.release("v1.0.0");
    let server = Server::start(|_| response("404 Not Found", ""));
    let private = server.url.replace("//", "//me:hunter2@");
    for (command, message) in [
        (init(&upstream), "has no CRD at v1.0.0"),
        (init(&upstream) + " --ref v2", "has no ref `v2`"),
        ("init crds --ref v2".to_owned(), "needs a repository"),
        (format!("init {private}/a.git"), "cannot fetch"),
    ] {
        let outcome = project.crdsmith(&command);
        assert!(!outcome.exits(2).says(message).stderr.contains("hunter2"));
        assert!(project.files(|_| ()).is_empty());
    }
    let outcome = project.crdsmith(&format!("init {private}/openapi"));
    assert!(
        !outcome
            .exits(0)
            .says("taken for a file's")
            .stderr
            .contains("hunter2")
    );
}
