//! What the tests share.

pub mod cluster;
pub mod corpus;
pub mod documents;
mod skip;

pub use skip::skip;
