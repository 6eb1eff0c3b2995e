//! The files that let Cargo work in the output folder with no flags.

use toml_edit::{DocumentMut, table, value};

use super::manifest::list;
use crate::options::Kubernetes;
use crate::project::output::Files;

pub(crate) fn files<'a>(
    members: impl IntoIterator<Item = &'a str>,
    kubernetes: Kubernetes,
) -> Files {
    let mut manifest = DocumentMut::new();
    manifest["workspace"] = table();
    manifest["workspace"]["resolver"] = value("3");
    manifest["workspace"]["members"] = list(members);
    // Cargo makes the runtime's validator a member too, which only the feature `validate` needs.
    manifest["workspace"]["default-members"] = manifest["workspace"]["members"].clone();

    let cargo_config = format!(
        "# k8s-openapi needs a Kubernetes version, which only a program may choose through a feature.\n\
         [env]\nK8S_OPENAPI_ENABLED_VERSION = \"{kubernetes}\"\n"
    );
    let mut files = Files::default();
    files.add("Cargo.toml".to_owned(), &manifest.to_string());
    files.add(".cargo/config.toml".to_owned(), &cargo_config);
    files.add(".gitignore".to_owned(), "/target/\n");
    files
}
