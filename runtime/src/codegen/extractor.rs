//! The body of a twin's `extract`.

use std::sync::OnceLock;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Error, Value};

use super::{Fact, Node};
use crate::managed::{self, Parts, Versions};

/// [`managed::extract`] for one version of an embedded CRD, which is parsed on first use.
#[derive(Debug)]
pub struct Extractor {
    crd: &'static str,
    version: &'static str,
    parts: OnceLock<Parts>,
}

impl Extractor {
    /// `version` is a name, such as `v1`.
    pub const fn new(crd: &'static str, version: &'static str) -> Self {
        Self {
            crd,
            version,
            parts: OnceLock::new(),
        }
    }

    /// See [`managed::extract`].
    pub fn extract<T: DeserializeOwned + Node>(
        &self,
        object: &impl Serialize,
        manager: &str,
        subresource: Option<&str>,
    ) -> Result<T, Error> {
        let versions = match T::FIELDS.has(Fact::ConvertedByServer) {
            true => Versions::MayDiffer,
            false => Versions::Agree,
        };
        let object = serde_json::to_value(object)?;
        let owned = managed::extract_value(self.parts(), versions, &object, manager, subresource)?;
        serde_json::from_value(owned)
    }

    fn parts(&self) -> &Parts {
        self.parts.get_or_init(|| {
            let crd: Value = super::parse_embedded(self.crd);
            let mut versions = crd["spec"]["versions"].as_array().into_iter().flatten();
            let version = versions.find(|version| version["name"] == self.version);
            Parts::of(&version.unwrap_or(&Value::Null)["schema"]["openAPIV3Schema"])
        })
    }
}
