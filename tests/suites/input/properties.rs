//! What holds for any schema. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` widen the search.

use std::collections::BTreeMap;

use crdsmith::{Helper, Layout, Module, Options, UnknownFields};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::escapes::HOSTILE;
use crate::run::Folder;
use crate::samples::{crd, object};
use crate::syntax::assert_sound;

/// Names that clash with one another, with Rust, or with what the generator adds.
#[rustfmt::skip]
const AWKWARD: &[&str] = &[
    "", "_", "-", "a", "A", "a_", "aB", "a-b", "a.b", "a_b", "AB", "b", "1", "1.0", "10", "é", "東",
    "self", "Self", "crate", "type", "gen", "r#type", "spec", "Spec", "status", "metadata", "kind",
    "new", "build", "builder", "aBuilder", "aMut", "setA", "withA", "clone", "default", "value", "apply",
    "additionalProperties", "Unrecognized", "validate", "list", "=", "!=", "*",
];

const KINDS: &[&str] = &[
    "A",
    "a",
    "AB",
    "A-b",
    "Self",
    "Option",
    "String",
    "Result",
    "Box",
    "Vec",
    "Default",
    "Node",
    "Builders",
    "Apply",
    "Shared1",
    "ObjectMeta",
    "AnyResource",
    "Mod",
    "Type",
    "S",
    "D",
    "9",
];

fn name() -> impl Strategy<Value = String> {
    prop_oneof![
        6 => select(AWKWARD).prop_map(str::to_owned),
        1 => select(&HOSTILE[..]).prop_map(str::to_owned),
        2 => "[abAB1_.$-]{1,3}",
        1 => "(?s).{1,4}",
        1 => "a{240}[ab]",
    ]
}

fn description() -> impl Strategy<Value = String> {
    let markup =
        r"(a|1\.| |    |\t|\n|\n\n|\r|`|```|~~~|<b>|<!--|[-+*>|\\!\[\]()#]|\[\^a\]:|https://a\.b)";
    prop_oneof![name(), vec(markup, 0..16).prop_map(|parts| parts.concat())]
}

fn leaf() -> impl Strategy<Value = Value> {
    prop_oneof![
        select(
            &[
                "string",
                "integer",
                "number",
                "boolean",
                "object",
                "array",
                "BoolString"
            ][..]
        )
        .prop_map(|name| json!({"type": name})),
        Just(json!({"x-kubernetes-int-or-string": true})),
        (vec(name(), 1..6), name()).prop_map(
            |(members, default)| json!({"type": "string", "enum": members, "default": default})
        ),
        description().prop_map(|text| json!({"type": "string", "pattern": text})),
    ]
}

fn decorated(schema: impl Strategy<Value = Value>) -> impl Strategy<Value = Value> {
    let flags = [
        "nullable",
        "x-kubernetes-preserve-unknown-fields",
        "x-kubernetes-embedded-resource",
    ];
    (schema, description(), vec(select(flags.to_vec()), 0..2)).prop_map(
        |(mut schema, text, flags)| {
            schema["description"] = json!(text);
            flags
                .into_iter()
                .for_each(|flag| schema[flag] = json!(true));
            schema
        },
    )
}

fn structure(field: impl Strategy<Value = Value>) -> impl Strategy<Value = Value> {
    btree_map(name(), (field, any::<bool>()), 1..6).prop_map(|fields| {
        let required = fields.iter().filter(|(_, (_, is_required))| *is_required);
        let required: Vec<&String> = required.map(|(name, _)| name).collect();
        let properties: BTreeMap<_, _> = fields
            .iter()
            .map(|(name, (schema, _))| (name, schema))
            .collect();
        json!({"type": "object", "properties": properties, "required": required})
    })
}

fn schema() -> impl Strategy<Value = Value> {
    decorated(leaf()).prop_recursive(3, 16, 3, |inner| {
        decorated(prop_oneof![
            3 => structure(inner.clone()),
            1 => inner.clone().prop_map(|items| json!({"type": "array", "items": items})),
            1 => inner.prop_map(|values| json!({"type": "object", "additionalProperties": values})),
        ])
    })
}

/// Two kinds with a shape in common, so that the shared layout has work to do.
fn definitions() -> impl Strategy<Value = Value> {
    let kinds = proptest::sample::subsequence(KINDS, 2);
    (kinds, structure(schema()), structure(schema()), name()).prop_map(
        |(kinds, mut root, common, name)| {
            root["properties"]["spec"] = common.clone();
            let roots = [root, object(json!({name: common}))];
            let definition = |(kind, root)| {
                let mut crd = crd(json!({}));
                crd["spec"]["names"]["kind"] = json!(kind);
                crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"] = root;
                crd
            };
            kinds.into_iter().zip(roots).map(definition).collect()
        },
    )
}

/// JSON with the keys of every map in a random order.
fn shuffled(value: &Value, random: &mut fastrand::Rng) -> String {
    match value {
        Value::Array(items) => {
            let items: Vec<String> = items.iter().map(|item| shuffled(item, random)).collect();
            format!("[{}]", items.join(","))
        }
        Value::Object(map) => {
            let entry =
                |(key, value): (&String, _)| format!("{}:{}", json!(key), shuffled(value, random));
            let mut entries: Vec<String> = map.iter().map(entry).collect();
            random.shuffle(&mut entries);
            format!("{{{}}}", entries.join(","))
        }
        scalar => scalar.to_string(),
    }
}

fn generate(text: String, options: &Options) -> String {
    let folder = Folder::new().with("crds.json", text);
    let module = Module::generate(&[folder.path("crds.json")], options).unwrap();
    module.code().to_owned()
}

fn config() -> ProptestConfig {
    let mut config = ProptestConfig {
        failure_persistence: None,
        max_shrink_time: 20_000,
        ..ProptestConfig::default()
    };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = 16;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    config
}

fn options() -> impl Strategy<Value = Options> {
    use Helper::{Accessors, Apply, Builders, Conditions, Kube, Schemars, Validate};
    select(&[UnknownFields::Drop, UnknownFields::Keep][..]).prop_map(|unknown_fields| {
        Options::default()
            .helpers([
                Accessors, Apply, Builders, Conditions, Kube, Schemars, Validate,
            ])
            .unknown_fields(unknown_fields)
    })
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_schema_gives_sound_code_in_both_layouts(crds in definitions(), options in options()) {
        for layout in [Layout::Nested, Layout::Shared] {
            assert_sound(&generate(crds.to_string(), &options.clone().layout(layout)));
        }
    }

    #[test]
    fn the_order_of_properties_and_of_kinds_changes_no_byte(
        mut crds in definitions(),
        options in options(),
        layout in select(&[Layout::Nested, Layout::Shared][..]),
        seed: u64,
    ) {
        let options = options.layout(layout);
        let expected = generate(crds.to_string(), &options);
        crds.as_array_mut().unwrap().reverse();
        let reordered = shuffled(&crds, &mut fastrand::Rng::with_seed(seed));
        prop_assert!(generate(reordered, &options) == expected);
    }

    #[test]
    fn any_descriptions_stay_text(texts in vec(description(), 100)) {
        let field = |(number, text)| (format!("a{number}"), json!({"type": "string", "description": text, "minLength": 1}));
        let fields = texts.iter().enumerate().map(field).collect();
        let crd = crd(object(Value::Object(fields)));
        assert_sound(&generate(crd.to_string(), &Options::default()));
    }
}
