//! Narrows a catalog to some of its versions, and joins the narrowed parts.

use std::collections::BTreeSet;

use super::{Catalog, Component, Kind, Version, merge};
use crate::diagnostic::Report;
use crate::read::schema::{Additional, Form, Schema};

impl Catalog {
    /// Keeps the admitted versions, and the named schemas that they refer to.
    pub fn retain(&mut self, admits: impl Fn(&Kind, &Version) -> bool) {
        for kind in &mut self.kinds {
            let kept: Vec<bool> = kind.versions.iter().map(|one| admits(kind, one)).collect();
            if !kept.contains(&false) {
                continue;
            }
            let entries = kind.version_entries().iter().zip(&kept);
            let entries = entries.filter(|(_, kept)| **kept);
            kind.set_version_entries(Some(entries.map(|(entry, _)| entry.clone()).collect()));
            for (version, is_kept) in std::mem::take(&mut kind.versions).into_iter().zip(kept) {
                if is_kept {
                    kind.versions.push(version);
                } else if let Some(key) = version.component {
                    // A kept kind may hold this one, as a StatefulSet holds claims.
                    self.components.push(Component {
                        key,
                        group: kind.group.clone(),
                        version: version.name,
                        name: kind.name.clone(),
                        schema: version.schema,
                        origin: version.origin,
                    });
                }
            }
        }
        self.kinds.retain(|kind| !kind.versions.is_empty());
        self.components.sort_by_key(|one| one.key.clone());
        let needed = self.referenced_keys();
        self.components.retain(|one| needed.contains(&*one.key));
    }

    pub fn merged(parts: Vec<Self>, report: &mut Report) -> Self {
        let (mut kinds, mut components) = (Vec::new(), Vec::new());
        for part in parts {
            kinds.extend(part.kinds);
            components.extend(part.components);
        }
        let kinds = merge::kinds(kinds, report);
        let components = merge::components(components, &kinds, report);
        Self { kinds, components }
    }

    fn referenced_keys(&self) -> BTreeSet<String> {
        let versions = self.kinds.iter().flat_map(|kind| &kind.versions);
        let mut open: Vec<&Schema> = versions.map(|version| &version.schema).collect();
        let mut keys = BTreeSet::new();
        while let Some(schema) = open.pop() {
            match &schema.form {
                Form::Reference(key) if keys.insert(key.to_string()) => {
                    open.extend(self.named_schema(key));
                }
                Form::Array(items) => open.extend(items.as_deref()),
                Form::Object(object) => {
                    open.extend(object.properties.iter().map(|property| &property.schema));
                    if let Additional::Typed(values) = &object.additional {
                        open.push(values);
                    }
                }
                _ => {}
            }
        }
        keys
    }
}
