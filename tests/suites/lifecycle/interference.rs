//! An edit, a second run or a kill in the middle of a run.

use std::sync::{Arc, Mutex};

use crate::project::{CONFIG, LOCK, Project, widget};
use crate::server::{Server, response};

/// The crates `one` and `two` at `v1`. `meanwhile` runs during the first download of `v2`.
fn interrupted_by(meanwhile: fn(&Project)) -> Arc<Project> {
    let project = Arc::new(Project::empty());
    let pending = Mutex::new(Some(project.clone()));
    let server = Server::start(move |request| {
        if request.target == "/v1" {
            return response("200 OK", &widget(&["size"]));
        }
        let project = pending.lock().unwrap().take();
        project.iter().for_each(|project| meanwhile(project));
        response("200 OK", &widget(&["colour"]))
    });
    let sources = format!(
        "sources = [{{ url = '{}/{{ref}}', ref = 'v1' }}]",
        server.url
    );
    let crates = format!("[crates.one]\n{sources}\n[crates.two]\n{sources}\n");
    project.write(CONFIG, format!("[package]\nhelpers = []\n{crates}"));
    project.crdsmith("generate").exits(0);
    project
}

#[track_caller]
fn assert_settled(project: &Project) {
    let before = project.tree();
    project.crdsmith("update").exits(0);
    assert_eq!(project.tree(), before);
}

#[test]
fn edits_that_are_saved_during_a_download_stay_and_count() {
    let project = interrupted_by(|project| {
        project.edit(CONFIG, "[crates.one]", "[crates.one]\nlicense = 'MIT'");
        project.write("changelogs/one.md", "Our own words.\n");
    });
    project.crdsmith("update one --to v2").exits(0);
    let one = &project.toml(CONFIG)["crates"]["one"];
    assert_eq!(one["license"], "MIT".into());
    assert_eq!(one["sources"][0]["ref"], "v2".into());
    let notes = project.read("changelogs/one.md");
    crdsmith_tests::assert_mentions(&notes, &["Our own words.", "`license`", "spec.size"]);
    assert_settled(&project);
}

#[test]
fn an_update_undoes_no_other_that_ran_meanwhile() {
    let project = interrupted_by(|project| {
        project.crdsmith("update two --to v2").exits(0);
    });
    project.crdsmith("update one --to v2").exits(0);
    assert_eq!(
        ["one", "two"].map(|name| project.version(name)),
        ["0.2.0"; 2]
    );
    assert!(!project.read(LOCK).contains("v1"));
    assert_settled(&project);
}

#[test]
fn the_same_update_twice_at_once_raises_the_version_once() {
    let project = interrupted_by(|project| {
        project.crdsmith("update one --to v2").exits(0);
    });
    project.crdsmith("update one --to v2").exits(0);
    assert_eq!(project.version("one"), "0.2.0");
    let notes = project.read("changelogs/one.md");
    let entries = notes.lines().filter(|line| line.starts_with("## "));
    assert_eq!(Vec::from_iter(entries), ["## 0.2.0", "## 0.1.0"]);
}

#[test]
fn generate_undoes_no_update_that_ran_meanwhile() {
    let project = interrupted_by(|project| {
        project.crdsmith("update two --to v2").exits(0);
    });
    project.edit(CONFIG, "'v1'", "'v2'");
    project.crdsmith("generate").exits(0);
    assert_eq!(project.version("two"), "0.2.0");
    let outcome = project.crdsmith("update two");
    outcome.exits(0).says("0.2.0 is up to date");
}

#[test]
fn parallel_runs_into_one_folder_all_become_members() {
    let project = Project::empty();
    project.write("widget.yaml", widget(&["size"]));
    let names = ["a", "b", "c", "d", "e", "f"];
    std::thread::scope(|scope| {
        for name in names {
            let (project, arguments) = (&project, "generate widget.yaml --out out --name");
            scope.spawn(move || {
                project.crdsmith(&format!("{arguments} {name}")).exits(0);
            });
        }
    });
    let workspace = project.toml("out/Cargo.toml");
    let members = workspace["workspace"]["members"].as_array().unwrap();
    for name in names {
        assert!(members.contains(&name.into()), "{name} in {members:?}");
    }
}

#[cfg(unix)]
#[test]
fn the_next_run_clears_what_a_kill_left() {
    let site = crate::server::Site::start();
    site.put("/v1/crd.yaml", widget(&["size"]));
    let fields = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"];
    site.put("/v2/crd.yaml", widget(&fields));
    let long_comment = format!("# {}\n", "-".repeat(2000));
    type Prepare<'a> = &'a dyn Fn(&Project);
    let cases: [(&str, Prepare<'_>); 3] = [
        ("update --to v2", &|_| ()),
        ("update", &|project| {
            project.edit(
                CONFIG,
                "helpers",
                &format!("{long_comment}license = 'MIT'\nhelpers"),
            );
        }),
        ("generate", &|project| {
            std::fs::remove_dir_all(project.path("generated")).unwrap();
        }),
    ];
    for (arguments, prepare) in cases {
        let project = Project::with_source(&site.source("v1"));
        project.crdsmith("generate").exits(0);
        project.write("crdsmith.toml.old.tmp", "Mine.");
        prepare(&project);
        let leftovers = || {
            let cache = std::fs::read_dir(project.cache().join("sha256")).unwrap();
            let paths = cache.map(|entry| entry.unwrap().path());
            let names = paths.chain(project.tree().into_keys());
            let names = names.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()));
            Vec::from_iter(names.filter(|name| name.contains(".tmp") || name.contains("staging")))
        };

        // The system kills it in the middle of the first file that is longer than one block.
        let mut shell = project.command("sh");
        shell.args(["-c", r#"ulimit -c 0 && ulimit -f 1 && exec "$0" "$@""#]);
        let command = project.crdsmith_command(arguments);
        shell.arg(command.get_program()).args(command.get_args());
        assert_eq!(crdsmith_tests::Outcome::of(&mut shell).status, None);
        assert!(leftovers().len() > 1, "{arguments}");

        project.crdsmith(arguments).exits(0);
        assert_eq!(leftovers(), ["crdsmith.toml.old.tmp"], "{arguments}");
    }
}
