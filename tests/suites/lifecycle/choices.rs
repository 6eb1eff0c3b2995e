//! What a release chose stays in later ones, and the lock remembers it.

use crdsmith_tests::crds::{crd_of, object, string, widget, with};
use crdsmith_tests::{assert_mentions, cargo};
use serde_json::{Value, json};

use crate::project::{CONFIG, LOCK, Project};

const CODE: &str = "generated/widgets/src/example_com/v1/widget.rs";

/// Written for the first release.
const PROGRAM: &str = r##"
use k8s_openapi::api::core::v1::Toleration;
use widgets::example_com::shared::{self, SecretKeyRef};
use widgets::example_com::v1::widget::*;
use widgets::runtime::{Strict, serde_json};

#[allow(deprecated)]
fn main() {
    let key = SecretKeyRef { name: Some("a".into()), ..Default::default() };
    let _: shared::apply::SecretKeyRef = key.clone().into();
    let _: shared::builders::SecretKeyRefBuilder = key.to_builder();
    let spec = WidgetSpec {
        size: None::<i64>,
        colour: Some("red".to_owned()),
        mode: Some(WidgetMode::Slow),
        password: Some(key.clone()),
        token: Some(key),
        toleration: None::<Toleration>,
        tls: Some(WidgetTls { config: None::<WidgetTlsConfig>, ..Default::default() }),
        ..Default::default()
    };
    assert_eq!(WidgetSpec::default().mode_or_default(), &WidgetMode::Slow);
    println!("{}", serde_json::to_string(&spec).unwrap());
    let stored = r#"{"spec": {"mode": "slow", "toleration": {"key": "a", "weight": 3}}}"#;
    let Strict(widget): Strict<Widget> = serde_json::from_str(stored).unwrap();
    println!("{}", serde_json::to_value(widget).unwrap()["spec"]);
    let pruned = r#"{"spec": {"token": {"scope": {}}, "password": {"scope": {}}}}"#;
    println!("{}", serde_json::from_str::<Strict<Widget>>(pruned).err().unwrap());
}
"##;

fn first_spec() -> Value {
    let name = json!({"type": "string", "description": "The name of the Secret."});
    let reference = object(json!({"key": string(), "name": name}));
    let seconds = json!({"type": "integer", "format": "int64"});
    object(json!({
        "size": {"type": "integer"},
        "colour": string(),
        "mode": {"type": "string", "enum": ["fast", "slow"], "default": "slow"},
        "password": reference,
        "token": reference,
        "tls": object(json!({"config": object(json!({"file": string()}))})),
        "toleration": object(json!({
            "effect": string(), "key": string(), "operator": string(), "value": string(), "tolerationSeconds": seconds,
        })),
    }))
}

/// A fresh run would break the program with each of these edits.
fn second_spec() -> Value {
    let mut spec = with(first_spec(), "/required", json!(["size", "owner"]));
    let fields = &mut spec["properties"];
    fields["owner"] = string();
    fields["colour"]["enum"] = json!(["red"]);
    fields["mode"] = json!({"type": "string", "enum": ["fast"]});
    fields["token"]["properties"]["key"]["description"] = "Its key.".into();
    fields["token"]["properties"]["scope"] = object(json!({"team": string()}));
    fields["tlsConfig"] = object(json!({"port": string()}));
    fields["toleration"]["properties"]["weight"] = json!({"type": "integer"});
    spec
}

/// With the settings of `init`, and with upstream at its second release.
fn released() -> Project {
    let project = Project::empty();
    project.write("crds/widget.json", widget(first_spec()).to_string());
    project.crdsmith("init --name widgets").exits(0);
    project.edit(CONFIG, "\"0.1.0\"", "\"1.0.0\"");
    project.crdsmith("generate").exits(0);
    project.write("crds/widget.json", widget(second_spec()).to_string());
    project
}

#[test]
fn a_program_for_the_first_release_runs_on_the_second() {
    let project = released();
    let lacked = "`Toleration` lacks this field";
    project.crdsmith("update").exits(0).says(lacked);
    assert_eq!(project.version("widgets"), "1.1.0");
    let notes = project.read("changelogs/widgets.md");
    let (new, to_change) = notes.split_once("### What to change").unwrap();
    assert_mentions(new, &[lacked]);
    assert_mentions(to_change, &["`mode_or_default()` deprecated"]);

    let manifest = "[package]\nname = 'first-release'\nedition = '2024'\n[dependencies]\nk8s-openapi = '*'\n\
                    widgets = { path = '../generated/widgets', features = ['accessors', 'apply', 'builders'] }\n";
    project.write("program/Cargo.toml", manifest);
    project.write("program/src/main.rs", PROGRAM);
    let output = cargo(
        &project.path("program"),
        "run --config ../generated/.cargo/config.toml",
    );
    let expected = [
        r#"{"colour":"red","mode":"slow","password":{"name":"a"},"tls":{},"token":{"name":"a"}}"#,
        r#"{"mode":"slow","toleration":{"key":"a","weight":3}}"#,
        "unknown field `spec.password.scope`",
    ];
    assert_eq!(Vec::from_iter(output.lines()), expected);
}

#[test]
fn the_lock_has_only_what_a_fresh_run_would_choose_otherwise() {
    let project = released();
    assert!(!project.read(LOCK).contains("choices"));
    project.crdsmith("update").exits(0);
    let expected = toml::toml! {
        ["example.com/v1 Widget"]
        ".spec.colour" = ["string"]
        ".spec.mode" = ["variant Slow slow", "default \"slow\""]
        ".spec.owner" = ["optional"]
        ".spec.password" = ["shared SecretKeyRef"]
        ".spec.password.scope" = ["undeclared"]
        ".spec.size" = ["optional"]
        ".spec.tls.config" = ["type WidgetTlsConfig"]
        ".spec.tlsConfig" = ["type WidgetSpecTlsConfig"]
        ".spec.token" = ["shared SecretKeyRef"]
        ".spec.token.scope" = ["shared TokenScope"]
        ".spec.toleration" = ["built-in api::core::v1::Toleration"]
    };
    let lock = project.toml(LOCK);
    assert_eq!(
        lock["crates"]["widgets"]["release"]["choices"],
        expected.into()
    );
}

#[test]
fn generate_before_update_and_a_clone_after_it_give_the_same_code() {
    let project = released();
    project
        .crdsmith("generate")
        .exits(0)
        .says("`update` is due");
    let code = project.read(CODE);
    project.crdsmith("update").exits(0);
    project.forget_output_and_cache();
    std::fs::remove_dir_all(project.path(".crdsmith")).unwrap();
    project.crdsmith("generate --locked").exits(0);
    assert_eq!(project.read(CODE), code);
}

#[test]
fn choices_last_through_further_updates_until_fresh_drops_them() {
    let project = released();
    project.crdsmith("update").exits(0);
    project.write(
        "crds/cog.json",
        crd_of("example.com", "Cog", object(json!({}))).to_string(),
    );
    project.crdsmith("update").exits(0).says("`update --fresh`");
    assert_eq!(project.version("widgets"), "1.2.0");
    assert!(project.read(CODE).contains("pub size: Option<i64>"));

    project
        .crdsmith("update --fresh")
        .exits(0)
        .says("variant `Slow` removed");
    assert_eq!(project.version("widgets"), "2.0.0");
    assert!(project.read(CODE).contains("pub size: i64"));
    assert!(!project.read(LOCK).contains("choices"));
    project
        .crdsmith("update --fresh")
        .exits(0)
        .says("up to date");
}

#[test]
fn a_version_that_was_raised_by_hand_keeps_the_choices_too() {
    let project = released();
    project.edit(CONFIG, "\"1.0.0\"", "\"1.1.0\"");
    assert_eq!(project.crdsmith("generate --quiet").exits(0).stderr, "");
    assert!(project.read(LOCK).contains("variant Slow slow"));
}

#[test]
fn a_channel_has_choices_of_its_own() {
    let project = Project::with_source("{ path = 'a.json' }, { path = 'b.json', module = 'next' }");
    for file in ["a.json", "b.json"] {
        project.write(file, widget(first_spec()).to_string());
    }
    project.crdsmith("generate").exits(0);
    let required = with(first_spec(), "/required", json!(["size"]));
    project.write("b.json", widget(required).to_string());
    project.crdsmith("update").exits(0);
    assert!(project.read(LOCK).contains("choices.channels.next."));
    project.crdsmith("generate --check --locked").exits(0);
    assert!(
        project
            .read(&CODE.replace("src/", "src/next/"))
            .contains("pub size: Option<i64>")
    );
}

#[test]
fn a_damaged_choice_is_an_error() {
    let project = released();
    project.crdsmith("update").exits(0);
    project.edit(LOCK, "type WidgetTlsConfig", "module ../elsewhere");
    project
        .crdsmith("generate")
        .exits(2)
        .says("the lock is damaged: `module ../elsewhere` is no choice");
}
