//! Input that asks for any amount of time or memory gets an answer or a refusal.

use crdsmith_runtime::validate::{Errors, Reason, Validator};
use crdsmith_tests::Folder;
use crdsmith_tests::crds::{object, sample_crd};
use serde_json::{Value, json};

use crate::library::sample;

fn verdict(schema: Value, spec: Value) -> Result<Value, Errors> {
    let validator = Validator::new(&sample_crd(schema), "v1").unwrap();
    validator.validate(sample(spec))
}

fn numbers_with(rules: &[&str]) -> Value {
    let rules = Vec::from_iter(rules.iter().map(|rule| json!({"rule": rule})));
    json!({"type": "array", "items": {"type": "integer"}, "x-kubernetes-validations": rules})
}

#[test]
fn a_rule_that_multiplies_is_stopped_at_a_limit() {
    let doubled = |start: &str, step: &str| {
        format!(
            "[{start}]{}.size() > 0 || true",
            format!(".map(x, {step})").repeat(40)
        )
    };
    for (rule, reason) in [
        (
            "lists.range(2000000000).size() > 0".to_owned(),
            Reason::Invalid,
        ),
        (doubled("'ab'", "x + x"), Reason::Invalid),
        (doubled("'abc'", "x.replace('', x)"), Reason::NotEvaluated),
        (doubled("[1]", "x + x"), Reason::NotEvaluated),
        (
            "self.all(a, self.all(b, self.all(c, a + b + c >= 0)))".to_owned(),
            Reason::Invalid,
        ),
    ] {
        let errors = verdict(numbers_with(&[&rule, "false"]), (0..1000).collect()).unwrap_err();
        assert_eq!(
            (errors.len(), errors[0].reason),
            (1, reason),
            "{rule}: {errors}"
        );
        assert!(
            errors[0].message.contains("no further rule is run"),
            "{errors}"
        );
    }
}

/// If naming the list copied it, this would pass the limit of steps.
#[test]
fn a_linear_rule_passes_on_a_long_list() {
    let schema = numbers_with(&["self.all(x, size(self) > 0 && self[x] == x)"]);
    verdict(schema, (0..50_000).collect()).unwrap();
}

#[test]
fn an_expression_at_the_limit_of_depth_fits_a_threads_stack() {
    for (open, close) in [
        ("(", ")"),
        ("[", "][0]"),
        ("dyn(", ")"),
        ("{1: ", "}[1]"),
        ("[1].all(x, ", ")"),
    ] {
        let nested = |levels| format!("{}true{}", open.repeat(levels), close.repeat(levels));
        let outcome = |levels| verdict(numbers_with(&[&nested(levels)]), json!([]));
        let deepest = (1..=250).rev().find(|levels| outcome(*levels).is_ok());
        assert!(deepest >= Some(60), "{open}: {deepest:?}");
        assert_eq!(outcome(5000).unwrap_err()[0].reason, Reason::NotEvaluated);
    }
}

#[test]
fn defaults_that_multiply_are_refused() {
    let nested = |levels| {
        (0..levels).fold(object(json!({})), |inner, _| {
            object(json!({"a": {"type": "array", "default": vec![json!({}); 10], "items": inner}}))
        })
    };
    let stored = verdict(nested(3), json!({})).unwrap();
    assert_eq!(stored["spec"]["a"][9]["a"][9]["a"][9], json!({}));
    let errors = verdict(nested(9), json!({})).unwrap_err();
    assert_eq!(
        errors.to_string(),
        "Not evaluated: the schema's defaults add more than the limit of 3 MiB"
    );
}

#[test]
fn errors_past_a_thousand_are_only_counted() {
    let errors = verdict(numbers_with(&[]), json!(vec!["a"; 1500])).unwrap_err();
    assert_eq!(errors.len(), 1001);
    assert_eq!(
        errors[1000].message,
        "Too many: 500 more errors are not listed"
    );
}

#[test]
fn errors_past_the_limit_are_excused_with_their_unchanged_list() {
    let list = json!({"type": "array", "items": {"type": "integer", "minimum": 1}});
    let crd = sample_crd(object(json!({"a": list, "b": list})));
    let validator = Validator::new(&crd, "v1").unwrap();
    let with = |b: i32| sample(json!({"a": vec![0; 1500], "b": [b]}));
    validator.validate_update(with(2), with(1)).unwrap();
    let errors = validator.validate_update(with(0), with(1)).unwrap_err();
    assert_eq!((errors.len(), &*errors[0].field), (1, "spec.b[0]"));
}

#[test]
fn an_object_is_held_to_the_size_of_a_request() {
    let crd = sample_crd(json!({"type": "string"}));
    let folder = Folder::new().with("crd.json", crd.to_string());
    let room = (3 << 20) - sample(json!("")).to_string().len();
    for (size, status, text) in [(room, 0, "1 valid"), (room + 1, 1, "more than 3 MiB")] {
        folder.write("a.json", sample(json!("a".repeat(size))).to_string());
        let run = folder.crdsmith("validate --schema crd.json a.json");
        run.exits(status).says(text);
    }
}
