//! The getters that know a schema's defaults.

/// Defines a struct's `x_or_default` methods.
///
/// ```
/// #[derive(Default)]
/// pub struct Kettle {
///     pub degrees: Option<i32>,
///     pub timers: Option<Vec<i64>>,
/// }
///
/// mod accessors {
///     crdsmith_runtime::defaults! {
///         Kettle {
///             /// The temperature to reach.
///             degrees: Option("degrees").copy::<i32>(degrees_or_default, 100),
///             /// When to boil.
///             timers: Option("timers").parse::<[i64]>(timers_or_default, "[7]"),
///         }
///     }
/// }
///
/// fn main() {
///     assert_eq!(Kettle::default().degrees_or_default(), 100);
///     assert_eq!(*Kettle::default().timers_or_default(), [7]);
/// }
/// ```
///
/// A field is written as in [`accessors!`](crate::accessors). Its one call has a type `T`, the method's name and the default.
///
/// | Form | The default is | The method gives |
/// | --- | --- | --- |
/// | `copy` | A `T` | `T` |
/// | `borrow` | A `&'static T` | `&T` |
/// | `parse` | JSON that `T` can hold | `Cow<T>` |
/// | `try_parse` | JSON for a type of the user's | `Result<Cow<T>, _>` |
#[doc(hidden)]
#[macro_export]
macro_rules! defaults {
    ($(#[$attribute:meta])* $owner:ident {
        $(
            #[doc = $docs:literal]
            $field:ident: $holder:ident($wire:literal $(,)?).$form:ident::<$ty:ty $(,)?>($name:ident, $default:expr $(,)?)
        ),* $(,)?
    }) => {
        $(#[$attribute])*
        // A dropped default may be a dropped member of an enum.
        #[allow(deprecated)]
        impl super::$owner {
            $($crate::or_default!($form $ty, $default, $holder $docs $field $name);)*
        }
    };
}

/// One method of [`defaults!`]. Each form comes down to a type to give, and an expression for each of the two cases.
#[doc(hidden)]
#[macro_export]
macro_rules! or_default {
    (copy $ty:ty, $default:expr, $($field:tt)*) => {
        $crate::or_default!($($field)* $ty, value => *value, $default);
    };
    (borrow $ty:ty, $default:expr, $($field:tt)*) => {
        $crate::or_default!($($field)* &$ty, value => value, $default);
    };
    (parse $ty:ty, $default:expr, $($field:tt)*) => {
        $crate::or_default!(
            $($field)* ::std::borrow::Cow<'_, $ty>,
            value => ::std::borrow::Cow::<$ty>::Borrowed(value),
            ::std::borrow::Cow::Owned($crate::codegen::parse_embedded($default))
        );
    };
    (try_parse $ty:ty, $default:expr, $($field:tt)*) => {
        $crate::or_default!(
            $($field)* $crate::serde_json::Result<::std::borrow::Cow<'_, $ty>>,
            value => Ok(::std::borrow::Cow::<$ty>::Borrowed(value)),
            $crate::serde_json::from_str($default).map(::std::borrow::Cow::Owned)
        );
    };
    (Option $docs:literal $field:ident $name:ident $output:ty, $value:ident => $set:expr, $unset:expr) => {
        #[doc = ::std::concat!(" Gives `", ::std::stringify!($field), "`, or the schema's default if it is not set.")]
        ///
        #[doc = $docs]
        #[inline]
        pub fn $name(&self) -> $output {
            match &self.$field {
                Some($value) => $set,
                None => $unset,
            }
        }
    };
    (Nullable $docs:literal $field:ident $name:ident $output:ty, $value:ident => $set:expr, $unset:expr) => {
        #[doc = ::std::concat!(" Gives `", ::std::stringify!($field), "`, or the schema's default if it is absent. A null has no default, and gives `None`.")]
        ///
        #[doc = $docs]
        #[inline]
        pub fn $name(&self) -> ::std::option::Option<$output> {
            match &self.$field {
                $crate::Nullable::Value($value) => Some($set),
                $crate::Nullable::Absent => Some($unset),
                $crate::Nullable::Null => None,
            }
        }
    };
}
