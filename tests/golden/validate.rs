#[cfg(feature = "validate")]
static VALIDATOR: crdsmith_runtime::validate::Embedded = crdsmith_runtime::validate::Embedded::new(
    super::super::definitions::kettle::JSON,
    "v1",
);

#[cfg(feature = "validate")]
impl Kettle {
    /// Checks the object as the API server would on creating it, and names any field that it would prune.
    #[inline]
    pub fn validate(&self) -> Result<(), crdsmith_runtime::validate::Errors> {
        VALIDATOR.validate(self)
    }

    /// Checks the object as the API server would on replacing `old` with it.
    #[inline]
    pub fn validate_update(&self, old: &Self) -> Result<(), crdsmith_runtime::validate::Errors> {
        VALIDATOR.validate_update(self, old)
    }

    /// Checks the object's status as the API server would on writing it to `old`.
    #[inline]
    pub fn validate_status_update(&self, old: &Self) -> Result<(), crdsmith_runtime::validate::Errors> {
        VALIDATOR.validate_status_update(self, old)
    }

    /// Fills in the schema's defaults, as the API server would.
    #[inline]
    pub fn apply_defaults(&mut self) -> Result<(), crdsmith_runtime::validate::Errors> {
        VALIDATOR.apply_defaults(self)
    }
}
