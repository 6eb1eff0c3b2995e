//! Tests that use generated types by name. `build.rs` generates them.

mod builders;
mod built_in;
mod built_in_types;
mod cases;
mod cluster;
mod compact;
mod conditions;
mod conversions;
mod embedding;
mod formats;
mod helpers;
mod keyed_lists;
mod library;
mod newer_cluster;
mod operator;
mod options;
mod remembered;
mod safe_helpers;
mod standard_traits;
mod unions;
mod unknown_release;

#[allow(dead_code)]
#[path = "../../examples/controller.rs"]
mod controller;
#[allow(dead_code)]
#[path = "../../examples/solvers.rs"]
mod solvers;

mod generated {
    macro_rules! modules {
        ($($(#[$attribute:meta])* $name:ident),*) => {$(
            $(#[$attribute])*
            pub mod $name {
                include!(concat!(env!("OUT_DIR"), "/", stringify!($name), ".rs"));
            }
        )*};
    }

    modules!(
        ahead,
        #[cfg(has_openapi)]
        built_in,
        cases,
        compact,
        corners,
        dropping,
        ferries,
        junction,
        junction_with_settings,
        keeping,
        native,
        overridden,
        renamed,
        reports,
        shared
    );
}

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

fn read<T: DeserializeOwned>(json: Value) -> T {
    serde_json::from_str(&json.to_string()).unwrap()
}

/// A file of `tests/reports`.
fn report(path: &str) -> Value {
    let root = crdsmith_tests::corpus::workspace_root();
    crdsmith_tests::corpus::read_json(&root.join("tests/reports").join(path))
}

fn written(value: &impl Serialize) -> Value {
    serde_json::to_value(value).unwrap()
}

fn refusal<T: DeserializeOwned + std::fmt::Debug>(json: Value) -> String {
    serde_json::from_value::<T>(json).unwrap_err().to_string()
}

#[track_caller]
fn assert_round_trip<T: Serialize + DeserializeOwned>(json: Value) {
    let back = written(&read::<T>(json.clone()));
    assert!(
        crdsmith_tests::documents::same_json(&json, &back),
        "{json}\nbecame\n{back}"
    );
}
