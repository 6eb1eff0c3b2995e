//! What the test suites share.
//!
//! A test of the binary makes a [`Folder`], writes [`crds`] into it, runs [`Folder::crdsmith`] and
//! checks the [`Outcome`].

pub mod cluster;
pub mod corpus;
pub mod crds;
pub mod documents;
mod folder;
mod outcome;
pub mod programs;
mod run;
mod skip;

pub use folder::{Folder, sha256};
pub use outcome::{Outcome, assert_mentions};
pub use run::{Arguments, cargo, nested_target};
pub use skip::skip;
