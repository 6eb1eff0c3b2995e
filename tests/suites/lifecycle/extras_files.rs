//! Which files of `extras` are copied, and how the copies follow them.

use std::fs;

use crate::project::{CONFIG, Project, widget};

fn project() -> Project {
    let project = Project::with_source("{ path = 'widget.yaml' }");
    project.write("widget.yaml", widget(&["size"]));
    project.edit(CONFIG, "helpers", "extras = 'own'\nhelpers");
    project
}

fn copies(project: &Project) -> String {
    project.crdsmith("generate").exits(0);
    let list = project.read("generated/widgets/.crdsmith-copies");
    Vec::from_iter(list.lines().skip(1)).join(" ")
}

#[test]
fn what_git_ignores_is_left_out_unless_it_is_tracked() {
    let mut project = project();
    for file in [
        "a.log",
        "b.log",
        "data",
        "excluded",
        "global",
        "keys/a",
        "kubeconfig",
        "nested",
    ] {
        project.write(&format!("own/tests/{file}"), "");
    }
    project.write(
        ".gitignore",
        "/own/tests/kubeconfig\r\n*.log\nkeys/\n[unclosed\n",
    );
    project.write("own/tests/.gitignore", "nested\n!.gitignore\n");
    // Only ripgrep reads this one.
    project.write("own/.ignore", "data\n");
    assert_eq!(copies(&project), "tests/data tests/excluded tests/global");

    project.git("init");
    project.write(".git/info/exclude", "excluded\n");
    project.write("../.gitignore", "data\n");
    project.write("../home/.config/git/ignore", "global\n");
    let home = project.path("../home").display().to_string();
    project.variables = vec![("HOME", home), ("XDG_CONFIG_HOME", String::new())];
    project.git("add --force own/tests/b.log");
    assert_eq!(copies(&project), "tests/b.log tests/data");
    assert!(!project.path("generated/widgets/tests/global").exists());
}

#[cfg(unix)]
#[test]
fn a_dangling_link_is_an_error_only_if_it_would_be_copied() {
    let project = project();
    project.write("own/data", "");
    project.write(".gitignore", "result\n");
    let link = |name: &str| std::os::unix::fs::symlink("gone", project.path(name)).unwrap();
    link("own/.#data");
    link("own/result");
    assert_eq!(copies(&project), "data");
    link("own/lost.rs");
    project.crdsmith("generate").exits(2).says("lost.rs");
}

#[test]
fn a_file_may_become_a_folder_and_back_unless_the_user_has_files_there() {
    let project = project();
    project.write("own/data", "");
    assert_eq!(copies(&project), "data");
    fs::remove_file(project.path("own/data")).unwrap();
    project.write("own/data/deep/a", "");
    project.crdsmith("generate --check").exits(1);
    assert_eq!(copies(&project), "data/deep/a");

    fs::remove_dir_all(project.path("own/data")).unwrap();
    project.write("own/data", "new");
    project.write("generated/widgets/data/empty/mine", "");
    let before = project.tree();
    project.crdsmith("generate").exits(2).says("empty/mine");
    assert_eq!(project.tree(), before);
    fs::remove_file(project.path("generated/widgets/data/empty/mine")).unwrap();
    assert_eq!(copies(&project), "data");
    assert_eq!(project.read("generated/widgets/data"), "new");
}

#[cfg(unix)]
#[test]
fn a_copy_follows_the_run_bit() {
    use std::os::unix::fs::PermissionsExt;

    let project = project();
    project.write("own/run.sh", "");
    for mode in [0o755, 0o644, 0o700] {
        fs::set_permissions(project.path("own/run.sh"), PermissionsExt::from_mode(mode)).unwrap();
        project.crdsmith("generate --check").exits(1);
        project.crdsmith("generate").exits(0);
        let copy = fs::metadata(project.path("generated/widgets/run.sh")).unwrap();
        assert_eq!(copy.permissions().mode() & 0o100, mode & 0o100);
    }
    project.crdsmith("generate --check").exits(0);
}

#[test]
fn files_past_the_limit_are_refused_by_their_size() {
    let project = project();
    project.write("own/small", "");
    let large = fs::File::create(project.path("own/dump.bin")).unwrap();
    large.set_len(900 << 20).unwrap();
    let outcome = project.crdsmith("generate");
    outcome.exits(2).says("limit of 64 MiB").says("dump.bin");
    project.write("own/.gitignore", "dump.bin");
    assert_eq!(copies(&project), "small");
}

#[cfg(unix)]
#[test]
fn a_link_to_an_ignored_file_is_refused() {
    for is_repository in [false, true] {
        let project = project();
        if is_repository {
            project.git("init");
        }
        project.write(".gitignore", "keys/\n");
        for file in ["keys/a", "LICENSE", "own/data"] {
            project.write(file, "");
        }
        let link = |to, name| std::os::unix::fs::symlink(to, project.path(name)).unwrap();
        link("../LICENSE", "own/terms");
        assert_eq!(copies(&project), "data terms");
        link("../keys", "own/more");
        project
            .crdsmith("generate")
            .exits(2)
            .says("which git ignores");
    }
}

#[test]
fn rust_that_does_not_parse_spends_no_version() {
    let project = project();
    project.write("own/src/a.rs", "pub fn a() {}");
    project.crdsmith("generate").exits(0);
    project.write("own/src/a.rs", "pub fn a() {} pub fn b({");
    project
        .crdsmith("update")
        .exits(2)
        .says("a.rs")
        .says("is not valid Rust");
    project.write("own/src/a.rs", "pub fn a() {}");
    project.crdsmith("update").exits(0).says("up to date");
}
