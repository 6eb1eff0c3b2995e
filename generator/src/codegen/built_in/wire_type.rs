//! The JSON values that one of k8s-openapi's types reads.

use super::table::{self, Field};
use crate::codegen::model::BuiltIn;
use crate::diagnostic::nearest;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum WireType {
    Any,
    Bool,
    I32,
    I64,
    F64,
    String,
    /// A string in base64.
    Bytes,
    Time,
    IntOrString,
    NumberOrString,
    List(Box<WireType>),
    Map(Box<WireType>),
    /// The inner type, or null.
    Option(Box<WireType>),
    Struct(Vec<Field>),
    /// A struct that always writes its own `apiVersion` and `kind`, and refuses others.
    Resource(Vec<Field>),
    Named(BuiltIn),
}

/// Why we cannot tell what a Rust type reads.
pub(crate) enum Unknown {
    /// The type belongs to another crate.
    Foreign,
    /// The path is in k8s-openapi, but no type is there.
    Misspelt { nearest: &'static str },
}

impl WireType {
    /// The wire type of one of k8s-openapi's types or the runtime's times, or of a collection of them.
    pub fn of(ty: &syn::Type) -> Result<Self, Unknown> {
        let syn::Type::Path(syn::TypePath { path, .. }) = ty else {
            return Err(Unknown::Foreign);
        };
        let last = path.segments.last().ok_or(Unknown::Foreign)?;
        if let syn::PathArguments::AngleBracketed(generics) = &last.arguments {
            let Some(syn::GenericArgument::Type(inner)) = generics.args.last() else {
                return Err(Unknown::Foreign);
            };
            let inner = Box::new(Self::of(inner)?);
            return match &*last.ident.to_string() {
                "Vec" => Ok(Self::List(inner)),
                "BTreeMap" | "HashMap" => Ok(Self::Map(inner)),
                "Option" => Ok(Self::Option(inner)),
                "Box" | "Arc" => Ok(*inner),
                _ => Err(Unknown::Foreign),
            };
        }
        let segments = Vec::from_iter(
            path.segments
                .iter()
                .map(|segment| segment.ident.to_string()),
        );
        let path = segments.join("::");
        if matches!(
            &*path,
            "crdsmith_runtime::DateTime"
                | "crdsmith_runtime::Duration"
                | "crdsmith_runtime::MicroTime"
        ) {
            return Ok(Self::String);
        }
        let path = path.strip_prefix("k8s_openapi::").ok_or(Unknown::Foreign)?;
        let paths = || table::all_types().map(|ty| ty.0);
        let is_in_an_api_module =
            || paths().any(|known| known.split("::").next() == Some(&segments[1]));
        match paths().find(|known| *known == path) {
            Some(path) => Ok(Self::Named(BuiltIn(path))),
            // The path names a re-export, such as `serde_json`.
            None if !is_in_an_api_module() => Err(Unknown::Foreign),
            None => {
                let suffix = format!("::{}", last.ident);
                let namesakes = paths().filter(|known| known.ends_with(&suffix));
                let meant = nearest(path, namesakes).or_else(|| nearest(path, paths()));
                Err(meant.map_or(Unknown::Foreign, |nearest| Unknown::Misspelt { nearest }))
            }
        }
    }

    /// Parses a column of `table.tsv`.
    pub(super) fn parse(text: &'static str) -> Self {
        if let Some(items) = text.strip_prefix("[]") {
            return Self::List(Box::new(Self::parse(items)));
        }
        if let Some(values) = text.strip_prefix("{}") {
            return Self::Map(Box::new(Self::parse(values)));
        }
        match text {
            "any" => Self::Any,
            "bool" => Self::Bool,
            "i32" => Self::I32,
            "i64" => Self::I64,
            "f64" => Self::F64,
            "string" => Self::String,
            "bytes" => Self::Bytes,
            "time" => Self::Time,
            "int-or-string" => Self::IntOrString,
            "number-or-string" => Self::NumberOrString,
            "struct" => Self::Struct(Vec::new()),
            "resource" => Self::Resource(Vec::new()),
            path => Self::Named(BuiltIn(path)),
        }
    }

    /// Empty unless this is a struct or a resource.
    pub fn fields(&self) -> &[Field] {
        match self {
            Self::Struct(fields) | Self::Resource(fields) => fields,
            _ => &[],
        }
    }

    /// The type that is left inside all lists and maps, if it has a name.
    pub fn named(&self) -> Option<BuiltIn> {
        match self {
            Self::List(inner) | Self::Map(inner) | Self::Option(inner) => inner.named(),
            Self::Named(ty) => Some(*ty),
            _ => None,
        }
    }
}
