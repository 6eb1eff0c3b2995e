//! Finds named schemas in a catalog, narrows it to some of its versions, and joins the parts.

use std::collections::BTreeSet;

use super::{Catalog, Component, Kind, Version, merge};
use crate::diagnostic::Report;
use crate::read::limits;
use crate::read::schema::{Form, Schema};

impl Catalog {
    /// The schemas of OpenAPI documents with their keys, whether or not they are resources.
    pub fn named_schemas(&self) -> impl Iterator<Item = (&str, &Schema)> {
        let versions = self.kinds.iter().flat_map(|kind| &kind.versions);
        let resources =
            versions.filter_map(|version| Some((version.component.as_deref()?, &version.schema)));
        resources.chain(
            self.components
                .iter()
                .map(|component| (&*component.key, &component.schema)),
        )
    }

    pub fn named_schema(&self, key: &str) -> Option<&Schema> {
        match self
            .components
            .binary_search_by(|component| (*component.key).cmp(key))
        {
            Ok(position) => Some(&self.components[position].schema),
            Err(_) => Some(self.named_schemas().find(|(name, _)| *name == key)?.1),
        }
    }

    /// The schema at the end of a chain of references.
    pub fn resolved<'a>(&'a self, schema: &'a Schema) -> &'a Schema {
        let chain = std::iter::successors(Some(schema), |link| match &link.form {
            Form::Reference(key) => self.named_schema(key),
            _ => None,
        });
        chain
            .take(limits::MAX_SCHEMA_DEPTH)
            .last()
            .unwrap_or(schema)
    }

    /// Keeps the admitted versions, and the named schemas that they refer to.
    pub fn retain(&mut self, admits: impl Fn(&Kind, &Version) -> bool) {
        for kind in &mut self.kinds {
            let kept: Vec<bool> = kind
                .versions
                .iter()
                .map(|version| admits(kind, version))
                .collect();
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
                        unrouted: Vec::new(),
                        is_swagger: version.is_swagger,
                        origin: version.origin,
                    });
                }
            }
        }
        self.kinds.retain(|kind| !kind.versions.is_empty());
        self.components
            .sort_by_key(|component| component.key.clone());
        let needed = self.referenced_keys();
        self.components
            .retain(|component| needed.contains(&*component.key));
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

    /// Adds the kinds that no path serves. They have no plural, but validation needs none.
    #[cfg(feature = "cli")]
    pub fn with_unrouted_kinds(mut self) -> Self {
        let routed = BTreeSet::from_iter(self.kinds.iter().map(|kind| (&kind.group, &kind.name)));
        let unrouted = self
            .components
            .iter()
            .flat_map(|component| &component.unrouted);
        let unrouted = unrouted.filter(|kind| !routed.contains(&(&kind.group, &kind.name)));
        let unrouted = merge::kinds(unrouted.cloned().collect(), &mut Report::default());
        self.kinds.extend(unrouted);
        self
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
                _ => open.extend(schema.children()),
            }
        }
        keys
    }
}
