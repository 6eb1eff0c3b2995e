//! Declares a struct whose fields are keys of the config.

/// What a config key affects, which decides how far a change to it raises a crate's version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeyRole {
    /// It changes the generated types, so any change can break users.
    Api,
    /// Adding to its value breaks nobody, but any other change can.
    Additive,
    /// It is a switch that can deny users something, so going back to its default breaks nobody.
    Restriction,
    /// It is copied to the manifest's `[package]`.
    Metadata,
    /// It changes the package, but no code.
    Packaging,
    /// The lock does not record it. `update` compares what it selects, such as the schemas.
    Input,
}

/// A struct that [`config_keys!`] declares.
pub(crate) trait ConfigKeys: Default + serde::Serialize {
    /// The key of each field, with underscores, and its role.
    const FIELDS: &[(&str, KeyRole)];

    /// The keys as the config spells them.
    fn keys() -> impl Iterator<Item = (String, KeyRole)> {
        let fields = Self::FIELDS.iter();
        fields.map(|(field, role)| (field.replace('_', "-"), *role))
    }

    /// `None` if the struct has no such key.
    fn role(key: &str) -> Option<KeyRole> {
        Self::keys().find_map(|(known, role)| (known == key).then_some(role))
    }

    /// The keys of the wanted roles that differ from their defaults, each in one spelling.
    fn non_default(&self, is_wanted: impl Fn(KeyRole) -> bool) -> toml::Table {
        let [mut table, defaults] = [self, &Self::default()]
            .map(|keys| toml::Table::try_from(keys).expect("every key has a TOML form"));
        table.retain(|key, value| {
            Self::role(key).is_some_and(&is_wanted) && defaults.get(key) != Some(value)
        });
        table
    }
}

/// Declares a struct with fields written as `name: Type => Role`, so that no key can lack a role.
/// The key is the field's name in kebab case, unless `name as "key"` gives another. Its default is
/// that of its type.
macro_rules! config_keys {
    (
        $(#[$outer:meta])*
        $visibility:vis struct $name:ident {
            $($(#[$attribute:meta])* $field:ident $(as $key:literal)?: $type:ty => $role:ident,)*
        }
    ) => {
        $(#[$outer])*
        #[derive(Clone, Debug, Default, serde::Deserialize, serde::Serialize)]
        #[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
        $visibility struct $name {
            $($(#[$attribute])* $(#[serde(rename = $key)])? pub(crate) $field: $type,)*
        }

        impl $crate::options::ConfigKeys for $name {
            // Each array starts with the explicit key if there is one, and otherwise with the field's name.
            const FIELDS: &[(&str, $crate::options::KeyRole)] = &[$(
                ([$($key,)? stringify!($field)][0], $crate::options::KeyRole::$role),
            )*];
        }
    };
}

pub(crate) use config_keys;
