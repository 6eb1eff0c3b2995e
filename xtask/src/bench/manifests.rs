//! Upstream's example manifests, with the metadata that an API server would add.

use std::fs;

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::subjects::Subject;
use crate::places;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ManagedFields {
    With,
    /// As many operators keep their objects.
    Without,
}

/// One JSON document a line.
pub fn as_served(subject: &Subject, managed_fields: ManagedFields) -> Result<String> {
    let spec = &subject.crd()?["spec"];
    let version = &spec["versions"][0];
    let api_version = format!(
        "{}/{}",
        spec["group"].as_str().unwrap_or_default(),
        version["name"].as_str().unwrap_or_default()
    );
    let mut lines = String::new();
    for file in places::files(
        &places::shared()?
            .join("corpus")
            .join(subject.project)
            .join("examples"),
        "json",
    ) {
        let mut object: Value = serde_json::from_str(&fs::read_to_string(file)?)?;
        if object["kind"] != subject.kind || object["apiVersion"] != api_version {
            continue;
        }
        let schema = &version["schema"]["openAPIV3Schema"]["properties"]["spec"];
        let time = "2026-01-01T00:00:00Z";
        let entries = json!([{
            "apiVersion": api_version,
            "fieldsType": "FieldsV1",
            "fieldsV1": {"f:spec": owned_fields(&object["spec"], schema)},
            "manager": "kubectl-create",
            "operation": "Update",
            "time": time,
        }]);
        if managed_fields == ManagedFields::With {
            object["metadata"]["managedFields"] = entries;
        }
        object["metadata"]["creationTimestamp"] = time.into();
        object["metadata"]["generation"] = 1.into();
        object["metadata"]["resourceVersion"] = "123456".into();
        object["metadata"]["uid"] = "0b6e4a52-7f0e-4c0b-9a55-3d1f6c2e8a47".into();
        lines.extend([object.to_string(), "\n".to_owned()]);
    }
    Ok(lines)
}

/// The entry that the server writes for a created value. It treats a list as one unless it has keys.
fn owned_fields(value: &Value, schema: &Value) -> Value {
    let mut fields = Map::new();
    match (value, schema["x-kubernetes-list-map-keys"].as_array()) {
        (Value::Object(entries), _) if schema["x-kubernetes-map-type"] != "atomic" => {
            for (key, entry) in entries {
                fields.insert(
                    format!("f:{key}"),
                    owned_fields(entry, &schema["properties"][key]),
                );
            }
        }
        (Value::Array(items), Some(keys)) => {
            for item in items {
                let identity: Value = keys
                    .iter()
                    .filter_map(Value::as_str)
                    .map(|key| (key, item[key].clone()))
                    .collect();
                fields.insert(
                    format!("k:{identity}"),
                    owned_fields(item, &schema["items"]),
                );
            }
        }
        _ => {}
    }
    if !fields.is_empty() {
        fields.insert(".".to_owned(), json!({}));
    }
    fields.into()
}
