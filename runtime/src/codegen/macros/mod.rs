//! The macros that generated code calls, so that it states each fact about a type once.
//!
//! Every call stands in a module below the one that defines its type, so a macro names the type as `super::$name`.
//! A call's body is valid Rust syntax, which lets the generator format it. A formatter may end any list with a comma.

mod accessors;
mod builder;
mod defaults;
mod enums;
mod json_schemas;
mod structs;
mod unions;
