//! Asks any serde value what only a generated resource knows, such as which part of its JSON is remembered.

use std::cell::RefCell;

use serde::Serialize;
use serde_json::{Error, Value};

use super::Remembered;
use crate::codegen::{Fact, Write, has_fact, to_json};

thread_local! {
    /// serde has no way to ask a value for more than its data, and a resource may come inside `AnyResource`, an
    /// `Arc` or a type of the user's. So each resource reports here while [`Written::of`] runs.
    static REPORTS: RefCell<Option<Vec<Written>>> = const { RefCell::new(None) };
}

/// The JSON of a value.
pub(crate) struct Written {
    pub json: Value,
    /// None unless the value is a generated resource.
    resource: Option<Resource>,
}

struct Resource {
    /// The JSON without what is remembered.
    typed: Value,
    #[cfg_attr(not(feature = "patch"), allow(dead_code))]
    remembered: Remembered,
    is_converted_by_server: bool,
}

pub(super) fn is_listening() -> bool {
    REPORTS.with_borrow(Option::is_some)
}

/// The JSON of a resource, with the remembered values put back.
pub(super) fn record(remembered: &Remembered, resource: &dyn Write) -> Result<Value, Error> {
    let typed = to_json(resource)?;
    if !is_listening() {
        return remembered.restore(typed);
    }
    let json = remembered.restore(typed.clone())?;
    let report = Written {
        json: json.clone(),
        resource: Some(Resource {
            typed,
            remembered: remembered.clone(),
            is_converted_by_server: has_fact(resource, Fact::ConvertedByServer),
        }),
    };
    REPORTS.with_borrow_mut(|reports| reports.get_or_insert_default().push(report));
    Ok(json)
}

impl Written {
    pub fn of<T: Serialize + ?Sized>(value: &T) -> Result<Self, Error> {
        let outer = REPORTS.replace(Some(Vec::new()));
        let json = serde_json::to_value(value);
        let reports = REPORTS.replace(outer);
        let json = json?;
        // The outermost resource reports last, and counts only if it is the whole value.
        let last = reports.and_then(|mut reports| reports.pop());
        let whole = last.filter(|last| last.json == json);
        Ok(whole.unwrap_or(Self {
            json,
            resource: None,
        }))
    }

    pub fn typed(&self) -> &Value {
        self.resource
            .as_ref()
            .map_or(&self.json, |resource| &resource.typed)
    }

    pub fn is_converted_by_server(&self) -> bool {
        self.resource
            .as_ref()
            .is_some_and(|resource| resource.is_converted_by_server)
    }

    /// The JSON of a value that is to take the place of `old`. It gets what `old` remembers, since a program that
    /// built it from scratch knows nothing of that, and so has not asked for its removal.
    #[cfg(feature = "patch")]
    pub fn replacing(&self, old: &Self) -> Result<Value, Error> {
        let Some((own, old)) = self.resource.as_ref().zip(old.resource.as_ref()) else {
            return Ok(self.json.clone());
        };
        if own.remembered.supersedes(&old.remembered) {
            return Ok(self.json.clone());
        }
        let mut json = old.remembered.restore(own.typed.clone())?;
        overlay(&mut json, &own.typed, &self.json);
        Ok(json)
    }
}

/// Makes in `target` the changes that turn `base` into `changed`. The lists of all three have the same items.
#[cfg(feature = "patch")]
fn overlay(target: &mut Value, base: &Value, changed: &Value) {
    match (target, base, changed) {
        _ if base == changed => {}
        (Value::Object(target), Value::Object(base), Value::Object(changed)) => {
            target.retain(|key, _| changed.contains_key(key) || !base.contains_key(key));
            for (key, changed) in changed {
                match (target.get_mut(key), base.get(key)) {
                    (Some(target), Some(base)) => overlay(target, base, changed),
                    (None, Some(base)) if base == changed => {}
                    _ => drop(target.insert(key.clone(), changed.clone())),
                }
            }
        }
        (Value::Array(target), Value::Array(base), Value::Array(changed))
            if base.len() == changed.len() =>
        {
            for ((target, base), changed) in target.iter_mut().zip(base).zip(changed) {
                overlay(target, base, changed);
            }
        }
        (target, ..) => target.clone_from(changed),
    }
}
