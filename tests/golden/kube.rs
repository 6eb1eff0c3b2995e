#[cfg(feature = "kube")]
impl kube::core::CustomResourceExt for Kettle {
    /// The CRD with this version first, which is where kube looks for its rules.
    #[inline]
    fn crd() -> CustomResourceDefinition {
        let mut crd = Self::crd();
        crd.spec.versions.sort_by_key(|version| version.name != "v1");
        crd
    }

    fn crd_name() -> &'static str {
        "kettles.example.com"
    }

    fn api_resource() -> kube::core::ApiResource {
        kube::core::ApiResource::erase::<Self>(&())
    }

    fn shortnames() -> &'static [&'static str] {
        &["kt"]
    }
}

#[cfg(feature = "kube")]
impl kube::core::object::HasSpec for Kettle {
    type Spec = KettleSpec;

    fn spec(&self) -> &Self::Spec {
        &self.spec
    }

    fn spec_mut(&mut self) -> &mut Self::Spec {
        &mut self.spec
    }
}

#[cfg(feature = "kube")]
impl kube::core::object::HasStatus for Kettle {
    type Status = KettleStatus;

    fn status(&self) -> Option<&Self::Status> {
        self.status.as_ref()
    }

    fn status_mut(&mut self) -> &mut Option<Self::Status> {
        &mut self.status
    }
}
