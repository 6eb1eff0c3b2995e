//! Validates typed objects against the CRD that their crate embeds.

use std::collections::HashSet;
use std::fmt;
use std::sync::OnceLock;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::errors::{Error, Errors, Reason};
use super::path::Path;
use super::validator::Validator;

/// A CRD in JSON text that becomes a [`Validator`] on first use. Keep it in a `static`.
///
/// A field that the server would prune is an error. An update may keep such a field if the old object has it
/// too, since the server's CRD is then newer than this one.
pub struct Embedded {
    crd_json: &'static str,
    version: &'static str,
    compiled: OnceLock<Result<Validator, Errors>>,
}

impl Embedded {
    /// `crd_json` is a whole `apiextensions.k8s.io/v1` CRD. Its depth is not limited, so it must be trusted.
    pub const fn new(crd_json: &'static str, version: &'static str) -> Self {
        Self {
            crd_json,
            version,
            compiled: OnceLock::new(),
        }
    }

    /// Checks `object` as a create. See [`Validator::validate`].
    pub fn validate(&self, object: &impl Serialize) -> Result<(), Errors> {
        self.check_create(serde_json::to_value(object))
    }

    /// Checks `object` as a replacement for `old`. See [`Validator::validate_update`].
    pub fn validate_update(
        &self,
        object: &impl Serialize,
        old: &impl Serialize,
    ) -> Result<(), Errors> {
        self.check_change(
            Validator::validate_update,
            serde_json::to_value(object),
            serde_json::to_value(old),
        )
    }

    /// Checks the status of `object` as a write over that of `old`. See [`Validator::validate_status_update`].
    pub fn validate_status_update(
        &self,
        object: &impl Serialize,
        old: &impl Serialize,
    ) -> Result<(), Errors> {
        self.check_change(
            Validator::validate_status_update,
            serde_json::to_value(object),
            serde_json::to_value(old),
        )
    }

    /// Fills in the schema's defaults. On an error, such as a default that `T` cannot hold, `object` is unchanged.
    pub fn apply_defaults<T: Serialize + DeserializeOwned>(
        &self,
        object: &mut T,
    ) -> Result<(), Errors> {
        *object = serde_json::from_value(self.defaulted(serde_json::to_value(&*object))?)
            .map_err(unconvertible)?;
        Ok(())
    }

    fn check_create(&self, object: Converted) -> Result<(), Errors> {
        self.validator()?
            .validate(object.map_err(unconvertible)?)
            .map(drop)
    }

    fn check_change(
        &self,
        check: ChangeCheck,
        object: Converted,
        old: Converted,
    ) -> Result<(), Errors> {
        let (validator, old) = (self.validator()?, old.map_err(unconvertible)?);
        let Err(Errors(mut errors)) = check(validator, object.map_err(unconvertible)?, old.clone())
        else {
            return Ok(());
        };
        let in_old = validator.validate(old).err().into_iter().flatten();
        let stored: HashSet<String> = in_old.filter_map(|error| unknown_field(&error)).collect();
        errors.retain(|error| unknown_field(error).is_none_or(|path| !stored.contains(&path)));
        if errors.is_empty() {
            return Ok(());
        }
        Err(Errors(errors))
    }

    fn defaulted(&self, object: Converted) -> Result<Value, Errors> {
        let mut object = object.map_err(unconvertible)?;
        self.validator()?.try_defaults(&mut object)?;
        Ok(object)
    }

    fn validator(&self) -> Result<&Validator, Errors> {
        let compile = || {
            let mut json = serde_json::Deserializer::from_str(self.crd_json);
            // Each level of a schema is two levels of JSON.
            json.disable_recursion_limit();
            let crd = Value::deserialize(&mut json)
                .map_err(|error| Errors::single(&Path::Root, Reason::BadSchema, error))?;
            Validator::new(&crd, self.version).map(Validator::strict)
        };
        self.compiled
            .get_or_init(compile)
            .as_ref()
            .map_err(Errors::clone)
    }
}

type Converted = serde_json::Result<Value>;
type ChangeCheck = fn(&Validator, Value, Value) -> Result<Value, Errors>;

/// The path of an unknown field without its indices, as its item may have moved.
fn unknown_field(error: &Error) -> Option<String> {
    let names = error
        .pointer
        .split('/')
        .filter(|segment| segment.parse::<usize>().is_err());
    (error.reason == Reason::UnknownField).then(|| Vec::from_iter(names).join("/"))
}

fn unconvertible(error: serde_json::Error) -> Errors {
    Errors::single(&Path::Root, Reason::TypeInvalid, error)
}

impl fmt::Debug for Embedded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Embedded")
            .field("version", &self.version)
            .finish_non_exhaustive()
    }
}
