//! Numbers read alike with serde_json's `arbitrary_precision` and without it. `cargo xtask test` runs both.

use std::collections::BTreeMap;

use crdsmith_runtime::codegen::{Read, deserialize};
use crdsmith_runtime::{IntOrString, Value};
use serde_json::json;

#[derive(Debug, PartialEq)]
struct Item {
    size: Option<f64>,
}

mod impls {
    crdsmith_runtime::impl_struct! { Item { size: Optional("size") } }
}

fn read<T: Read + Default>(text: &str) -> Result<T, String> {
    deserialize(&mut serde_json::Deserializer::from_str(text)).map_err(|error| error.to_string())
}

#[test]
fn a_fraction_is_no_object() {
    for error in [
        read::<Vec<Item>>("[1.5]").unwrap_err(),
        read::<BTreeMap<String, String>>("1.5").unwrap_err(),
        read::<BTreeMap<String, Value>>("1.5").unwrap_err(),
    ] {
        assert!(
            error.contains("expected an object, found the number 1.5"),
            "{error}"
        );
    }
}

#[test]
fn a_fraction_reads_wherever_a_number_does() {
    let items = read::<Vec<Item>>(r#"[{"other": [2.5], "size": 1.50}, {}]"#);
    assert_eq!(items.unwrap(), [Item { size: Some(1.5) }, Item::default()]);
    assert_eq!(read("[3.0, 1e2]"), Ok(vec![3_i32, 100]));
    assert_eq!(read("3.0"), Ok(IntOrString::Int(3)));
    assert_eq!(read(r#"{"a": [1.5]}"#), Ok(json!({"a": [1.5]})));
    assert!(read::<i64>("1.5").is_err());
}

#[test]
fn a_buffered_number_beyond_64_bits_reads() {
    let buffered: Value = read("[100000000000000000000, -100000000000000000000]").unwrap();
    assert_eq!(
        deserialize::<Vec<f64>, _>(&buffered).unwrap(),
        [1e20, -1e20]
    );
}

#[test]
fn the_private_key_means_a_number_only_where_it_does_to_serde_json() {
    let text = r#"{"$serde_json::private::Number": "1.5"}"#;
    let expected: Value = serde_json::from_str(text).unwrap();
    assert_eq!(read::<f64>(text).is_ok(), expected.is_number());
    assert_eq!(read(text), Ok(expected));
}
