//! Remembers what each crate's version was made from, and judges the changes since.

mod assess;
mod draft;
pub(crate) mod fingerprint;
mod generator;
mod ledger;
pub(crate) mod notes;
mod settings;
mod snapshot;
pub(crate) mod version;

pub(crate) use assess::{Assessment, assess, shortfall};
pub(crate) use draft::Draft;
pub(crate) use ledger::{Ledger, Step};
