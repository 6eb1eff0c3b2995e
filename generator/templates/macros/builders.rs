/// A struct's builder. The list has the required fields. Each line calls the macro of its name, with a field and the
/// name of a method. `.into()` after the name says that the method converts or boxes its value.
macro_rules! builder {
    ($owner:ident => $builder:ident $(, $to_builder:ident)? [$($required:literal),*] { $($form:ident $arguments:tt)* }) => {
        #[doc = concat!("Builds [`super::", stringify!($owner), "`].")]
        #[derive(Clone, Debug)]
        #[must_use]
        pub struct $builder(pub(crate) crdsmith_runtime::codegen::Draft<super::$owner>);

        impl super::$owner {
            /// A builder with no field set.
            #[inline]
            pub fn builder() -> $builder {
                $builder(crdsmith_runtime::codegen::Draft::new(&[$($required),*]))
            }

            $(
                /// A builder that starts from a copy of this value.
                #[inline]
                pub fn $to_builder(&self) -> $builder {
                    $builder(crdsmith_runtime::codegen::Draft::of(self.clone()))
                }
            )?
        }

        impl $builder {
            $(macros::$form! $arguments;)*

            /// The value, or the path of every required field that was not set.
            #[inline]
            pub fn build(self) -> std::result::Result<super::$owner, crdsmith_runtime::MissingFields> {
                self.0.finish(stringify!($owner))
            }
        }
    };
}

macro_rules! set {
    ($holder:ident $field:ident $wire:literal: $ty:ty => $name:ident $(.$into:ident())?) => {
        #[doc = concat!("Sets `", stringify!($field), "`.")]
        #[inline]
        pub fn $name(mut self, value: $ty) -> Self {
            self.0.set($wire).$field = macros::present!($holder value $(.$into())?);
            self
        }
    };
}

macro_rules! null {
    ($holder:ident $field:ident $wire:literal => $name:ident) => {
        #[doc = concat!("Sets `", stringify!($field), "` to null.")]
        #[inline]
        pub fn $name(mut self) -> Self {
            self.0.set($wire).$field = crdsmith_runtime::Nullable::Null;
            self
        }
    };
}

macro_rules! nest {
    ($holder:ident $field:ident $wire:literal: $ty:ty, $builder:ty => $name:ident $(.$into:ident())?) => {
        #[doc = concat!("Builds `", stringify!($field), "`, from what was set of it.")]
        #[inline]
        pub fn $name(mut self, build: impl std::ops::FnOnce($builder) -> $builder) -> Self {
            let mut inner = <$ty>::builder();
            let (value, earlier) = self.0.earlier($wire);
            earlier.resume(&mut value.$field, &mut inner.0);
            let value = self.0.absorb($wire, build(inner).0);
            self.0.value().$field = macros::present!($holder value $(.$into())?);
            self
        }
    };
}

macro_rules! add {
    ($holder:ident $field:ident $wire:literal: $ty:ty => $name:ident $(.$into:ident())?) => {
        #[doc = concat!("Appends an item to `", stringify!($field), "`.")]
        #[inline]
        pub fn $name(mut self, value: $ty) -> Self {
            macros::filled!($holder self.0.add($wire).$field).push(value $(.$into())?);
            self
        }
    };
}

macro_rules! add_with {
    ($holder:ident $field:ident $wire:literal: $ty:ty, $builder:ty => $name:ident) => {
        #[doc = concat!("Builds an item, and appends it to `", stringify!($field), "`.")]
        #[inline]
        pub fn $name(mut self, build: impl std::ops::FnOnce($builder) -> $builder) -> Self {
            self.0.push($wire, build(<$ty>::builder()).0, |this| macros::filled!($holder this.$field));
            self
        }
    };
}

macro_rules! insert {
    ($holder:ident $field:ident $wire:literal: $ty:ty => $name:ident $(.$into:ident())?) => {
        #[doc = concat!("Sets an entry of `", stringify!($field), "`.")]
        #[inline]
        pub fn $name(mut self, key: impl std::convert::Into<std::string::String>, value: $ty) -> Self {
            let key = key.into();
            macros::filled!($holder self.0.entry($wire, &key).$field).insert(key, value $(.$into())?);
            self
        }
    };
}

macro_rules! insert_with {
    ($holder:ident $field:ident $wire:literal: $ty:ty, $builder:ty => $name:ident) => {
        #[doc = concat!("Builds an entry of `", stringify!($field), "`.")]
        #[inline]
        pub fn $name(
            mut self,
            key: impl std::convert::Into<std::string::String>,
            build: impl std::ops::FnOnce($builder) -> $builder,
        ) -> Self {
            let inner = build(<$ty>::builder()).0;
            self.0.insert($wire, key.into(), inner, |this| macros::filled!($holder this.$field));
            self
        }
    };
}

macro_rules! insert_other {
    ($field:ident: $ty:ty => $name:ident $(.$into:ident())?) => {
        /// Adds a field that has no setter.
        #[inline]
        pub fn $name(mut self, key: impl std::convert::Into<std::string::String>, value: $ty) -> Self {
            self.0.value().$field.insert(key.into(), value $(.$into())?);
            self
        }
    };
}

macro_rules! metadata {
    ($ty:ty, $stand_in:path => $name:ident) => {
        /// Sets `metadata`, and keeps the name, namespace, labels, annotations and owners that it does not replace.
        #[inline]
        pub fn $name(mut self, value: $ty) -> Self {
            $stand_in(&mut self.0.value().metadata).overlay(value);
            self
        }
    };
}

macro_rules! metadata_text {
    ($field:ident => $name:ident) => {
        #[doc = concat!("Sets `metadata.", stringify!($field), "`.")]
        #[inline]
        pub fn $name(mut self, value: impl std::convert::Into<std::string::String>) -> Self {
            self.0.value().metadata.$field = Some(value.into());
            self
        }
    };
}

macro_rules! metadata_entry {
    ($field:ident => $name:ident) => {
        #[doc = concat!("Sets an entry of `metadata.", stringify!($field), "`.")]
        #[inline]
        pub fn $name(
            mut self,
            key: impl std::convert::Into<std::string::String>,
            value: impl std::convert::Into<std::string::String>,
        ) -> Self {
            let entries = self.0.value().metadata.$field.get_or_insert_default();
            entries.insert(key.into(), value.into());
            self
        }
    };
}

macro_rules! metadata_owner {
    ($scope:ident => $name:ident) => {
        /// Adds an owner: an `OwnerReference`, or a stored resource, which becomes the controller if there is none.
        ///
        /// The object must be in its owner's namespace, and is put there if it has none.
        #[inline]
        pub fn $name(mut self, owner: impl crdsmith_runtime::serde::Serialize) -> Self {
            self.0.owner(
                owner,
                crdsmith_runtime::codegen::Scope::$scope,
                |this| this.metadata.owner_references.get_or_insert_default(),
                |this| &mut this.metadata.namespace,
            );
            self
        }
    };
}

pub(crate) use {
    add, add_with, builder, insert, insert_other, insert_with, metadata, metadata_entry,
    metadata_owner, metadata_text, nest, null, set,
};
