//! A user's program on the crate of `tests/released/0.1.0`.
//!
//! It must keep compiling and passing as it is, so add to it and change nothing.

use std::collections::BTreeMap;

use kettle_crds::example_com::v1::Kettle;
use kettle_crds::example_com::v1::kettle::{
    KettleMode, KettleSpec, KettleTimers, KettleWhistle, apply, builders,
};
use kettle_crds::runtime::validate::{Errors, Reason, Validator};
use kettle_crds::runtime::{MissingFields, Strict, UndefinedField, convert, managed, patch};
use kettle_crds::{AnyResource, IntOrString, Nullable};
use kube::core::object::{HasSpec, HasStatus};
use kube::{CustomResourceExt, Resource};
use serde_json::{Value, from_value, json};

fn main() {
    types();
    builders();
    accessors();
    apply();
    patches();
    validation();
    kube();
    schemars();
    println!("every helper works");
}

fn stored() -> Value {
    json!({
        "apiVersion": "example.com/v1",
        "kind": "Kettle",
        "metadata": {"name": "tea", "namespace": "kitchen"},
        "spec": {
            "degrees": 80,
            "mode": "Boil",
            "owner": null,
            "tags": {"colour": "red"},
            "timers": [{"name": "green", "minutes": 2.5, "sound": "bell"}],
            "vendor": {"serial": 7},
            "volume": "1500m",
            "whistle": {},
        },
        "status": {"ready": true},
    })
}

fn kettle() -> Kettle {
    from_value(stored()).unwrap()
}

fn types() {
    assert_eq!(json!(kettle()), stored());
    let spec: KettleSpec = kettle().spec;
    assert_eq!(spec.degrees, 80_i32);
    assert_eq!(spec.mode, Some(KettleMode::Boil));
    assert_eq!(spec.owner, Nullable::<String>::Null);
    assert_eq!(spec.volume, Some(IntOrString::String("1500m".into())));
    assert_eq!(spec.whistle, Some(KettleWhistle::new()));
    assert_eq!(
        KettleMode::from("Brew"),
        KettleMode::Unrecognized("Brew".into())
    );
    assert_eq!(KettleMode::Warm.as_str(), KettleMode::Warm.to_string());
    assert_eq!(Kettle::new("tea", spec.clone()).spec, spec);

    let any: AnyResource = from_value(stored()).unwrap();
    assert_eq!(
        (any.api_version(), any.kind()),
        ("example.com/v1", "Kettle")
    );
    assert_eq!(any, AnyResource::from(kettle()));

    let misspelt = json!({"degrees": 1, "mood": "Boil"});
    let error = from_value::<Strict<KettleSpec>>(misspelt).unwrap_err();
    assert!(error.to_string().contains("mood"));
    let timer: KettleTimers = convert(&BTreeMap::from([("name", "black")])).unwrap();
    assert_eq!(timer.name, "black");
}

fn builders() {
    let spec = |spec: builders::KettleSpecBuilder| {
        spec.degrees(80)
            .mode("Boil")
            .owner_null()
            .insert_tags("colour", "red")
            .add_timers_with(|timer| {
                let timer = timer.name("green").minutes(2.5);
                timer.insert_additional_properties("sound", json!("bell"))
            })
            .insert_vendor("serial", json!(7))
            .volume("1500m")
            .whistle(KettleWhistle::new())
    };
    let named = Kettle::builder().name("tea").namespace("kitchen");
    let built = named
        .spec_with(spec)
        .status_with(|status| status.ready(true));
    assert_eq!(built.build().unwrap(), kettle());
    let missing: MissingFields = KettleSpec::builder().build().unwrap_err();
    assert_eq!(missing.paths(), ["degrees"]);
}

fn accessors() {
    let mut kettle = kettle();
    let minutes = |kettle: &Kettle, index| -> Result<f64, UndefinedField> {
        Ok(*kettle.spec.timers_at(index)?.minutes()?)
    };
    assert_eq!(minutes(&kettle, 0).unwrap(), 2.5);
    assert!(minutes(&kettle, 1).is_err());
    *kettle.spec.timers_push().minutes_mut() = 4.0;
    assert_eq!(minutes(&kettle, 1).unwrap(), 4.0);
    assert_eq!(kettle.spec.timers_list().len(), 2);
    assert!(kettle.spec.owner().is_err());
    kettle.spec.owner_mut().push_str("cook");
    assert_eq!(kettle.spec.owner, Nullable::Value("cook".into()));
}

fn apply() {
    let warm = apply::Kettle::builder().spec_with(|spec| spec.mode(KettleMode::Warm));
    assert_eq!(json!(warm.build().unwrap().spec), json!({"mode": "Warm"}));
    assert_eq!(json!(apply::Kettle::from(kettle())), stored());

    let mut object = stored();
    object["metadata"]["managedFields"] = json!([
        {"manager": "cook", "operation": "Apply", "fieldsV1": {"f:spec": {"f:degrees": {}}}},
        {"manager": "cook", "operation": "Apply", "subresource": "status", "fieldsV1": {"f:status": {"f:ready": {}}}},
    ]);
    let object: Kettle = from_value(object).unwrap();
    let owned = apply::Kettle::extract(&object, "cook").unwrap();
    assert_eq!(json!(owned.spec), json!({"degrees": 80}));
    assert_eq!(
        managed::extract::<apply::Kettle>(&object, "cook", None).unwrap(),
        owned
    );
    let owned = apply::Kettle::extract_status(&object, "cook").unwrap();
    assert_eq!(json!(owned.status), json!({"ready": true}));
}

fn patches() {
    let (old, mut new) = (kettle(), kettle());
    new.spec.mode = None;
    assert_eq!(
        patch::merge(&old, &new).unwrap(),
        json!({"spec": {"mode": null}})
    );
    let operations: patch::Patch = patch::json(&old, &new).unwrap();
    assert_eq!(
        json!(operations),
        json!([{"op": "remove", "path": "/spec/mode"}])
    );
}

fn validation() {
    let (old, mut new) = (kettle(), kettle());
    new.spec.mode = None;
    new.apply_defaults().unwrap();
    assert_eq!(new, old);
    new.validate().unwrap();

    new.spec.mode = Some(KettleMode::Warm);
    let errors: Errors = new.validate_update(&old).unwrap_err();
    assert!(errors.to_string().contains("at most 60 degrees"));

    new.spec.degrees = 101;
    let crd: Value = serde_json::from_str(Kettle::CRD_JSON).unwrap();
    let errors = Validator::new(&crd, "v1")
        .unwrap()
        .validate(json!(new))
        .unwrap_err();
    let mut found = errors
        .iter()
        .map(|error| (error.field.as_str(), error.reason));
    assert!(found.any(|error| error == ("spec.degrees", Reason::Invalid)));
}

fn kube() {
    assert_eq!(Kettle::plural(&()), "kettles");
    assert_eq!(Kettle::crd_name(), "kettles.example.com");
    assert_eq!(Kettle::shortnames(), ["kt"]);
    assert_eq!(<Kettle as CustomResourceExt>::crd(), Kettle::crd());
    assert_eq!(HasSpec::spec(&kettle()).degrees, 80);
    assert_eq!(HasStatus::status(&kettle()).unwrap().ready, Some(true));
}

fn schemars() {
    let generator = kettle_crds::runtime::schemars::SchemaGenerator::default();
    let schema = json!(generator.into_root_schema_for::<KettleSpec>());
    assert_eq!(schema["properties"]["degrees"]["maximum"], 100);
}
