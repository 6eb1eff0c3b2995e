//! What `generate` does to its output folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Output;
use std::time::SystemTime;

use tempfile::{TempDir, tempdir};

use crate::{case, crdsmith};

const TIMER: &str = "out/a/src/nullable_optional_example_com/v1/timer.rs";

fn generate(folder: &TempDir, cases: &[&str], flags: &[&str]) -> Output {
    let files: Vec<String> = cases.iter().map(|name| case(name)).collect();
    let files: Vec<&str> = files.iter().map(String::as_str).collect();
    crdsmith(
        folder.path(),
        &[
            &["generate", "--out", "out", "--name", "a"],
            &files[..],
            flags,
        ]
        .concat(),
    )
}

fn generated(cases: &[&str]) -> TempDir {
    let folder = tempdir().unwrap();
    assert!(generate(&folder, cases, &[]).status.success());
    folder
}

fn snapshot<T>(folder: &TempDir, look: impl Fn(&Path) -> T) -> BTreeMap<PathBuf, T> {
    let mut files = BTreeMap::new();
    let mut pending = vec![folder.path().to_owned()];
    while let Some(path) = pending.pop() {
        match fs::read_dir(&path) {
            Ok(entries) => pending.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => {
                drop(files.insert(path.strip_prefix(folder).unwrap().to_owned(), look(&path)))
            }
        }
    }
    files
}

fn contents(folder: &TempDir) -> BTreeMap<PathBuf, String> {
    snapshot(folder, |file| fs::read_to_string(file).unwrap())
}

fn times(folder: &TempDir) -> BTreeMap<PathBuf, SystemTime> {
    snapshot(folder, |file| file.metadata().unwrap().modified().unwrap())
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
    assert!(
        generate(&folder, &["nullable-optional"], &[])
            .status
            .success()
    );
    assert_eq!(times(&folder), before);
}

#[test]
fn check_names_the_stale_files_and_the_command() {
    let folder = generated(&["nullable-optional"]);
    assert_eq!(
        generate(&folder, &["nullable-optional"], &["--check"])
            .status
            .code(),
        Some(0)
    );
    let file = folder.path().join(TIMER);
    let text = fs::read_to_string(&file).unwrap();
    fs::write(&file, text.replace('\n', "\r\n")).unwrap();
    assert_eq!(
        generate(&folder, &["nullable-optional"], &["--check"])
            .status
            .code(),
        Some(0)
    );

    fs::write(&file, text + "// edited\n").unwrap();
    let before = times(&folder);
    let output = generate(&folder, &["nullable-optional"], &["--check"]);
    let printed = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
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
    let copy = folder.path().join(TIMER).with_file_name("my_timer.rs");
    fs::copy(folder.path().join(TIMER), &copy).unwrap();
    assert!(generate(&folder, &["no-spec"], &[]).status.success());
    fs::remove_file(copy).unwrap();
    assert!(contents(&folder) == contents(&generated(&["no-spec"])));
}

#[test]
fn a_file_that_we_did_not_generate_stops_the_run_before_any_write() {
    let folder = tempdir().unwrap();
    fs::create_dir_all(folder.path().join("out/a/src")).unwrap();
    fs::write(folder.path().join("out/a/src/lib.rs"), "// mine").unwrap();
    let before = contents(&folder);
    let output = generate(&folder, &["no-spec"], &[]);
    assert_eq!(output.status.code(), Some(2));
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .contains("out/a/src/lib.rs")
    );
    assert_eq!(contents(&folder), before);
}

#[cfg(unix)]
#[test]
fn a_link_does_not_lead_out_of_the_output_folder() {
    let (folder, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
    fs::create_dir_all(folder.path().join("out/a")).unwrap();
    std::os::unix::fs::symlink(&elsewhere, folder.path().join("out/a/src")).unwrap();
    assert_eq!(generate(&folder, &["no-spec"], &[]).status.code(), Some(2));
    assert!(contents(&elsewhere).is_empty());
}

#[test]
fn the_users_own_workspace_manifest_stays() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("out")).unwrap();
    fs::write(folder.path().join("out/Cargo.toml"), "[workspace]").unwrap();
    assert!(generate(&folder, &["no-spec"], &[]).status.success());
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
        fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
        assert!(generate(&folder, &["no-spec"], &[]).status.success());
        for path in ["out/Cargo.toml", "out/.cargo"] {
            assert_eq!(folder.path().join(path).exists(), has_own, "{members}");
        }
    }
}

#[test]
fn a_folder_of_the_users_crates_does_not_become_a_workspace() {
    let folder = tempdir().unwrap();
    fs::create_dir_all(folder.path().join("out/mine")).unwrap();
    fs::write(folder.path().join("out/mine/Cargo.toml"), "[package]").unwrap();
    assert!(generate(&folder, &["no-spec"], &[]).status.success());
    assert!(!folder.path().join("out/Cargo.toml").exists());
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
    let (whole, killed) = (tempdir().unwrap(), tempdir().unwrap());
    assert!(crdsmith(whole.path(), &arguments).status.success());

    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_crdsmith-under-test"));
    let mut child = command
        .current_dir(&killed)
        .args(arguments)
        .spawn()
        .unwrap();
    while !killed.path().join("out/.crdsmith-staging/1").exists()
        && child.try_wait().unwrap().is_none()
    {
        std::hint::spin_loop();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let expected = contents(&whole);
    for (path, text) in contents(&killed) {
        assert!(
            path.starts_with("out/.crdsmith-staging") || expected[&path] == text,
            "{path:?}"
        );
    }
    assert!(crdsmith(killed.path(), &arguments).status.success());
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
        fs::write(folder.path().join("crdsmith.toml"), config).unwrap();
        assert!(crdsmith(folder.path(), &["generate"]).status.success());
    };
    run_with(&["b", "c"]);
    run_with(&["c"]);
    assert!(!folder.path().join("out/b").exists());
    assert!(
        contents(&folder)[Path::new("out/Cargo.toml")]
            .contains(r#"["a", "c", "crdsmith-runtime"]"#)
    );
}
