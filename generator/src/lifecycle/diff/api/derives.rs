//! Compares the derives of types. A new derive is compatible, unless a method of its trait hides an accessor.

use super::{Api, Apis, TypePair};
use crate::codegen::model::{Ident, TypeId};
use crate::lifecycle::diff::Bump;
use crate::lifecycle::diff::change::{Change, quoted};

/// Rust looks for a method on the receiver before it borrows or dereferences that. So these win over
/// a type's own `&self` method when they are called on a value, a `&mut` or a `Box`.
const TRAIT_METHODS: [(&str, &[&str]); 7] = [
    ("AsMut", &["as_mut"]),
    ("AsRef", &["as_ref"]),
    ("Display", &["to_string"]),
    ("Hash", &["hash"]),
    ("IntoIterator", &["into_iter"]),
    ("Ord", &["clamp", "cmp", "max", "min"]),
    ("PartialOrd", &["ge", "gt", "le", "lt", "partial_cmp"]),
];

/// The inherent methods that the trait or derive at this path hides.
pub(crate) fn methods_hidden_by(path: &str) -> &'static [&'static str] {
    let name = path.rsplit("::").next().unwrap_or(path).trim();
    let found = TRAIT_METHODS.iter().find(|(known, _)| *known == name);
    found.map_or(&[], |(_, methods)| methods)
}

pub(super) fn compare(apis: &Apis, pair: &TypePair) -> Vec<Change> {
    let is_defined = |api: &Api, id| api.body(id).is_defined();
    if !is_defined(&apis.old, pair.old) || !is_defined(&apis.new, pair.new) {
        return Vec::new();
    }
    let (old, new) = (
        &apis.old.model[pair.old].derives,
        &apis.new.model[pair.new].derives,
    );
    let lost = old.difference(new).map(|derive| {
        let text = format!("no longer derives {}", quoted(derive));
        pair.location.change(text).major()
    });
    let gained = new.difference(old).map(|derive| {
        let text = format!("now derives {}", quoted(derive));
        let mut types = [Some(pair.old), apis.old.twin(pair.old)]
            .into_iter()
            .flatten();
        match types.find_map(|id| apis.old.hidden_accessor(id, &derive.to_string())) {
            Some(name) => {
                let text = format!("{text}, whose method hides the accessor {}", quoted(name));
                pair.location.change(text).major()
            }
            None => pair.location.change(text).with_bump(Bump::Minor),
        }
    });
    lost.chain(gained).collect()
}

impl Api {
    /// An accessor of the type that the trait at `path` would hide.
    pub(super) fn hidden_accessor(&self, id: TypeId, path: &str) -> Option<&Ident> {
        let accessors = self.model[self.model.resolve(id)].members.accessors.iter();
        let mut names = accessors.map(|accessor| &accessor.name);
        names.find(|name| methods_hidden_by(path).contains(&name.as_str()))
    }
}
