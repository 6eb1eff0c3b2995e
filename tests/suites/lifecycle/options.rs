//! An option means the same as a config key and as a flag.

use crate::project::{CONFIG, Project, widget};

fn with(settings: &str) -> Project {
    let project = Project::with_source("{ path = \"old\" }");
    project.edit(CONFIG, "helpers = []", settings);
    project.write("old/widget.yaml", widget(&["size"]));
    project.write("new/widget.yaml", widget(&["size", "colour"]));
    project
}

#[test]
fn the_flags_of_diff_change_only_the_options_that_they_name() {
    for (settings, flags, status) in [
        ("", "", 1),
        ("", "--non-exhaustive", 0),
        ("non-exhaustive = true", "", 0),
        ("non-exhaustive = true", "--compact --layout shared", 0),
        ("non-exhaustive = true", "--no-config", 1),
    ] {
        let command = format!("diff old new --fail-on rust {flags}");
        with(settings).crdsmith(command.trim_end()).exits(status);
    }
}

#[test]
fn generate_takes_the_flag_of_an_option_only_without_a_config() {
    let project = with("");
    for flag in [
        "--compact",
        "--layout nested",
        "--helpers apply",
        "--k8s-openapi 0.28",
    ] {
        let outcome = project.crdsmith(&format!("generate {flag}"));
        outcome.exits(2).says("<PATH>");
    }
}

#[test]
fn every_bad_key_is_reported_with_its_line() {
    let project = with("require_spec = true\nlayout = 'flat'\nlicence = 'MIT'\nkeywords = 1");
    let outcome = project.crdsmith("generate");
    outcome.exits(2);
    for (line, text) in [
        (3, "did you mean `require-spec`?"),
        (4, "unknown value `flat`"),
        (5, "did you mean `license`?"),
        (6, "expected a sequence"),
    ] {
        outcome.says(&format!("{CONFIG}:{line}")).says(text);
    }
}
