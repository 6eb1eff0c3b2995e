//! Types generated for a release of k8s-openapi that crdsmith does not know.

use crdsmith_runtime::Strict;
use crdsmith_runtime::conditions::{Condition, Conditions};
use serde_json::{Value, json};

use crate::generated::ahead::example_com::v1::barge::{Barge, apply};
use crate::{read, refusal, written};

fn barge(container: Value) -> Value {
    let (metadata, spec) = (json!({"name": "a"}), json!({"containers": [container]}));
    json!({"apiVersion": "example.com/v1", "kind": "Barge", "metadata": metadata, "spec": spec})
}

#[test]
fn an_edit_keeps_what_the_structs_cannot_hold() {
    let limits = json!({"limits": {"cpu": 1}});
    let mut stored = barge(json!({"name": "b", "resources": limits, "berth": 7}));
    stored["metadata"]["flag"] = json!("red");
    let mut object: Barge = read(stored.clone());
    assert_eq!(written(&object), stored);

    object.metadata.namespace = Some("c".into());
    object.spec_mut().containers_entry("b").image = Some("d".into());
    stored["metadata"]["namespace"] = json!("c");
    stored["spec"]["containers"][0]["image"] = json!("d");
    assert_eq!(written(&object), stored);
}

#[test]
fn errors_and_unknown_fields_have_their_paths() {
    let wrong = barge(json!({"name": "b", "ports": [{"containerPort": "80"}]}));
    let error = refusal::<Barge>(wrong);
    let path = "spec.containers[0].ports[0].containerPort: ";
    assert!(error.starts_with(path), "{error}");
    let misspelt = barge(json!({"name": "b", "ports": [{"containerPort": 80, "nmae": "c"}]}));
    assert_eq!(
        refusal::<Strict<Barge>>(misspelt),
        "unknown field `spec.containers[0].ports[0].nmae`"
    );
}

#[test]
fn validation_names_what_reading_lets_pass() {
    let errors = |container| {
        read::<Barge>(barge(container))
            .validate()
            .unwrap_err()
            .to_string()
    };
    assert!(errors(json!({})).contains("spec.containers[0].name"));
    assert!(errors(json!({"name": "b", "tty": true})).contains("spec.containers[0].tty"));
}

#[test]
fn a_twin_has_room_for_new_fields() {
    let container = json!({"name": "b", "berth": 7});
    assert_eq!(
        written(&read::<apply::BargeContainers>(container.clone())),
        container
    );
    let stored = barge(json!({"name": "b", "args": ["c"]}));
    assert_eq!(
        written(&apply::Barge::from(read::<Barge>(stored.clone()))),
        stored
    );
}

#[test]
fn a_struct_without_a_default_can_be_made() {
    let mut object = Barge::default();
    assert!(object.set_condition(Condition::new("Afloat", true, "Launched", "")));
    let status = object.status_mut();
    assert_eq!(status.conditions_get("Afloat").unwrap().reason, "Launched");
    assert_eq!(
        status
            .last_condition_mut()
            .last_transition_time
            .0
            .as_second(),
        0
    );
}

#[test]
fn a_declared_field_that_the_chosen_version_lacks_is_not_unknown() {
    use crate::generated::ahead::example_com::v1::Tug;

    let source = json!({"keyType": "a", "signerName": "b", "userAnnotations": {"c": "d"}});
    let Strict::<Tug>(tug) = read(json!({"projected": {"sources": [{"podCertificate": source}]}}));
    let _: &Option<k8s_openapi::api::core::v1::ProjectedVolumeSource> = &tug.projected;
    assert_eq!(
        written(&tug)["projected"]["sources"][0]["podCertificate"],
        source
    );
}
