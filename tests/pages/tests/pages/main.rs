//! The pages that start from an empty folder, followed by their own code blocks.

#![cfg(unix)]

#[path = "../../page.rs"]
mod page;
mod reader;

use std::env;

use crdsmith_tests::{Folder, Outcome, assert_mentions, cluster};

use page::{GETTING_STARTED, OPERATOR};
use reader::{Build, PROGRAMS, Reader};

const CRD: &str = "crds/greeting.yaml";

#[track_caller]
fn follow_to_the_greeting(section: &str, build: Build) -> Reader {
    let reader = Reader::of(GETTING_STARTED, build);
    let printed = reader.follow(&["the-crd", section]);
    assert_mentions(&printed, &[&reader.output_in("the-crd")]);
    reader
}

/// One test has all three, since their packages have one name, and so one file in the target folder.
fn follow_each_way_to_a_program(build: Build) {
    follow_to_the_greeting("a-crate", build);
    follow_to_the_greeting("a-printed-module", build);
    let reader = follow_to_the_greeting("a-build-script", build);

    let idle = reader.shell("cargo build");
    assert!(!idle.exits(0).stderr.contains("Compiling"), "{idle:?}");
    let other = reader.folder.read(CRD).replace("reeting", "oast");
    let other = other.replace("{type: string}", "{type: array}");
    reader.folder.write("crds/new.yaml", other);
    let outcome = reader.shell("cargo build");
    outcome.exits(0).says("0: the array has no `items`");
    outcome.says("crds/new.yaml:22");
    reader.folder.edit(CRD, "{type: string}", "{type: string");
    reader.shell("cargo build").exits(101).says(CRD);
}

fn follow_the_xtask(build: Build) {
    let reader = Reader::of(GETTING_STARTED, build);
    let printed = reader.follow(&["the-crd", "an-xtask"]);
    assert_mentions(&printed, &["`cargo xtask generate`", "1 resource"]);
    let help = reader.shell("cargo xtask help");
    help.exits(0).says("Usage: cargo xtask").says("  init ");

    let printed = reader.follow(&["tasks-of-your-own"]);
    assert_mentions(&printed, &["up to date", "Hello!"]);
    let help = reader.shell("cargo xtask help; cd crds; cargo xtask help update");
    help.exits(0).says("The tasks of this repository");
    help.says("Say hello").says("  cargo xtask update --latest");
}

#[test]
fn a_crate_a_printed_module_and_a_build_script_each_give_a_program() {
    follow_each_way_to_a_program(Build::Shared);
}

#[test]
fn an_xtask_generates_and_takes_tasks_of_its_own() {
    follow_the_xtask(Build::Shared);
}

#[test]
fn an_xtask_names_itself_and_its_config() {
    let mut folder = Folder::new();
    folder
        .variables
        .push(("PAGE_PROGRAM", "another-host".into()));
    for command in ["init", "generate", "update", "publish", "diff"] {
        let help = folder.run(PROGRAMS, "", &[command, "--help"]);
        help.exits(0).says(&format!("Usage: just crds {command}"));
        help.says("schemas/types.toml");
        let of_binary = [&format!("crdsmith {command}"), "crdsmith.toml"];
        assert!(
            !of_binary.iter().any(|text| help.stdout.contains(text)),
            "{help:?}"
        );
    }
    let outcome = folder.run(PROGRAMS, "", "init");
    outcome.exits(0).says("`just crds generate`");
    assert!(folder.path("schemas/types.toml").is_file());
}

/// `tests/operator.rs` runs the rest of the page, on the module that this package generated.
#[test]
fn the_operators_build_script_gives_the_module_that_is_tested() {
    let reader = Reader::of(OPERATOR, Build::Shared);
    reader.follow(&["the-types"]);
    let folder = reader.folder;
    let mut script = folder.command(PROGRAMS);
    script.env("PAGE_PROGRAM", "the-types");
    let outside = Outcome::of(script.env_remove("OUT_DIR"));
    outside.exits(1).says("`OUT_DIR` is not set");
    Outcome::of(script.env("OUT_DIR", folder.path(""))).exits(0);
    let tested = include_str!(concat!(env!("OUT_DIR"), "/crds.rs"));
    assert_eq!(folder.read("crds.rs"), tested);
}

// Only the tests below show that the manifests on the pages have every dependency and feature.

#[test]
#[ignore = "builds the generator and k8s-openapi again"]
fn the_programs_work_as_written() {
    follow_each_way_to_a_program(Build::AsWritten);
}

#[test]
#[ignore = "builds the generator again"]
fn the_xtask_works_as_written() {
    follow_the_xtask(Build::AsWritten);
}

#[test]
#[ignore = "builds the generator and kube again"]
fn the_operator_works_as_written() {
    let Some(programs) = cluster::server_programs() else {
        return;
    };
    let mut reader = Reader::of(OPERATOR, Build::AsWritten);
    let [etcd, apiserver] = programs
        .each_ref()
        .map(|path| path.parent().unwrap().display());
    let path = format!("{etcd}:{apiserver}:{}", env::var("PATH").unwrap());
    reader.folder.variables.push(("PATH", path));
    let printed = reader.follow(&["the-types", "the-operator", "the-test", "run-the-test"]);
    assert_mentions(&printed, &[&reader.output_in("run-the-test")]);
}
