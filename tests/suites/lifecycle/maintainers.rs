//! The crates of two maintainers in one program, and a runtime of each one's own.

use crate::project::{CONFIG, Project, widget};
use crate::registry::Registry;

/// A config of its own in the folder `name`, for the crate `name`.
fn add_maintainer(project: &Project, name: &str, runtime: &str) {
    let table = "license = 'MIT'\nhelpers = []\nsources = [{ path = 'widget.yaml' }]";
    let config = format!("{runtime}\n[crates.{name}]\n{table}");
    project.write(&format!("{name}/{CONFIG}"), config);
    project.write(&format!("{name}/widget.yaml"), widget(&[name]));
    let generate = format!("generate --config {name}/{CONFIG}");
    project.crdsmith(&generate).exits(0);
}

/// Runs a program on both crates, which `place` says where to find.
fn run_on_both(project: &Project, place: impl Fn(&str) -> String) {
    let [acme, zenith] =
        ["acme", "zenith"].map(|name| format!("package = '{name}', {}", place(name)));
    let specs = "(kind::WidgetSpec::default().acme, other::example_com::v1::widget::WidgetSpec::default().zenith)";
    project.write_program("program", &acme, specs);
    let manifest = project.read("program/Cargo.toml");
    project.write(
        "program/Cargo.toml",
        format!("{manifest}other = {{ {zenith} }}"),
    );
    assert_eq!(
        project.cargo("program", "run").exits(0).stdout,
        "(None, None)"
    );
}

#[test]
fn crates_from_two_folders_build_in_one_program_with_no_settings() {
    let project = Project::empty();
    add_maintainer(&project, "acme", "");
    add_maintainer(&project, "zenith", "");
    let path = |name: &str| format!("path = '../{name}/generated/{name}'");
    run_on_both(&project, path);
    for name in ["acme", "zenith"] {
        let validating = path(name) + ", features = ['validate']";
        project.edit("program/Cargo.toml", &path(name), &validating);
    }
    let tree = project.cargo("program", "tree");
    assert_eq!(
        tree.exits(0).stdout.matches("crdsmith-validate v").count(),
        2
    );
}

#[test]
fn two_maintainers_publish_runtimes_of_their_own_names() {
    let (registry, mut project) = (Registry::start(), Project::empty());
    registry.introduce_to(&mut project);
    let mut expected = Vec::new();
    for name in ["acme", "zenith"] {
        add_maintainer(&project, name, &format!("runtime.name = '{name}-runtime'"));
        let publish = format!("publish --registry loopback --no-verify --config {name}/{CONFIG}");
        project.crdsmith(&publish).exits(0);
        let version = env!("CARGO_PKG_VERSION");
        expected.extend([
            format!("{name}-0.1.0.crate"),
            format!("{name}-runtime-{version}.crate"),
            format!("{name}-runtime-validate-{version}.crate"),
        ]);
    }
    assert_eq!(registry.crates(), expected);
    run_on_both(&project, |_| {
        "version = '0.1', registry = 'loopback'".to_owned()
    });
}

#[test]
fn a_runtime_stays_in_a_folder_while_a_crate_there_needs_it() {
    let project = Project::with_source("{ path = 'widget.yaml' }");
    project.write("widget.yaml", widget(&["size"]));
    let other = "generate widget.yaml --out generated --name other --no-helpers";
    project.crdsmith(other).exits(0);
    project.crdsmith("generate").exits(0);
    let code = project.read("generated/widgets/src/example_com/v1/widget.rs");
    let config = project.read(CONFIG);
    for (name, version) in [("first", "0.2.0"), ("second", "0.3.0")] {
        project.write(CONFIG, format!("runtime.name = '{name}'\n{config}"));
        project.crdsmith("update").exits(0).says("`runtime.name`");
        assert_eq!(project.version("widgets"), version);
    }
    let members = &project.toml("generated/Cargo.toml")["workspace"]["members"];
    assert_eq!(
        *members,
        vec!["crdsmith-runtime", "other", "second", "widgets"].into()
    );
    assert!(!project.path("generated/first").exists());
    assert_eq!(
        project.read("generated/widgets/src/example_com/v1/widget.rs"),
        code
    );
    project.crdsmith(&format!("{other} --check")).exits(0);
    for (name, said) in [
        ("Widgets", "also the runtime's name"),
        ("../a", "cannot be"),
    ] {
        project.write(CONFIG, format!("runtime.name = '{name}'\n{config}"));
        project.crdsmith("generate").exits(2).says(said);
    }
}

#[test]
fn init_names_the_runtime_after_the_crate() {
    let project = Project::empty();
    project.crdsmith("init --name acme-crds").exits(0);
    project.write("crds/widget.yaml", widget(&["size"]));
    project.crdsmith("generate").exits(0);
    let members = &project.toml("generated/Cargo.toml")["workspace"]["members"];
    assert_eq!(*members, vec!["acme-crds", "acme-crds-runtime"].into());
}
