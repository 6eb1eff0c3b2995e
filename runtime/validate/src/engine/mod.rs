//! A module for each step of the API server. `validator` runs them in its order.

mod cel;
mod compile;
mod defaults;
mod embedded;
mod errors;
mod formats;
mod keywords;
mod lists;
mod metadata;
mod names;
mod numbers;
mod path;
mod pattern;
mod program;
mod prune;
mod ratcheting;
mod release;
mod report;
mod rule;
mod rules;
mod scale;
mod schema;
mod text;
mod validator;

pub use embedded::Embedded;
pub use errors::{Error, Errors, Reason};
pub use release::KubernetesVersion;
pub use validator::Validator;
