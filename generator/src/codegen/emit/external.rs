//! The items of other crates that generated code names.

use crate::codegen::naming;

macro_rules! externals {
    ($($origin:expr => $($name:ident)*;)*) => {
        /// Each variant has the name of its item.
        #[allow(non_camel_case_types)]
        #[derive(Clone, Copy)]
        pub(super) enum External { $($($name,)*)* }

        /// In the order of the variants.
        pub(super) const ALL: &[(&str, Origin)] = &[$($((stringify!($name), $origin),)*)*];
    };
}

/// The module that has an item.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    /// The item needs no import, unless a generated type shadows it.
    Prelude(&'static str),
    Standard(&'static str),
    Crate(&'static str),
}

externals! {
    Origin::Prelude("std::boxed") => Box;
    Origin::Prelude("std::convert") => From Into;
    Origin::Prelude("std::option") => Option;
    Origin::Prelude("std::result") => Result;
    Origin::Prelude("std::string") => String;
    Origin::Prelude("std::vec") => Vec;
    Origin::Standard("std::collections") => BTreeMap;
    Origin::Crate("crdsmith_runtime") => DateTime Duration IntOrString MicroTime Nullable Remembered UndefinedField Value;
    Origin::Crate("crdsmith_runtime::codegen") =>
        BySerde Document Extractor FromInput Input ReadResult Output Read ReadError Remote RemoteNode Write
        deserialize_with parse_embedded serialize twin_of;
    Origin::Crate("crdsmith_runtime::conditions") => Conditions;
    Origin::Crate("crdsmith_runtime::conditions::list") => ConditionShape ConditionsMut ConditionsRef;
    Origin::Crate("crdsmith_runtime::serde") => Deserialize Deserializer Serialize Serializer;
    Origin::Crate("crdsmith_runtime::validate") => Embedded Errors;
    Origin::Crate("k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1") => CustomResourceDefinition;
    Origin::Crate("k8s_openapi::apimachinery::pkg::apis::meta::v1") => ObjectMeta;
}

/// Whether generated code may need this name for something else.
pub(super) fn is_reserved(name: &str) -> bool {
    ALL.iter().any(|(external, _)| *external == name)
        || [naming::BUILT_IN_MARKER, naming::OBJECT_META_MARKER].contains(&name)
}
