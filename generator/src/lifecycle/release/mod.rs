//! Remembers what each crate's version was made from, and chooses the bump for the changes since.

mod assess;
mod dependencies;
mod draft;
mod extras;
pub(crate) mod fingerprint;
mod generator;
pub(crate) mod license;
mod lock_update;
pub(crate) mod notes;
mod review;
mod settings;
mod snapshot;
pub(crate) mod version;

pub(crate) use assess::Assessment;
#[cfg(feature = "commands")]
pub(crate) use assess::{Wishes, assess, comparison_failure, shortfall};
pub(crate) use draft::Draft;
pub(crate) use lock_update::{Compatibility, LockUpdate};
pub(crate) use review::Review;
