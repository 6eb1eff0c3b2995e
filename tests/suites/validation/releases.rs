//! What servers after 1.34 enforce, by their source.

use crdsmith_runtime::validate::{KubernetesVersion, Validator};
use crdsmith_tests::Folder;
use crdsmith_tests::crds::sample_crd;
use serde_json::{Value, json};

use crate::library::sample;

fn first_to_refuse(schema: &Value, spec: &Value) -> Option<u16> {
    (33..=37).find(|minor| {
        let (crd, release) = (sample_crd(schema.clone()), KubernetesVersion::v1(*minor));
        let validator = Validator::for_kubernetes(&crd, "v1", release).unwrap();
        validator.validate(sample(spec.clone())).is_err()
    })
}

#[test]
fn each_check_begins_with_its_release() {
    let typed = |name: &str, format: &str| json!({"type": name, "format": format});
    for (schema, spec, minor) in [
        (typed("string", "k8s-short-name"), json!("a.b"), Some(35)),
        (typed("string", "k8s-long-name"), json!("a.b"), None),
        (typed("string", "k8s-long-name"), json!("A"), Some(35)),
        (typed("integer", "int32"), json!(i32::MIN), None),
        (typed("integer", "int32"), json!(1_u32 << 31), Some(36)),
        (typed("integer", "uint8"), json!(300), None),
        (typed("number", "int32"), json!(1e10), None),
        (typed("number", "float"), json!(3.4e38), None),
        (typed("number", "float"), json!(3.5e38), Some(36)),
        (
            json!({"type": "integer", "format": "int32", "maximum": u32::MAX}),
            json!(1),
            Some(36),
        ),
        (
            json!({"type": "integer", "minimum": 0.5}),
            json!(1),
            Some(36),
        ),
    ] {
        assert_eq!(first_to_refuse(&schema, &spec), minor, "{spec} in {schema}");
    }
}

#[test]
fn a_number_out_of_range_may_stay_as_it_is() {
    let crd = sample_crd(json!({"type": "integer", "format": "int32"}));
    let validator = Validator::for_kubernetes(&crd, "v1", KubernetesVersion::v1(36)).unwrap();
    let update =
        |new: i64| validator.validate_update(sample(new.into()), sample(json!(1_i64 << 40)));
    assert!(update(1 << 40).is_ok() && update(1 << 41).is_err());
}

#[test]
fn includes_takes_a_list_or_one_value() {
    let rule = "[1, 2].includes(self) && self.includes(2)";
    let schema = json!({"type": "integer", "x-kubernetes-validations": [{"rule": rule}]});
    let refused = [1, 2, 3].map(|spec| first_to_refuse(&schema, &json!(spec)).is_some());
    assert_eq!(refused, [true, false, true]);
}

#[test]
fn the_flag_takes_a_version_as_a_server_spells_it() {
    let crd = sample_crd(json!({"type": "integer", "format": "int32"}));
    let folder = Folder::new()
        .with("crd.json", crd.to_string())
        .with("a.json", sample(json!(1_i64 << 40)).to_string());
    for (version, status, text) in [
        ("1.35", 0, "1 valid"),
        ("1.36", 1, "must fit in the format int32"),
        ("v1.37.2-gke.100", 1, "must fit in the format int32"),
        ("36", 2, "such as 1.36"),
    ] {
        let arguments = format!("validate --schema crd.json --kubernetes-version {version} a.json");
        folder.crdsmith(&arguments).exits(status).says(text);
    }
}
