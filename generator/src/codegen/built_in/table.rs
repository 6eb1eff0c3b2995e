//! The table of k8s-openapi's types, which `cargo xtask built-in-types` derives.

use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use crate::codegen::model::Presence;
use crate::diagnostic::nearest;

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    Table::parse(include_str!("table.tsv")).expect("a unit test reads the whole table")
});

/// A release of k8s-openapi, with the version of Kubernetes that a program chooses by a feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Build {
    release: &'static str,
    minor: &'static str,
}

/// The values that a type reads.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Any,
    Bool,
    I32,
    I64,
    F64,
    String,
    /// In base64.
    Bytes,
    Time,
    IntOrString,
    NumberOrString,
    List(Box<Shape>),
    Map(Box<Shape>),
    /// Or null.
    Option(Box<Shape>),
    Struct(Vec<Field>),
    /// A path from the crate's root.
    Named(&'static str),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Field {
    pub wire: &'static str,
    pub presence: Presence,
    pub shape: Shape,
    /// None where the field is wherever its struct is.
    builds: Option<Vec<Build>>,
}

/// Why a Rust type has no shape.
pub(crate) enum Unknown {
    /// It is another crate's.
    Foreign,
    /// It has a path in k8s-openapi, but no type is there.
    Misspelt { nearest: &'static str },
}

struct Table {
    builds: Vec<Build>,
    /// A type that differs between builds has several shapes.
    types: HashMap<&'static str, Vec<(Shape, Vec<Build>)>>,
}

impl Build {
    /// Oldest first.
    pub fn all_of(release: &str) -> Vec<Self> {
        let builds = TABLE.builds.iter().copied();
        builds.filter(|one| one.release == release).collect()
    }

    pub(super) fn shape_of(self, path: &str) -> Option<&'static Shape> {
        let mut shapes = TABLE.types.get(path)?.iter();
        shapes.find_map(|(shape, builds)| builds.contains(&self).then_some(shape))
    }

    pub(super) fn has(self, field: &Field) -> bool {
        (field.builds.as_ref()).is_none_or(|builds| builds.contains(&self))
    }

    fn parse_all(text: &'static str) -> Option<Vec<Self>> {
        let mut builds = Vec::new();
        for group in text.split(' ') {
            let (release, minors) = group.split_once(':')?;
            builds.extend(minors.split(',').map(|minor| Self { release, minor }));
        }
        Some(builds)
    }
}

/// The feature that chooses it.
impl fmt::Display for Build {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "v1_{}", self.minor)
    }
}

impl Shape {
    /// The shape of one of k8s-openapi's types, or of a collection of them.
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
        let segments = Vec::from_iter(path.segments.iter().map(|one| one.ident.to_string()));
        let path = segments.join("::");
        let path = path.strip_prefix("k8s_openapi::").ok_or(Unknown::Foreign)?;
        match TABLE.types.get_key_value(path) {
            Some((path, _)) => Ok(Self::Named(path)),
            // The API's types lie under a group and a version; what lies higher is a re-export.
            None if segments.len() < 4 => Err(Unknown::Foreign),
            None => {
                let paths = || TABLE.types.keys().copied();
                let suffix = format!("::{}", last.ident);
                let namesakes = paths().filter(|one| one.ends_with(&suffix));
                let meant = nearest(path, namesakes).or_else(|| nearest(path, paths()));
                Err(meant.map_or(Unknown::Foreign, |nearest| Unknown::Misspelt { nearest }))
            }
        }
    }

    fn parse(text: &'static str) -> Self {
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
            path => Self::Named(path),
        }
    }
}

impl Table {
    fn parse(text: &'static str) -> Option<Self> {
        let mut rows = text.lines().filter(|row| !row.starts_with('#'));
        let builds = Build::parse_all(rows.next()?)?;
        let mut types: HashMap<_, Vec<_>> = HashMap::new();
        let mut current = "";
        for row in rows {
            let only = |rest: &[&'static str]| rest.first().and_then(|all| Build::parse_all(all));
            match Vec::from_iter(row.split('\t'))[..] {
                ["", wire, presence, shape, ref rest @ ..] => {
                    let (Shape::Struct(fields), _) = types.get_mut(current)?.last_mut()? else {
                        return None;
                    };
                    let presence = match presence {
                        "required" => Presence::Required,
                        "implied" => Presence::Implied,
                        "optional" => Presence::Optional,
                        _ => return None,
                    };
                    fields.push(Field {
                        wire,
                        presence,
                        shape: Shape::parse(shape),
                        builds: only(rest),
                    });
                }
                [path, shape, ref rest @ ..] => {
                    let builds = only(rest).unwrap_or_else(|| builds.clone());
                    let shapes = types.entry(path).or_default();
                    shapes.push((Shape::parse(shape), builds));
                    current = path;
                }
                _ => return None,
            }
        }
        Some(Self { builds, types })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::options::K8sOpenapi;

    #[test]
    fn every_release_that_a_config_can_choose_is_in_the_table() {
        for release in K8sOpenapi::ALL {
            assert!(!Build::all_of(release.version).is_empty(), "{release:?}");
        }
    }

    #[test]
    fn every_type_that_a_field_names_is_in_the_same_builds() {
        for &build in &TABLE.builds {
            for path in TABLE.types.keys() {
                let Some(Shape::Struct(fields)) = build.shape_of(path) else {
                    continue;
                };
                for field in fields.iter().filter(|field| build.has(field)) {
                    let mut shape = &field.shape;
                    while let Shape::List(inner) | Shape::Map(inner) = shape {
                        shape = inner;
                    }
                    if let Shape::Named(named) = shape {
                        assert!(build.shape_of(named).is_some(), "{path} in {build:?}");
                    }
                }
            }
        }
    }
}
