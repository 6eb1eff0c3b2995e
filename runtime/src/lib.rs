//! The shared code behind crates that crdsmith generates.
