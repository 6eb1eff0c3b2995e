//! The flags that shape generated code where there is no config.

use super::terminal;
use crate::codegen::model::NearMiss;
use crate::diagnostic::printable;
use crate::options::{Helper, K8sOpenapi, Layout, Options, UnknownFields};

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

    /// Use k8s-openapi's types wherever a schema provably is one
    #[arg(long, requires = "paths")]
    built_in_types: bool,

    /// Box optional structs, so that objects take less memory
    #[arg(long, requires = "paths")]
    compact: bool,

    /// The release of k8s-openapi to generate for [default: the newest that is supported]
    #[arg(long, value_name = "RELEASE", requires = "paths")]
    k8s_openapi: Option<K8sOpenapi>,

    /// Say why a struct that resembles one of k8s-openapi's stays a generated type
    #[arg(short, long)]
    verbose: bool,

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
        let mut options = Options::default()
            .built_in_types(self.built_in_types)
            .compact(self.compact)
            .require_spec(self.require_spec)
            .non_exhaustive(self.non_exhaustive)
            .layout(self.layout)
            .unknown_fields(self.unknown_fields);
        options.k8s_openapi = self.k8s_openapi.unwrap_or_default();
        match &self.helpers {
            Some(helpers) => options.helpers(helpers.iter().copied()),
            None if self.no_helpers => options.helpers([]),
            None => options,
        }
    }

    pub fn explain(&self, near_misses: &[NearMiss]) {
        for miss in near_misses.iter().filter(|_| self.verbose) {
            terminal::tell(format_args!("note: {}", printable(&miss.to_string())));
        }
    }
}
