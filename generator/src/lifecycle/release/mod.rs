//! Remembers what each crate's version was made from, and chooses the bump for the changes since.

mod assess;
mod dependencies;
mod draft;
mod extras;
pub(crate) mod fingerprint;
mod generator;
mod lock_update;
pub(crate) mod notes;
mod settings;
mod snapshot;
pub(crate) mod version;

#[cfg(feature = "commands")]
pub(crate) use assess::shortfall;
pub(crate) use assess::{Assessment, assess, comparison_failure};
pub(crate) use draft::Draft;
pub(crate) use lock_update::{Compatibility, LockUpdate};
