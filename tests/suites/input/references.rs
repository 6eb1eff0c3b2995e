//! `$ref`s in OpenAPI documents: their escapes, and schemas that refer to each other.

use serde_json::{Value, json};

use crate::run::{Folder, assert_mentions, print, refusal, validate};
use crate::samples::{document, numbered, object, reference, served};

fn list_of(items: Value) -> Value {
    json!({"type": "array", "items": items})
}

/// Schemas that each have a field for every one of them.
fn clique(size: usize, wrap: fn(Value) -> Value) -> Value {
    let fields = numbered(size, |n| reference(&format!("n{n}")));
    numbered(size, |_| wrap(object(fields.clone())))
}

/// Each schema refers to the next twice.
fn fan(size: usize, wrap: fn(Value) -> Value) -> Value {
    numbered(size, |n| {
        let next = reference(&format!("n{}", n + 1));
        let is_last = n + 1 == size;
        wrap(object(if is_last {
            json!({"end": {}})
        } else {
            json!({"a": next, "b": next})
        }))
    })
}

#[test]
fn a_reference_is_unescaped() {
    let spec = object(json!({"size": {"type": "integer"}}));
    let plain = served(
        reference("com.example.a.v1.Spec"),
        json!({"com.example.a.v1.Spec": spec}),
    );
    let plain = print(plain.to_string());
    for name in [
        "example.com~1a~1v1.Spec",
        "example.com%2Fa%7E1v1.Spec",
        "example.com/a/v1.Spec",
    ] {
        let escaped = served(reference(name), json!({"example.com/a/v1.Spec": spec}));
        assert_eq!(print(escaped.to_string()).code(), plain.code(), "{name}");
        validate(&escaped, json!({"size": 1})).exits(0);
        validate(&escaped, json!({"size": "a"})).exits(1);
    }
}

#[test]
fn a_dangling_reference_is_refused() {
    let errors = refusal(document(json!({"A": object(json!({"b": reference("B")}))})).to_string());
    assert_mentions(&errors, &["unknown schema `B`", "crd.yaml:1", "A b"]);
}

#[test]
fn output_grows_with_the_input_however_references_multiply() {
    let same = |schema| schema;
    for schemas in [
        clique(7, same),
        clique(16, same),
        clique(8, list_of),
        fan(40, same),
        fan(40, list_of),
    ] {
        let input = served(reference("n0"), schemas).to_string();
        let folder = Folder::new().with("api.json", &input);
        folder
            .generate(&["api.json"])
            .exits(0)
            .says("warning: `$ref`s multiply");
        let sizes = folder.files(|path| path.metadata().unwrap().len() as usize);
        let written: usize = sizes.values().sum();
        assert!(
            written < (2 << 20) + 200 * input.len(),
            "{written} for {}",
            input.len()
        );
    }
}

#[test]
fn the_elements_of_named_lists_are_named_by_path_unless_they_multiply() {
    let few = print(served(reference("n0"), clique(2, list_of)).to_string());
    assert_eq!(few.stderr, "");
    assert_mentions(few.code(), &["pub n1: Option<Vec<WidgetN1>>"]);
    let many = print(served(reference("n0"), clique(8, list_of)).to_string());
    assert_mentions(many.code(), &["pub struct N7 {", "pub n7: Option<Vec<N7>>"]);
}

#[test]
fn validation_follows_references_as_far_as_the_manifest_goes() {
    let api = served(reference("n0"), clique(12, |schema| schema));
    let nested = |leaf| (0..240).fold(leaf, |inner, n| json!({format!("n{}", n % 12): inner}));
    validate(&api, nested(json!({}))).exits(0);
    validate(&api, nested(json!({"n1": 1})))
        .exits(1)
        .says("n0.n1");
    validate(&api, nested(json!({"other": {}})))
        .exits(1)
        .says("n0.other");
}

#[test]
fn a_reference_in_a_branch_is_checked() {
    let requiring = |name: &str| {
        let mut schema = object(json!({name: {"type": "string"}}));
        schema["required"] = json!([name]);
        schema
    };
    let schemas = json!({"A": requiring("a"), "B": requiring("b")});
    for (junctor, one, both) in [("oneOf", 0, 1), ("anyOf", 0, 0), ("allOf", 1, 0)] {
        let mut spec = object(json!({"own": {"type": "integer"}}));
        spec[junctor] = json!([reference("A"), reference("B")]);
        let api = served(spec, schemas.clone());
        validate(&api, json!({"a": "a"})).exits(one);
        validate(&api, json!({"a": "a", "b": "b"})).exits(both);
        validate(&api, json!({"a": 1, "b": 1})).exits(1);
        validate(&api, json!({"a": "a", "b": "b", "own": "a"})).exits(1);
    }
}

#[test]
fn a_value_that_recurs_through_branches_does_not_pass_unchecked() {
    let node = json!({"anyOf": [{"type": "string"}, reference("Link")]});
    let link = object(json!({"next": reference("Node")}));
    let api = served(reference("Node"), json!({"Node": node, "Link": link}));
    validate(&api, json!({})).exits(0);
    validate(&api, json!({"next": {"next": 1}}))
        .exits(1)
        .says("not followed this far");
}

#[test]
fn a_long_chain_of_references_does_not_overflow_the_stack() {
    let link = |number: usize| reference(&format!("n{}", (number + 1) % 500));
    let api = served(reference("n0"), numbered(500, link));
    assert_mentions(print(api.to_string()).code(), &["pub spec:"]);
    validate(&api, json!(1)).exits(1).says("Not evaluated");
}

#[test]
fn a_long_chain_of_objects_raises_the_compilers_limit() {
    let link = |number: usize| match number {
        64 => object(json!({"end": {"type": "string"}})),
        _ => object(json!({"next": reference(&format!("n{}", number + 1))})),
    };
    let folder = Folder::new().with(
        "api.json",
        served(reference("n0"), numbered(65, link)).to_string(),
    );
    folder
        .crdsmith("generate api.json --out out --name chain")
        .exits(0);
    assert_mentions(
        &folder.read("out/chain/src/lib.rs"),
        &["#![recursion_limit = \"1024\"]"],
    );
}
