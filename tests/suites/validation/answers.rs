//! CEL expressions with the answers of kube-apiserver 1.34, from `answers/*.jsonl`.

use crdsmith_runtime::validate::{Reason, Validator};
use crdsmith_tests::corpus;
use crdsmith_tests::crds::sample_crd;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::library::sample;

#[derive(Deserialize)]
pub struct Row {
    pub expression: String,
    pub schema: Value,
    #[serde(rename = "self")]
    pub value: Value,
    /// `string(expression)`, trimmed, or `None` for an error.
    pub result: Option<String>,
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

pub fn rows(file: &str) -> Vec<Row> {
    let folder = corpus::workspace_root().join("tests/suites/validation/answers");
    let text = std::fs::read_to_string(folder.join(file)).unwrap();
    assert!(!text.is_empty());
    Vec::from_iter(text.lines().map(|line| serde_json::from_str(line).unwrap()))
}

fn assert_answers(file: &str) {
    let wrong = Vec::from_iter(rows(file).into_iter().filter_map(|row| {
        let (ours, theirs) = (answer(&row), row.result);
        (ours.as_ref() != Ok(&theirs)).then(|| {
            format!(
                "{} on {}: {theirs:?}\n  ours: {ours:?}",
                row.expression, row.value
            )
        })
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

#[test]
fn what_depends_on_the_servers_build_or_overflows_there_is_not_evaluated() {
    for (expression, text) in [
        ("timestamp(0).getHours(self)", "Europe//Paris"),
        ("timestamp(0).getHours(self)", "./posix/Japan"),
        ("timestamp('0001-01-01T00:00:00Z').getHours(self)", "EST"),
        ("timestamp('1975-07-01T00:00:00Z').getHours(self)", "EET"),
        ("'a'.matches(self)", "(?i)?"),
        ("'a'.matches(self)", "a(?s){2}"),
        (
            "quantity(self).sub(-9223372036854775807 - 1).isInteger()",
            "0",
        ),
    ] {
        let row = Row {
            expression: expression.to_owned(),
            schema: json!({"type": "string"}),
            value: text.into(),
            result: None,
        };
        let ours = answer(&row);
        let is_open = ours
            .as_ref()
            .is_err_and(|message| message.starts_with("Not evaluated"));
        assert!(is_open, "{expression} on {text}: {ours:?}");
    }
}
