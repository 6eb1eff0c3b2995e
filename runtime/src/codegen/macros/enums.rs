//! The impls of a string enum.

/// Gives a generated enum `as_str`, its conversions from and to text, and serde's traits.
///
/// ```
/// #[derive(Debug, PartialEq)]
/// pub enum Mode {
///     Boil,
///     KeepWarm,
///     Unrecognized(String),
/// }
///
/// mod impls {
///     crdsmith_runtime::impl_enum! {
///         #[unrecognized_default("")]
///         enum Mode {
///             Boil = "boil",
///             KeepWarm = "keep-warm",
///         }
///     }
/// }
///
/// fn main() {
///     assert_eq!(Mode::from("keep-warm"), Mode::KeepWarm);
///     assert_eq!(Mode::default(), Mode::Unrecognized(String::new()));
/// }
/// ```
///
/// `unrecognized_default` implements `Default` where the default is no listed value.
#[doc(hidden)]
#[macro_export]
macro_rules! impl_enum {
    (
        $(#[unrecognized_default($default:literal)])?
        enum $name:ident { $($variant:ident = $wire:literal),* $(,)? }
    ) => {
        #[allow(deprecated)]
        impl super::$name {
            /// The value on the wire.
            #[inline]
            pub fn as_str(&self) -> &str {
                match self {
                    $(Self::$variant => $wire,)*
                    Self::Unrecognized(text) => text,
                }
            }
        }

        impl ::std::fmt::Display for super::$name {
            #[inline]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        #[allow(deprecated)]
        impl ::std::convert::From<&str> for super::$name {
            fn from(text: &str) -> Self {
                match text {
                    $($wire => Self::$variant,)*
                    _ => Self::Unrecognized(text.to_owned()),
                }
            }
        }

        impl ::std::str::FromStr for super::$name {
            type Err = ::std::convert::Infallible;

            #[inline]
            fn from_str(text: &str) -> ::std::result::Result<Self, ::std::convert::Infallible> {
                Ok(text.into())
            }
        }

        $(impl ::std::default::Default for super::$name {
            fn default() -> Self {
                Self::Unrecognized($default.to_owned())
            }
        })?

        impl $crate::codegen::Node for super::$name {
            fn write(&self, out: $crate::codegen::Output<'_>) {
                match self {
                    Self::Unrecognized(text) => out.unrecognized(text),
                    _ => out.text(self.as_str()),
                }
            }

            fn read(&mut self, input: $crate::codegen::Input<'_>) -> $crate::codegen::ReadResult {
                input.text(self)
            }
        }

        $crate::impl_trait!(serde for $name);
    };
}
