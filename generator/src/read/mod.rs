//! From bytes to a catalog of kinds: `input`, then `syntax`, `schema` and `catalog`.

pub(crate) mod catalog;
pub mod documents;
pub mod fuzzing;
pub(crate) mod glob;
pub(crate) mod input;
pub(crate) mod json;
pub(crate) mod limits;
pub(crate) mod schema;
pub(crate) mod syntax;
pub(crate) mod walk;
