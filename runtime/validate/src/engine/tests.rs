//! What depends on the cargo features. The suite `validation` has the rest, with `cel` on.

use serde_json::json;

use super::Validator;

#[test]
fn a_rule_is_either_run_or_known_to_be_skipped() {
    let validator = |spec| {
        let schema = json!({"type": "object", "properties": {"spec": spec}});
        let version = json!({"name": "v1", "schema": {"openAPIV3Schema": schema}});
        Validator::new(
            &json!({"spec": {"group": "a.b", "names": {"kind": "A"}, "versions": [version]}}),
            "v1",
        )
        .unwrap()
    };
    assert!(!validator(json!({"type": "integer"})).skips_rules());

    let ruled =
        validator(json!({"type": "integer", "x-kubernetes-validations": [{"rule": "self > 0"}]}));
    let object = json!({"apiVersion": "a.b/v1", "kind": "A", "metadata": {"name": "a"}, "spec": 0});
    assert_eq!(ruled.skips_rules(), cfg!(not(feature = "cel")));
    assert_eq!(ruled.validate(object).is_ok(), ruled.skips_rules());
}
