//! The flags that shape generated code where there is no config.

use crate::options::{Helper, Layout, Options, UnknownFields};

#[derive(Debug, clap::Args)]
pub(crate) struct Shaping {
    /// Where types are defined
    #[arg(long, value_enum, default_value_t, requires = "paths")]
    layout: Layout,

    /// What becomes of fields that the schema does not declare
    #[arg(
        long,
        value_enum,
        value_name = "ACTION",
        default_value_t,
        requires = "paths"
    )]
    unknown_fields: UnknownFields,

    /// Make `spec` a plain field, even where the schema lets it be absent
    #[arg(long, requires = "paths")]
    require_spec: bool,

    /// Mark structs #[non_exhaustive], so that a new field breaks no user
    #[arg(long, requires = "paths")]
    non_exhaustive: bool,

    /// The helpers to write [default: all for a crate, none for a module]
    #[arg(
        long,
        value_enum,
        value_delimiter = ',',
        value_name = "LIST",
        requires = "paths"
    )]
    helpers: Option<Vec<Helper>>,

    /// Leave out builders, accessors, apply twins and schemars impls
    #[arg(long, conflicts_with = "helpers")]
    pub no_helpers: bool,
}

impl Shaping {
    pub fn options(&self) -> Options {
        let options = Options::default()
            .require_spec(self.require_spec)
            .non_exhaustive(self.non_exhaustive)
            .layout(self.layout)
            .unknown_fields(self.unknown_fields);
        match &self.helpers {
            Some(helpers) => options.helpers(helpers.iter().copied()),
            None if self.no_helpers => options.helpers([]),
            None => options,
        }
    }
}
