//! Builders that continue from earlier calls or from a value, and that set metadata.

use cert_manager_crds::Issuer;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde_json::json;

use crate::generated::cases::OvenMode;
use crate::generated::cases::example_com::v1::rf_harbour::{RFHarbour, RfHarbour};
use crate::{read, written};

fn issuer() -> Issuer {
    Issuer::builder()
        .name("a")
        .spec_with(|spec| spec.acme_with(|acme| acme.server("https://acme.example.com")))
        .spec_with(|spec| {
            spec.acme_with(|acme| acme.private_key_secret_ref_with(|key| key.name("key")))
        })
        .build()
        .unwrap()
}

#[test]
fn a_second_closure_continues_the_first_with_what_it_lacks() {
    let acme =
        json!({"server": "https://acme.example.com", "privateKeySecretRef": {"name": "key"}});
    assert_eq!(written(&issuer().spec.acme), acme);
    let unfinished = Issuer::builder()
        .spec_with(|spec| spec.acme_with(|acme| acme.server("a")))
        .spec_with(|spec| spec.acme_with(|acme| acme.email("b")));
    assert_eq!(
        unfinished.build().unwrap_err().paths(),
        ["spec.acme.privateKeySecretRef"]
    );
}

#[test]
fn a_value_gives_a_builder_that_lacks_nothing() {
    let mut expected = issuer();
    expected.spec.acme_mut().email = Some("b".into());
    let changed = issuer()
        .to_builder()
        .spec_with(|spec| spec.acme_with(|acme| acme.email("b")));
    assert_eq!(changed.build().unwrap(), expected);
}

#[test]
fn metadata_keeps_what_was_set_before_it() {
    let later: ObjectMeta = read(json!({"namespace": "b", "labels": {"tier": "new"}}));
    let builder = issuer()
        .to_builder()
        .label("app", "c")
        .label("tier", "old")
        .annotation("d", "e");
    assert_eq!(
        written(&builder.metadata(later).build().unwrap().metadata),
        json!({"name": "a", "namespace": "b", "labels": {"app": "c", "tier": "new"}, "annotations": {"d": "e"}})
    );
}

#[test]
fn an_owner_must_have_been_stored() {
    let mut owner = issuer();
    let error = issuer().to_builder().owner(&owner).build().unwrap_err();
    assert_eq!(error.paths(), ["metadata.ownerReferences[0].uid"]);

    owner.metadata.uid = Some("1".into());
    let owned = issuer()
        .to_builder()
        .owner(&owner)
        .owner(&owner)
        .build()
        .unwrap();
    let references = written(&owned.metadata.owner_references);
    assert_eq!(references.as_array().unwrap().len(), 1);
    assert_eq!(
        [&references[0]["kind"], &references[0]["controller"]],
        [&json!("Issuer"), &json!(true)]
    );
}

#[test]
fn a_method_whose_name_is_taken_gets_an_underscore() {
    let harbour: RFHarbour = RfHarbour::builder()
        .label("field")
        .label_("a", "b")
        .build()
        .unwrap();
    assert!(harbour.to_builder_().is_err());
    let copy = written(&harbour.to_builder().build().unwrap());
    assert_eq!(
        [&copy["label"], &copy["metadata"]["labels"]["a"]],
        ["field", "b"]
    );
}

#[test]
fn an_enum_is_parsed_from_any_text() {
    assert_eq!("Steam".parse(), Ok(OvenMode::Unrecognized("Steam".into())));
}
