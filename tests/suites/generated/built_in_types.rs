//! `built-in-types`: which schemas become k8s-openapi's types, and why the others do not.

use std::fs;

use crdsmith::{Config, Layout, Options};
use crdsmith_tests::corpus::workspace_root;
use crdsmith_tests::crds::{object, string, widget_with, with};
use crdsmith_tests::{Folder, Outcome};
use serde_json::{Value, json};

use crate::{cargo, lasting_folder};

fn print(properties: Value, flags: &str) -> Outcome {
    let folder = Folder::new().with("crd.json", widget_with(properties).to_string());
    folder.crdsmith(format!("print crd.json --built-in-types {flags}").trim())
}

fn toleration() -> Value {
    object(json!({"effect": string(), "key": string(), "operator": string(), "value": string()}))
}

/// Its last field came with Kubernetes 1.33.
fn lifecycle() -> Value {
    let exec =
        object(json!({"exec": object(json!({"command": {"type": "array", "items": string()}}))}));
    object(json!({"postStart": exec, "preStop": exec, "stopSignal": string()}))
}

/// Its `podCertificate` came with Kubernetes 1.34, and the last field of that with 1.35.
fn projection() -> Value {
    let signer = json!({"keyType": string(), "signerName": string(), "keyPath": string(), "certificateChainPath": string(),
        "credentialBundlePath": string(),
        "userAnnotations": {"type": "object", "additionalProperties": string()}});
    let signer = with(
        object(signer),
        "/required",
        json!(["keyType", "signerName"]),
    );
    object(json!({"podCertificate": signer}))
}

#[test]
fn a_type_that_some_version_lacks_stays_a_generated_one() {
    print(projection()["properties"].take(), "--verbose")
        .says("pub struct WidgetPodCertificate")
        .says("with `v1_33`, `PodCertificateProjection` does not exist");
}

#[test]
fn a_struct_that_would_lose_or_add_anything_stays_and_says_why() {
    print(json!({"toleration": toleration()}), "").says("Toleration as WidgetToleration;");
    for (pointer, schema, reason) in [
        ("/properties/zone", string(), "`Toleration` loses `zone`"),
        (
            "/properties/key",
            json!({"type": "integer"}),
            "refuses `key` unless it is a string",
        ),
        (
            "/properties/key",
            json!({"type": "string", "nullable": true, "default": "a"}),
            "does not keep null for `key`",
        ),
        (
            "/x-kubernetes-preserve-unknown-fields",
            json!(true),
            "loses the undeclared fields",
        ),
    ] {
        let properties = json!({"toleration": with(toleration(), pointer, schema)});
        let outcome = print(properties.clone(), "--verbose");
        outcome
            .exits(0)
            .says("pub struct WidgetToleration")
            .says("WidgetToleration` stays")
            .says(reason);
        assert_eq!(print(properties, "").stderr, "");
    }
}

#[test]
fn what_the_type_always_writes_must_be_required_or_have_that_default() {
    let selector = |name: Value| {
        let fields = json!({"key": string(), "name": name, "optional": {"type": "boolean"}});
        print(
            json!({"secretKeyRef": with(object(fields), "/required", json!(["key"]))}),
            "--verbose",
        )
    };
    selector(json!({"type": "string", "default": ""}))
        .says("SecretKeySelector as WidgetSecretKeyRef");
    selector(json!({"type": "string", "default": "a"})).says("always writes `name`");
    selector(string()).says("always writes `name`");
}

#[test]
fn a_small_shape_needs_more_than_its_fields() {
    let pair = object(json!({"name": string(), "value": string()}));
    let outcome = print(
        json!({"setting": with(pair, "/required", json!(["name"]))}),
        "--verbose",
    );
    outcome
        .says("pub struct WidgetSetting")
        .says("`EnvVar`")
        .says("do not show that it is one");
}

#[test]
fn the_parts_of_a_near_miss_are_still_kubernetes_own() {
    let outcome = print(
        json!({"lifecycle": with(lifecycle(), "/properties/grace", string())}),
        "",
    );
    outcome
        .says("pub struct WidgetLifecycle ")
        .says("pub pre_stop: Option<LifecycleHandler>");
    outcome.says("ExecAction as WidgetLifecyclePreStopExec");
}

#[test]
fn a_field_that_older_versions_lack_stops_no_build() {
    let outcome = print(json!({"lifecycle": lifecycle()}), "--k8s-openapi 0.26");
    outcome
        .says("Lifecycle as WidgetLifecycle")
        .says(r#"InOtherVersion("stopSignal")"#);
    assert!(!outcome.stdout.contains("compile_error"));
}

#[test]
fn code_for_an_unknown_release_names_nothing_that_differs_between_versions() {
    let properties = json!({"lifecycle": lifecycle(), "projection": projection()});
    let outcome = print(properties, "--k8s-openapi 0.99 --helpers apply");
    outcome.says("core::v1::Lifecycle").says("not 0.99");
    for text in ["k8s_if_", "impl_remote!"] {
        assert!(!outcome.stdout.contains(text), "{text}");
    }
}

#[test]
fn the_docs_choose_a_version_that_has_every_field() {
    let alias = with(
        toleration(),
        "/properties/tolerationSeconds",
        json!({"type": "integer"}),
    );
    let newer = object(json!({"sources": {"type": "array", "items": projection()}}));
    let folder = Folder::new()
        .with(
            "new.json",
            widget_with(json!({"projected": newer})).to_string(),
        )
        .with(
            "old.json",
            widget_with(json!({"toleration": alias})).to_string(),
        );
    folder
        .crdsmith("generate new.json --out out --name new --built-in-types")
        .says(r#"["v1_35"]"#);
    assert!(
        folder
            .read("out/new/Cargo.toml")
            .contains("k8s-openapi/v1_35")
    );
    assert!(
        folder
            .read("out/new/README.md")
            .contains("from its feature `v1_35` on")
    );
    folder
        .crdsmith("generate old.json --out out --name old --built-in-types")
        .says(r#"["v1_34"]"#);
    assert!(folder.read("out/.cargo/config.toml").contains("\"1.34\""));
}

#[test]
fn keeping_unknown_fields_keeps_the_structs() {
    let properties =
        json!({"toleration": toleration(), "at": {"type": "string", "format": "date-time"}});
    let outcome = print(properties, "--unknown-fields keep");
    outcome
        .exits(0)
        .says("changes only scalars")
        .says("pub struct WidgetToleration")
        .says("Option<DateTime>");
}

#[test]
fn a_first_config_asks_for_them_in_the_shared_layout() {
    let crd = widget_with(json!({"toleration": toleration()}));
    let folder = Folder::new().with("crds/crd.json", crd.to_string());
    folder.crdsmith("init").exits(0);
    let config = folder.toml("crdsmith.toml");
    let (_, settings) = config["crates"].as_table().unwrap().iter().next().unwrap();
    assert_eq!(
        (&settings["built-in-types"], &settings["layout"]),
        (&true.into(), &"shared".into())
    );
}

#[test]
fn a_crate_with_them_passes_every_lint_with_all_helpers() {
    let out = lasting_folder("built-in-types");
    let files = ["tests/bindings/crds/barge.yaml", "schemas/cert-manager"]
        .map(|path| workspace_root().join(path));
    let options = Options::default()
        .layout(Layout::Shared)
        .built_in_types(true);
    let config = Config::for_crate("native", &files, &out, options).unwrap();
    config.generate().unwrap().write().unwrap();
    let tables = fs::read_to_string(out.join("native/src/built_in.rs")).unwrap();
    assert!(tables.contains("core::v1::Affinity {") && tables.contains("k8s_if_ge_1_"));
    for features in [
        "cluster_issuer",
        "barge,issuer,accessors,apply,builders,conditions",
    ] {
        cargo(
            &out,
            &[
                "clippy",
                "--package",
                "native",
                "--no-default-features",
                "--features",
                features,
            ],
        );
    }
}
