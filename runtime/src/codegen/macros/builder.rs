//! A struct's builder.

/// Defines a struct's builder, with the struct's `builder()` and its method that starts from a copy.
///
/// ```
/// #[derive(Clone)]
/// pub struct Timer {
///     pub name: String,
/// }
///
/// mod builders {
///     # crdsmith_runtime::impl_struct! { #[traits(Debug)] Timer { name: Required("name") } }
///     crdsmith_runtime::builder! {
///         #[builder(TimerBuilder, to_builder)]
///         Timer {
///             /// What the timer is for.
///             name: Plain("name").set::<impl Into<String>>(name, Into::into),
///         }
///     }
/// }
///
/// fn main() {
///     assert_eq!(Timer::builder().name("egg").build().unwrap().name, "egg");
///     assert!(Timer::builder().build().is_err());
/// }
/// ```
///
/// A field is written as in [`accessors!`](crate::accessors). Each call after it is a form of [`setter!`], with the
/// types that the method takes and its name. A function after the name converts the value. The map of other fields has
/// the holder `Rest()`.
#[doc(hidden)]
#[macro_export]
macro_rules! builder {
    (
        #[builder($builder:ident, $to_builder:ident)]
        $owner:ident {
            $(
                #[doc = $docs:literal]
                $field:ident: $holder:ident $wire:tt $(.$form:ident $(::<$($ty:ty),+ $(,)?>)? ($($argument:tt)*))*
            ),* $(,)?
        }
    ) => {
        #[doc = ::std::concat!("Builds [`super::", ::std::stringify!($owner), "`].")]
        #[derive(Clone, Debug)]
        #[must_use]
        pub struct $builder(pub(crate) $crate::codegen::Draft<super::$owner>);

        impl super::$owner {
            /// A builder with no field set.
            #[inline]
            pub fn builder() -> $builder {
                $builder($crate::codegen::Draft::empty())
            }

            /// A builder that starts from a copy of this value.
            #[inline]
            pub fn $to_builder(&self) -> $builder {
                $builder($crate::codegen::Draft::of(self.clone()))
            }
        }

        impl $builder {
            $($($crate::setter!($form $docs $field $holder $wire [$($($ty),+)?] $($argument)*);)*)*

            /// The value, or the path of every required field that was not set.
            #[inline]
            pub fn build(self) -> ::std::result::Result<super::$owner, $crate::MissingFields> {
                self.0.finish(::std::stringify!($owner))
            }
        }
    };
}

/// One method of a [`builder!`].
#[doc(hidden)]
#[macro_export]
macro_rules! setter {
    (set $docs:literal $field:ident $holder:ident ($wire:literal $(, $choose:ident)? $(,)?) [$ty:ty] $name:ident $(, $convert:path)? $(,)?) => {
        #[doc = ::std::concat!(" Sets `", ::std::stringify!($field), "`.")]
        $(#[doc = $crate::member_docs!($choose)])?
        ///
        #[doc = $docs]
        #[inline]
        pub fn $name(mut self, value: $ty) -> Self {
            $(self.0.$choose($wire);)?
            self.0.set($wire).$field = $crate::field_holding!($holder $($convert)?(value));
            self
        }
    };
    (build $docs:literal $field:ident $holder:ident ($wire:literal $(, $choose:ident)? $(,)?) [$ty:ty, $builder:ty] $name:ident $(, $convert:path)? $(,)?) => {
        #[doc = ::std::concat!(" Builds `", ::std::stringify!($field), "`, starting from what was set of it.")]
        $(#[doc = $crate::member_docs!($choose)])?
        ///
        #[doc = $docs]
        #[inline]
        pub fn $name(mut self, build: impl ::std::ops::FnOnce($builder) -> $builder) -> Self {
            $(self.0.$choose($wire);)?
            let mut inner = <$ty>::builder();
            let (value, earlier) = self.0.earlier($wire);
            earlier.resume(&mut value.$field, &mut inner.0);
            let value = self.0.absorb($wire, build(inner).0);
            self.0.value().$field = $crate::field_holding!($holder $($convert)?(value));
            self
        }
    };
    (add $docs:literal $field:ident $holder:ident ($wire:literal $(, $choose:ident)? $(,)?) [$ty:ty] $name:ident $(, $convert:path)? $(,)?) => {
        #[doc = ::std::concat!(" Appends an item to `", ::std::stringify!($field), "`.")]
        $(#[doc = $crate::member_docs!($choose)])?
        ///
        #[doc = $docs]
        #[inline]
        pub fn $name(mut self, value: $ty) -> Self {
            $(self.0.$choose($wire);)?
            $crate::field_or_insert!($holder self.0.add($wire).$field).push($($convert)?(value));
            self
        }
    };
    (build_and_add $docs:literal $field:ident $holder:ident ($wire:literal $(, $choose:ident)? $(,)?) [$ty:ty, $builder:ty] $name:ident $(,)?) => {
        #[doc = ::std::concat!(" Builds an item, and appends it to `", ::std::stringify!($field), "`.")]
        $(#[doc = $crate::member_docs!($choose)])?
        ///
        #[doc = $docs]
        #[inline]
        pub fn $name(mut self, build: impl ::std::ops::FnOnce($builder) -> $builder) -> Self {
            $(self.0.$choose($wire);)?
            self.0.push($wire, build(<$ty>::builder()).0, |this| $crate::field_or_insert!($holder this.$field));
            self
        }
    };
    (insert $docs:literal $field:ident $holder:ident ($wire:literal $(, $choose:ident)? $(,)?) [$ty:ty] $name:ident $(, $convert:path)? $(,)?) => {
        #[doc = ::std::concat!(" Sets one entry of `", ::std::stringify!($field), "`.")]
        $(#[doc = $crate::member_docs!($choose)])?
        ///
        #[doc = $docs]
        #[inline]
        pub fn $name(mut self, key: impl ::std::convert::Into<::std::string::String>, value: $ty) -> Self {
            $(self.0.$choose($wire);)?
            let key = key.into();
            $crate::field_or_insert!($holder self.0.entry($wire, &key).$field).insert(key, $($convert)?(value));
            self
        }
    };
    (build_and_insert $docs:literal $field:ident $holder:ident ($wire:literal $(, $choose:ident)? $(,)?) [$ty:ty, $builder:ty] $name:ident $(,)?) => {
        #[doc = ::std::concat!(" Builds one entry of `", ::std::stringify!($field), "`.")]
        $(#[doc = $crate::member_docs!($choose)])?
        ///
        #[doc = $docs]
        #[inline]
        pub fn $name(
            mut self,
            key: impl ::std::convert::Into<::std::string::String>,
            build: impl ::std::ops::FnOnce($builder) -> $builder,
        ) -> Self {
            $(self.0.$choose($wire);)?
            let inner = build(<$ty>::builder()).0;
            self.0.insert($wire, key.into(), inner, |this| $crate::field_or_insert!($holder this.$field));
            self
        }
    };
    (set_null $docs:literal $field:ident $holder:ident ($wire:literal $(, $choose:ident)? $(,)?) [] $name:ident $(,)?) => {
        #[doc = ::std::concat!(" Sets `", ::std::stringify!($field), "` to null.")]
        ///
        #[doc = $docs]
        #[inline]
        pub fn $name(mut self) -> Self {
            self.0.set_null($wire, |this| this.$field.as_option().is_some()).$field = $crate::Nullable::Null;
            self
        }
    };
    (set_option $docs:literal $field:ident $holder:ident ($wire:literal $(, $choose:ident)? $(,)?) [$ty:ty] $name:ident $(,)?) => {
        #[doc = ::std::concat!(" Sets `", ::std::stringify!($field), "`. `None` is written as null.")]
        $(#[doc = $crate::member_docs!($choose)])?
        ///
        #[doc = $docs]
        #[inline]
        pub fn $name(mut self, value: $ty) -> Self {
            if value.is_none() {
                self.0.set_null($wire, |this| this.$field.is_some());
            } $(else {
                self.0.$choose($wire);
            })?
            self.0.set($wire).$field = value;
            self
        }
    };
    (insert_other $docs:literal $field:ident Rest () [$ty:ty] $name:ident $(, $convert:path)? $(,)?) => {
        #[doc = ::std::concat!(" Adds a field that has no setter to `", ::std::stringify!($field), "`.")]
        ///
        #[doc = $docs]
        #[inline]
        pub fn $name(mut self, key: impl ::std::convert::Into<::std::string::String>, value: $ty) -> Self {
            self.0.other().$field.insert(key.into(), $($convert)?(value));
            self
        }
    };
    ($form:ident $docs:literal metadata $holder:ident ($wire:literal $(,)?) $($arguments:tt)*) => {
        $crate::metadata_setter!($form $($arguments)*);
    };
}

/// One method of a resource's [`builder!`] that changes its `metadata`.
#[doc(hidden)]
#[macro_export]
macro_rules! metadata_setter {
    (set_name [] $name:ident $(,)?) => {
        /// Sets `metadata.name`, which is unique among the objects of this kind in a namespace.
        #[inline]
        pub fn $name(mut self, value: impl ::std::convert::Into<::std::string::String>) -> Self {
            self.0.value().metadata.name = Some(value.into());
            self
        }
    };
    (set_namespace [] $name:ident $(,)?) => {
        /// Sets `metadata.namespace`, the namespace that the object is in.
        #[inline]
        pub fn $name(mut self, value: impl ::std::convert::Into<::std::string::String>) -> Self {
            self.0.value().metadata.namespace = Some(value.into());
            self
        }
    };
    (insert_label [] $name:ident $(,)?) => {
        $crate::metadata_setter!(insert labels $name "Sets one of `metadata.labels`, by which selectors find the object.");
    };
    (insert_annotation [] $name:ident $(,)?) => {
        $crate::metadata_setter!(insert annotations $name "Sets one of `metadata.annotations`, which hold data for tools.");
    };
    (insert $field:ident $name:ident $docs:literal) => {
        #[doc = $docs]
        #[inline]
        pub fn $name(
            mut self,
            key: impl ::std::convert::Into<::std::string::String>,
            value: impl ::std::convert::Into<::std::string::String>,
        ) -> Self {
            let entries = self.0.value().metadata.$field.get_or_insert_default();
            entries.insert(key.into(), value.into());
            self
        }
    };
    (merge [$ty:ty] $name:ident $(,)?) => {
        /// Sets `metadata`, and keeps the name, namespace, labels, annotations and owners that it does not replace.
        #[inline]
        pub fn $name(mut self, value: $ty) -> Self {
            let new = &mut self.0.value().metadata;
            let old = ::std::mem::replace(new, value);
            new.name = new.name.take().or(old.name);
            new.namespace = new.namespace.take().or(old.namespace);
            new.owner_references = new.owner_references.take().or(old.owner_references);
            $crate::codegen::keep_entries(&mut new.annotations, old.annotations);
            $crate::codegen::keep_entries(&mut new.labels, old.labels);
            self
        }
    };
    (add_owner [] $name:ident, $scope:ident $(,)?) => {
        /// Adds an owner: an `OwnerReference`, or a stored resource, which becomes the controller if there is none.
        ///
        /// The object must be in its owner's namespace, and is put there if it has none.
        #[inline]
        pub fn $name(mut self, owner: impl $crate::serde::Serialize) -> Self {
            self.0.owner(
                owner,
                $crate::codegen::Scope::$scope,
                |this| this.metadata.owner_references.get_or_insert_default(),
                |this| &mut this.metadata.namespace,
            );
            self
        }
    };
}
