//! The config's key `unions`.

use crdsmith_tests::crds::{widget, widget_with};
use crdsmith_tests::{Folder, Outcome};
use serde_json::{Value, json};

use super::{listed, strings};

fn generate(crd: Value, settings: &str) -> Outcome {
    let config = format!("[crates.a]\nsources = [{{ path = 'crd.json' }}]\n{settings}\n");
    let folder = Folder::new()
        .with("crd.json", crd.to_string())
        .with("crdsmith.toml", config);
    folder.crdsmith("generate --verbose")
}

fn declare(unions: &str) -> Outcome {
    let keywords = json!({
        "required": ["name"],
        "not": {"required": ["git", "ociImage"]},
        ".type": {"type": "string", "enum": ["Git", "OCIImage"]},
        ".branch": {"type": "string", "default": "main"},
    });
    let spec = strings(&["git", "name", "ociImage", "path", "url"], keywords);
    generate(widget(spec), &format!("unions = {{ {unions} }}"))
}

#[test]
fn the_config_names_members_and_joins_what_the_schema_proves() {
    let rows: [(_, &[_]); 3] = [
        (
            "['url', 'oci_image', 'git']",
            &["exactly one of git, ociImage, url, as the config says"],
        ),
        (
            "{ members = ['git', 'ociImage'], optional = true, tag = 'type' }",
            &["at most one of git, ociImage, with the tag type, as the config says"],
        ),
        (
            "[{ members = ['path', 'url'] }]",
            &[
                "exactly one of path, url, as the config says",
                "at most one of git, ociImage",
            ],
        ),
    ];
    for (value, expected) in rows {
        assert_eq!(
            listed(&declare(&format!("'*Spec' = {value}")), "WidgetSpec"),
            expected
        );
    }
}

#[test]
fn a_union_that_cannot_work_is_an_error_at_its_line() {
    for (unions, message) in [
        ("WidgetSpek = ['git', 'url']", "did you mean `WidgetSpec`?"),
        ("WidgetType = ['git', 'url']", "matches no generated struct"),
        (
            "WidgetSpec = ['git', 'ociImag']",
            "did you mean `ociImage`?",
        ),
        ("WidgetSpec = ['git', 'git']", "too few members"),
        ("WidgetSpec = []", "too few members"),
        (
            "WidgetSpec = ['git', 'name']",
            "`WidgetSpec.name` a member, but it is required",
        ),
        ("WidgetSpec = ['git', 'branch']", "it has a default"),
        (
            "WidgetSpec = { members = ['git', 'url'], tag = 'type' }",
            "one value that spells its name",
        ),
        (
            "WidgetSpec = { member = ['git', 'url'] }",
            "expected a list of members",
        ),
    ] {
        declare(unions)
            .exits(2)
            .says(message)
            .says("crdsmith.toml:3");
    }
}

#[test]
fn a_member_need_only_be_in_one_channel() {
    let config = "[crates.a]\nunions.WidgetSpec = ['a', 'b', 'c']\n\
                  sources = [{ path = 'old.json' }, { path = 'new.json', module = 'next' }]";
    let [old, new] =
        [&["a", "b"][..], &["a", "b", "c"]].map(|names| widget(strings(names, json!({}))));
    let folder = Folder::new()
        .with("old.json", old.to_string())
        .with("new.json", new.to_string())
        .with("crdsmith.toml", config);
    assert_eq!(
        listed(&folder.crdsmith("generate --verbose"), "WidgetSpec").len(),
        2
    );
    folder.edit("crdsmith.toml", "'c'", "'d'");
    folder.crdsmith("generate").exits(2).says("`WidgetSpec.d`");
}

#[test]
fn a_shape_is_not_shared_with_one_that_lacks_its_union() {
    let pair = strings(&["a", "b"], json!({}));
    let crd = widget_with(json!({"first": pair, "second": pair}));
    let outcome = generate(crd, "layout = 'shared'\nunions.WidgetFirst = ['a', 'b']");
    let counts = ["WidgetFirst", "WidgetSecond"].map(|name| listed(&outcome, name).len());
    assert_eq!(counts, [1, 0]);
}

#[test]
fn a_struct_with_a_declared_union_does_not_become_k8s_openapis() {
    let keywords = json!({".tolerationSeconds": {"type": "integer", "format": "int64"}});
    let toleration = strings(&["effect", "key", "operator", "value"], keywords);
    let crd = widget_with(json!({"tolerations": {"type": "array", "items": toleration}}));
    let outcome = generate(
        crd,
        "built-in-types = true\nunions.WidgetTolerations = ['key', 'value']",
    );
    outcome.says("`Toleration` has no `choice()`");
    assert_eq!(listed(&outcome, "WidgetTolerations").len(), 1);
}
