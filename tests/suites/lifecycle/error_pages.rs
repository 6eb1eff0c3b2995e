//! A server that answers with success, but not with the file.

use serde_json::json;

use crate::project::{CONFIG, Project, crd, widget};
use crate::server::{Server, Site, response};

const NAMESPACE: &str = "apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n";

const PAGES: [&str; 8] = [
    "",
    "Service temporarily unavailable",
    "404: Not Found",
    "error:\n  code: 503\n",
    r#"{"message": "API rate limit exceeded"}"#,
    r#"{"apiVersion": "v1", "kind": "Status", "status": "Failure"}"#,
    "<?xml version=\"1.0\"?>\n<Error><Code>AccessDenied</Code></Error>",
    "<!-- proxy -->\n<h1>Sign in</h1>",
];

/// A crate from two files, so that it would outlive the loss of the second.
fn pinned_with(second: &str) -> (Site, Project) {
    let site = Site::start();
    for reference in ["v1", "v2"] {
        site.put(&format!("/{reference}/first"), widget(&["size"]));
    }
    site.put("/v1/second", second.to_owned());
    let url = format!("url = '{}/{{ref}}/{{file}}'", site.server.url);
    let project = Project::with_source(&format!(
        "{{ {url}, ref = 'v1', files = ['first', 'second'] }}"
    ));
    project.crdsmith("generate").exits(0);
    (site, project)
}

fn gadget() -> String {
    crd("example.com", "Gadget", &["v1"], &json!({}))
}

#[track_caller]
fn assert_refused(project: &Project, arguments: &str, page: &str) {
    let before = project.tree();
    let outcome = project.crdsmith(arguments);
    assert_eq!(outcome.status, Some(2), "{arguments}: {page}");
    outcome.says("/second");
    assert_eq!(project.tree(), before, "{arguments}: {page}");
}

#[test]
fn a_page_in_place_of_definitions_is_an_error_that_changes_nothing() {
    let (site, project) = pinned_with(&gadget());
    for page in PAGES.into_iter().chain([NAMESPACE]) {
        site.put("/v1/second", page.to_owned());
        site.put("/v2/second", page.to_owned());
        assert_refused(&project, "update", page);
        assert_refused(&project, "update --to v2", page);
    }
    project.edit(CONFIG, "'v1'", "'v2'");
    assert_refused(&project, "generate", NAMESPACE);
}

#[test]
fn a_page_is_refused_in_a_fresh_clone_too() {
    let (site, project) = pinned_with(&gadget());
    for page in PAGES {
        site.put("/v1/second", page.to_owned());
        project.forget_output_and_cache();
        assert_refused(&project, "update", page);
    }
}

#[test]
fn a_file_that_never_defined_anything_may_change() {
    for text in [NAMESPACE, "resources:\n- a.yaml\n"] {
        let (site, project) = pinned_with(text);
        site.put("/v2/second", format!("{text}# Changed.\n"));
        let outcome = project.crdsmith("update --to v2");
        outcome.exits(0).says("stays at 0.1.0");
    }
}

#[test]
fn a_file_that_upstream_has_emptied_can_be_taken_out() {
    let (site, project) = pinned_with(&gadget());
    site.put("/v2/second", NAMESPACE.to_owned());
    project.edit(CONFIG, ", 'second'", "");
    project.crdsmith("update --to v2").exits(0).says("Gadget");
    assert_eq!(project.version("widgets"), "0.2.0");
}

#[test]
fn a_part_of_a_file_is_refused_though_it_reads_well() {
    let server = Server::start(|_| response("206 Partial Content", &widget(&["size"])));
    let project = Project::with_source(&format!("{{ url = '{}/second' }}", server.url));
    assert_refused(&project, "generate", "206");
    project.crdsmith("generate").says("answered 206");
}
