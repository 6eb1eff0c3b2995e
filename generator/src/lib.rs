//! Turns Kubernetes CRDs into Rust crates.
