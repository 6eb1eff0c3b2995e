//! The variants of a string enum.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::codegen::model::{Choice, Enum, Ident, KeptAt, Variant};
use crate::codegen::naming;
use crate::read::schema::{Form, Schema};

/// The schema's members, and then those that only an earlier release had.
pub(super) fn of(schema: &Schema, kept: KeptAt<'_>) -> Enum {
    let kept = BTreeMap::from_iter(variants(kept).map(|(wire, name)| (&**wire, name)));
    let members = match &schema.form {
        Form::StringEnum(members) => &members[..],
        _ => &[],
    };
    let mut wires = Vec::from_iter(members.iter().map(|wire| &**wire));
    let listed = BTreeSet::from_iter(wires.iter().copied());
    wires.extend(kept.keys().filter(|wire| !listed.contains(*wire)));
    let names = naming::variants(&wires, |wire: &str| kept.get(wire).copied());
    let variant = |(wire, name): (&str, Ident)| Variant {
        wire: wire.into(),
        name,
        // A schema with no list allows every value.
        is_deprecated: !listed.is_empty() && !listed.contains(wire),
    };
    let default = schema.default().and_then(|default| default.as_text());
    Enum {
        variants: wires.into_iter().zip(names).map(variant).collect(),
        default: default.cloned().unwrap_or_default(),
    }
}

/// Whether an earlier release had an enum here.
pub(super) fn is_kept(kept: KeptAt<'_>) -> bool {
    variants(kept).next().is_some()
}

fn variants(kept: KeptAt<'_>) -> impl Iterator<Item = (&Arc<str>, &Ident)> {
    kept.iter().filter_map(|choice| match choice {
        Choice::Variant { wire, name } => Some((wire, name)),
        _ => None,
    })
}
