//! A view of one version of a CRD that is held as JSON.

use serde_json::Value;

/// One version of an `apiextensions.k8s.io/v1` CRD.
#[derive(Clone, Copy)]
pub struct CrdVersion<'a> {
    /// The whole CRD.
    pub crd: &'a Value,
    entry: &'a Value,
}

impl<'a> CrdVersion<'a> {
    /// The versions of `crd` that are served.
    pub fn served(crd: &'a Value) -> impl Iterator<Item = Self> {
        let entries = crd["spec"]["versions"]
            .as_array()
            .expect("a CRD has versions");
        entries
            .iter()
            .filter(|entry| entry["served"] == true)
            .map(move |entry| Self { crd, entry })
    }

    /// Such as `v1`.
    pub fn name(self) -> &'a str {
        text(&self.entry["name"])
    }

    /// Such as `cert-manager.io/v1`.
    pub fn api_version(self) -> String {
        format!("{}/{}", text(&self.crd["spec"]["group"]), self.name())
    }

    /// Such as `Issuer`.
    pub fn kind(self) -> &'a str {
        text(&self.crd["spec"]["names"]["kind"])
    }

    /// Such as `issuers`.
    pub fn plural(self) -> &'a str {
        text(&self.crd["spec"]["names"]["plural"])
    }

    /// Its `openAPIV3Schema`.
    pub fn schema(self) -> &'a Value {
        &self.entry["schema"]["openAPIV3Schema"]
    }

    /// Whether its objects live in namespaces.
    pub fn is_namespaced(self) -> bool {
        self.crd["spec"]["scope"] == "Namespaced"
    }

    /// Whether objects are stored at this version.
    pub fn is_storage(self) -> bool {
        self.entry["storage"] == true
    }

    /// Whether status is written apart from the rest.
    pub fn has_status_subresource(self) -> bool {
        self.entry["subresources"]["status"].is_object()
    }

    /// Whether `document` has this version's `apiVersion` and `kind`.
    pub fn defines(self, document: &Value) -> bool {
        document["kind"] == self.kind() && document["apiVersion"] == self.api_version()
    }
}

fn text(value: &Value) -> &str {
    value.as_str().expect("a CRD has its names")
}
