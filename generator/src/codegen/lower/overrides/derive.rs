//! Adds the user's derives to the types that can have them.

use super::matching;
use crate::codegen::model::{Body, Model, Type, TypeId, UserPath};
use crate::diagnostic::{Diagnostic, Report};
use crate::options::Overrides;

pub(crate) fn derive(model: &mut Model, derives: &Overrides<Vec<String>>, report: &mut Report) {
    for (glob, entry) in derives {
        for path in &entry.value {
            let outcome = add(model, glob, path).map_err(|error| entry.blame(error));
            if let Some(warning) = report.note(outcome).flatten() {
                report.push(entry.blame(warning));
            }
        }
    }
}

/// What a derive's path stands for.
enum Derive {
    /// Every type already has this derive.
    Present,
    Standard(Standard),
    /// No type can have it, for this reason.
    Impossible(&'static str),
    /// It takes names and optionality from serde's attributes, which our types do not have.
    ReadsSerde,
    Foreign,
}

/// Derives that describe a type's JSON, each with the crates that have it.
const READERS_OF_SERDE: [(&str, &[&str]); 10] = [
    ("ApiComponent", &["apistos"]),
    ("Apiv2Schema", &["paperclip"]),
    ("IntoParams", &["utoipa"]),
    ("KubeSchema", &["kube", "kube_derive"]),
    ("OaSchema", &["oasgen"]),
    ("TS", &["ts_rs"]),
    ("ToParameters", &["salvo", "salvo_oapi"]),
    ("ToSchema", &["utoipa", "utoipa_gen", "salvo", "salvo_oapi"]),
    ("Tsify", &["tsify", "tsify_next"]),
    ("Type", &["specta"]),
];

impl Derive {
    /// A name counts as the well-known trait only without a path, or with the path of that trait's crate.
    fn of(path: &str) -> Self {
        let segments: Vec<&str> = path
            .split("::")
            .map(str::trim)
            .filter(|segment| !segment.is_empty())
            .collect();
        let is_in = |crates: &[&str]| {
            segments.len() == 1
                || segments
                    .iter()
                    .rev()
                    .skip(1)
                    .any(|segment| crates.contains(segment))
        };
        let is_standard = is_in(&["core", "std"]);
        match segments.last().copied().unwrap_or_default() {
            "Clone" | "Debug" | "Default" | "PartialEq" if is_standard => Self::Present,
            "Serialize" | "Deserialize" if is_in(&["serde", "serde_derive"]) => Self::Present,
            "JsonSchema" if is_in(&["schemars", "schemars_derive"]) => Self::Impossible(
                "the crate's `schemars` feature implements it, with the constraints",
            ),
            "Copy" if is_standard => Self::Impossible(
                "strings stand in the way, and each enum has one for unrecognized values",
            ),
            "Eq" if is_standard => Self::Standard(Standard::Eq),
            "Hash" if is_standard => Self::Standard(Standard::Hash),
            "PartialOrd" if is_standard => Self::Standard(Standard::PartialOrd),
            "Ord" if is_standard => Self::Standard(Standard::Ord),
            name if READERS_OF_SERDE
                .iter()
                .any(|(known, crates)| name == *known && is_in(crates)) =>
            {
                Self::ReadsSerde
            }
            _ => Self::Foreign,
        }
    }
}

/// The standard derives, which hold only if they hold for every field.
#[derive(Clone, Copy, PartialEq)]
enum Standard {
    Eq,
    Hash,
    PartialOrd,
    Ord,
}

impl Standard {
    fn with_supertraits(self) -> &'static [&'static str] {
        match self {
            Self::Eq => &["Eq"],
            Self::Hash => &["Hash"],
            Self::PartialOrd => &["PartialOrd"],
            Self::Ord => &["Eq", "Ord", "PartialOrd"],
        }
    }

    /// What keeps a type from having this derive.
    fn obstacle(self, model: &Model, id: TypeId) -> Option<String> {
        model.reachable([id]).into_iter().find_map(|below| {
            let (name, body) = (&model[below].name, &model[below].body);
            if let Body::BuiltIn(ty) = body {
                return Some(format!("`{name}` is k8s-openapi's `{}`", ty.name()));
            }
            if !body.is_defined() {
                return Some(format!("`{name}` is replaced, so its traits are unknown"));
            }
            let mut leaves = body.field_types().map(Type::innermost);
            let held = match leaves.find(|leaf| !self.holds_for(leaf))? {
                Type::F64 => "a float",
                Type::Json => "a JSON value",
                Type::DateTime | Type::MicroTime | Type::Duration => {
                    "a time or a duration as text, which has no order"
                }
                Type::BuiltIn(_) => "a type of k8s-openapi",
                Type::Replaced(_) => "a replaced type, whose traits are unknown",
                _ => "metadata",
            };
            Some(format!("`{name}` holds {held}"))
        })
    }

    /// Whether a type's own fields allow it, whatever the generated types that they hold.
    fn fits(self, body: &Body) -> bool {
        let mut leaves = body.field_types().map(Type::innermost);
        body.is_defined() && leaves.all(|leaf| self.holds_for(leaf))
    }

    fn holds_for(self, leaf: &Type) -> bool {
        match leaf {
            Type::F64 => self == Self::PartialOrd,
            Type::Json | Type::DateTime | Type::MicroTime | Type::Duration => {
                matches!(self, Self::Eq | Self::Hash)
            }
            Type::ObjectMeta | Type::BuiltIn(_) | Type::Replaced(_) => false,
            _ => true,
        }
    }
}

/// Adds one derive to the types that match a glob. It may return a warning.
fn add(model: &mut Model, glob: &str, text: &str) -> Result<Option<Diagnostic>, Diagnostic> {
    let Some(path) = UserPath::parse::<syn::Path>(text) else {
        return Err(Diagnostic::error(format!(
            "`derives` gives `{text}`, which is not a Rust path"
        ))
        .with_hint("write one derive in each string, such as `Eq`"));
    };
    let ids = matching(model, "derives", glob)?;
    if ids.iter().all(|&id| model[id].body == Body::MapAlias) {
        let error = Diagnostic::error(format!(
            "`derives` names `{glob}`, which is an alias of a map"
        ));
        return Err(error.with_hint("name the struct that holds it"));
    }
    match Derive::of(text) {
        Derive::Present => Ok(None),
        Derive::Standard(standard) => {
            add_standard(model, &ids, standard, glob, text).map(|()| None)
        }
        Derive::Impossible(reason) => {
            Err(Diagnostic::error(format!("`derives` cannot add `{text}`")).with_hint(reason))
        }
        foreign @ (Derive::ReadsSerde | Derive::Foreign) => {
            for &id in &ids {
                model[id].derives.insert(path.clone());
            }
            Ok(matches!(foreign, Derive::ReadsSerde).then(|| {
                Diagnostic::warning(format!(
                    "`{text}` reads serde's attributes, which generated types do not have: \
                     it will describe Rust's names, and not the wire's"
                ))
                .with_hint("the crate's `schemars` feature gives each type's true schema")
            }))
        }
    }
}

fn add_standard(
    model: &mut Model,
    ids: &[TypeId],
    standard: Standard,
    glob: &str,
    path: &str,
) -> Result<(), Diagnostic> {
    let obstacle = |id: &TypeId| standard.obstacle(model, *id);
    let unable = model.with_holders(|body| !standard.fits(body));
    let able = model.reachable(ids.iter().copied().filter(|id| !unable.contains(id)));
    if able.is_empty() {
        let error = Diagnostic::error(format!("no type that `{glob}` matches can derive `{path}`"));
        return Err(ids
            .iter()
            .find_map(obstacle)
            .into_iter()
            .fold(error, Diagnostic::with_hint));
    }
    for id in able {
        let names = standard.with_supertraits().iter();
        model[id]
            .derives
            .extend(names.filter_map(|name| UserPath::parse::<syn::Path>(name)));
    }
    Ok(())
}
