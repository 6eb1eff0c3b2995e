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
    version: usize,
    parts: OnceLock<Parts>,
}

impl Extractor {
    /// `version` is a position in the CRD's versions.
    pub const fn new(crd: &'static str, version: usize) -> Self {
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
        let versions = match T::SHAPE.has(Fact::ConvertedByServer) {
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
            Parts::of(&crd["spec"]["versions"][self.version]["schema"]["openAPIV3Schema"])
        })
    }
}
