//! The items of other crates that generated code names.

macro_rules! externals {
    ($($home:expr => $($name:ident)*;)*) => {
        /// Each is spelt as the item is.
        #[allow(non_camel_case_types)]
        #[derive(Clone, Copy)]
        pub(super) enum External { $($($name,)*)* }

        /// In the order of the variants.
        pub(super) const ALL: &[(&str, Home)] = &[$($((stringify!($name), $home),)*)*];
    };
}

/// The module that has an item.
#[derive(Clone, Copy)]
pub(super) enum Home {
    /// It needs no import, unless a generated type shadows it.
    Prelude(&'static str),
    Standard(&'static str),
    Crate(&'static str),
}

externals! {
    Home::Prelude("std::boxed") => Box;
    Home::Prelude("std::convert") => From Into;
    Home::Prelude("std::default") => Default;
    Home::Prelude("std::option") => Option;
    Home::Prelude("std::result") => Result;
    Home::Prelude("std::string") => String;
    Home::Prelude("std::vec") => Vec;
    Home::Standard("std") => fmt;
    Home::Standard("std::collections") => BTreeMap;
    Home::Standard("std::convert") => Infallible;
    Home::Standard("std::str") => FromStr;
    Home::Crate("crdsmith_runtime") => DateTime Duration IntOrString MicroTime Nullable Remembered UndefinedField Value;
    Home::Crate("crdsmith_runtime::codegen") =>
        Constant Document Fact Foreign FromInput IfAbsent Input Node NullableForeign OrEmpty Outcome Output Rejection Shape
        Table Via Write deserialize_with parse_embedded serialize twin_of;
    Home::Crate("crdsmith_runtime::conditions") => Conditions;
    Home::Crate("crdsmith_runtime::conditions::lending") => ConditionShape ConditionsMut ConditionsRef;
    Home::Crate("crdsmith_runtime::serde") => Deserialize Deserializer Serialize Serializer;
    Home::Crate("k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1") => CustomResourceDefinition;
    Home::Crate("k8s_openapi::apimachinery::pkg::apis::meta::v1") => ObjectMeta;
}

/// Our generic parameters, and our own items that any module may import.
const OTHER_NAMES: [&str; 4] = ["S", "D", "Meta", super::built_in::MARKER];

/// Whether generated code may need this name for something else.
pub(super) fn is_reserved(name: &str) -> bool {
    ALL.iter().any(|(external, _)| *external == name) || OTHER_NAMES.contains(&name)
}
