//! Text from a schema stays text, in code, TOML, Markdown and paths.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::run::{Folder, assert_mentions, refusal};
use crate::samples::{crd, document, object, reference, widget};
use crate::syntax::assert_sound;

pub const HOSTILE: [&str; 9] = [
    "\"; fn intruder() {} //",
    "\"#; fn intruder() {} const A: &str = r#\"",
    "*/ fn intruder() {} /*",
    "a\nfn intruder() {}\rfn intruder() {}",
    "a\"\n[build-dependencies]\nevil = \"1",
    "`<script>a</script> ![a](https://example.com/a.png) | b",
    "a\n\n```\npanic!()\n```\n\n    panic!()",
    "../../../../../outside",
    "/tmp/a\\..\\b\0\u{202e}",
];

fn files(folder: &Path) -> BTreeMap<PathBuf, String> {
    let mut found = BTreeMap::new();
    let mut pending = vec![folder.to_owned()];
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(
                fs::read_dir(path)
                    .unwrap()
                    .map(|entry| entry.unwrap().path()),
            );
        } else {
            let text = fs::read_to_string(&path).unwrap();
            found.insert(path.strip_prefix(folder).unwrap().to_owned(), text);
        }
    }
    found
}

/// The files of the crate, each checked if it is Rust. The root is not, as its docs have our own example.
fn sound_crate(input: &Value) -> BTreeMap<PathBuf, String> {
    let folder = Folder::new().with("crd.json", input.to_string());
    let outcome = folder.generate(&["crd.json"]);
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
    let files = files(&folder.path("out/sample"));
    for (path, text) in &files {
        if path.extension().is_some_and(|extension| extension == "rs")
            && path != Path::new("src/lib.rs")
        {
            assert_sound(text);
        }
    }
    files
}

/// A definition with `text` wherever any text is legal.
fn full_of(text: &str) -> Value {
    let mut inner = object(json!({text: {
        "type": "string",
        "description": text, "enum": [text], "default": text, "pattern": text, "format": text,
        "x-kubernetes-validations": [{"rule": text, "message": text}],
    }}));
    inner["required"] = json!([text]);
    let list = json!({
        "type": "array", "items": inner,
        "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": [text],
    });
    let mut crd = crd(object(json!({text: list})));
    crd["metadata"] = json!({"name": text, "annotations": {text: text}});
    let names = &mut crd["spec"]["names"];
    (names["listKind"], names["singular"]) = (json!(text), json!(text));
    (names["shortNames"], names["categories"]) = (json!([text]), json!([text]));
    let version = &mut crd["spec"]["versions"][0];
    (version["deprecated"], version["deprecationWarning"]) = (json!(true), json!(text));
    version["schema"]["openAPIV3Schema"]["description"] = json!(text);
    crd
}

#[test]
fn text_in_a_crd_reaches_no_code_path_manifest_or_readme() {
    let harmless = sound_crate(&full_of("a"));
    for text in HOSTILE {
        let hostile = sound_crate(&full_of(text));
        assert!(hostile.keys().eq(harmless.keys()), "{text}");
        for name in ["Cargo.toml", "README.md", "src/lib.rs"].map(Path::new) {
            assert_eq!(hostile[name], harmless[name]);
        }
    }
}

#[test]
fn the_keys_of_an_openapi_document_stay_text() {
    let keys = HOSTILE
        .iter()
        .flat_map(|text| [(*text).to_owned(), format!("{text}.v1.A")]);
    let schemas = keys.map(|key| (key.clone(), object(json!({"next": reference(&key)}))));
    let files = sound_crate(&document(Value::Object(schemas.collect())));
    let structs = files.values().filter(|text| text.contains("pub next:"));
    assert!(structs.count() >= 2 * HOSTILE.len());
    for path in files.keys() {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "_./\\".contains(c);
        assert!(path.to_str().unwrap().chars().all(is_plain), "{path:?}");
    }
}

#[test]
fn names_that_become_paths_are_refused_unless_plain() {
    for pointer in [
        "/spec/group",
        "/spec/names/kind",
        "/spec/names/plural",
        "/spec/versions/0/name",
    ] {
        for text in HOSTILE.iter().chain(&["..", ""]) {
            let mut crd = widget();
            *crd.pointer_mut(pointer).unwrap() = json!(text);
            assert_mentions(&refusal(crd.to_string()), &["must be a name"]);
        }
    }
}
