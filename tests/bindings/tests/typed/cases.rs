//! What each case's `expect.txt` asks for, beyond the round trip.

use std::collections::BTreeMap;

use crdsmith_runtime::{IntOrString, Nullable, Value};
use crdsmith_tests::corpus;
use k8s_openapi::Resource;
use kube::CustomResourceExt;
use serde_json::json;

use crate::generated::cases::{self as all, AnyResource};
use crate::{assert_round_trip, read, refusal, written};

#[test]
fn every_valid_document_comes_back_unchanged() {
    for case in corpus::cases() {
        assert!(!case.accepted.is_empty(), "{}", case.name);
        for file in &case.accepted {
            assert_round_trip::<AnyResource>(corpus::read_json(file));
        }
    }
}

#[test]
fn collections_are_typed_at_every_level() {
    let _: Option<Vec<Vec<i32>>> = all::MosaicSpec::default().grid;
    let _: Option<Vec<Vec<Vec<all::MosaicTiles>>>> = all::MosaicSpec::default().tiles;
    let permit: all::PermitSpec = read(json!({"verbs": [], "levels": {"a": "other"}}));
    assert_eq!(permit.verbs, Some(Vec::<all::PermitVerbs>::new()));
    assert_eq!(
        permit.levels.unwrap()["a"],
        all::PermitLevels::Unrecognized("other".into())
    );
}

#[test]
fn numbers_keep_their_width_and_their_type() {
    let counter: all::CounterSpec =
        read(json!({"plain": i64::MAX, "byte": 300, "unsigned": -1, "small": 3.0}));
    assert_eq!(
        (counter.plain, counter.byte, counter.unsigned),
        (Some(i64::MAX), Some(300), Some(-1))
    );
    assert_eq!(counter.small, Some(3_i32));
    assert!(
        refusal::<all::CounterSpec>(json!({"small": 1_i64 << 31}))
            .starts_with("small: expected a 32-bit integer")
    );
    assert!(refusal::<all::CounterSpec>(json!({"plain": 1.5})).starts_with("plain: "));

    let valve: all::ValveSpec = read(json!({"steps": ["1", 1_i64 << 40]}));
    assert_eq!(
        valve.steps.unwrap(),
        [IntOrString::from("1"), IntOrString::Int(1 << 40)]
    );
    assert_eq!(
        written(&read::<all::ScaleSpec>(json!({"single": 0.1, "ratio": 3}))),
        json!({"single": 0.1, "ratio": 3})
    );
    assert_eq!(read::<all::GearboxSpec>(json!({"gear": -1})).gear, Some(-1));
}

#[test]
fn a_number_that_json_cannot_hold_is_not_written_as_null() {
    let spec = all::ScaleSpec {
        ratio: Some(f64::NAN),
        ..Default::default()
    };
    assert!(serde_json::to_string(&spec).is_err());
}

#[test]
fn variants_are_named_from_their_values() {
    assert_eq!(
        all::FilterRulesValue::from("!="),
        all::FilterRulesValue::NotEqual
    );
    assert_eq!(all::FilterRulesValue::Minus1.to_string(), "-1");
    assert_eq!(all::DialRulesValue::V1_20.as_str(), "1.20");
    assert_eq!(all::SorterStepsAction::KeepDashFirst.as_str(), "keep-first");
    assert_eq!(all::SorterStepsAction::SkipLower.as_str(), "skip");
    assert_eq!(written(&all::DialRulesValue::V12), json!("12"));
}

#[test]
fn a_default_value_sends_nothing_in_place_of_the_schemas_default() {
    assert_eq!(written(&all::OvenSpec::default()), json!({"rack": ""}));
    assert_eq!(written(&all::KettleSpec::default()), json!({}));
    assert_eq!(all::OvenMode::default(), all::OvenMode::Bake);
    assert_eq!(all::KettleMode::default().as_str(), "");
    assert_eq!(all::DialRulesValue::default(), all::DialRulesValue::Empty);
}

#[test]
fn null_differs_from_absence_only_where_the_server_keeps_it() {
    let timer: all::TimerSpec = read(json!({"timeout": null}));
    assert_eq!(
        (timer.timeout, timer.note),
        (Nullable::Null, Nullable::Absent)
    );
    assert_eq!(
        written(&read::<all::ScaleSpec>(
            json!({"ratio": null, "weights": {"a": null}})
        )),
        json!({"weights": {}})
    );
    assert_eq!(
        written(&all::NestSpec::default()),
        json!({"eggs": null, "owner": null})
    );
    assert!(refusal::<all::NestSpec>(json!({"eggs": null})).starts_with("owner: missing field"));
}

#[test]
fn nullables_nest_in_any_way() {
    assert_round_trip::<all::NestSpec>(json!({
        "owner": null,
        "lining": null,
        "eggs": [null, {"length": 1.5}],
        "layers": {"a": null, "b": [null, {"c": null, "d": {"length": 2}}]},
        "anything": null,
        "ports": [null, 1, "a"],
        "loose": [{"additionalProperties": "declared", "other": [null]}],
        "guests": [null, {"apiVersion": "v1", "kind": "A", "metadata": {"labels": {}}, "more": 1}],
    }));
}

#[test]
fn unknown_fields_stay_only_where_they_are_preserved() {
    let mut plugin: all::PluginSpec =
        read(json!({"name": "a", "other": 1, "closed": {"other": 2}}));
    assert_eq!(
        plugin.additional_properties,
        BTreeMap::from([("other".to_owned(), Value::from(1))])
    );
    assert_eq!(written(&plugin)["closed"], json!({}));
    plugin
        .additional_properties
        .insert("name".to_owned(), "twice".into());
    assert!(
        serde_json::to_string(&plugin)
            .unwrap_err()
            .to_string()
            .contains("`name` is a declared field")
    );
}

#[test]
fn an_embedded_resource_has_its_type_and_full_metadata() {
    let typed: all::BundleTyped =
        read(json!({"apiVersion": "v1", "kind": "A", "metadata": {"finalizers": ["a"]}}));
    assert_eq!((&*typed.api_version, &*typed.kind), ("v1", "A"));
    assert_eq!(typed.metadata.unwrap().finalizers.unwrap(), ["a"]);
}

#[test]
fn clashing_paths_keep_types_of_their_own() {
    let pantry: all::PantrySpec =
        read(json!({"cache": {"policy": {"seconds": 1}}, "cachePolicy": {"label": "a"}}));
    assert_eq!(
        pantry.cache.unwrap().policy,
        Some(all::PantrySpecCachePolicy { seconds: 1 })
    );
    assert_eq!(
        pantry.cache_policy,
        Some(all::PantryCachePolicy { label: "a".into() })
    );
    let _: Option<all::LanternSpecSpec> = all::LanternSpec::default().spec;
    let _: Option<all::LanternSpecStatus> = all::LanternSpec::default().status;
    let _: Option<all::LanternStatus> = all::Lantern::default().status;
}

#[test]
fn kinds_keep_their_wire_names() {
    assert_eq!(
        (all::WindVane::KIND, all::Self_::KIND, all::Result::KIND),
        ("wind-vane", "Self", "Result")
    );
    assert_eq!(
        all::kind_acronym_example_com::v1::DNSIPv6ACL::URL_PATH_SEGMENT,
        "dnsacls"
    );
    let spec: all::DnsiPv6AclSpec = read(json!({"allowedIPs": ["a"]}));
    assert_eq!(spec.allowed_ips.unwrap(), ["a"]);
    assert_eq!(all::Nest::shortnames(), ["ne"]);
}

#[test]
fn each_version_has_its_own_types_and_comes_first_for_kube() {
    use all::multi_version_example_com::{v1, v1alpha1, v2};
    let _: Option<i64> = v2::crate_::CrateSpec::default().size;
    assert_eq!(all::Crate::API_VERSION, v1::Crate::API_VERSION);
    for (crd, version) in [
        (<v1::Crate as CustomResourceExt>::crd(), "v1"),
        (<v1alpha1::Crate as CustomResourceExt>::crd(), "v1alpha1"),
    ] {
        assert_eq!(
            (crd.spec.versions.len(), &*crd.spec.versions[0].name),
            (3, version)
        );
    }
}

#[test]
fn a_root_has_only_the_fields_of_its_schema() {
    let palette = written(&all::Palette::new("a"));
    assert_eq!(
        palette,
        json!({"apiVersion": "no-spec.example.com/v1", "kind": "Palette", "metadata": {"name": "a"}, "driver": ""})
    );
    assert_eq!(written(&all::Probe::default()).get("spec"), None);
    assert!(refusal::<all::Charter>(json!({"spec": {}})).starts_with("owner: missing field"));
}

#[test]
fn another_kind_is_refused() {
    assert_eq!(
        refusal::<all::Bolt>(json!({"kind": "Washer"})),
        r#"kind: expected "Bolt", found the string "Washer""#
    );
    assert!(refusal::<all::Bolt>(json!({"apiVersion": "v1"})).starts_with("apiVersion: "));
    assert!(
        refusal::<AnyResource>(json!({"apiVersion": "v1", "kind": "Pod"}))
            .starts_with("unknown resource")
    );
    assert!(refusal::<AnyResource>(json!({"kind": "Bolt"})).starts_with("apiVersion: missing"));
}

#[test]
fn the_schema_is_read_as_kubernetes_reads_yaml() {
    let _: Option<String> = all::RelayNamed::default().port;
    let switch: all::SwitchSpec = read(json!({"true": 2, "note": null, "operator": "="}));
    assert_eq!((switch.r#true, switch.note), (Some(2), Nullable::Null));
    assert_eq!(switch.operator, Some(all::SwitchOperator::Equal));
}

#[test]
fn a_recursive_schema_is_boxed_and_keeps_its_required_fields() {
    use all::forest_example_com::v1::{Branch, Tree};
    assert_round_trip::<Branch>(
        json!({"name": "a", "next": {"name": "b", "forks": [{"name": "c"}]}}),
    );
    assert!(
        refusal::<Tree>(json!({"spec": {"name": "a", "next": {}}}))
            .starts_with("spec.next.name: missing")
    );
    let _: Option<Box<Branch>> = Branch::default().next;
}

#[test]
fn an_openapi_kind_passes_nothing_that_was_not_checked() {
    let faults = |spec: Value| {
        let tree: all::forest_example_com::v1::Tree =
            read(json!({"metadata": {"name": "oak"}, "spec": spec}));
        let errors = tree.validate().err().into_iter().flatten();
        Vec::from_iter(errors.map(|error| format!("{} {:?}", error.field, error.reason)))
    };
    assert!(faults(json!({"name": "a", "weight": "1.5Gi"})).is_empty());
    assert_eq!(
        faults(json!({"name": "a", "weight": "1GB"})),
        ["spec.weight Invalid"]
    );
    assert_eq!(
        faults(json!({"name": "a", "next": {"name": "b"}})),
        ["spec.next NotEvaluated"]
    );
}

#[test]
fn null_from_a_go_server_is_an_empty_required_collection() {
    use all::forest_example_com::v1::Nest;
    let nest: Nest = read(json!({"eggs": null, "notes": null, "seal": null, "size": 1}));
    assert_eq!(
        written(&nest),
        json!({"eggs": [], "notes": {}, "seal": "", "size": 1})
    );
    assert_round_trip::<Nest>(
        json!({"eggs": ["a"], "notes": {"a": "b"}, "seal": "YQ==", "size": 1}),
    );
    assert!(refusal::<Nest>(json!({"size": null})).starts_with("size: expected"));
    assert!(refusal::<Nest>(json!({})).starts_with("eggs: missing"));
}
