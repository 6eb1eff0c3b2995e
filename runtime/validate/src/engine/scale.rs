//! Checks the fields that back the scale subresource.

use serde_json::Value;

use super::errors::{Error, Reason};
use super::path::Path;
use super::report::Report;

/// The dotted paths that a CRD gives under `subresources.scale`.
pub(super) struct Scale {
    replicas: Vec<String>,
    selector: Option<String>,
}

impl Scale {
    pub fn new(subresource: &Value) -> Self {
        let path = |key: &str| subresource[key].as_str().map(String::from);
        Self {
            replicas: ["specReplicasPath", "statusReplicasPath"]
                .into_iter()
                .filter_map(path)
                .collect(),
            selector: path("labelSelectorPath"),
        }
    }

    pub fn check(&self, object: &Value, report: &mut Report) {
        let mut require = |dotted: &str, fits: fn(&Value) -> bool, detail: &str| {
            if let Some(Ok(value) | Err(value)) =
                value_at(object, dotted).filter(|found| !found.is_ok_and(fits))
            {
                // The server names the field by the CRD's own text, leading dot and all.
                let mut error =
                    Error::with_value(&Path::Root.field(dotted), Reason::Invalid, value, detail);
                error.pointer = dotted.replace('.', "/");
                report.push(error);
            }
        };
        for dotted in &self.replicas {
            let is_count = |value: &Value| {
                value
                    .as_i64()
                    .is_some_and(|count| (0..=i32::MAX.into()).contains(&count))
            };
            require(
                dotted,
                is_count,
                "a count of replicas must be an integer from 0 to 2147483647",
            );
        }
        if let Some(dotted) = &self.selector {
            require(
                dotted,
                Value::is_string,
                "a label selector must be a string",
            );
        }
    }
}

/// The value at a path. An `Err` holds a value on the way that should have been an object.
fn value_at<'a>(mut value: &'a Value, dotted: &str) -> Option<Result<&'a Value, &'a Value>> {
    for name in dotted.split('.').skip(1) {
        match value {
            Value::Object(fields) => value = fields.get(name)?,
            Value::Null => return None,
            _ => return Some(Err(value)),
        }
    }
    Some(Ok(value))
}
