//! The loader against readings taken from `kubectl label --local -o json`, version 1.34.

use serde_json::{Value, json};

use crate::run::{Folder, assert_mentions, refusal};

fn read(text: &str) -> Result<Vec<Value>, crdsmith::Error> {
    crdsmith::documents::read(Folder::new().with("a.yaml", text).path("a.yaml"))
}

#[test]
fn values_read_as_kubernetes_reads_them() {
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
        ("_1", json!("_1")),
        ("._5", json!("._5")),
        ("10.0", json!(10)),
        ("1e3", json!(1000)),
        (".5", json!(0.5)),
        ("+inf", json!("+inf")),
        ("1e999", json!("1e999")),
        ("1.2.3", json!("1.2.3")),
        ("12:30", json!("12:30")),
        ("=", json!("=")),
        ("<<", json!("<<")),
        ("2024-01-01", json!("2024-01-01")),
        ("!!str 12", json!("12")),
        ("!!int '12'", json!(12)),
        ("!int 12", json!("12")),
        ("!!binary aGk=", json!("hi")),
        ("9223372036854775807", json!(i64::MAX)),
        (
            "{y: 1, 0x10: 2, 1.10: 3}",
            json!({"true": 1, "16": 2, "1.1": 3}),
        ),
        ("{a: 1, a: 2}", json!({"a": 2})),
        ("{'<<': {a: 1}}", json!({"<<": {"a": 1}})),
        (
            "{p: 0, <<: [{p: 1, q: 1}, {q: 2, r: 2}], r: 3}",
            json!({"p": 1, "q": 1, "r": 3}),
        ),
    ] {
        let documents = read(&format!("a: {text}")).unwrap();
        assert_eq!(documents, [json!({"a": expected})], "{text}");
    }
}

#[test]
fn what_kubectl_reads_beyond_the_standard_is_read() {
    for (text, expected) in [
        ("[tar, -xf, -]", json!(["tar", "-xf", "-"])),
        ("\"x\"# c", json!("x")),
        ("[?b]", json!([{"b": null}])),
        ("[\n\tyes,\n\t'no'\n]", json!([true, "no"])),
        (
            "[&x {b: -}, {<<: *x, c: !!str 1}, &x 2, *x]",
            json!([{"b": "-"}, {"b": "-", "c": "1"}, 2, 2]),
        ),
        ("|# c\n  no line feed", json!("no line feed\n")),
        ("|\n  no line feed", json!("no line feed\n")),
    ] {
        let documents = read(&format!("a: {text}")).unwrap();
        assert_eq!(documents, [json!({"a": expected})], "{text}");
    }
}

#[test]
fn standard_yaml_that_kubectl_refuses_is_refused() {
    for text in ["a: [::1]", "a: b\n\t\n", "a: &b.c 1", "a: b\u{7f}"] {
        assert!(read(text).is_err(), "{text}");
    }
}

#[test]
fn an_alias_names_the_anchor_that_began_last() {
    let documents = read("a: [&x 1, *x, &x [&x 2], *x]").unwrap();
    assert_eq!(documents, [json!({"a": [1, 1, [2], 2]})]);
}

#[test]
fn an_error_is_not_blamed_on_an_earlier_line_that_kubectl_reads() {
    for (rest, line) in [
        ("c: d: e", 3),
        ("c: *unknown", 3),
        ("c: &c 1\n---\nd: *c", 5),
        ("c: \"\\", 3),
    ] {
        let error = read(&format!("é: [-]\nb: 1\n{rest}")).unwrap_err();
        assert_eq!(error.diagnostics()[0].line(), Some(line), "{error}");
    }
}

#[test]
fn what_the_parser_mishandles_is_refused_with_its_line() {
    for (text, message) in [
        ("b: [!c, d]", "a tag has a comma"),
        ("b: {c: !!str,}", "a tag has a comma"),
        ("b: [!<c,d>,]", "a tag has a comma"),
        ("b: [!,", "a tag has a comma"),
        ("%TAG ! b\n---", "`%TAG`"),
    ] {
        let error = read(&format!("a: 'é !=, %TAG'\n{text}")).unwrap_err();
        assert_eq!(error.diagnostics()[0].line(), Some(2), "{error}");
        assert_mentions(&error.to_string(), &[message]);
    }
}

#[test]
fn text_that_only_looks_like_a_tag_or_a_directive_is_read() {
    let text = "a: [b !c, '!d,', !<tag:yaml.org,2002:str> 1] # !e,\nf: |\n  %TAG [!g, h]\n";
    let expected = json!({"a": ["b !c", "!d,", "1"], "f": "%TAG [!g, h]\n"});
    assert_eq!(read(text).unwrap(), [expected]);
}

#[test]
fn each_faulty_document_gets_an_error_on_its_own_line() {
    let faults = ["a: \u{1b}", "a: [!b, c]", "a: *b", "a: 'b\n", "a: b: c"];
    let errors = refusal(faults.join("\n---\n"));
    for line in [1, 3, 5, 7, 10] {
        assert_mentions(&errors, &[&format!("crd.yaml:{line}:")]);
    }
}

#[test]
fn no_mixture_of_indicators_panics() {
    let pieces =
        "[|]|{|}|,|: |:|? |- |!|!a|!<a>|&a |*a|>|'|\"|\\|\n|\n |\r|\t|#|\n---\n|%|%TAG |a|é";
    let pieces = Vec::from_iter(pieces.split('|'));
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let count = random.usize(1..10);
        let text = String::from_iter((0..count).map(|_| pieces[random.usize(..pieces.len())]));
        // This also asserts that each error names its file and can be shown.
        crdsmith::fuzzing::read(text.as_bytes());
    }
}

#[test]
fn what_kubernetes_cannot_read_is_refused() {
    for text in [".inf", "{~: a}", "{<<: ~}"] {
        assert!(read(&format!("a: {text}")).is_err(), "{text}");
    }
}

#[test]
fn json_holds_what_yaml_does_not() {
    let long_key = "k".repeat(2000);
    let text = "\u{7f}\u{80}\u{85} \u{2028} \u{feff}\u{fffe}\u{ffff}";
    let document = json!({long_key: text, "<<": 1});
    assert_eq!(read(&document.to_string()).unwrap(), [document]);
}
