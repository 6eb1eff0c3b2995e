//! The body of a twin's `extract`.

use std::sync::OnceLock;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Error, Value};

use super::{Manner, Place, Read, fill};
use crate::managed::{self, Parts};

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
    pub fn extract<T: DeserializeOwned>(
        &self,
        object: &impl Serialize,
        manager: &str,
        subresource: Option<&str>,
    ) -> Result<T, Error> {
        managed::extract_by(self.parts(), object, manager, subresource)
    }

    /// The same for a twin that holds k8s-openapi's types, which write some fields whoever owns them.
    pub fn extract_with_companions<T: Read + Default + Serialize + DeserializeOwned>(
        &self,
        object: &impl Serialize,
        manager: &str,
        subresource: Option<&str>,
    ) -> Result<T, Error> {
        let live = serde_json::to_value(object)?;
        let mut owned = managed::extract_value(self.parts(), &live, manager, subresource)?;
        let mut partial = T::default();
        fill(&owned, &mut partial, &Place::root(&Manner::Partial))?;
        let written = serde_json::to_value(partial)?;
        managed::companions::add(&mut owned, &written, &live, self.parts());
        T::deserialize(&owned)
    }

    fn parts(&self) -> &Parts {
        self.parts.get_or_init(|| {
            let crd: Value = super::parse_embedded(self.crd);
            Parts::of(&crd["spec"]["versions"][self.version]["schema"]["openAPIV3Schema"])
        })
    }
}
