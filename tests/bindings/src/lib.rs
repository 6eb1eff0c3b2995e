//! The types of `schemas/cert-manager`, with every helper.

#![allow(missing_docs)]

include!(concat!(env!("OUT_DIR"), "/cert_manager.rs"));

pub use crdsmith_runtime as runtime;

/// The programs in the project's pages are compiled and run as tests.
#[cfg(doctest)]
mod pages {
    #[doc = include_str!("../../../README.md")]
    struct Readme;

    #[doc = include_str!("../../../docs/built-in-types.md")]
    struct BuiltInTypes;

    #[doc = include_str!("../../../docs/conditions.md")]
    struct Conditions;

    #[doc = include_str!("../../../docs/embedding.md")]
    struct Embedding;

    #[doc = include_str!("../../../docs/switching-from-kopium.md")]
    struct SwitchingFromKopium;

    #[doc = include_str!("../../../docs/unions.md")]
    struct Unions;

    #[doc = include_str!("../../../docs/using-types.md")]
    struct UsingTypes;

    #[doc = include_str!("../../../docs/validation.md")]
    struct Validation;

    #[doc = include_str!("../../../docs/writing.md")]
    struct Writing;
}
