//! The loader against readings taken from `kubectl label --local -o json`.

use serde_json::{Value, json};

use super::load;

fn read(text: &str) -> Vec<Value> {
    let documents = load("test.yaml", text).unwrap();
    documents.iter().map(|one| one.json.to_value()).collect()
}

fn error(text: &str) -> String {
    load("test.yaml", text).unwrap_err().to_string()
}

#[test]
fn bare_scalars_read_as_kubernetes_reads_them() {
    for (text, expected) in [
        ("yes", json!(true)),
        ("Off", json!(false)),
        ("yEs", json!("yEs")),
        ("'yes'", json!("yes")),
        ("~", json!(null)),
        ("0777", json!(511)),
        ("0o17", json!(15)),
        ("-0x1F", json!(-31)),
        ("0b101", json!(5)),
        ("089", json!(89)),
        ("1_000", json!(1000)),
        ("10.0", json!(10)),
        ("1e3", json!(1000)),
        (".5", json!(0.5)),
        ("+inf", json!("+inf")),
        ("1e999", json!("1e999")),
        ("1.2.3", json!("1.2.3")),
        ("12:30", json!("12:30")),
        ("=", json!("=")),
        ("2024-01-01", json!("2024-01-01")),
        ("!!str 12", json!("12")),
        ("!!int '12'", json!(12)),
        ("9223372036854775807", json!(i64::MAX)),
        (r#""\ud83d\ude00""#, json!("😀")),
    ] {
        assert_eq!(
            read(&format!("a: {text}")),
            [json!({"a": expected})],
            "{text}"
        );
    }
}

#[test]
fn a_boolean_key_is_read_as_one_with_a_warning() {
    let documents = load("test.yaml", "a: 1\nn: 2\n0x10: 3").unwrap();
    assert_eq!(
        documents[0].json.to_value(),
        json!({"a": 1, "false": 2, "16": 3})
    );
    assert_eq!(documents[0].warnings.len(), 1);
    assert_eq!(documents[0].warnings[0].line(), Some(2));
}

#[test]
fn the_last_of_written_and_merged_keys_wins() {
    let text = "a: &a {p: 1, q: 1}\nb: &b {q: 2, r: 2}\nc: {p: 0, <<: [*a, *b], r: 3, s: 4, s: 5}";
    assert_eq!(read(text)[0]["c"], json!({"p": 1, "q": 1, "r": 3, "s": 5}));
}

#[test]
fn json_objects_may_follow_one_another() {
    let documents = load("test.json", "{\"a\": 1}\n{\n\t\"b\": 2\n}\n").unwrap();
    assert_eq!(documents.len(), 2);
    assert_eq!(documents[1].json.get("b").unwrap().line, 3);
}

#[test]
fn empty_documents_are_left_out() {
    assert_eq!(read("---\n# note\n---\na: 1\n---\n"), [json!({"a": 1})]);
}

#[test]
fn aliases_cannot_get_round_the_nesting_limit() {
    let (open, close) = ("[".repeat(200), "]".repeat(200));
    let text = format!("a: &a {open}{close}\nb: {open}*a{close}");
    assert!(error(&text).contains("limit of 256 levels"));
}

#[test]
fn a_recursive_alias_is_an_error() {
    assert!(error("a: &a [*a]").contains("test.yaml:1"));
}
