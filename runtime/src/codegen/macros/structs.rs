//! The impls that read and write a struct.

/// Implements [`Node`](crate::codegen::Node), `Default` and serde's traits for a generated struct.
///
/// ```
/// # use std::collections::BTreeMap;
/// pub struct Timer {
///     pub name: String,
///     pub ring_tone: Option<String>,
///     pub others: BTreeMap<String, i64>,
/// }
///
/// mod impls {
///     crdsmith_runtime::impl_struct! {
///         #[traits(Debug, PartialEq)]
///         #[rest(others)]
///         Timer {
///             name: Required("name"),
///             ring_tone: Optional("ringTone"),
///         }
///     }
/// }
///
/// fn main() {
///     let timer: Timer = serde_json::from_str(r#"{"name": "egg", "minutes": 4}"#).unwrap();
///     assert_eq!(format!("{timer:?}"), r#"Timer {name: "egg", "minutes": 4}"#);
/// }
/// ```
///
/// - A field has its Rust name, its [`Presence`](crate::codegen::Presence) and its wire name.
/// - An adapter may follow the wire name, where the field's type is no `Node`: `BySerde`, `NullableBySerde`, or
///   `Remote(Marker)`.
/// - `traits` are those that the struct does not derive.
/// - Each `fact` is a [`Fact`](crate::codegen::Fact).
/// - `rest` names the map of all other fields, and may have an adapter too.
/// - `hidden` names a field of the type `()`, which is not on the wire.
#[doc(hidden)]
#[macro_export]
macro_rules! impl_struct {
    (
        $(#[traits($($trait:ident),*)])?
        $(#[fact($($fact:tt)*)])*
        $(#[rest($rest:ident $(, $rest_adapter:ident $(($rest_marker:path))?)?)])?
        $(#[hidden($hidden:ident)])?
        $name:ident {
            $($field:ident: $presence:ident($wire:literal $(, $adapter:ident $(($marker:path $(,)?))?)? $(,)?)),* $(,)?
        }
    ) => {
        impl $crate::codegen::Node for super::$name {
            const FIELDS: $crate::codegen::FieldTable = $crate::codegen::FieldTable {
                names: &[$($wire),*],
                presence: &[$($crate::codegen::Presence::$presence),*],
                facts: &[$($crate::codegen::Fact::$($fact)*),*],
            };

            fn write(&self, out: $crate::codegen::Output<'_>) {
                out $(.with_rest($(&$crate::codegen::$rest_adapter)?($($($rest_marker,)?)? &self.$rest)))?.object(
                    &Self::FIELDS,
                    &[$($(&$crate::codegen::$adapter)?($($($marker,)?)? &self.$field)),*],
                )
            }

            fn read(&mut self, input: $crate::codegen::Input<'_>) -> $crate::codegen::ReadResult {
                input $(.with_rest($(&mut $crate::codegen::$rest_adapter)?($($($rest_marker,)?)? &mut self.$rest)))?.object(
                    &Self::FIELDS,
                    &mut [$($(&mut $crate::codegen::$adapter)?($($($marker,)?)? &mut self.$field)),*],
                )
            }
        }

        impl ::std::default::Default for super::$name {
            #[inline]
            fn default() -> Self {
                Self {
                    $($rest: ::std::default::Default::default(),)?
                    $($field: $crate::initial_value!($presence),)*
                    $($hidden: (),)?
                }
            }
        }

        $crate::impl_trait!(serde for $name);
        $($($crate::impl_trait!($trait for $name);)*)?
    };
}

/// [`impl_struct!`] for a resource. It also writes and checks `apiVersion` and `kind`, and fills the field
/// that `remembered_in` names.
#[doc(hidden)]
#[macro_export]
macro_rules! impl_resource {
    (
        #[resource(api_version = $api_version:literal, kind = $kind:literal)]
        #[remembered_in($remembered:ident)]
        $(#[traits($($trait:ident),*)])?
        $(#[fact($($fact:tt)*)])*
        $(#[rest($rest:ident $(, $rest_adapter:ident $(($rest_marker:path))?)?)])?
        $(#[hidden($hidden:ident)])?
        $name:ident {
            $($field:ident: $presence:ident($wire:literal $(, $adapter:ident $(($marker:path $(,)?))?)? $(,)?)),* $(,)?
        }
    ) => {
        impl $crate::codegen::Node for super::$name {
            const FIELDS: $crate::codegen::FieldTable = $crate::codegen::FieldTable {
                names: &["apiVersion", "kind", $($wire),*],
                presence: &[
                    $crate::codegen::Presence::Defaulted,
                    $crate::codegen::Presence::Defaulted,
                    $($crate::codegen::Presence::$presence),*
                ],
                facts: &[$($crate::codegen::Fact::$($fact)*),*],
            };

            fn write(&self, out: $crate::codegen::Output<'_>) {
                out.resource(&self.$remembered, &|out| {
                    out $(.with_rest($(&$crate::codegen::$rest_adapter)?($($($rest_marker,)?)? &self.$rest)))?.object(
                        &Self::FIELDS,
                        &[
                            &$crate::codegen::Constant($api_version),
                            &$crate::codegen::Constant($kind),
                            $($(&$crate::codegen::$adapter)?($($($marker,)?)? &self.$field)),*
                        ],
                    )
                });
            }

            fn read(&mut self, input: $crate::codegen::Input<'_>) -> $crate::codegen::ReadResult {
                let differences = input.resource(&mut |input| {
                    input $(.with_rest($(&mut $crate::codegen::$rest_adapter)?($($($rest_marker,)?)? &mut self.$rest)))?.object(
                        &Self::FIELDS,
                        &mut [
                            &mut $crate::codegen::Constant($api_version),
                            &mut $crate::codegen::Constant($kind),
                            $($(&mut $crate::codegen::$adapter)?($($($marker,)?)? &mut self.$field)),*
                        ],
                    )
                })?;
                self.$remembered = differences.against(self);
                Ok(())
            }
        }

        impl ::std::default::Default for super::$name {
            #[inline]
            fn default() -> Self {
                Self {
                    $remembered: ::std::default::Default::default(),
                    $($rest: ::std::default::Default::default(),)?
                    $($field: $crate::initial_value!($presence),)*
                    $($hidden: (),)?
                }
            }
        }

        $crate::impl_trait!(serde for $name);
        $($($crate::impl_trait!($trait for $name);)*)?
    };
}

/// Implements [`RemoteNode`](crate::codegen::RemoteNode) for one of k8s-openapi's structs. Facts and fields are as in
/// [`impl_struct!`].
#[doc(hidden)]
#[macro_export]
macro_rules! impl_remote {
    (
        #[marker($own_marker:path)]
        $(#[fact($($fact:tt)*)])*
        $path:path {
            $($field:ident: $presence:ident($wire:literal $(, $adapter:ident $(($marker:path $(,)?))?)? $(,)?)),* $(,)?
        }
    ) => {
        impl $crate::codegen::RemoteNode<$own_marker> for $path {
            const FIELDS: $crate::codegen::FieldTable = $crate::codegen::FieldTable {
                names: &[$($wire),*],
                presence: &[$($crate::codegen::Presence::$presence),*],
                facts: &[$($crate::codegen::Fact::$($fact)*),*],
            };

            fn empty() -> Self {
                Self { $($field: $crate::initial_value!($presence $($(, $marker)?)?)),* }
            }

            fn write(&self, out: $crate::codegen::Output<'_>) {
                out.object(
                    &<Self as $crate::codegen::RemoteNode<$own_marker>>::FIELDS,
                    &[$($(&$crate::codegen::$adapter)?($($($marker,)?)? &self.$field)),*],
                )
            }

            fn read(&mut self, input: $crate::codegen::Input<'_>) -> $crate::codegen::ReadResult {
                input.object(
                    &<Self as $crate::codegen::RemoteNode<$own_marker>>::FIELDS,
                    &mut [$($(&mut $crate::codegen::$adapter)?($($($marker,)?)? &mut self.$field)),*],
                )
            }
        }
    };
}

/// The value of a field before it is read. `None` builds faster than the call that a derive would make.
#[doc(hidden)]
#[macro_export]
macro_rules! initial_value {
    (Optional $(, $marker:path)?) => {
        None
    };
    ($presence:ident) => {
        ::std::default::Default::default()
    };
    ($presence:ident, $marker:path) => {
        $crate::codegen::RemoteNode::<$marker>::empty()
    };
}

/// Implements a trait by a call of the runtime, which builds faster than a derive.
#[doc(hidden)]
#[macro_export]
macro_rules! impl_trait {
    (serde for $name:ident) => {
        impl $crate::serde::Serialize for super::$name {
            fn serialize<S: $crate::serde::Serializer>(
                &self,
                to: S,
            ) -> ::std::result::Result<S::Ok, S::Error> {
                $crate::codegen::serialize(self, to)
            }
        }

        impl<'de> $crate::serde::Deserialize<'de> for super::$name {
            fn deserialize<D: $crate::serde::Deserializer<'de>>(
                from: D,
            ) -> ::std::result::Result<Self, D::Error> {
                $crate::codegen::deserialize(from)
            }
        }
    };
    (Debug for $name:ident) => {
        impl ::std::fmt::Debug for super::$name {
            #[inline]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                $crate::codegen::debug(::std::stringify!($name), self, f)
            }
        }
    };
    (PartialEq for $name:ident) => {
        impl ::std::cmp::PartialEq for super::$name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                $crate::codegen::equal(self, other)
            }
        }
    };
}
