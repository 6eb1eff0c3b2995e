/// A struct's accessors. Each line calls the macro of its name, with a field and the names of its methods.
///
/// `default` gives the schema's default as JSON.
/// `or` gives the empty value of a type that has no `Default`. `if` names a type that may have none: with
/// `for<…>`, rustc checks that only where the method is called.
macro_rules! accessors {
    ($owner:ident { $($form:ident $arguments:tt)* }) => {
        impl super::$owner {
            $(macros::$form!($owner $arguments);)*
        }
    };
}

macro_rules! get {
    ($owner:ident ($holder:ident $field:ident $wire:literal: $ty:ty => $get:ident, $get_mut:ident
        $(default $default:literal)? $(or $blank:expr)? $(; if $bounded:ty)?)) => {
        #[doc = concat!("`", stringify!($field), "`, if it is set.")]
        #[inline]
        pub fn $get(&self) -> std::result::Result<&$ty, crdsmith_runtime::UndefinedField> {
            match macros::value!($holder self.$field) {
                Some(value) => Ok(value),
                None => Err(crdsmith_runtime::UndefinedField::new(stringify!($owner), $wire)),
            }
        }

        #[doc = concat!("`", stringify!($field), "`, first set to its default if need be.")]
        #[inline]
        pub fn $get_mut(&mut self) -> &mut $ty $(where for<'call> $bounded: std::default::Default)? {
            $(if macros::value!($holder self.$field).is_none() {
                if let Some(value) = crdsmith_runtime::codegen::parse_default($default) {
                    self.$field = macros::present!($holder value);
                }
            })?
            macros::filled!($holder self.$field $(, $blank)?)
        }
    };
}

macro_rules! items {
    ($owner:ident ($holder:ident $field:ident $wire:literal: $ty:ty => $list:ident, $at:ident, $push:ident
        $(or $blank:expr)? $(; if $bounded:ty)?)) => {
        #[doc = concat!("The items of `", stringify!($field), "`; none if it is not set.")]
        #[inline]
        pub fn $list(&self) -> &[$ty] {
            match macros::value!($holder self.$field) {
                Some(list) => list,
                None => &[],
            }
        }

        #[doc = concat!("An item of `", stringify!($field), "`, if there is one at `index`.")]
        #[inline]
        pub fn $at(&self, index: usize) -> std::result::Result<&$ty, crdsmith_runtime::UndefinedField> {
            let undefined = crdsmith_runtime::UndefinedField::new(stringify!($owner), $wire);
            self.$list().get(index).ok_or(undefined.at(index))
        }

        #[doc = concat!("Appends a default item to `", stringify!($field), "`, and lends it out.")]
        #[inline]
        pub fn $push(&mut self) -> &mut $ty $(where for<'call> $bounded: std::default::Default)? {
            let list = macros::filled!($holder self.$field);
            let position = list.len();
            list.push(macros::empty!($($blank)?));
            &mut list[position]
        }
    };
}

macro_rules! empty {
    () => {
        std::default::Default::default()
    };
    ($blank:expr) => {
        $blank
    };
}

pub(crate) use {accessors, empty, get, items};
