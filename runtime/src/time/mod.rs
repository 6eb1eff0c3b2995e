//! Times and durations that keep their text, so that no stored value fails to read or changes on writing.

#[cfg(feature = "jiff")]
mod go_duration;
mod rfc3339;
#[cfg(feature = "jiff")]
mod values;

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::codegen::{self, Input, Node, Output, ReadResult};
pub(crate) use rfc3339::Instant;
#[cfg(feature = "jiff")]
pub use values::TimeError;

/// A `date-time`, such as `2030-01-02T03:04:05Z`.
///
/// It holds any string and compares by text, so two spellings of one instant differ. With the feature `jiff` it
/// gives and takes a `Timestamp`. The default is the Unix epoch.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DateTime(String);

/// Kubernetes' `MicroTime`, such as `2030-01-02T03:04:05.000000Z`, which Go reads only with six digits after the second.
///
/// It is like [`DateTime`], but a `Timestamp` is written with those six digits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MicroTime(String);

/// A duration as Go writes it, such as `1h30m`.
///
/// It holds any string and compares by text, so `90m` and `1h30m` differ. With the feature `jiff` it gives and
/// takes a `SignedDuration`. The default is `0s`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Duration(String);

macro_rules! text_type {
    ($name:ident, default: $default:literal) => {
        impl $name {
            /// The text, exactly as it was read or given.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl Default for $name {
            fn default() -> Self {
                $default.into()
            }
        }

        impl From<String> for $name {
            fn from(text: String) -> Self {
                Self(text)
            }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self(text.to_owned())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl Node for $name {
            fn write(&self, out: Output<'_>) {
                out.text(&self.0);
            }

            fn read(&mut self, input: Input<'_>) -> ReadResult {
                input.text(self)
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                codegen::serialize(self, to)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                codegen::deserialize(from)
            }
        }
    };
}

text_type!(DateTime, default: "1970-01-01T00:00:00Z");
text_type!(MicroTime, default: "1970-01-01T00:00:00.000000Z");
text_type!(Duration, default: "0s");
