//! What k8s-openapi's types accept, which of them a schema resembles, and how well it fits.

mod fingerprint;
mod fit;
mod recognize;
mod scalars;
mod table;
mod wire_type;

pub use fingerprint::Fingerprint;
pub(crate) use fit::{Misfit, Resolve, is_zero, misfits};
pub(crate) use recognize::{Recognition, Recognizer};
pub(crate) use scalars::scalar;
pub(crate) use table::{Build, Field, all_types};
pub(crate) use wire_type::{Unknown, WireType};
