//! `rename`, `replace` and `derives`: what they reach, and what they warn of.

use crdsmith::{Module, Options};
use crdsmith_tests::crds::{object, string, widget_with, with};
use crdsmith_tests::{Folder, Outcome};
use serde_json::{Value, json};

use crate::case;

const CORE: &str = "k8s_openapi::api::core::v1";
const CONDITION: &str = "k8s_openapi::apimachinery::pkg::apis::meta::v1::Condition";

/// The run of `generate`, and the code of the kind.
fn generate(properties: Value, settings: &str) -> (Outcome, String) {
    let config =
        format!("out = 'out'\n[crates.a]\nsources = [{{ path = 'crd.json' }}]\n{settings}\n");
    let folder = Folder::new()
        .with("crd.json", widget_with(properties).to_string())
        .with("crdsmith.toml", config);
    let outcome = folder.crdsmith("generate");
    let code = std::fs::read_to_string(folder.path("out/a/src/example_com/v1/widget.rs"));
    (outcome, code.unwrap_or_default())
}

#[track_caller]
fn assert_quiet(outcome: &Outcome) {
    assert!(
        !outcome.exits(0).stderr.contains("warning"),
        "{}",
        outcome.stderr
    );
}

fn replacing(schema: Value, path: &str) -> Outcome {
    generate(
        json!({"x": schema}),
        &format!("replace = {{ WidgetX = '{path}' }}"),
    )
    .0
}

#[test]
fn rename_and_replace_reach_the_alias_of_a_map() {
    let bare = || json!({"dimmer": {"type": "object"}});
    let (_, code) = generate(bare(), "rename = { WidgetDimmer = 'Knob' }");
    assert!(
        code.contains("pub type Knob =") && !code.contains("WidgetDimmer"),
        "{code}"
    );
    let (_, code) = generate(bare(), "replace = { WidgetDimmer = 'serde_json::Value' }");
    assert!(
        code.contains("pub type WidgetDimmer = serde_json::Value;"),
        "{code}"
    );
}

#[test]
fn an_override_that_matches_nothing_suggests_the_nearest_name() {
    for options in [
        Options::default().rename("OvenFam", "Fan"),
        Options::default().replace("OvenFam", "String"),
        Options::default().derive("*OvenFam*", "Eq"),
    ] {
        let error = Module::generate(&[case("required-with-default")], &options).unwrap_err();
        assert!(
            error.to_string().contains("did you mean `OvenFan`?"),
            "{error}"
        );
    }
    let clash = Module::generate(
        &[case("required-with-default")],
        &Options::default().rename("OvenFan", "OvenSpec"),
    );
    assert!(clash.unwrap_err().to_string().contains("two types"));
}

#[test]
fn rename_names_a_field_by_its_wire_name_or_its_rust_name() {
    let fields = json!({"httpSPort": string(), "left": string(), "rightSide": string()});
    let renames = "'WidgetSpec.http?Port' = 'https_port', '*.left' = 'right_side', 'WidgetSpec.right_side' = 'r#type'";
    let (outcome, code) = generate(fields, &format!("rename = {{ {renames} }}"));
    assert_quiet(&outcome);
    crdsmith_tests::assert_mentions(
        &code,
        &["pub https_port:", "pub right_side:", "pub r#type:"],
    );
    assert!(!code.contains("pub left"), "{code}");
}

#[test]
fn a_field_that_cannot_be_renamed_says_why() {
    let fields = json!({"colour": string(), "size": string(), "x": object(json!({"a": string()}))});
    for (renames, expected) in [
        ("'WidgetSpec.color' = 'a'", "did you mean `colour`?"),
        ("'WidgetSpek.size' = 'a'", "did you mean `WidgetSpec`?"),
        (
            "'WidgetSpec.size[]' = 'a'",
            "items and values have no names",
        ),
        ("'Widget.metadata' = 'a'", "`metadata` keeps its name"),
        ("'WidgetX.a' = 'b'", "keeps the names of its fields"),
        ("'WidgetSpec.size' = 'colour'", "two fields of `WidgetSpec`"),
        ("'Widget.spec' = 'remembered'", "two fields of `Widget`"),
        (
            "'*.size' = 'a', 'WidgetSpec.size' = 'b'",
            "both `a` and `b`",
        ),
        ("'*.size' = 'Size'", "not a field's name"),
        ("'*.size' = 'self'", "not a field's name"),
        ("'*.size' = '_non_exhaustive'", "not a field's name"),
        ("'*.size' = '2d'", "not a field's name"),
        ("'*.size' = 'a: u8, b'", "not a field's name"),
        ("'*.size' = ''", "not a field's name"),
    ] {
        let settings = format!("rename = {{ {renames} }}\nreplace.WidgetX = 'serde_json::Value'");
        let (outcome, _) = generate(fields.clone(), &settings);
        outcome.exits(2).says(expected).says("crdsmith.toml:4:");
    }
}

#[test]
fn an_error_points_at_the_key_of_its_override() {
    let settings = "[crates.a.rename]\nWidgetX = 'Ex'\nWidgetY = 'Why'";
    let (outcome, _) = generate(json!({"x": object(json!({"a": string()}))}), settings);
    outcome
        .exits(2)
        .says("crdsmith.toml:6:1")
        .says("6 | WidgetY = 'Why'\n  | ^^^^^^^");
}

#[test]
fn a_glob_that_catches_an_unrelated_type_warns_of_the_fields_that_would_vanish() {
    let node = json!({"type": "object"});
    let properties =
        json!({"affinity": object(json!({"nodeAffinity": node, "topologyKey": string()}))});
    let (outcome, _) = generate(
        properties,
        &format!("replace = {{ '*Affinity' = '{CORE}::Affinity' }}"),
    );
    outcome
        .exits(0)
        .says("does not fit `WidgetAffinity`")
        .says("loses `topologyKey`");
    outcome.says("crdsmith.toml:4:");
    assert_eq!(outcome.stderr.matches("warning").count(), 1);
}

#[test]
fn a_required_field_cannot_have_a_type_without_a_default() {
    let time = json!({"type": "string", "format": "date-time"});
    let settings =
        "replace = { 'WidgetX.at' = 'k8s_openapi::apimachinery::pkg::apis::meta::v1::Time' }";
    let optional = object(json!({"at": time}));
    generate(json!({"x": optional}), settings).0.exits(0);
    let required = with(optional, "/required", json!(["at"]));
    let (outcome, _) = generate(json!({"x": required}), settings);
    outcome
        .exits(2)
        .says("`WidgetX.at`, but it has no `Default`");
}

#[test]
fn a_path_that_k8s_openapi_lacks_is_not_taken_for_a_type_that_fits() {
    let warn = |path: &str| replacing(object(json!({"key": string()})), path);
    warn(&format!("Box<{CORE}::Tolerations>"))
        .exits(0)
        .says(&format!("the nearest is `{CORE}::Toleration`"));
    warn(&format!("{CORE}::Condition")).says(&format!("the nearest is `{CONDITION}`"));
    assert_quiet(&warn("k8s_openapi::serde_json::Value"));
}

#[test]
fn a_replacement_warns_of_what_it_would_refuse() {
    let time = json!({"type": "string", "format": "date-time"});
    let fields = json!({
        "lastTransitionTime": time, "message": string(), "reason": string(), "status": string(), "type": string(),
    });
    let requiring = |names: &[&str]| with(object(fields.clone()), "/required", json!(names));
    let standard = requiring(&["lastTransitionTime", "message", "reason", "status", "type"]);
    assert_quiet(&replacing(standard.clone(), CONDITION));
    replacing(requiring(&["status", "type"]), CONDITION)
        .exits(0)
        .says("refuses an object without `lastTransitionTime`");
    let loose = with(standard, "/properties/lastTransitionTime", string());
    replacing(loose, CONDITION).says("refuses `lastTransitionTime` unless it is a date and time");

    let port = |schema| {
        with(
            object(json!({"containerPort": schema})),
            "/required",
            json!(["containerPort"]),
        )
    };
    let path = format!("{CORE}::ContainerPort");
    replacing(port(json!({"type": "integer"})), &path).says("unless it is a 32-bit integer");
    assert_quiet(&replacing(
        port(json!({"type": "integer", "minimum": 1, "maximum": 65535})),
        &path,
    ));
}

#[test]
fn a_field_that_older_kubernetes_versions_lack_is_named_with_their_features() {
    let lifecycle = json!({"x": object(json!({"stopSignal": string()}))});
    let settings = format!("k8s-openapi = '0.26'\nreplace = {{ WidgetX = '{CORE}::Lifecycle' }}");
    let (outcome, _) = generate(lifecycle, &settings);
    outcome.says("loses `stopSignal` with the feature `v1_30` or `v1_31` or `v1_32`\n");
}

#[test]
fn a_derive_is_known_by_its_crate_as_well_as_its_name() {
    let derive = |path: &str| {
        Module::generate(
            &[case("enum-integer")],
            &Options::default().derive("*", path),
        )
        .unwrap()
    };
    for path in [
        "rkyv::Serialize",
        "other::Debug",
        "other::Copy",
        "other::ToSchema",
    ] {
        let module = derive(path);
        assert!(
            module.code().contains(path) && module.warnings().is_empty(),
            "{path}"
        );
    }
    assert!(
        !derive("serde::Serialize")
            .code()
            .contains(", serde::Serialize)]")
    );
    for path in ["utoipa::ToSchema", "ToSchema", "ts_rs::TS"] {
        let module = derive(path);
        assert!(module.code().contains(path));
        assert!(module.warnings()[0].message().contains("not the wire's"));
    }
}

#[test]
fn replace_names_a_field_its_items_or_its_values() {
    let properties = || {
        json!({
            "renewBefore": string(),
            "waits": {"type": "array", "items": {"type": "string", "nullable": true}},
            "limits": {"type": "object", "additionalProperties": {"type": "array", "items": object(json!({"a": string()}))}},
        })
    };
    for (key, expected) in [
        ("WidgetSpec.renewBefore", "pub renew_before: Option<u8>,"),
        ("*.renew_*", "pub renew_before: Option<u8>,"),
        ("WidgetSpec.waits", "pub waits: Option<u8>,"),
        ("WidgetSpec.waits[]", "pub waits: Option<Vec<Option<u8>>>,"),
        (
            "WidgetSpec.limits{}[]",
            "pub limits: Option<BTreeMap<String, Vec<u8>>>,",
        ),
    ] {
        let (outcome, code) = generate(properties(), &format!("replace = {{ '{key}' = 'u8' }}"));
        assert_quiet(&outcome);
        assert!(code.contains(expected), "{key}: {code}");
        assert_eq!(code.contains("WidgetLimits"), !key.contains("limits"));
    }
    for (entries, complaint) in [
        (
            "'WidgetSpec.renewBefor' = 'u8'",
            "did you mean `renewBefore`?",
        ),
        (
            "'WidgetSpec.waits{}' = 'u8'",
            "`[]` stands for a list's items",
        ),
        (
            "'Widget.metadata' = 'u8'",
            "must be k8s-openapi's `ObjectMeta`",
        ),
        (
            "'*.waits' = 'u8', 'WidgetSpec.waits' = 'u16'",
            "both `u8` and `u16` for `WidgetSpec.waits`",
        ),
        (
            "'*.waits' = 'u8', 'WidgetSpec.waits[]' = 'u16'",
            "both `u8` and `u16`",
        ),
        ("WidgetSpec.renewBefore = 'u8'", "quote"),
    ] {
        let (outcome, _) = generate(properties(), &format!("replace = {{ {entries} }}"));
        outcome.exits(2).says(complaint).says("crdsmith.toml:4:");
    }
}

#[test]
fn a_replaced_field_is_checked_as_a_replaced_type_is() {
    let time = "k8s_openapi::apimachinery::pkg::apis::meta::v1::Time";
    let (outcome, _) = generate(
        json!({"at": string()}),
        &format!("replace = {{ 'WidgetSpec.at' = '{time}' }}"),
    );
    outcome
        .exits(0)
        .says("does not fit `WidgetSpec.at`")
        .says("unless it is a date and time");
}
