//! schemars' trait for generated types.

/// Implements `JsonSchema` for types whose schemas are in one embedded document.
///
/// ```text
/// json_schemas! {
///     document = crate::example_com::definitions::kettle::JSON;
///     root = "/spec/versions/0/schema/openAPIV3Schema";
///     Kettle = Resource;
///     KettleSpec = Below("/properties/spec");
/// }
/// ```
///
/// `root` is a JSON pointer into the document. Each type has a [`SchemaAt`](crate::codegen::SchemaAt).
#[doc(hidden)]
#[macro_export]
macro_rules! json_schemas {
    (
        document = $document:path;
        root = $root:literal;
        $($name:ident = $position:ident $(($pointer:literal $(,)?))?;)*
    ) => {$(
        impl $crate::schemars::JsonSchema for super::$name {
            #[inline]
            fn inline_schema() -> bool {
                true
            }

            #[inline]
            fn schema_name() -> ::std::borrow::Cow<'static, str> {
                ::std::borrow::Cow::Borrowed(::std::stringify!($name))
            }

            #[inline]
            fn json_schema(_: &mut $crate::schemars::SchemaGenerator) -> $crate::schemars::Schema {
                $crate::codegen::json_schema($document, $root, $crate::codegen::SchemaAt::$position $(($pointer))?)
            }
        }
    )*};
}
