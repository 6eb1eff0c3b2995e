//! The accessors of lists that are maps, from `harbour.yaml`.

use serde_json::json;

use crate::generated::cases::example_com::v1::rf_harbour::{RfHarbour, RfHarbourSpec, apply};
use crate::{read, written};

#[test]
fn an_entry_is_found_or_appended_with_its_keys() {
    let mut spec = RfHarbourSpec::default();
    spec.ports_entry(80, "TCP").name = Some("first".into());
    spec.ports_entry(80, "UDP");
    spec.ports_entry(80, "TCP").name = Some("web".into());
    let ports =
        json!([{"name": "web", "port": 80, "protocol": "TCP"}, {"port": 80, "protocol": "UDP"}]);
    assert_eq!(written(&spec.ports), ports);

    assert_eq!(spec.ports_remove(80, "TCP").unwrap().name.unwrap(), "web");
    assert_eq!(spec.ports_remove(80, "TCP"), None);
    assert!(spec.ports_get(80, "UDP").is_ok());
    let error = spec.ports_get(81, "UDP").unwrap_err().to_string();
    assert!(error.contains("ports"), "{error}");
}

#[test]
fn an_absent_key_counts_as_its_default() {
    let spec: RfHarbourSpec = read(json!({"berths": [], "ports": [{"port": 80}], "buoys": [{}]}));
    assert!(spec.ports_get(80, "TCP").is_ok() && spec.ports_get(80, "UDP").is_err());
    assert!(spec.buoys_get(-3, true, false, 2.0, "any", 0, "").is_ok());
    assert!(
        spec.buoys_get(-3, true, false, 2.0, "any", "0", "")
            .is_err()
    );
}

#[test]
fn looking_or_removing_creates_no_list() {
    let mut twin = apply::RfHarbourSpec::default();
    assert!(twin.ports_get(80, "TCP").is_err() && twin.ports_remove(80, "TCP").is_none());
    assert_eq!(written(&twin), json!({}));
}

#[test]
fn a_method_gives_way_to_the_getter_of_a_field() {
    let mut spec = RfHarbourSpec::default();
    spec.berths_entry("a", 1, true, 0.5);
    assert!(spec.berths_get().is_err());
    assert!(spec.berths_get_("a", 1, true, 0.5).is_ok());
}

#[test]
fn extracting_claims_no_key_that_the_server_defaulted() {
    let port = json!({r#"k:{"port":80,"protocol":"TCP"}"#: {".": {}, "f:port": {}}});
    let entry =
        json!({"manager": "a", "operation": "Apply", "fieldsV1": {"f:spec": {"f:ports": port}}});
    let spec = json!({"berths": [], "ports": [{"port": 80, "protocol": "TCP"}]});
    let stored: RfHarbour = read(json!({"metadata": {"managedFields": [entry]}, "spec": spec}));
    let spec = apply::RfHarbour::extract(&stored, "a")
        .unwrap()
        .spec
        .unwrap();
    assert_eq!(written(&spec), json!({"ports": [{"port": 80}]}));
    assert!(spec.ports_get(80, "TCP").is_ok());
}
