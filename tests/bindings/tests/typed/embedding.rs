//! Generated types as fields of a CRD that kube's derive makes.

mod host;
mod traps;
mod upstream;
