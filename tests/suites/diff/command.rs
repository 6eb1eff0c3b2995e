//! The forms of the report, and bad input.

use std::path::Path;

use serde_json::{Map, Value, json};

use crate::{diff, object, run, run_on_paths, string, widget_with};

fn report(old: &Value, new: &Value, format: &str) -> String {
    run(old, new, &["--format", format]).stdout
}

#[test]
fn the_json_has_the_documented_keys() {
    let report = diff(
        &widget_with(json!({"a": string(), "b": string()})),
        &widget_with(json!({"a": string()})),
        &[],
    );
    let change = json!({
        "resource": "example.com/v1 Widget",
        "path": "spec.b",
        "change": "field removed",
        "breaks_rust": true,
        "breaks_wire": true,
    });
    assert_eq!(report.0, json!({"bump": "major", "changes": [change]}));
}

#[test]
fn a_change_at_forty_paths_takes_five_lines() {
    let pods = |pod: Value| {
        let pods = (10..50).map(|number| (format!("pod{number}"), object(pod.clone())));
        widget_with(pods.collect::<Map<_, _>>().into())
    };
    let (old, new) = (
        pods(json!({"a": string()})),
        pods(json!({"a": string(), "b": string()})),
    );
    assert_eq!(
        report(&old, &new, "text"),
        "Breaks Rust:
  `b`: field added, in 40 places
      example.com/v1 Widget spec.pod10.b
      example.com/v1 Widget spec.pod11.b
      example.com/v1 Widget spec.pod12.b
      and 37 more

40 changes: 40 breaking Rust, 0 breaking the wire. Bump: major.
"
    );
    assert_eq!(diff(&old, &new, &[]).changes().len(), 40);
    assert_eq!(report(&old, &old, "text"), "No changes. Bump: none.\n");
}

#[test]
fn text_from_a_schema_stays_text() {
    let name = "a`<b>\n# c\u{1b}";
    let old = widget_with(json!({name: string()}));
    let new = widget_with(json!({name: {"type": "string", "pattern": "[x](y)`*"}}));
    assert_eq!(
        report(&old, &new, "markdown"),
        "### Breaks the wire

- `` example.com/v1 Widget spec.a`<b> # c\\u{1b} ``: `pattern` `` [x](y)`* `` added

1 change: 0 breaking Rust, 1 breaking the wire. Bump: patch.
"
    );
    assert!(report(&old, &new, "text").contains("spec.a`<b>\\n# c\\u{1b}: "));
}

#[test]
fn fail_on_chooses_the_breaks_that_fail() {
    let old = widget_with(json!({"a": string()}));
    let breaks_rust = widget_with(json!({"a": string(), "b": string()}));
    let breaks_wire = widget_with(json!({"a": {"type": "string", "maxLength": 1}}));
    for (breaks, expected) in [("rust", [1, 0]), ("wire", [0, 1]), ("any", [1, 1])] {
        for (new, status) in [&breaks_rust, &breaks_wire].into_iter().zip(expected) {
            run(&old, new, &["--fail-on", breaks]).exits(status);
        }
    }
}

#[test]
fn bad_input_gets_no_verdict() {
    let good = widget_with(json!({"a": string()}));
    for (outcome, words) in [
        (run(&good, &json!({"kind": "Pod"}), &[]), "new.json"),
        (run(&widget_with(json!({"a": 1})), &good, &[]), "old.json"),
        (
            run_on_paths(Path::new("missing"), Path::new("absent"), &[]),
            "cannot read absent",
        ),
        (
            run_on_paths(Path::new("-"), Path::new("-"), &[]),
            "both standard input",
        ),
    ] {
        assert_eq!(outcome.exits(2).says(words).stdout, "");
    }
}
