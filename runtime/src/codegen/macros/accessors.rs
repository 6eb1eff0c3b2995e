//! A struct's accessors, and the ways to reach a field that builders use too.

/// Defines a struct's accessors.
///
/// ```
/// #[derive(Default)]
/// pub struct Kettle {
///     pub timers: Option<Vec<i64>>,
/// }
///
/// mod accessors {
///     crdsmith_runtime::accessors! {
///         Kettle {
///             /// When to boil.
///             timers: Option("timers")
///                 .get::<Vec<i64>>(timers, timers_mut, default = "[7]")
///                 .items::<i64>(timers_list, timers_at, timers_push),
///         }
///     }
/// }
///
/// fn main() {
///     let mut kettle = Kettle::default();
///     assert!(kettle.timers().is_err());
///     assert_eq!(kettle.timers_mut(), &[7]);
/// }
/// ```
///
/// A field has one line of docs for all its methods, its Rust name, its holder (`Plain`, `Option` or `Nullable`) and its wire name. Each
/// call after that gives a type, and the names of the methods to define. These may follow the names:
///
/// - `default`: the schema's default as JSON.
/// - `remote`: the marker whose [`RemoteNode`](crate::codegen::RemoteNode) makes an empty value, where the type has no `Default`.
/// - `requires = Default`: the type is the user's, so rustc is to check the trait only where the method is called.
///
/// A union's member has `choose` after its wire name, so that its methods call [`Unions`](crate::codegen::Unions) before they set it.
#[doc(hidden)]
#[macro_export]
macro_rules! accessors {
    ($owner:ident {
        $(
            #[doc = $docs:literal]
            $field:ident: $holder:ident $wire:tt $(.$form:ident::<$ty:ty $(,)?> $arguments:tt)*
        ),* $(,)?
    }) => {
        impl super::$owner {
            $($($crate::accessor!($form $owner $docs $field $holder $wire $ty, $arguments);)*)*
        }
    };
}

/// The methods of one call in [`accessors!`].
#[doc(hidden)]
#[macro_export]
macro_rules! accessor {
    (get $owner:ident $docs:literal $field:ident $holder:ident ($wire:literal $(, $choose:ident)? $(,)?) $ty:ty, (
        $get:ident, $get_mut:ident
        $(, default = $default:literal)? $(, remote = $marker:path)? $(, requires = $trait:ident)? $(,)?
    )) => {
        #[doc = ::std::concat!(" Gives `", ::std::stringify!($field), "`, or an error if it is not set.")]
        ///
        #[doc = $docs]
        #[inline]
        pub fn $get(&self) -> ::std::result::Result<&$ty, $crate::UndefinedField> {
            match $crate::field_value!($holder self.$field) {
                Some(value) => Ok(value),
                None => Err($crate::UndefinedField::new(::std::stringify!($owner), $wire)),
            }
        }

        #[doc = ::std::concat!(" Gives `", ::std::stringify!($field), "` to change, and first sets it to its default if it is not set.")]
        $(#[doc = $crate::member_docs!($choose)])?
        ///
        #[doc = $docs]
        #[inline]
        pub fn $get_mut(&mut self) -> &mut $ty $(where for<'call> $ty: ::std::default::$trait)? {
            $($crate::codegen::Unions::$choose(self, $wire, &mut |_| {});)?
            $(if $crate::field_value!($holder self.$field).is_none() {
                if let Some(value) = $crate::codegen::parse_default($default) {
                    self.$field = $crate::field_holding!($holder value);
                }
            })?
            $crate::field_or_insert!($holder self.$field $(, $crate::empty_value!($ty, $marker))?)
        }
    };
    (items $owner:ident $docs:literal $field:ident $holder:ident ($wire:literal $(, $choose:ident)? $(,)?) $ty:ty, (
        $list:ident, $at:ident, $push:ident $(, remote = $marker:path)? $(, requires = $trait:ident)? $(,)?
    )) => {
        #[doc = ::std::concat!(" Gives the items of `", ::std::stringify!($field), "`, or none if it is not set.")]
        ///
        #[doc = $docs]
        #[inline]
        pub fn $list(&self) -> &[$ty] {
            match $crate::field_value!($holder self.$field) {
                Some(list) => list,
                None => &[],
            }
        }

        #[doc = ::std::concat!(" Gives the item of `", ::std::stringify!($field), "` at `index`, or an error if there is none.")]
        ///
        #[doc = $docs]
        #[inline]
        pub fn $at(&self, index: usize) -> ::std::result::Result<&$ty, $crate::UndefinedField> {
            let undefined = $crate::UndefinedField::new(::std::stringify!($owner), $wire);
            self.$list().get(index).ok_or(undefined.at(index))
        }

        #[doc = ::std::concat!(" Appends a default item to `", ::std::stringify!($field), "`, and gives it to change.")]
        $(#[doc = $crate::member_docs!($choose)])?
        ///
        #[doc = $docs]
        #[inline]
        pub fn $push(&mut self) -> &mut $ty $(where for<'call> $ty: ::std::default::$trait)? {
            $($crate::codegen::Unions::$choose(self, $wire, &mut |_| {});)?
            let list = $crate::field_or_insert!($holder self.$field);
            let position = list.len();
            list.push($crate::empty_value!($ty $(, $marker)?));
            &mut list[position]
        }
    };
}

/// A type's default value, or else the empty value that a marker's `RemoteNode` makes.
#[doc(hidden)]
#[macro_export]
macro_rules! empty_value {
    ($ty:ty) => {
        ::std::default::Default::default()
    };
    ($ty:ty, $marker:path) => {
        <$ty as $crate::codegen::RemoteNode<$marker>>::empty()
    };
}

/// An `Option` of a reference to a field's value.
#[doc(hidden)]
#[macro_export]
macro_rules! field_value {
    (Plain $field:expr) => {
        Some(&$field)
    };
    (Option $field:expr) => {
        $field.as_ref()
    };
    (Nullable $field:expr) => {
        $field.as_option()
    };
}

/// A mutable reference to a field's value, which is first set if need be.
#[doc(hidden)]
#[macro_export]
macro_rules! field_or_insert {
    (Plain $field:expr) => {
        &mut $field
    };
    ($holder:ident $field:expr) => {
        $field.get_or_insert_default()
    };
    ($holder:ident $field:expr, $empty:expr) => {
        $field.get_or_insert_with(|| $empty.into())
    };
}

/// What a field holds when it has this value.
#[doc(hidden)]
#[macro_export]
macro_rules! field_holding {
    (Plain $value:expr) => {
        $value
    };
    (Option $value:expr) => {
        Some($value)
    };
    (Nullable $value:expr) => {
        $crate::Nullable::Value($value)
    };
}
