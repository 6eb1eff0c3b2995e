/// Implements the named traits by a call of the runtime, which reads the type's `Node`.
macro_rules! impls {
    ($name:ident: $($form:ident),*) => {
        $(macros::$form!($name);)*
    };
}

macro_rules! serde {
    ($name:ident) => {
        impl crdsmith_runtime::serde::Serialize for $name {
            fn serialize<S>(&self, to: S) -> std::result::Result<S::Ok, S::Error>
            where
                S: crdsmith_runtime::serde::Serializer,
            {
                crdsmith_runtime::codegen::serialize(self, to)
            }
        }

        impl<'de> crdsmith_runtime::serde::Deserialize<'de> for $name {
            fn deserialize<D>(from: D) -> std::result::Result<Self, D::Error>
            where
                D: crdsmith_runtime::serde::Deserializer<'de>,
            {
                crdsmith_runtime::codegen::deserialize(from)
            }
        }
    };
}

macro_rules! debug {
    ($name:ident) => {
        impl std::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                crdsmith_runtime::codegen::debug(stringify!($name), self, f)
            }
        }
    };
}

macro_rules! eq {
    ($name:ident) => {
        impl std::cmp::PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                crdsmith_runtime::codegen::equal(self, other)
            }
        }
    };
}

/// `Default`, with the fields that are `None` and then the others. A derive would make a call for each.
macro_rules! default {
    ($name:ident [$($unset:ident)*] [$($other:ident)*]) => {
        impl std::default::Default for $name {
            #[inline]
            fn default() -> Self {
                Self {
                    $($other: std::default::Default::default(),)*
                    $($unset: None,)*
                }
            }
        }
    };
}

pub(crate) use {debug, default, eq, impls, serde};
