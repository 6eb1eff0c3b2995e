//! Fields that exclude each other.

/// Implements [`Unions`](crate::codegen::Unions), which a member's accessors and setters call.
///
/// ```
/// # use crdsmith_runtime::codegen::Unions;
/// pub struct Filter {
///     pub kind: String,
///     pub mirror: Option<String>,
///     pub redirect: Option<i64>,
/// }
///
/// mod unions {
///     crdsmith_runtime::unions! {
///         type Owner = Filter;
///         Union {
///             mirror: Option("mirror").tag(kind, Plain("kind"), "Mirror"),
///             redirect: Option("redirect").tag(kind, Plain("kind"), "Redirect"),
///         };
///     }
/// }
///
/// fn main() {
///     let mut filter = Filter { kind: "Mirror".into(), mirror: Some("a".into()), redirect: None };
///     filter.choose("redirect", &mut |_| {});
///     assert_eq!((&*filter.kind, filter.mirror), ("Redirect", None));
/// }
/// ```
///
/// A field has its holder and wire name, as in [`accessors!`](crate::accessors). The holder `NeverAbsent` is a `Nullable` that is unset by a null.
#[doc(hidden)]
#[macro_export]
macro_rules! unions {
    (
        type Owner = $owner:ident;
        $(Union {
            $(
                $field:ident: $holder:ident($wire:literal $(,)?)
                $(.tag($tag:ident, $tag_holder:ident($tag_wire:literal $(,)?), $value:literal $(,)?))?
            ),* $(,)?
        };)*
    ) => {
        impl $crate::codegen::Unions for super::$owner {
            #[inline]
            fn choose(&mut self, member: &str, changed: &mut dyn ::std::ops::FnMut(&'static str)) {
                $(if ::std::matches!(member, $($wire)|*) {
                    $(if member != $wire {
                        if $crate::unset_field!($holder self.$field) {
                            changed($wire);
                        }
                    } $(else if let Some(value) = $crate::codegen::parse_tag($value) {
                        self.$tag = $crate::field_holding!($tag_holder value);
                        changed($tag_wire);
                    })?)*
                })*
            }
        }
    };
}

/// The docs of every method that sets a member.
#[doc(hidden)]
#[macro_export]
macro_rules! member_docs {
    (choose) => {
        " It is a member of a union, so this unsets the other members, and sets the union's tag if there is one."
    };
}

/// Unsets a field, and says whether it had a value.
#[doc(hidden)]
#[macro_export]
macro_rules! unset_field {
    (Option $field:expr) => {
        $field.take().is_some()
    };
    (Nullable $field:expr) => {
        ::std::mem::take(&mut $field).as_option().is_some()
    };
    (NeverAbsent $field:expr) => {
        ::std::mem::replace(&mut $field, $crate::Nullable::Null)
            .as_option()
            .is_some()
    };
}

/// Defines the enum of a union's members, and the struct's method that gives it.
///
/// ```
/// pub struct Filter {
///     pub mirror: Option<String>,
///     pub redirect: Option<i64>,
/// }
///
/// mod accessors {
///     crdsmith_runtime::choice! {
///         #[choice(FilterChoice, choice)]
///         Filter {
///             /// Where to send a copy.
///             mirror: Option("mirror").variant::<String>(Mirror),
///             /// The status to answer with.
///             redirect: Option("redirect").variant::<i64>(Redirect),
///         }
///     }
/// }
///
/// fn main() {
///     let filter = Filter { mirror: None, redirect: Some(302) };
///     assert_eq!(filter.choice(), Ok(accessors::FilterChoice::Redirect(&302)));
/// }
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! choice {
    (
        #[choice($choice:ident, $method:ident $(,)?)]
        $owner:ident {
            $(
                #[doc = $docs:literal]
                $field:ident: $holder:ident($wire:literal $(,)?).variant::<$ty:ty $(,)?>($variant:ident $(,)?)
            ),* $(,)?
        }
    ) => {
        #[doc = ::std::concat!(
            " The member of a union that is set, as [`super::", ::std::stringify!($owner), "::", ::std::stringify!($method), "`] gives it."
        )]
        #[allow(non_camel_case_types)]
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum $choice<'a> {
            $(#[doc = $docs] $variant(&'a $ty),)*
        }

        impl super::$owner {
            /// Gives the member of this union that is set, or an error if none or several are:
            ///
            $(#[doc = ::std::concat!(" - `", ::std::stringify!($field), "`")])*
            #[inline]
            pub fn $method(&self) -> ::std::result::Result<$choice<'_>, $crate::ChoiceError> {
                let variants = [$(match $crate::field_value!($holder self.$field) {
                    Some(value) => Some($choice::$variant(value)),
                    None => None,
                }),*];
                $crate::codegen::only_member(::std::stringify!($owner), &[$($wire),*], &variants)
            }
        }
    };
}
