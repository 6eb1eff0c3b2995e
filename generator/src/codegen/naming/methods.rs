//! The names of a struct's accessors and of its builder's setters.

use std::collections::{BTreeMap, BTreeSet};

use super::claim;
use crate::codegen::model::{Access, Ident, Setting};

/// An accessor of one of these names would hide a trait's method, or be hidden by it.
const ON_EVERY_STRUCT: &str = "builder clone clone_from default deserialize eq fmt from into \
    json_schema ne new serialize to_owned try_from try_into";

/// Our own methods, and kube's.
const ON_RESOURCES: &str = "annotations annotations_mut api_version apply_defaults crd \
    creation_timestamp extract extract_status finalizers finalizers_mut group kind labels labels_mut \
    managed_fields managed_fields_mut meta meta_mut metadata metadata_mut name_any namespace \
    owner_references owner_references_mut plural resource_version uid validate \
    validate_status_update validate_update version";

/// Names the parameters of a keyed list's methods after the keys, avoiding those methods' local variables.
pub(crate) fn key_parameters() -> impl FnMut(&Ident) -> Ident {
    let mut taken = BTreeSet::from(["index", "item", "key"].map(str::to_owned));
    move |field| claim(field.as_str(), &mut taken)
}

/// Hands out the methods of one impl. Ask for those named after fields first, as they matter most.
pub(crate) struct MethodNames {
    taken: BTreeSet<String>,
    /// By field, the names of an earlier release, which only that field's methods may have.
    kept: BTreeMap<Ident, Vec<Ident>>,
}

impl MethodNames {
    pub fn of_struct(is_resource: bool) -> Self {
        let more = if is_resource { ON_RESOURCES } else { "" };
        Self::reserving(&[ON_EVERY_STRUCT, more])
    }

    pub fn of_builder() -> Self {
        Self::reserving(&["build clone new"])
    }

    fn reserving(lists: &[&str]) -> Self {
        let names = lists.iter().flat_map(|list| list.split_whitespace());
        Self {
            taken: names.map(str::to_owned).collect(),
            kept: BTreeMap::new(),
        }
    }

    /// Holds each name back for its field.
    pub fn keep<'a>(&mut self, methods: impl Iterator<Item = (&'a Ident, &'a Ident)>) {
        for (field, name) in methods {
            if self.taken.insert(name.as_str().to_owned()) {
                let names = self.kept.entry(field.clone()).or_default();
                names.push(name.clone());
            }
        }
    }

    pub fn accessor(&mut self, access: Access, field: &Ident) -> Ident {
        match access {
            Access::Get => self.claim(field, field.as_str()),
            Access::GetMut => self.claim_with_affixes("", field, "_mut"),
            Access::List => self.claim_with_affixes("", field, "_list"),
            Access::At => self.claim_with_affixes("", field, "_at"),
            Access::Push => self.claim_with_affixes("", field, "_push"),
        }
    }

    /// A keyed list's methods: to get, to find or append, to remove, and to search.
    pub fn keyed(&mut self, field: &Ident) -> [Ident; 4] {
        ["_get", "_entry", "_remove", "_position"]
            .map(|suffix| self.claim_with_affixes("", field, suffix))
    }

    pub fn or_default(&mut self, field: &Ident) -> Ident {
        self.claim_with_affixes("", field, "_or_default")
    }

    /// Claims a union's method, or holds back the one that it had in an earlier release.
    pub fn choice(&mut self, name: &str) -> Ident {
        claim(name, &mut self.taken)
    }

    pub fn claim_to_builder(&mut self) -> Ident {
        claim("to_builder", &mut self.taken)
    }

    pub fn setter(&mut self, setting: Setting, field: &Ident) -> Ident {
        match setting {
            Setting::Name => self.claim(field, "name"),
            Setting::Namespace => self.claim(field, "namespace"),
            Setting::Label => self.claim(field, "label"),
            Setting::Annotation => self.claim(field, "annotation"),
            Setting::Owner => self.claim(field, "owner"),
            Setting::Set | Setting::MergeMetadata => self.claim(field, field.as_str()),
            Setting::SetNull => self.claim_with_affixes("", field, "_null"),
            Setting::Build => self.claim_with_affixes("", field, "_with"),
            Setting::Add => self.claim_with_affixes("add_", field, ""),
            Setting::BuildAndAdd => self.claim_with_affixes("add_", field, "_with"),
            Setting::Insert => self.claim_with_affixes("insert_", field, ""),
            Setting::BuildAndInsert => self.claim_with_affixes("insert_", field, "_with"),
        }
    }

    /// rustc warns of two underscores in a row.
    fn claim_with_affixes(&mut self, prefix: &str, field: &Ident, suffix: &str) -> Ident {
        let stem = field.as_str().trim_end_matches('_');
        let stem = match prefix {
            "" => stem,
            _ => stem.trim_start_matches('_'),
        };
        self.claim(field, &[prefix, stem, suffix].concat())
    }

    /// A kept name may have underscores from a clash.
    fn claim(&mut self, field: &Ident, name: &str) -> Ident {
        let stem = name.trim_end_matches('_');
        let mut kept = self.kept.get(field).into_iter().flatten();
        match kept.find(|kept| kept.as_str().trim_end_matches('_') == stem) {
            Some(kept) => kept.clone(),
            None => claim(name, &mut self.taken),
        }
    }
}
