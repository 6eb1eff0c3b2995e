//! `Debug` and `PartialEq`, which most structs leave to the runtime.

use crdsmith_runtime::Value;
use serde_json::json;

use crate::generated::cases::example_com::v1::rf_harbour::{
    RfHarbourPorts, RfHarbourPortsProtocol, RfHarbourSpec,
};
use crate::generated::cases::{BeaconStatusHorn, RfHarbourBuoys};
use crate::generated::overridden::LampSpec;
use crate::read;

#[test]
fn debug_leaves_out_what_is_not_set() {
    let spec: RfHarbourSpec =
        read(json!({"berths": [], "buoys": null, "ports": [{"port": 80, "protocol": "TCP"}]}));
    assert_eq!(
        format!("{spec:?}"),
        r#"RfHarbourSpec {berths: [], buoys: null, ports: [{port: 80, protocol: "TCP"}]}"#
    );
    assert_eq!(
        format!("{:#?}", RfHarbourPorts::default()),
        "RfHarbourPorts {\n    port: 0,\n}"
    );
    let horn: BeaconStatusHorn = read(json!({"conditions": [{"pitch": {"a": [1]}}]}));
    assert_eq!(
        format!("{horn:?}"),
        r#"BeaconStatusHorn {conditions: [{"pitch": {"a":[1]}}]}"#
    );
}

#[test]
fn a_replaced_type_is_shown_by_its_own_debug() {
    let spec: LampSpec = read(json!({"shade": "red"}));
    assert!(format!("{spec:?}").contains(&format!("{:?}", Value::from("red"))));
}

#[test]
fn values_are_equal_only_where_a_derive_would_say_so() {
    let horns = [
        json!({}),
        json!({"conditions": null}),
        json!({"conditions": []}),
        json!({"conditions": [{}]}),
        json!({"conditions": [{}, {}]}),
        json!({"conditions": [{"status": false}]}),
        json!({"conditions": [{"status": true}]}),
        json!({"conditions": [{"conditionType": ""}]}),
        json!({"conditions": [{"a": null}]}),
        json!({"conditions": [{"b": null}]}),
        json!({"conditions": [{"a": 1}]}),
        json!({"conditions": [{"a": 1, "b": 1}]}),
    ];
    let buoys = [
        json!({"slot": 1}),
        json!({"slot": "1"}),
        json!({"size": 1}),
        json!({"size": 1.5}),
        json!({"depth": 1}),
    ];
    assert_all_differ::<BeaconStatusHorn>(&horns);
    assert_all_differ::<RfHarbourBuoys>(&buoys);

    let sized = |size| RfHarbourBuoys {
        size: Some(size),
        ..Default::default()
    };
    assert!(sized(f64::NAN) != sized(f64::NAN) && sized(0.0) == sized(-0.0));
    let by = |protocol| RfHarbourPorts {
        protocol: Some(protocol),
        ..Default::default()
    };
    assert_ne!(
        by(RfHarbourPortsProtocol::Tcp),
        by(RfHarbourPortsProtocol::Unrecognized("TCP".into()))
    );
}

fn assert_all_differ<T: PartialEq + serde::de::DeserializeOwned>(documents: &[Value]) {
    for left in documents {
        for right in documents {
            let are_equal = read::<T>(left.clone()) == read::<T>(right.clone());
            assert_eq!(are_equal, left == right, "{left} and {right}");
        }
    }
}
