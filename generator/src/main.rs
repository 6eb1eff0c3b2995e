//! The `crdsmith` binary.

fn main() {}
