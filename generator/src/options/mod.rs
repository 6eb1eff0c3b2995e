//! The choices that shape generated code.

mod k8s_openapi;
mod keys;
mod overrides;
mod unions;
mod values;

use std::collections::{BTreeMap, BTreeSet};

use crate::diagnostic::{Diagnostic, Error, Origin};

pub(crate) use k8s_openapi::{K8sOpenapi, Kubernetes};
pub(crate) use keys::{ConfigKeys, KeyRole, config_keys};
pub(crate) use overrides::{Override, Overrides};
pub(crate) use unions::{DeclaredUnion, DeclaredUnions};
pub use values::{Helper, Layout, UnknownFields};
pub(crate) use values::{OnByDefault, Product};

// Each field is a config key, a setting in the lock and, unless clap skips it, a flag whose help
// is the field's doc comment.
config_keys! {
    /// The choices that shape generated code. Each matches the config key of its name.
    #[cfg_attr(feature = "commands", derive(clap::Args), command(about = None))]
    pub struct Options {
        /// Where types are defined
        #[cfg_attr(feature = "commands", arg(long, value_enum, default_value_t))]
        layout: Layout => Api,

        /// What becomes of fields that the schema does not declare
        #[cfg_attr(feature = "commands", arg(long, value_enum, default_value_t, value_name = "ACTION"))]
        unknown_fields: UnknownFields => Api,

        /// The helpers to write [default: all for a crate, none for a module]
        #[cfg_attr(feature = "commands", arg(long, value_enum, value_delimiter = ',', value_name = "LIST"))]
        helpers: Option<Vec<Helper>> => Additive,

        #[cfg_attr(feature = "commands", arg(skip))]
        validate: OnByDefault => Restriction,

        /// Make struct literals end in ..Default::default(), so that a new field breaks no user
        #[cfg_attr(feature = "commands", arg(long))]
        non_exhaustive: bool => Restriction,

        /// Make `spec` a plain field, even where the schema lets it be absent
        #[cfg_attr(feature = "commands", arg(long))]
        require_spec: bool => Api,

        /// Use k8s-openapi's types wherever a schema provably is one
        #[cfg_attr(feature = "commands", arg(long))]
        built_in_types: bool => Api,

        /// Box optional structs, so that objects take less memory
        #[cfg_attr(feature = "commands", arg(long))]
        compact: bool => Api,

        #[cfg_attr(feature = "commands", arg(skip))]
        renames as "rename": Overrides<String> => Api,

        #[cfg_attr(feature = "commands", arg(skip))]
        replacements as "replace": Overrides<String> => Api,

        #[cfg_attr(feature = "commands", arg(skip))]
        #[serde(deserialize_with = "overrides::derives")]
        derives: Overrides<Vec<String>> => Additive,

        #[cfg_attr(feature = "commands", arg(skip))]
        unions: Overrides<DeclaredUnions> => Additive,

        /// The release of k8s-openapi to generate for
        #[cfg_attr(feature = "commands", arg(long, default_value_t, value_name = "RELEASE"))]
        k8s_openapi: K8sOpenapi => Api,
    }
}

impl Options {
    /// Chooses where types are defined.
    pub fn layout(mut self, layout: Layout) -> Self {
        self.layout = layout;
        self
    }

    /// Chooses what becomes of fields that a schema does not declare.
    pub fn unknown_fields(mut self, unknown_fields: UnknownFields) -> Self {
        self.unknown_fields = unknown_fields;
        self
    }

    /// Chooses the helpers. By default a crate has them all, and a module none.
    ///
    /// A crate has [`Helper::Kube`] and [`Helper::Validate`] even if the list lacks them, since they
    /// add no code for each type.
    pub fn helpers(mut self, helpers: impl IntoIterator<Item = Helper>) -> Self {
        self.helpers = Some(helpers.into_iter().collect());
        self
    }

    /// Gives each struct a hidden field, so that its literals end in `..Default::default()` and a new field breaks no user.
    pub fn non_exhaustive(mut self, enabled: bool) -> Self {
        self.non_exhaustive = enabled;
        self
    }

    /// Makes `spec` a plain field, even where the schema lets it be absent.
    pub fn require_spec(mut self, enabled: bool) -> Self {
        self.require_spec = enabled;
        self
    }

    /// Uses k8s-openapi's types wherever a schema provably is one, and the runtime's for times and durations.
    pub fn built_in_types(mut self, enabled: bool) -> Self {
        self.built_in_types = enabled;
        self
    }

    /// Boxes every optional struct below a resource's own fields, so that objects take less memory.
    pub fn compact(mut self, enabled: bool) -> Self {
        self.compact = enabled;
        self
    }

    /// Chooses the release of k8s-openapi, such as `0.28`, instead of the newest that crdsmith knows.
    ///
    /// A later release is accepted too, with a warning that says what is then unchecked.
    pub fn k8s_openapi(mut self, release: &str) -> Result<Self, Error> {
        self.k8s_openapi = release.parse().map_err(Diagnostic::error)?;
        Ok(self)
    }

    /// Gives the types whose names match a glob another name. `Type.field` names one field of those types.
    pub fn rename(mut self, from: impl Into<String>, to: impl Into<String>) -> Self {
        self.renames.entry(from.into()).or_default().value = to.into();
        self
    }

    /// Replaces the types whose names match a glob with the serde type at a Rust path.
    ///
    /// `Type.field` names one field of those types, `Type.field[]` its items and `Type.field{}` its values.
    pub fn replace(mut self, glob: impl Into<String>, path: impl Into<String>) -> Self {
        self.replacements.entry(glob.into()).or_default().value = path.into();
        self
    }

    /// Adds a derive to the types whose names match a glob.
    pub fn derive(mut self, glob: impl Into<String>, path: impl Into<String>) -> Self {
        self.derives
            .entry(glob.into())
            .or_default()
            .value
            .push(path.into());
        self
    }

    /// Says that the types whose names match a glob have exactly one of these fields.
    pub fn union(
        self,
        glob: impl Into<String>,
        members: impl IntoIterator<Item: Into<String>>,
    ) -> Self {
        self.with_union(glob.into(), DeclaredUnion::of(members, false))
    }

    /// Says that the types whose names match a glob have at most one of these fields.
    pub fn optional_union(
        self,
        glob: impl Into<String>,
        members: impl IntoIterator<Item: Into<String>>,
    ) -> Self {
        self.with_union(glob.into(), DeclaredUnion::of(members, true))
    }

    fn with_union(mut self, glob: String, union: DeclaredUnion) -> Self {
        self.unions.entry(glob).or_default().value.0.push(union);
        self
    }

    /// The options as the lock records them. Writing out a default changes nothing.
    pub(crate) fn to_table(&self) -> toml::Table {
        let mut table = self.non_default(|_| true);
        // The defaults of these two can change with the generator's version.
        let helpers = self.listed_helpers(Product::Crate).into_iter();
        let helpers = Vec::from_iter(helpers.map(Helper::feature));
        table.insert("helpers".to_owned(), helpers.into());
        table.insert(
            "k8s-openapi".to_owned(),
            self.k8s_openapi.to_string().into(),
        );
        table
    }

    /// Tells each override where it was written. `find` gets the config key and the glob.
    pub(crate) fn locate_overrides(&mut self, find: impl Fn(&str, &str) -> Option<Origin>) {
        for (glob, entry) in &mut self.renames {
            entry.origin = find("rename", glob);
        }
        for (glob, entry) in &mut self.replacements {
            entry.origin = find("replace", glob);
        }
        for (glob, entry) in &mut self.derives {
            entry.origin = find("derives", glob);
        }
        for (glob, entry) in &mut self.unions {
            entry.origin = find("unions", glob);
        }
    }

    /// The crates that replacements and derives name, each with the place of one such entry.
    pub(crate) fn named_crates(&self) -> BTreeMap<&str, Option<&Origin>> {
        let replacements = self.replacements.values();
        let replacements = replacements.map(|entry| (&entry.value, &entry.origin));
        let derives = self.derives.values();
        let derives =
            derives.flat_map(|entry| entry.value.iter().map(|path| (path, &entry.origin)));
        let mut crates = BTreeMap::new();
        for (path, origin) in replacements.chain(derives) {
            let words = path.split(|c: char| !(c.is_alphanumeric() || matches!(c, '_' | ':')));
            let roots =
                words.filter_map(|word| Some(word.trim_start_matches(':').split_once("::")?.0));
            let roots = roots.filter(|root| root.starts_with(char::is_lowercase));
            crates.extend(roots.map(|root| (root, origin.as_ref())));
        }
        crates
    }

    /// Whether fields may hold the runtime's times, whose values are jiff's.
    pub(crate) fn needs_jiff(&self) -> bool {
        self.built_in_types || self.named_crates().contains_key("crdsmith_runtime")
    }

    pub(crate) fn helpers_for(&self, product: Product) -> BTreeSet<Helper> {
        let mut helpers = self.listed_helpers(product);
        helpers.retain(|helper| *helper != Helper::Validate || self.validate.0);
        helpers
    }

    /// What the key `helpers` alone stands for.
    fn listed_helpers(&self, product: Product) -> BTreeSet<Helper> {
        match (product, self.helpers.clone().map(BTreeSet::from_iter)) {
            (Product::Crate, None) => Helper::ALL.into(),
            (Product::Crate, Some(chosen)) => &chosen | &[Helper::Kube, Helper::Validate].into(),
            (Product::Module, chosen) => chosen.unwrap_or_default(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recorded(text: &str) -> toml::Table {
        toml::from_str::<Options>(text).unwrap().to_table()
    }

    #[test]
    fn only_defaults_that_can_change_are_recorded() {
        let defaults = "layout = 'nested'\nunknown-fields = 'drop'\nrequire-spec = false\n\
                        rename = {}\nderives = []";
        let table = recorded(defaults);
        assert_eq!(Vec::from_iter(table.keys()), ["helpers", "k8s-openapi"]);
        assert_eq!(recorded("require-spec = true")["require-spec"], true.into());
    }

    #[test]
    fn an_option_has_one_spelling() {
        for [left, right] in [
            ["derives = ['Eq']", "derives = { '*' = ['Eq'] }"],
            ["k8s-openapi = '0.28.1'", "k8s-openapi = '0.28'"],
            ["k8s-openapi = '0.99.1'", "k8s-openapi = '0.99'"],
            [
                "helpers = ['kube', 'apply']",
                "helpers = ['apply', 'apply']",
            ],
        ] {
            assert_eq!(recorded(left), recorded(right));
            assert_ne!(recorded(left), recorded(""));
        }
    }
}
