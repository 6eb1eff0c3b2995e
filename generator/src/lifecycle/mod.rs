//! From one version of a crate to the next: `diff`, then `release`, `update` and `publish`.

pub(crate) mod diff;
pub(crate) mod publish;
pub(crate) mod release;
pub(crate) mod update;
