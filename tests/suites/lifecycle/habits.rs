//! What Cargo's users expect: `--quiet`, `--locked`, and a config that is found from below.

use crdsmith_tests::Outcome;

use crate::project::{CONFIG, LOCK, Project, widget};

fn project() -> Project {
    let project = Project::with_source("{ path = \"widget.yaml\" }");
    project.write("widget.yaml", widget(&["size"]));
    project
}

#[test]
fn a_quiet_run_prints_only_results_and_faults() {
    let project = project();
    for command in [
        "generate --quiet",
        "-q generate --check",
        "update -q",
        "init -q --config other.toml",
    ] {
        let outcome = project.crdsmith(command);
        let Outcome { stdout, stderr, .. } = outcome.exits(0);
        assert_eq!([stdout, stderr], [""; 2], "{command}");
    }
    project.write("widget.yaml", widget(&["colour"]));
    let outcome = project.crdsmith("generate -q --check");
    outcome.exits(1).says("stale: ");
    project.crdsmith("update -q").exits(0).says("-> 0.2.0");
}

#[test]
fn a_locked_run_fails_rather_than_change_the_lock() {
    let project = project();
    let refuses = |command: &str| {
        let before = project.tree();
        let outcome = project.crdsmith(command);
        outcome.exits(2).says("`--locked` forbids");
        assert_eq!(project.tree(), before);
    };
    refuses("generate --locked");
    project.crdsmith("generate").exits(0);
    project.forget_output_and_cache();
    project.crdsmith("generate --locked").exits(0);
    project.crdsmith("update --locked").exits(0);
    project.write("widget.yaml", widget(&["colour"]));
    refuses("update --locked");
}

#[test]
fn the_config_is_found_from_a_folder_below() {
    let project = project();
    project.crdsmith("generate").exits(0);
    let before = project.tree();
    for command in ["generate --check", "generate", "update"] {
        let mut command = project.crdsmith_command(command);
        Outcome::of(command.current_dir(project.path("generated/widgets/src"))).exits(0);
    }
    assert_eq!(project.tree(), before);
}

#[test]
fn files_with_crlf_keep_it_through_an_update() {
    const FILES: [&str; 3] = [CONFIG, LOCK, "changelogs/widgets.md"];
    let project = project();
    project.crdsmith("generate").exits(0);
    project.write(FILES[2], "# Ours\n");
    for file in FILES {
        project.write(file, project.read(file).replace('\n', "\r\n"));
    }
    project.write("widget.yaml", widget(&["colour"]));
    project.crdsmith("update").exits(0);
    for text in FILES.map(|file| project.read(file)) {
        assert!(text.contains("0.2.0"), "{text}");
        assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
    }
}

#[test]
fn a_fault_in_a_setting_points_at_its_line() {
    for (from, to, said, line) in [
        ("widget.yaml", "absent.yaml", "cannot read absent.yaml", 4),
        ("helpers = []", "license-files = ['NONE']", "read NONE", 3),
        (
            "helpers = []",
            "dependencies = { foo = 3 }",
            "`foo` needs",
            3,
        ),
    ] {
        let project = project();
        project.edit(CONFIG, from, to);
        let outcome = project.crdsmith("generate");
        let place = format!("{CONFIG}:{line}:");
        outcome.exits(2).says(said).says(&place);
    }
}
