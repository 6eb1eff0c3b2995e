/// `JsonSchema` for types whose schemas are in one embedded document, below one JSON pointer. Each line has a type, the
/// rest of its pointer, and whether it is a resource.
macro_rules! json_schemas {
    ($json:path, $root:literal { $($name:ident $pointer:literal $is_resource:literal)* }) => {$(
        impl crdsmith_runtime::schemars::JsonSchema for super::$name {
            #[inline]
            fn inline_schema() -> bool {
                true
            }

            #[inline]
            fn schema_name() -> std::borrow::Cow<'static, str> {
                std::borrow::Cow::Borrowed(stringify!($name))
            }

            #[inline]
            fn json_schema(_: &mut crdsmith_runtime::schemars::SchemaGenerator) -> crdsmith_runtime::schemars::Schema {
                crdsmith_runtime::codegen::json_schema($json, concat!($root, $pointer), $is_resource)
            }
        }
    )*};
}

pub(crate) use json_schemas;
