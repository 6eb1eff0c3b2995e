//! Builders, accessors, apply twins and conversions.

use cert_manager_crds::Issuer;
use cert_manager_crds::cert_manager_io::v1::cluster_issuer::ClusterIssuerSpec;
use cert_manager_crds::cert_manager_io::v1::issuer::{
    IssuerAcmeSolversHttp01IngressPodTemplateSpecAffinity as IssuerAffinity, IssuerSpec, apply,
};
use cert_manager_crds::runtime::{Nullable, convert};
use k8s_openapi::api::core::v1::{Affinity, ServicePort};
use kube::core::object::{HasSpec, HasStatus};
use serde_json::json;

use crate::generated::cases;
use crate::{read, written};

#[test]
fn build_names_each_missing_field_by_its_wire_path() {
    let error = Issuer::builder()
        .spec_with(|spec| {
            spec.acme_with(|acme| {
                acme.add_solvers(Default::default())
                    .add_solvers_with(|solver| {
                        solver.dns01_with(|dns| dns.webhook_with(|hook| hook.group_name("g")))
                    })
            })
        })
        .build()
        .unwrap_err();
    let expected = [
        "spec.acme.privateKeySecretRef",
        "spec.acme.server",
        "spec.acme.solvers[1].dns01.webhook.solverName",
    ];
    assert_eq!(error.paths(), expected);
    assert_eq!(
        Issuer::builder().build().unwrap_err().to_string(),
        "Issuer is missing the required field `spec`"
    );
}

#[test]
fn setting_a_field_again_forgets_what_it_lacked() {
    let twig = cases::NestByName { length: 1.0 };
    let builder = cases::NestSpec::builder()
        .owner_with(|owner| owner)
        .insert_by_name_with("a", |twig| twig);
    assert_eq!(
        builder.clone().build().unwrap_err().paths(),
        ["byName.a.length", "eggs", "owner.length"]
    );
    let spec = builder
        .owner(None)
        .insert_by_name("a", Some(twig))
        .add_eggs(None)
        .lining_null()
        .build()
        .unwrap();
    assert_eq!(
        written(&spec),
        json!({"owner": null, "byName": {"a": {"length": 1}}, "eggs": [null], "lining": null})
    );
}

#[test]
fn setters_take_literals() {
    let oven = cases::OvenSpec::builder()
        .heat(200)
        .mode("Grill")
        .rack("top")
        .build()
        .unwrap();
    assert_eq!(
        written(&oven),
        json!({"heat": 200, "mode": "Grill", "rack": "top"})
    );
    let valve = cases::ValveSpec::builder()
        .port(80)
        .add_steps("50%")
        .insert_named("a", 1)
        .build()
        .unwrap();
    assert_eq!(
        written(&valve),
        json!({"port": 80, "steps": ["50%"], "named": {"a": 1}})
    );
}

#[test]
fn a_getter_names_what_was_absent() {
    let mut spec = IssuerSpec::default();
    assert_eq!(
        spec.acme().unwrap_err().to_string(),
        "`acme` is not set in IssuerSpec"
    );
    assert!(spec.acme_mut().solvers_list().is_empty());
    spec.acme_mut()
        .solvers_push()
        .http01_mut()
        .ingress_mut()
        .class = Some("nginx".into());
    let acme = spec.acme().unwrap();
    assert_eq!(
        acme.solvers_list()[0]
            .http01()
            .unwrap()
            .ingress()
            .unwrap()
            .class()
            .unwrap(),
        "nginx"
    );
    assert_eq!(
        acme.solvers_at(1).unwrap_err().to_string(),
        "`solvers[1]` is not set in IssuerAcme"
    );
    assert_eq!(
        acme.preferred_chain().unwrap_err().field(),
        "preferredChain"
    );
}

#[test]
fn helpers_give_way_to_fields_and_to_traits() {
    let builder = cases::NestHelpers::builder()
        .builder_with(|inner| inner.build_("a"))
        .clone_(1)
        .new_(true);
    let mut value = builder
        .add_x("field")
        .add_x_(2)
        .x_mut("field")
        .build()
        .unwrap()
        .clone();
    value.x_mut_().push(3);
    assert_eq!(
        (value.x_list_(), value.x_mut().unwrap().as_str()),
        (&[2, 3][..], "field")
    );
    assert_eq!((value.clone_(), value.new_()), (Ok(&1), Ok(&true)));
    assert_eq!(value.builder_().unwrap().build().unwrap(), "a");
    assert!(cases::NestHelpers::default().default_().is_err());
}

#[test]
fn a_twin_writes_only_what_was_set() {
    let mut change = apply::IssuerSpec::default();
    change.acme_mut().email = Some("a@example.com".into());
    assert_eq!(
        written(&change),
        json!({"acme": {"email": "a@example.com"}})
    );
}

#[test]
fn a_full_value_converts_to_its_twin() {
    use cases::neighbours_example_com::v1::nest;
    let spec = json!({"owner": null, "eggs": [null, {"length": 1}], "layers": {"a": [{"b": {"length": 2}}]}});
    let full: nest::Nest =
        read(json!({"metadata": {"name": "a", "managedFields": [{}]}, "spec": spec}));
    let twin = nest::apply::Nest::from(full);
    assert_eq!(twin.spec().unwrap().owner, Nullable::Null);
    assert_eq!(
        (&written(&twin)["spec"], &written(&twin)["metadata"]),
        (&spec, &json!({"name": "a"}))
    );
}

#[test]
fn a_conversion_keeps_everything_or_names_what_it_would_lose() {
    let term = json!({"topologyKey": "zone", "labelSelector": {"matchLabels": {"a": "b"}}});
    let affinity: Affinity =
        read(json!({"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}));
    let ours: IssuerAffinity = convert(&affinity).unwrap();
    assert_eq!(convert::<Affinity>(&ours).unwrap(), affinity);

    let spec: IssuerSpec = read(json!({"ca": {"secretName": "a"}}));
    assert_eq!(
        written(&convert::<ClusterIssuerSpec>(&spec).unwrap()),
        written(&spec)
    );
    assert_eq!(
        convert::<Affinity>(&spec).unwrap_err().to_string(),
        "ca: the target would drop this field"
    );
    let wide = json!([{"port": 1, "targetPort": 1_i64 << 40}]);
    assert_eq!(
        convert::<Vec<ServicePort>>(&wide).unwrap_err().path(),
        "[0].targetPort"
    );
    let error = convert::<IssuerSpec>(&json!({"ca": {"secretName": 1}})).unwrap_err();
    assert_eq!(
        error.to_string(),
        "ca.secretName: expected a string, found the integer 1"
    );
}

#[test]
fn kube_sees_the_spec_and_the_status() {
    let mut issuer = Issuer::new("a", IssuerSpec::default());
    *HasStatus::status_mut(&mut issuer) = Some(Default::default());
    assert!(HasStatus::status(&issuer).is_some() && issuer.status.is_some());
    assert_eq!(HasSpec::spec(&issuer), &issuer.spec);
}

#[test]
fn a_resource_validates_and_defaults_itself() {
    let mut oven = cases::Oven::new("a", cases::OvenSpec::default());
    oven.apply_defaults().unwrap();
    assert_eq!(
        written(&oven.spec),
        json!({"heat": 180, "mode": "Bake", "rack": "", "fan": {"running": true}})
    );
    oven.validate().unwrap();
    let old = oven.clone();
    *oven.spec_mut().mode_mut() = "Steam".into();
    assert!(
        oven.validate()
            .unwrap_err()
            .to_string()
            .contains("spec.mode")
    );
    assert!(oven.validate_update(&old).is_err() && oven.validate_update(&oven).is_ok());
}
