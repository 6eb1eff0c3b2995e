//! The example and the links of a crate's docs, and its deprecated versions, as rustc and rustdoc see them.

use crdsmith_tests::crds::{crd_in_versions, object, string, with};
use crdsmith_tests::{Folder, cargo, nested_target};
use serde_json::{Value, json};

/// rustdoc renders the note as Markdown.
const WARNING: &str = "Use [v2] or <b>,\n\n```\npanic!()\n```\nsee https://example.com \u{202e}";

const CONFIG: &str = r#"
[crates.deprecated]
layout = "shared"
built-in-types = true
non-exhaustive = true
compact = true
sources = [{ path = "deprecated.json" }, { path = "plain.json", module = "experimental" }]

[crates.replaced]
helpers = []
replace = { TypeSpec = "u8" }
sources = [{ path = "plain.json" }]
"#;

const PROGRAM: &str = "fn main() {
    let _ = deprecated::example_com::v1::Widget::default();
    let _ = deprecated::example_com::v2::widget::apply::Widget::default();
}";

fn kind(name: &str, versions: &[&str]) -> Value {
    let spec = with(
        object(json!({"type": string()})),
        "/required",
        json!(["type"]),
    );
    crd_in_versions("example.com", name, versions, object(json!({"spec": spec})))
}

#[test]
fn the_example_passes_the_links_lead_to_pages_and_only_users_are_warned_of_a_deprecation() {
    let mut deprecated = kind("Widget", &["v1", "v2"]);
    let versions = &mut deprecated["spec"]["versions"];
    (versions[0]["deprecated"], versions[1]["deprecated"]) = (json!(true), json!(true));
    versions[0]["deprecationWarning"] = json!(WARNING);
    let folder = Folder::new()
        .with("crdsmith.toml", CONFIG)
        .with("deprecated.json", deprecated.to_string())
        .with("plain.json", kind("Type", &["v1"]).to_string());
    folder.crdsmith("generate").exits(0);

    let out = folder.path("generated");
    let crates = "--package deprecated --package replaced";
    for features in ["", "--no-default-features"] {
        let results = cargo(&out, &format!("test --doc {crates} {features}"));
        assert_eq!(results.matches("ok. 1 passed").count(), 2, "{results}");
    }
    cargo(&out, &format!("clippy {crates} --all-features"));

    cargo(&out, "doc --no-deps --package deprecated --all-features");
    let pages = nested_target().join("doc/deprecated");
    let root = folder.read("generated/deprecated/src/lib.rs");
    let links = root.split("](").skip(1);
    let links = Vec::from_iter(links.filter_map(|rest| rest.split(')').next()));
    assert_eq!(links.len(), 3);
    for link in links {
        assert!(pages.join(link).is_file(), "{link}");
    }

    folder.write("generated/deprecated/examples/user.rs", PROGRAM);
    let check = "check --package deprecated --all-features --example user";
    let outcome = folder.cargo("generated", check);
    outcome
        .exits(0)
        .says(r"Widget`: Use \[v2\] or")
        .says("apply::Widget`: example.com/v2 Widget is deprecated");
}
