//! The types of CEL's values that neither Rust nor a crate provides. The functions on them are in `library`.

mod cidr;
mod named_format;
mod quantity;
mod timestamp;
mod url;

pub use cidr::{Cidr, parse_ip};
pub use named_format::NamedFormat;
pub use quantity::Quantity;
pub use timestamp::Timestamp;
pub use url::Url;
