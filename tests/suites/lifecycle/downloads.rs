//! `url` sources, the lock and the cache.

use std::time::Duration;
use std::{fs, thread};

use crate::project::{LOCK, Project, sha256, widget};
use crate::server::{Server, Site, response};

fn pinned() -> (Site, Project) {
    let site = Site::start();
    site.put("/v1/crd.yaml", widget(&["size"]));
    let project = Project::with_source(&site.source("v1"));
    project.crdsmith("generate").exits(0);
    (site, project)
}

fn served_by(server: &Server) -> Project {
    Project::with_source(&format!("{{ url = \"{}/crd.yaml\" }}", server.url))
}

#[test]
fn the_lock_and_the_manifest_name_the_download() {
    let (site, project) = pinned();
    let lock = project.toml(LOCK);
    assert_eq!(lock["version"], 1.into());
    let manifest = project.toml("generated/widgets/Cargo.toml");
    let source = &manifest["package"]["metadata"]["crdsmith"]["sources"][0];
    assert_eq!(source["ref"], "v1".into());
    for pin in [&lock["crates"]["widgets"]["pins"][0], source] {
        assert_eq!(
            pin["url"],
            format!("{}/v1/crd.yaml", site.server.url).into()
        );
        assert_eq!(pin["sha256"], sha256(widget(&["size"])).into());
    }
}

#[test]
fn a_warm_cache_needs_no_network() {
    let (site, project) = pinned();
    let before = project.tree();
    fs::remove_dir_all(project.path("generated")).unwrap();
    project.crdsmith("generate").exits(0);
    project.crdsmith("generate --offline --check").exits(0);
    assert_eq!(site.server.targets().len(), 1);
    assert_eq!(project.tree(), before);
}

#[test]
fn offline_refuses_to_fill_a_cold_cache() {
    let (site, project) = pinned();
    project.forget_output_and_cache();
    let outcome = project.crdsmith("generate --offline");
    outcome
        .exits(2)
        .says("not in the cache")
        .says("crdsmith.toml:4");
    assert_eq!(site.server.targets().len(), 1);
}

#[test]
fn a_download_that_differs_from_its_pin_is_an_error() {
    let (site, project) = pinned();
    site.put("/v1/crd.yaml", widget(&["other"]));
    project.forget_output_and_cache();
    let before = project.tree();
    project.crdsmith("generate").exits(2).says("hash mismatch");
    assert_eq!(project.tree(), before);
}

#[test]
fn a_damaged_cache_entry_is_never_used() {
    let (site, project) = pinned();
    let entry = project
        .cache()
        .join("sha256")
        .join(sha256(widget(&["size"])));
    fs::write(entry, widget(&["other"])).unwrap();
    project.crdsmith("generate --offline").exits(2);
    project.crdsmith("generate --check").exits(0);
    assert_eq!(site.server.targets().len(), 2);
}

#[test]
fn check_writes_no_lock() {
    let (_site, project) = pinned();
    fs::remove_file(project.path(LOCK)).unwrap();
    let before = project.tree();
    let outcome = project.crdsmith("generate --check");
    outcome.exits(1).says("stale: crdsmith.lock");
    assert_eq!(project.tree(), before);
}

#[test]
fn passing_faults_are_retried_and_redirects_followed() {
    let server = Server::start(|request| match (request.number, &*request.target) {
        (0, _) => response("503 Service Unavailable", ""),
        (1, _) => response("200 OK", &widget(&["cut"]))[..200].to_owned(),
        (_, "/crd.yaml") => response("302 Found\r\nLocation: /moved", ""),
        _ => response("200 OK", &widget(&["size"])),
    });
    let project = served_by(&server);
    project.crdsmith("generate").exits(0);
    assert!(project.read(LOCK).contains(&sha256(widget(&["size"]))));
}

#[test]
fn retries_end_and_a_missing_file_gets_none() {
    for (status, attempts) in [("500 Internal Server Error", 4), ("404 Not Found", 1)] {
        let server = Server::start(move |_| response(status, ""));
        served_by(&server)
            .crdsmith("generate")
            .exits(2)
            .says(&status[..3]);
        assert_eq!(server.targets().len(), attempts);
    }
}

#[test]
fn a_silent_server_times_out() {
    let server = Server::start(|_| {
        thread::sleep(Duration::from_secs(20));
        response("200 OK", &widget(&["size"]))
    });
    let mut project = served_by(&server);
    project.variables.push(("CRDSMITH_TIMEOUT", "1".to_owned()));
    project.crdsmith("generate").exits(2).says("timeout");
}

#[test]
fn downloads_go_through_the_proxy() {
    let origin = Site::start().server;
    let proxy = Server::start(|_| response("200 OK", &widget(&["size"])));
    let mut project = served_by(&origin);
    project.variables = vec![
        ("ALL_PROXY", proxy.url.clone()),
        ("NO_PROXY", String::new()),
        ("no_proxy", String::new()),
    ];
    project.crdsmith("generate").exits(0);
    assert_eq!(proxy.targets(), [format!("{}/crd.yaml", origin.url)]);
    assert!(origin.targets().is_empty());
}

#[test]
fn a_web_page_is_not_taken_for_a_schema() {
    let server = Server::start(|_| response("200 OK", "\n<!DOCTYPE html><html></html>"));
    served_by(&server)
        .crdsmith("generate")
        .exits(2)
        .says("raw file");
}

#[test]
fn a_lock_that_cannot_be_read_is_left_alone() {
    let hash = sha256(widget(&["size"]));
    for (from, to, message) in [
        ("version = 1", "version = 2", "upgrade crdsmith"),
        ("version = 1", "<<<<<<< HEAD", "crdsmith.lock:2"),
        ("version = 1", "version =\u{a0}1", "character \\u{a0}"),
        (&*hash, "../outside", "not a SHA-256"),
    ] {
        let (_site, project) = pinned();
        project.edit(LOCK, from, to);
        let before = project.tree();
        project.crdsmith("generate").exits(2).says(message);
        assert_eq!(project.tree(), before);
    }
}

#[test]
fn a_mistaken_source_is_reported_at_its_line() {
    for (source, message) in [
        (
            r#"{ path = "a", url = "http://127.0.0.1/a" }"#,
            "exactly one of",
        ),
        (r#"{ path = "a", ref = "v1" }"#, "`ref` belongs to"),
        (r#"{ path = "http://127.0.0.1/a" }"#, "is a URL"),
        (r#"{ url = "http://127.0.0.1/{ref}" }"#, "no `ref`"),
        (
            r#"{ url = "http://127.0.0.1/a", ref = "v1" }"#,
            "no `{ref}`",
        ),
        (r#"{ url = "a.yaml" }"#, "must begin with"),
        (r#"{ git = "repo" }"#, "needs a `ref`"),
        (r#"{ git = "repo", ref = "--help" }"#, "cannot be a ref"),
        (
            r#"{ git = "--help", ref = "v1" }"#,
            "cannot be a repository's",
        ),
        (
            r#"{ git = "repo", ref = "v1", path = "../a" }"#,
            "leads out",
        ),
        (r#"{ path = "a", kind = ["A"] }"#, "did you mean `kinds`?"),
    ] {
        let outcome = Project::with_source(source).crdsmith("generate");
        outcome.exits(2).says(message).says("crdsmith.toml:4");
    }
}
