//! Input past a limit is refused, and input within it is read, under the runner's memory cap.

use std::fs::File;

use serde_json::{Value, json};

use crate::run::{Folder, assert_mentions, print, refusal};
use crate::samples::{WIDGET, crd, crd_text, document, numbered, object, reference};

fn nested_objects(name: &str, levels: usize, leaf: &str) -> String {
    let open = format!("{{type: object, properties: {{{name}: ").repeat(levels);
    format!("{open}{leaf}{}", "}}".repeat(levels))
}

#[test]
fn alias_bombs_are_refused() {
    let level = |n: usize| format!("a{}: &a{0} [{}]\n", n + 1, format!("*a{n}, ").repeat(9));
    let nested = format!("a0: &a0 x\n{}", (0..30).map(level).collect::<String>());
    let flat = |anchored: String| format!("a: &a {anchored}\nb: [{}]", "*a, ".repeat(50_000));
    let keys: String = (0..1000).map(|n| format!("k{n}: 1, ")).collect();
    let merged = format!("a: &a {{{keys}}}\nb: [{}]", "{<<: *a}, ".repeat(50_000));
    for bomb in [
        nested,
        flat(format!("[{}]", "x, ".repeat(10_000))),
        flat("x".repeat(1 << 20)),
        merged,
    ] {
        assert_mentions(
            &refusal(bomb),
            &["aliases expand past the limit", "crd.yaml:"],
        );
    }
}

#[test]
fn deep_nesting_is_refused_however_it_is_written() {
    let (open, close) = ("[".repeat(200), "]".repeat(200));
    for text in [
        "[".repeat(1_000_000),
        "{\"a\":".repeat(100_000) + "1" + &"}".repeat(100_000),
        "- ".repeat(100_000),
        format!("a: &a {open}{close}\nb: {open}*a{close}"),
    ] {
        assert_mentions(&refusal(text), &["limit of 256 levels", "crd.yaml:"]);
    }
}

#[test]
fn the_deepest_schema_is_generated_and_a_deeper_one_refused() {
    let schema = |levels| crd_text(&nested_objects("a", levels, "{type: string}"));
    let deepest = Folder::new().with("crd.yaml", schema(99));
    assert_eq!(deepest.generate(&["crd.yaml"]).status, Some(0));
    assert!(
        deepest
            .path("out/sample/src/example_com/v1/widget/apply.rs")
            .exists()
    );
    assert_mentions(&refusal(schema(100)), &["limit of 100 levels"]);
}

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let folder = Folder::new();
    let file = File::create(folder.path("huge.yaml")).unwrap();
    file.set_len(4 << 30).unwrap();
    assert_mentions(&folder.refusal(&["huge.yaml"]), &["limit of 128 MiB"]);
}

#[test]
fn too_many_anchors_are_refused() {
    assert_mentions(
        &refusal("- &a 1\n".repeat(100_001)),
        &["limit of 100000 anchors"],
    );
}

#[test]
fn the_longest_name_is_generated_and_a_longer_one_refused() {
    let named = |bytes| crd(object(json!({"a".repeat(bytes): {"type": "string"}}))).to_string();
    assert_mentions(print(named(1024)).code(), &[&"a".repeat(1024)]);
    assert_mentions(&refusal(named(1025)), &["limit of 1024 bytes"]);
}

#[test]
fn a_type_that_would_exhaust_memory_is_refused() {
    let wide = object(numbered(40_001, |_| json!({})));
    let varied = json!({"type": "string", "enum": vec!["a"; 150_001]});
    let wordy = json!({"type": "string", "description": "a".repeat((2 << 20) + 1)});
    for (schema, limit) in [
        (wide, "40000 properties"),
        (varied, "150000 enum values"),
        (wordy, "2097152 bytes of description"),
    ] {
        assert_mentions(
            &refusal(crd(schema).to_string()),
            &[limit, "Widget v1 spec"],
        );
    }
}

#[test]
fn long_names_above_many_types_are_refused() {
    let aliases = |name: &str| -> String { (0..60).map(|n| format!("p{n}: *{name}, ")).collect() };
    let many = format!(
        "{{type: object, properties: {{a: &a {{type: string, enum: [a]}}, \
         b: &b {{type: object, properties: {{{}}}}}, {}}}}}",
        aliases("a"),
        aliases("b"),
    );
    let text = crd_text(&nested_objects(&"n".repeat(1000), 90, &many));
    assert_mentions(
        &refusal(text),
        &["paths of the file's fields are past the limit of 16 MiB"],
    );
}

#[test]
fn a_v1beta1_schema_counts_once_for_each_version() {
    let versions: Value = (1..2000)
        .map(|n| json!({"name": format!("v{n}")}))
        .collect();
    let mut old = crd(json!({}));
    old["apiVersion"] = json!("apiextensions.k8s.io/v1beta1");
    old["spec"]["versions"] = versions;
    old["spec"]["validation"] = json!({"openAPIV3Schema": object(numbered(2000, |_| json!({})))});
    assert_mentions(
        &refusal(old.to_string()),
        &["`v1beta1` CRD share is repeated past the limit"],
    );
}

#[test]
fn a_description_counts_once_for_each_field_that_borrows_it() {
    let wordy = json!({"type": "string", "description": "a".repeat(1 << 20)});
    let schemas = json!({"A": wordy, "B": object(numbered(33, |_| reference("A")))});
    assert_mentions(
        &refusal(document(schemas).to_string()),
        &["behind a `$ref` is repeated past the limit"],
    );
}

#[test]
fn a_mistake_that_repeats_is_reported_a_bounded_number_of_times() {
    let faulty: String = (0..1000).map(|n| format!("p{n}: {{type: 1}}, ")).collect();
    let schema = format!("type: object, properties: {{{faulty}}}");
    let errors = refusal(WIDGET.replace("type: integer", &schema));
    assert_eq!(errors.matches("error:").count(), 200);
}
