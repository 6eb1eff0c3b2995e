//! The names of a struct's accessors and of its builder's setters.

use std::collections::BTreeSet;

use super::claim;

/// An accessor of one of these names would hide a trait's method, or be hidden by it.
const ON_EVERY_STRUCT: &str = "builder clone clone_from default deserialize eq fmt from into \
    json_schema ne new serialize to_owned try_from try_into";

/// Our own methods, and kube's.
const ON_RESOURCES: &str = "annotations annotations_mut api_version apply_defaults crd \
    creation_timestamp extract extract_status finalizers finalizers_mut group kind labels labels_mut \
    managed_fields managed_fields_mut meta meta_mut metadata metadata_mut name_any namespace \
    owner_references owner_references_mut plural resource_version uid validate validate_update version";

/// Hands out the methods of one impl. Ask for those named after fields first, as they matter most.
pub(crate) struct Methods(BTreeSet<String>);

impl Methods {
    pub fn of_struct(is_resource: bool) -> Self {
        let more = if is_resource { ON_RESOURCES } else { "" };
        Self::reserving(&[ON_EVERY_STRUCT, more])
    }

    pub fn of_builder() -> Self {
        Self::reserving(&["build clone new"])
    }

    fn reserving(lists: &[&str]) -> Self {
        let names = lists.iter().flat_map(|list| list.split_whitespace());
        Self(names.map(str::to_owned).collect())
    }

    pub fn plain(&mut self, field: &str) -> String {
        claim(field.to_owned(), &mut self.0)
    }

    /// `template` has `{}` where the field's name goes.
    pub fn derived(&mut self, template: &str, field: &str) -> String {
        let stem = field.trim_end_matches('_');
        let stem = if template.starts_with('{') {
            stem
        } else {
            stem.trim_start_matches('_')
        };
        claim(template.replace("{}", stem), &mut self.0)
    }
}
