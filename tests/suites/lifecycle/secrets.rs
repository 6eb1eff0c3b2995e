//! Passwords and tokens in a source's address.

use std::fs;

use crdsmith_tests::Outcome;
use serde_json::json;

use crate::project::{CONFIG, LOCK, Project, crd, widget};
use crate::server::{Server, response};

const ADDRESS: &str = "//me:s3cret@HOST/crd?token=s3cret&at={ref}&build={ref}&k=s3cret";

/// It has two refs, and wants every secret of [`ADDRESS`], with any token that begins alike.
fn guarded() -> (Server, Project) {
    let server = Server::start(|request| {
        let has_password = request.authorization.as_deref() == Some("Basic bWU6czNjcmV0");
        let has_token = request.target.starts_with("/crd?token=s3cret");
        match request
            .target
            .split_once('&')
            .filter(|_| has_password && has_token)
        {
            Some((_, "at=v1&build=v1&k=s3cret")) => response("200 OK", &widget(&["size"])),
            Some((_, "at=v2&build=v2&k=s3cret")) => response("200 OK", &widget(&["colour"])),
            _ => response("401 Unauthorized", ""),
        }
    });
    let url = ADDRESS.replace("HOST", &server.url.replace("http://", ""));
    let repository = "repository = 'http://s3cret@127.0.0.1/a.git'";
    let source = format!("{{ url = 'http:{url}', ref = 'v1', {repository} }}");
    (server, Project::with_source(&source))
}

#[track_caller]
fn assert_secret_stays(project: &Project, outcome: &Outcome) {
    assert!(!format!("{outcome:?}").contains("s3c"), "{outcome:?}");
    let files = project.files(|file| fs::read_to_string(file).unwrap().contains("s3c"));
    let holders = Vec::from_iter(files.iter().filter(|(_, has_it)| **has_it));
    assert_eq!(holders, [(&CONFIG.into(), &true)]);
}

#[test]
fn only_the_config_has_them_and_they_also_open_the_earlier_ref() {
    let (_server, project) = guarded();
    assert_secret_stays(&project, project.crdsmith("generate").exits(0));
    project.edit(CONFIG, "token=s3cret", "token=s3cret-renewed");
    project.forget_output_and_cache();
    project.crdsmith("generate --locked").exits(0);

    project.forget_output_and_cache();
    let outcome = project.crdsmith("update --to v2");
    assert_secret_stays(&project, outcome.exits(0).says("spec.size"));
    assert_secret_stays(&project, project.crdsmith("update --to v3").exits(2));
}

#[test]
fn a_stored_lock_loses_them_and_keeps_its_pin() {
    let (server, project) = guarded();
    project.crdsmith("generate").exits(0);
    let (clean, config) = (project.read(LOCK), project.toml(CONFIG));
    // Release 0.1 locked the addresses as they were written.
    let (mut lock, sources) = (project.toml(LOCK), &config["crates"]["widgets"]["sources"]);
    let locked = &mut lock["crates"]["widgets"];
    locked["release"]["sources"] = sources.clone();
    locked["pins"][0]["url"] = sources[0]["url"]
        .as_str()
        .unwrap()
        .replace("{ref}", "v1")
        .into();
    for command in ["generate", "update"] {
        project.write(LOCK, lock.to_string());
        let outcome = project.crdsmith(command);
        assert_secret_stays(&project, outcome.exits(0).says("git history"));
        assert_eq!(project.read(LOCK), clean);
    }
    // Only `update` has asked again.
    assert_eq!(server.targets().len(), 2);
}

#[test]
fn an_earlier_server_gets_no_secret_of_the_new_one() {
    let (_server, project) = guarded();
    project.crdsmith("generate").exits(0);
    let other = Server::start(|_| response("200 OK", &widget(&["size"])));
    let mut config = project.toml(CONFIG);
    let url = ADDRESS.replace("HOST", &other.url.replace("http://", ""));
    config["crates"]["widgets"]["sources"][0]["url"] = format!("http:{url}").into();
    project.write(CONFIG, config.to_string());
    project.edit(
        LOCK,
        "sha256 = \"",
        &format!("sha256 = \"{}\" # ", "0".repeat(64)),
    );
    project.crdsmith("update").exits(0).says("are lost");
}

#[test]
fn no_message_quotes_them() {
    let server = Server::start(|_| response("401 Unauthorized\r\nWWW-Authenticate: Basic", ""));
    let host = server.url.replace("http://", "");
    for source in [
        format!("git = 'http://s3cret@{host}/a.git', ref = 'v1'"),
        format!("git = 'http://me:s3cret@{host}/a.git?token=s3cret', ref = 'v1'"),
        format!("url = 'http://me:s3c/ret@{host}/a'"),
        format!("path = 'http://me:s3cret@{host}/a'"),
    ] {
        let project = Project::with_source(&format!("{{ {source} }}"));
        assert_secret_stays(&project, project.crdsmith("generate").exits(2));
    }
}

#[test]
fn a_token_that_chooses_the_file_never_gives_another() {
    let server = Server::start(|request| {
        let kind = request.target.rsplit('=').next().unwrap();
        response("200 OK", &crd("example.com", kind, &["v1"], &json!({})))
    });
    let source = |kind: &str| format!("{{ url = '{}/get?token={kind}' }}", server.url);
    let project = Project::with_source(&[source("Ant"), source("Bee")].join(","));
    project
        .crdsmith("generate")
        .exits(2)
        .says("differ only in their secrets");
    project.edit(CONFIG, "=Bee", "=Bee#second");
    let other = format!("[crates.cats]\nhelpers = []\nsources = [{}]", source("Cat"));
    project.write(CONFIG, project.read(CONFIG) + &other);
    project.crdsmith("generate").exits(0);
    for (name, kind) in [("widgets", "Ant"), ("widgets", "Bee"), ("cats", "Cat")] {
        assert!(
            project
                .read(&format!("generated/{name}/README.md"))
                .contains(kind)
        );
    }
}
