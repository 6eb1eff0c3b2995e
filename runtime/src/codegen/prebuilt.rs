//! Instances of generic code that nearly every crate and program needs.
//!
//! Nothing calls these. rustc links to an instance that a dependency has, so they are compiled
//! once here, and not in each build of a generated crate or a program.

use std::collections::BTreeMap;

use serde_json::{Deserializer, Result, Serializer, Value};

use super::de::fill_document;
use super::{Read, Write, serialize};
use crate::IntOrString;

/// The adapters for JSON as kube reads and writes it.
pub fn json(text: &str, target: &mut dyn Read, value: &dyn Write, to: &mut Vec<u8>) -> Result<()> {
    fill_document(&mut Deserializer::from_str(text), target)?;
    fill_document(&mut Deserializer::from_slice(to), target)?;
    serialize(value, &mut Serializer::new(to))
}

/// The commonest types of fields.
pub fn fields() {
    field::<bool>();
    field::<i32>();
    field::<i64>();
    field::<String>();
    field::<IntOrString>();
    field::<Vec<String>>();
    field::<BTreeMap<String, String>>();
    field::<BTreeMap<String, IntOrString>>();
    field::<BTreeMap<String, Value>>();
}

fn field<T: Read + Write + Default>() {
    let value = Option::<T>::default();
    std::hint::black_box::<(&dyn Read, &dyn Write)>((&value, &value));
}
