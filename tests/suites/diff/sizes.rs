//! Long lists get exact verdicts, and references that pair up without end get a cautious one.

use crdsmith_tests::crds::{document, reference};
use serde_json::{Value, json};

use crate::{diff, object, string, widget, widget_with, with};

const COUNT: usize = 2_000;

fn names(prefix: &str) -> Vec<String> {
    (0..COUNT)
        .map(|number| format!("{prefix}{number}"))
        .collect()
}

#[test]
fn each_newly_required_field_of_a_wide_object_breaks_for_certain() {
    let names = names("f");
    let fields = object(names.iter().map(|name| (name, string())).collect());
    let (first, second) = names.split_at(COUNT / 2);
    let [old, new] =
        [first, second].map(|half| widget(with(fields.clone(), "/required", half.into())));
    let report = diff(&old, &new, &["--no-helpers"]);
    let is_certain =
        |change: &&Value| change["change"] == "now required" && change["breaks_wire"] == true;
    assert_eq!(
        report.changes().iter().filter(is_certain).count(),
        COUNT / 2
    );
}

#[test]
fn only_the_removed_members_that_a_long_enum_took_break() {
    let choice =
        |members| widget_with(json!({"x": {"type": "string", "maxLength": 3, "enum": members}}));
    let report = diff(&choice(names("a")), &choice(names("b")), &[]);
    let breaks = report.verdicts().into_iter().filter(|(_, _, wire)| *wire);
    assert_eq!(breaks.count(), 100);
}

#[test]
fn a_ring_of_references_that_turns_the_other_way_may_break() {
    let ring = |step: usize| {
        let schema =
            |number| object(json!({"next": reference(&format!("T{}", (number + step) % 300))}));
        document(
            (0..300)
                .map(|number| (format!("T{number}"), schema(number)))
                .collect(),
        )
    };
    let report = diff(&ring(1), &ring(299), &["--no-helpers"]);
    let breaks = report.verdicts().into_iter().filter(|(_, _, wire)| *wire);
    assert_eq!(breaks.count(), 300);
}

#[test]
fn a_rule_that_would_take_too_long_to_prove_may_break() {
    let nested = (0..12).fold("true".to_owned(), |body, level| {
        format!("self.all(x{level}, {body})")
    });
    let unknowns = String::from_iter((0..1200).map(|number| format!("f({number}) || ")));
    let list = json!({"type": "array", "items": string()});
    for rule in [nested, unknowns + "true"] {
        let ruled = with(
            list.clone(),
            "/x-kubernetes-validations",
            json!([{"rule": rule}]),
        );
        let [old, new] = [&list, &ruled].map(|list| widget_with(json!({"x": list})));
        diff(&old, &new, &[]).assert("patch", &[("spec.x", false, true)]);
    }
}
