//! The validator's interface: typed objects, errors, and what it does with rules that it cannot run.

use crdsmith_runtime::validate::{Embedded, Errors, Reason, Validator};
use crdsmith_tests::crds::sample_crd;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub fn sample(spec: Value) -> Value {
    json!({"apiVersion": "example.com/v1", "kind": "Sample", "metadata": {"name": "a"}, "spec": spec})
}

fn errors(schema: Value, spec: Value) -> Errors {
    Validator::new(&sample_crd(schema), "v1")
        .unwrap()
        .strict()
        .validate(sample(spec))
        .unwrap_err()
}

fn summary(errors: &Errors) -> Vec<(&str, Reason)> {
    errors
        .iter()
        .map(|error| (error.field.as_str(), error.reason))
        .collect()
}

fn embed(schema: Value) -> Embedded {
    Embedded::new(sample_crd(schema).to_string().leak(), "v1")
}

#[test]
fn all_errors_come_at_once() {
    let schema = json!({"type": "object", "required": ["a"], "properties": {
        "a": {"type": "string"},
        "b": {"type": "array", "items": {"type": "object", "additionalProperties": {"type": "integer", "maximum": 1}}},
    }});
    let errors = errors(schema, json!({"b": [{}, {"x/y.z": 2}], "c": 1}));
    let expected = [
        ("spec.c", Reason::UnknownField),
        ("spec.a", Reason::Required),
        ("spec.b[1].x/y.z", Reason::Invalid),
    ];
    assert_eq!(summary(&errors), expected);
    assert_eq!(errors[2].pointer, "/spec/b/1/x~1y.z");
}

#[test]
fn a_rule_or_pattern_that_cannot_be_evaluated_is_reported() {
    let with_rule = |rule| json!({"type": "string", "x-kubernetes-validations": [{"rule": rule}]});
    for schema in [
        with_rule("self.noSuchFunction()"),
        with_rule("self.noSuchFunction() || 1 / 0 == 1"),
        with_rule("self == = ("),
        with_rule("timestamp('2024-01-01T00:00:00Z').getHours('Local') == 0"),
        json!({"type": "string", "pattern": "(?=a)"}),
        json!({"type": "string", "not": {"pattern": "(?=a)"}}),
    ] {
        assert_eq!(
            summary(&errors(schema.clone(), json!("a"))),
            [("spec", Reason::NotEvaluated)],
            "{schema}"
        );
    }
}

#[test]
fn a_long_chain_is_evaluated_or_refused_without_overflowing_the_stack() {
    for (terms, reason) in [
        (195, Reason::Invalid),
        (8000, Reason::NotEvaluated),
        (50_000, Reason::NotEvaluated),
    ] {
        let rule = format!("self{}<0", "+1".repeat(terms));
        let schema = json!({"type": "integer", "x-kubernetes-validations": [{"rule": rule}]});
        assert_eq!(
            summary(&errors(schema, json!(0))),
            [("spec", reason)],
            "{terms} terms"
        );
    }
}

#[test]
fn rules_wait_for_an_object_of_the_right_shape_and_say_so() {
    let schema = json!({"type": "integer", "x-kubernetes-validations": [{"rule": "self > 0"}]});
    assert_eq!(
        summary(&errors(schema, json!("a"))),
        [("spec", Reason::TypeInvalid), ("", Reason::NotEvaluated)]
    );
}

#[test]
fn a_rule_speaks_through_its_expression_then_its_message_then_its_source() {
    let schema = json!({"type": "integer", "x-kubernetes-validations": [
        {"rule": "self > 1", "message": "unused", "messageExpression": "'got ' + string(self)"},
        {"rule": "self > 2", "message": "too small", "messageExpression": "string(1 / self)", "reason": "FieldValueForbidden"},
        {"rule": "self > 3"},
    ]});
    let expected = "spec: Invalid value: 0: got 0\nspec: Forbidden: 0: too small\nspec: Invalid value: 0: failed rule: self > 3";
    assert_eq!(errors(schema, json!(0)).to_string(), expected);
}

#[test]
fn an_unusable_crd_is_an_error_with_its_path() {
    let wrong_keyword = Validator::new(&sample_crd(json!({"maxLength": "9"})), "v1").unwrap_err();
    let path = "spec.versions[0].schema.openAPIV3Schema.properties[spec].maxLength";
    assert_eq!(summary(&wrong_keyword), [(path, Reason::BadSchema)]);
    let wrong_version = Validator::new(&sample_crd(json!({})), "v2").unwrap_err();
    assert_eq!(
        summary(&wrong_version),
        [("spec.versions", Reason::BadSchema)]
    );
    static TRUNCATED: Embedded = Embedded::new("{", "v1");
    assert_eq!(
        summary(&TRUNCATED.validate(&sample(json!({}))).unwrap_err()),
        [("", Reason::BadSchema)]
    );
}

#[test]
fn something_that_is_no_such_resource_is_an_error() {
    let validator = Validator::new(&sample_crd(json!({"type": "object"})), "v1").unwrap();
    let with = |name: &str, value| {
        let mut object = sample(json!({}));
        object[name] = value;
        object
    };
    for (object, field) in [
        (json!([]), ""),
        (with("kind", json!("Other")), "kind"),
        (with("metadata", json!(7)), "metadata"),
        (with("metadata", json!(null)), "metadata.name"),
    ] {
        assert_eq!(
            validator.validate(object.clone()).unwrap_err()[0].field,
            field
        );
        assert!(
            validator
                .validate_update(object, sample(json!({})))
                .is_err()
        );
    }
}

#[test]
fn an_embedded_crd_may_nest_deeply() {
    let innermost = json!({"type": "integer", "minimum": 1});
    let schema = (0..80).fold(
        innermost,
        |inner, _| json!({"type": "object", "properties": {"a": inner}}),
    );
    let spec = (0..80).fold(json!(0), |inner, _| json!({"a": inner}));
    let errors = embed(schema).validate(&sample(spec)).unwrap_err();
    assert_eq!(errors[0].field, format!("spec{}", ".a".repeat(80)));
}

#[test]
fn typed_objects_take_defaults_and_keep_unknown_fields() {
    #[derive(Debug, Default, Deserialize, PartialEq, Serialize)]
    struct Spec {
        size: Option<u8>,
        newer: Option<bool>,
    }
    #[derive(Debug, Deserialize, PartialEq, Serialize)]
    struct Sample {
        spec: Spec,
    }
    let with_default = |size| {
        embed(
            json!({"type": "object", "properties": {"size": {"type": "integer", "default": size}}}),
        )
    };
    let mut object = Sample {
        spec: Spec {
            size: None,
            newer: Some(true),
        },
    };
    with_default(300).apply_defaults(&mut object).unwrap_err();
    assert_eq!(object.spec.size, None);
    with_default(3).apply_defaults(&mut object).unwrap();
    assert_eq!(
        object.spec,
        Spec {
            size: Some(3),
            newer: Some(true)
        }
    );
}
