//! Checks custom resources offline, by the API server's rules and in its order.
//!
//! ```
//! use crdsmith_runtime::validate::Validator;
//! use serde_json::json;
//!
//! let replicas = json!({"type": "integer", "minimum": 1, "default": 1});
//! let crd = json!({"spec": {
//!     "group": "example.com",
//!     "names": {"kind": "Pool"},
//!     "versions": [{
//!         "name": "v1",
//!         "schema": {"openAPIV3Schema": {"type": "object", "properties": {"replicas": replicas}}},
//!     }],
//! }});
//! let validator = Validator::new(&crd, "v1")?;
//!
//! let mut pool = json!({"apiVersion": "example.com/v1", "kind": "Pool", "metadata": {"name": "a"}});
//! assert_eq!(validator.validate(pool.clone())?["replicas"], 1);
//!
//! pool["replicas"] = json!(0);
//! let errors = validator.validate(pool).unwrap_err();
//! assert_eq!(errors.to_string(), "replicas: Invalid value: 0: must be at least 1");
//! # Ok::<(), crdsmith_runtime::validate::Errors>(())
//! ```

pub use crdsmith_validate::{
    Embedded, Error, Errors, KubernetesVersion, Reason, Validator, is_quantity,
};
