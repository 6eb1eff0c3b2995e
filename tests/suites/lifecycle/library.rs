//! `Config::generate` in the library leaves the same files as `crdsmith generate`.

use std::fs;

use crdsmith::Config;

use crate::project::{CONFIG, LOCK, Project, widget};

const CRD: &str = "crds/widget.yaml";

fn project() -> Project {
    let project = Project::with_source("{ path = \"crds\" }");
    project.write(CRD, widget(&["size", "colour"]));
    project
}

#[test]
fn the_library_records_and_warns_as_the_command_does() {
    let (library, command) = (project(), project());
    // Each step gives the version that the lock must then have, and whether `update` is due.
    let step = |edit: &dyn Fn(&Project), recorded: &str, is_due: bool| {
        edit(&library);
        edit(&command);
        let config = Config::load(library.path(CONFIG)).unwrap();
        let generated = config.generate().unwrap();
        generated.write().unwrap();
        command.crdsmith("generate").exits(0);

        let [left, right] = [&library, &command].map(|side| side.files(|file| fs::read(file).ok()));
        assert!(left == right, "the files differ at {recorded}");
        let release = &library.toml(LOCK)["crates"]["widgets"]["release"];
        assert_eq!(release["version"], recorded.into());
        let snapshot = release["snapshots"]["crds"].as_str().unwrap();
        assert!(
            library
                .read(&format!(".crdsmith/crdsmith/{snapshot}.json"))
                .contains("Widget")
        );
        let mut warnings = generated.warnings().iter();
        let warns = warnings.any(|warning| warning.message().starts_with("`update` is due"));
        assert_eq!(warns, is_due, "{recorded}");
    };
    step(&|_| (), "0.1.0", false);
    step(&|side| side.write(CRD, widget(&["size"])), "0.1.0", true);
    step(&|side| side.edit(CONFIG, "0.1.0", "0.1.1"), "0.1.0", true);
    step(&|side| side.edit(CONFIG, "0.1.1", "0.2.0"), "0.2.0", false);
    library.crdsmith("generate --check --locked").exits(0);
}

#[test]
fn the_lock_is_stale_until_it_is_written() {
    let project = project();
    let config = Config::load(project.path(CONFIG)).unwrap();
    let generated = config.generate().unwrap();
    assert!(
        generated
            .stale_files()
            .unwrap()
            .contains(&project.path(LOCK))
    );
    assert!(!project.path(LOCK).exists());
    generated.write().unwrap();
    assert_eq!(generated.write().unwrap().written, 0);
    assert!(config.generate().unwrap().stale_files().unwrap().is_empty());
}

#[test]
fn a_release_is_not_recorded_from_a_config_that_has_since_changed() {
    let project = project();
    let generated = Config::load(project.path(CONFIG)).unwrap().generate();
    project.edit(CONFIG, "0.1.0", "0.2.0");
    let error = generated.unwrap().write().unwrap_err().to_string();
    assert!(
        error.contains("has changed since crdsmith read it"),
        "{error}"
    );
    assert!(!project.path(LOCK).exists());
}
