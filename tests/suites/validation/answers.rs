//! CEL expressions with the answers of kube-apiserver 1.34, from `answers/*.jsonl`.

use crdsmith_runtime::validate::{Reason, Validator};
use crdsmith_tests::corpus;
use crdsmith_tests::crds::sample_crd;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::library::sample;

#[derive(Deserialize)]
struct Row {
    expression: String,
    schema: Value,
    #[serde(rename = "self")]
    value: Value,
    /// `string(expression)`, trimmed, or `None` for an error.
    result: Option<String>,
}

/// A rule that never holds shows the result in its message. An error is no answer.
fn answer(row: &Row) -> Result<Option<String>, String> {
    let text = format!("string({})", row.expression);
    let mut schema = row.schema.clone();
    schema["x-kubernetes-validations"] = json!([{
        "rule": format!("{text}.size() < 0"),
        "messageExpression": format!("'«' + {text} + '»'"),
        "reason": "FieldValueForbidden",
    }]);
    let validator = Validator::new(&sample_crd(schema), "v1").unwrap();
    let errors = validator.validate(sample(row.value.clone())).unwrap_err();
    let message = &errors[0].message;
    let shown = message
        .strip_suffix('»')
        .and_then(|text| text.split_once('«'));
    match (errors[0].reason, shown) {
        (Reason::Forbidden, Some((_, result))) => Ok(Some(result.trim().to_owned())),
        (Reason::Invalid, _) if message.contains(", in the rule: ") => Ok(None),
        _ => Err(message.clone()),
    }
}

fn assert_answers(file: &str) {
    let folder = corpus::workspace_root().join("tests/suites/validation/answers");
    let text = std::fs::read_to_string(folder.join(file)).unwrap();
    assert!(!text.is_empty());
    let wrong = Vec::from_iter(text.lines().filter_map(|line| {
        let row: Row = serde_json::from_str(line).unwrap();
        let ours = answer(&row);
        (ours != Ok(row.result)).then(|| format!("{line}\n  ours: {ours:?}"))
    }));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn each_function_gives_the_servers_answer() {
    assert_answers("functions.jsonl");
}

#[test]
fn random_compositions_of_functions_give_the_servers_answer() {
    assert_answers("compositions.jsonl");
}

#[test]
fn corners_of_syntax_types_patterns_and_cost_give_the_servers_answer() {
    assert_answers("corners.jsonl");
}
