//! What `generate` does to its output folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crdsmith_tests::{Folder, Outcome};

use crate::case;

const TIMER: &str = "out/a/src/nullable_optional_example_com/v1/timer.rs";

fn generate(folder: &Folder, cases: &[&str], flags: &[&str]) -> Outcome {
    let files: Vec<String> = cases.iter().map(|name| case(name)).collect();
    let files: Vec<&str> = files.iter().map(String::as_str).collect();
    folder.crdsmith(
        &[
            &["generate", "--out", "out", "--name", "a"],
            &files[..],
            flags,
        ]
        .concat(),
    )
}

fn generated(cases: &[&str]) -> Folder {
    let folder = Folder::new();
    generate(&folder, cases, &[]).exits(0);
    folder
}

fn contents(folder: &Folder) -> BTreeMap<PathBuf, String> {
    folder.files(|file| fs::read_to_string(file).unwrap())
}

fn times(folder: &Folder) -> BTreeMap<PathBuf, SystemTime> {
    folder.files(|file| file.metadata().unwrap().modified().unwrap())
}

#[test]
fn the_bytes_depend_on_neither_the_folder_nor_the_order() {
    let (left, right) = (
        generated(&["no-spec", "multi-version"]),
        generated(&["multi-version", "no-spec"]),
    );
    assert!(contents(&left) == contents(&right));
}

#[test]
fn unchanged_files_are_not_rewritten() {
    let folder = generated(&["nullable-optional"]);
    let before = times(&folder);
    generate(&folder, &["nullable-optional"], &[]).exits(0);
    assert_eq!(times(&folder), before);
}

#[test]
fn check_names_the_stale_files_and_the_command() {
    let folder = generated(&["nullable-optional"]);
    generate(&folder, &["nullable-optional"], &["--check"]).exits(0);
    let file = folder.path(TIMER);
    let text = fs::read_to_string(&file).unwrap();
    fs::write(&file, text.replace('\n', "\r\n")).unwrap();
    generate(&folder, &["nullable-optional"], &["--check"]).exits(0);

    fs::write(&file, text + "// edited\n").unwrap();
    let before = times(&folder);
    let output = generate(&folder, &["nullable-optional"], &["--check"]);
    let printed = &output.exits(1).stdout;
    assert!(
        printed.starts_with(&format!(
            "stale: {TIMER}\n1 file out of date; run `crdsmith generate --out out"
        )),
        "{printed}"
    );
    assert!(!printed.contains("--check"));
    assert_eq!(times(&folder), before);
}

#[test]
fn a_removed_kinds_files_go_and_the_users_stay() {
    let folder = generated(&["nullable-optional", "no-spec"]);
    let copy = folder.path(TIMER).with_file_name("my_timer.rs");
    fs::copy(folder.path(TIMER), &copy).unwrap();
    generate(&folder, &["no-spec"], &[]).exits(0);
    fs::remove_file(copy).unwrap();
    assert!(contents(&folder) == contents(&generated(&["no-spec"])));
}

#[test]
fn a_file_that_we_did_not_generate_stops_the_run_before_any_write() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("out/a/src")).unwrap();
    fs::write(folder.path("out/a/src/lib.rs"), "// mine").unwrap();
    let before = contents(&folder);
    generate(&folder, &["no-spec"], &[])
        .exits(2)
        .says("out/a/src/lib.rs");
    assert_eq!(contents(&folder), before);
}

#[cfg(unix)]
#[test]
fn a_link_does_not_lead_out_of_the_output_folder() {
    let (folder, elsewhere) = (Folder::new(), Folder::new());
    fs::create_dir_all(folder.path("out/a")).unwrap();
    std::os::unix::fs::symlink(elsewhere.path(""), folder.path("out/a/src")).unwrap();
    generate(&folder, &["no-spec"], &[]).exits(2);
    assert!(contents(&elsewhere).is_empty());
}

#[test]
fn the_users_own_workspace_manifest_stays() {
    let folder = Folder::new();
    fs::create_dir(folder.path("out")).unwrap();
    fs::write(folder.path("out/Cargo.toml"), "[workspace]").unwrap();
    generate(&folder, &["no-spec"], &[]).exits(0);
    assert_eq!(
        contents(&folder)[Path::new("out/Cargo.toml")],
        "[workspace]"
    );
}

#[test]
fn crates_that_the_users_workspace_lists_get_no_second_workspace() {
    for (members, has_own) in [("out/*", false), ("./out/a/", false), ("other/*", true)] {
        let folder = generated(&["no-spec"]);
        let manifest = format!("[workspace]\nmembers = [\"{members}\"]");
        fs::write(folder.path("Cargo.toml"), manifest).unwrap();
        generate(&folder, &["no-spec"], &[]).exits(0);
        for path in ["out/Cargo.toml", "out/.cargo"] {
            assert_eq!(folder.path(path).exists(), has_own, "{members}");
        }
    }
}

#[test]
fn a_folder_of_the_users_crates_does_not_become_a_workspace() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("out/mine")).unwrap();
    fs::write(folder.path("out/mine/Cargo.toml"), "[package]").unwrap();
    generate(&folder, &["no-spec"], &[]).exits(0);
    assert!(!folder.path("out/Cargo.toml").exists());
}

#[test]
fn a_killed_run_leaves_whole_files_and_the_next_recovers() {
    let schemas = crdsmith_tests::corpus::workspace_root().join("schemas/cert-manager");
    let arguments = [
        "generate",
        schemas.to_str().unwrap(),
        "--out",
        "out",
        "--name",
        "a",
        "--no-helpers",
    ];
    let (whole, killed) = (Folder::new(), Folder::new());
    whole.crdsmith(&arguments).exits(0);

    let mut child = killed.crdsmith_command(&arguments).spawn().unwrap();
    while !killed.path("out/.crdsmith-staging/1").exists() && child.try_wait().unwrap().is_none() {
        std::hint::spin_loop();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let expected = contents(&whole);
    for (path, text) in contents(&killed) {
        assert!(
            path.to_string_lossy().starts_with("out/.crdsmith-") || expected[&path] == text,
            "{path:?}"
        );
    }
    killed.crdsmith(&arguments).exits(0);
    assert!(contents(&killed) == expected);
}

#[test]
fn a_crate_goes_with_its_config_entry_and_others_stay() {
    let folder = generated(&["no-spec"]);
    let run_with = |names: &[&str]| {
        let table = |name: &&str| {
            format!(
                "[crates.{name}]\nsources = [{{ path = {:?} }}]\n",
                case("no-spec")
            )
        };
        let config = format!(
            "out = \"out\"\n{}",
            names.iter().map(table).collect::<String>()
        );
        fs::write(folder.path("crdsmith.toml"), config).unwrap();
        folder.crdsmith(&["generate"]).exits(0);
    };
    run_with(&["b", "c"]);
    run_with(&["c"]);
    assert!(!folder.path("out/b").exists());
    assert!(
        contents(&folder)[Path::new("out/Cargo.toml")]
            .contains(r#"["a", "c", "crdsmith-runtime"]"#)
    );
}

#[test]
fn a_run_waits_for_the_file_that_another_has_locked() {
    let folder = Folder::new().with("out/.crdsmith-folder-lock", "");
    let held = fs::File::open(folder.path("out/.crdsmith-folder-lock")).unwrap();
    held.lock().unwrap();
    std::thread::scope(|scope| {
        let run = scope.spawn(|| generate(&folder, &["no-spec"], &["--no-helpers"]));
        std::thread::sleep(std::time::Duration::from_secs(1));
        let has_waited = !folder.path("out/a").exists();
        drop(held);
        run.join().unwrap().exits(0);
        assert!(has_waited);
    });
    assert!(!folder.path("out/.crdsmith-folder-lock").exists());
}

#[test]
fn the_folder_takes_a_kubernetes_version_that_suits_every_crate() {
    let feature = |name: &str| format!("dev-dependencies.k8s-openapi.features = ['{name}']");
    let oldest = "k8s-openapi = '0.26'".to_owned();
    for (first, second, expected) in [
        (&oldest, String::new(), Some("1.34")),
        (&oldest, feature("v1_33"), Some("1.33")),
        (&String::new(), feature("latest"), Some("1.37")),
        (
            &String::new(),
            "dependencies.k8s-openapi = '0.25'".into(),
            Some("1.33"),
        ),
        (&"k8s-openapi = '0.31'".into(), String::new(), Some("1.36")),
        (&oldest, "k8s-openapi = '0.30'".into(), Some("1.34")),
        (&oldest, feature("v1_36"), None),
    ] {
        let defaults = format!(
            "helpers = []\nsources = [{{ path = {:?} }}]",
            case("no-spec")
        );
        let config = format!("[package]\n{defaults}\n[crates.a]\n{first}\n[crates.b]\n{second}");
        let folder = Folder::new().with("crdsmith.toml", config);
        let outcome = folder.crdsmith("generate");
        let Some(expected) = expected else {
            outcome
                .exits(2)
                .says("a takes 1.30 to 1.34; b takes only 1.36");
            continue;
        };
        outcome.exits(0);
        let chosen = &folder.toml("generated/.cargo/config.toml")["env"];
        assert_eq!(chosen["K8S_OPENAPI_ENABLED_VERSION"], expected.into());
    }
}
