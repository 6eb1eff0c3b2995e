//! A resource remembers what its types cannot say.

use crdsmith_runtime::conditions::{Condition, Conditions};
use crdsmith_runtime::{Strict, convert, convert_version, patch};
use serde_json::{Value, json};

use crate::generated::ferries::example_com::v1::ferry::{Ferry, FerryRules, apply};
use crate::generated::ferries::{self, AnyResource};
use crate::generated::{overridden, reports};
use crate::{assert_round_trip, read, report, written};

fn document(spec: Value) -> Value {
    json!({"apiVersion": "example.com/v1", "kind": "Ferry", "metadata": {"name": "a", "uid": "1"}, "spec": spec})
}

fn with_rules() -> Ferry {
    let rules =
        json!([{"path": "/admin", "port": 1, "auth": "strict"}, {"path": "/shop", "port": 2}]);
    read(document(json!({"rules": rules, "cord": 2})))
}

fn rules(ferry: &mut Ferry) -> &mut Vec<FerryRules> {
    ferry.spec_mut().rules_mut()
}

#[test]
fn what_the_types_cannot_say_comes_back_exactly() {
    let mut stored = document(json!({
        "unknown": {"a": [1, null]}, "weight": null, "draught": (1_u64 << 53) + 1, "berth": 1_u64 << 40,
        "livenessProbe": {"httpGet": {"port": 1_u64 << 33, "unknown": true}}, "secretKeyRef": {"key": "a"},
    }));
    stored["metadata"]["creationTimestamp"] = json!(null);
    stored["metadata"]["deletionTimestamp"] = json!("2030-01-02T05:04:05.5+02:00");
    stored["metadata"]["labels"] = json!({"a": null});
    let condition = json!({"lastTransitionTime": "2030-01-02t05:04:05.10+02:00", "message": "", "reason": "A", "status": "True", "type": "B"});
    stored["status"] = json!({"conditions": [condition]});
    stored["extra"] = json!(1);
    let ferry: Ferry = read(stored.clone());
    assert_eq!(written(&ferry), stored);
    assert_eq!(written(&read::<AnyResource>(stored.clone())), stored);
    assert_eq!(written(&ferry.to_builder().build().unwrap()), stored);
    assert_eq!(written(&apply::Ferry::from(ferry.clone())), stored);
    assert_eq!(written(&convert::<apply::Ferry>(&ferry).unwrap()), stored);

    assert_round_trip::<reports::Render>(report("quantity-number-under-rule/valid/render.json"));
    assert_round_trip::<reports::Pool>(report("quantity-number-under-rule/valid/pool.json"));
}

#[test]
fn a_users_type_loses_nothing_either() {
    let condition = json!({"lastTransitionTime": "2030-01-02T03:04:05.5Z", "message": "", "reason": "A", "status": "True", "type": "B", "severity": 1});
    let stored = json!({"apiVersion": "example.com/v1", "kind": "Lamp", "metadata": {}, "spec": {}, "status": {"conditions": [condition]}});
    let mut lamp: overridden::Lamp = read(stored.clone());
    assert_eq!(written(&lamp), stored);
    lamp.status_mut().conditions_mut()[0].reason = "C".into();
    assert_eq!(written(&lamp)["status"]["conditions"][0]["severity"], 1);
}

#[test]
fn a_plain_object_remembers_nothing_and_pays_one_pointer() {
    let mut plain = document(json!({"weight": 2, "draught": 1.5, "rules": [{"path": "/"}]}));
    plain["metadata"]["creationTimestamp"] = json!("2030-01-02T03:04:05Z");
    let ferry: Ferry = read(plain);
    assert!(ferry.remembered.is_empty());
    assert_eq!(size_of_val(&ferry.remembered), size_of::<usize>());
}

#[test]
fn the_programs_change_wins() {
    let mut ferry: Ferry = read(document(
        json!({"weight": null, "berth": 1_u64 << 40, "flag": {"pole": 1}}),
    ));
    let spec = ferry.spec_mut();
    (spec.weight, spec.berth, spec.flag) = (Some(2), None, None);
    assert_eq!(written(&ferry)["spec"], json!({"weight": 2}));
}

#[test]
fn an_unknown_field_follows_its_item() {
    let mut ferry = with_rules();
    rules(&mut ferry).reverse();
    rules(&mut ferry)[1].port = Some(3);
    let admin = json!({"path": "/admin", "port": 3, "auth": "strict"});
    assert_eq!(
        written(&ferry)["spec"]["rules"],
        json!([{"path": "/shop", "port": 2}, admin])
    );
    rules(&mut ferry).pop();
    assert_eq!(
        written(&ferry)["spec"]["rules"],
        json!([{"path": "/shop", "port": 2}])
    );

    let decks = json!([{"level": 1, "seats": 1, "cars": 1, "bar": true}, {"level": 2, "seats": 2, "cars": 2}]);
    let mut ferry: Ferry = read(document(json!({"decks": decks})));
    for deck in ferry.spec_mut().decks_mut() {
        deck.level = 3 - deck.level;
    }
    assert_eq!(written(&ferry)["spec"]["decks"][1]["bar"], true);
}

#[test]
fn a_condition_is_known_by_its_type() {
    let old = json!({"lastTransitionTime": "2030-01-02T03:04:05Z", "message": "A", "reason": "A", "status": "True", "type": "Ready", "severity": 1});
    let mut ferry: Ferry = read(json!({"status": {"conditions": [old]}}));
    ferry.set_condition(Condition::new("Ready", false, "B", "B"));
    assert_eq!(written(&ferry)["status"]["conditions"][0]["severity"], 1);
}

#[test]
fn an_unclear_item_fails_the_write_until_the_program_forgets_it() {
    let mut ferry = with_rules();
    rules(&mut ferry)[0] = read(json!({"path": "/public", "port": 9}));
    let error = serde_json::to_string(&ferry).unwrap_err().to_string();
    assert!(
        error.starts_with("spec.rules: cannot tell") && error.contains("`auth`"),
        "{error}"
    );
    assert!(format!("{ferry:?}").contains("spec.rules[0].auth"));

    assert_eq!(
        ferry.remembered.get("spec.rules[0].auth"),
        Some(&json!("strict"))
    );
    assert!(ferry.remembered.forget("spec.rules") && !ferry.remembered.forget("spec.rules"));
    assert_eq!(
        ferry.remembered.entries(),
        [("spec.cord".to_owned(), Some(&json!(2)))]
    );
    assert_eq!(
        written(&ferry)["spec"]["rules"][0],
        json!({"path": "/public", "port": 9})
    );
}

#[test]
fn strict_reading_still_names_unknown_fields() {
    let error = serde_json::from_value::<Strict<Ferry>>(written(&with_rules())).unwrap_err();
    assert_eq!(
        error.to_string(),
        "unknown fields `spec.cord`, `spec.rules[0].auth`"
    );
}

#[test]
fn a_patch_removes_a_remembered_field_only_on_purpose() {
    let old = with_rules();
    let mut new = old.clone();
    rules(&mut new)[1].port = Some(3);
    let list =
        json!([{"path": "/admin", "port": 1, "auth": "strict"}, {"path": "/shop", "port": 3}]);
    let expected = json!({"spec": {"rules": list}});
    assert_eq!(patch::merge(&old, &new).unwrap(), expected);

    // A manifest's own memory, here of a null, does not take the place of the stored object's.
    let desired: Ferry = read(
        json!({"metadata": {"name": "a"}, "spec": {"rules": new.spec().unwrap().rules, "weight": null}}),
    );
    assert_eq!(patch::merge(&old, &desired).unwrap(), expected);

    new = old.clone();
    new.remembered.forget("spec.cord");
    assert_eq!(
        patch::merge(&old, &new).unwrap(),
        json!({"spec": {"cord": null}})
    );
}

#[test]
fn a_json_patch_knows_that_an_empty_list_was_stored_as_null() {
    let mut stored = report("json-patch-parent-not-stored/valid/roster.json");
    let old: reports::Roster = read(stored.clone());
    let mut new = old.clone();
    new.members.push("b".into());
    let change = written(&patch::json(&old, &new).unwrap());
    assert_eq!(
        change,
        json!([{"op": "replace", "path": "/members", "value": ["b"]}])
    );
    stored["members"] = json!(["b"]);
    assert_eq!(written(&new), stored);
}

#[test]
fn another_version_gets_what_was_remembered() {
    let old: ferries::example_com::v1beta1::Crane = read(json!({"spec": {"size": 1, "reach": 2}}));
    let new: ferries::example_com::v1::Crane = convert_version(&old).unwrap();
    assert_eq!(written(&new)["spec"], json!({"size": 1, "reach": 2}));
}
