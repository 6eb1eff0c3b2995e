//! Where a crate's schemas come from: local paths, URLs, git repositories and Helm charts.

mod access;
mod address;
mod cache;
mod channel;
#[cfg(feature = "commands")]
mod copy;
mod digest;
pub(crate) mod entry;
mod fetch;
mod filter;
#[cfg(feature = "fetch")]
mod forward;
pub(crate) mod git;
mod globs;
#[cfg(feature = "fetch")]
mod http;
mod load;
#[cfg(feature = "fetch")]
mod location;
mod locked;
mod memo;
mod new_files;
mod outline;
mod pack;
mod pin;
mod process;
#[cfg(feature = "fetch")]
pub(crate) mod proxy;
mod recipe;
mod render;
mod retry;
mod snapshot;
mod source;
mod split;
#[cfg(feature = "commands")]
pub(crate) mod survey;
mod tags;
mod tree;

pub(crate) use channel::{Catalogs, Channel};
#[cfg(feature = "commands")]
pub(crate) use copy::in_copy;
pub(crate) use digest::Digest;
pub(crate) use entry::{Place, SourceEntry};
pub(crate) use fetch::{Fetcher, ProjectPaths};
pub(crate) use load::catalogs;
pub(crate) use load::load;
pub(crate) use locked::LockedDownloads;
pub(crate) use outline::KindVersion;
pub(crate) use pin::{Pin, Remote};
pub(crate) use retry::Failure;
pub(crate) use snapshot::Snapshot;
pub(crate) use source::Source;
#[cfg(feature = "commands")]
pub(crate) use tags::Tag;
