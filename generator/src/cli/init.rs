//! `init`.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::commands::{Verdict, terminal};
use crate::config::{self, Config};
use crate::diagnostic::{Diagnostic, Error};

const TEMPLATE: &str = include_str!("../../templates/crdsmith.toml");
const DEFAULT_SOURCE: &str = "crds";

#[derive(clap::Args)]
pub(super) struct Init {
    /// Where the CRDs are: a URL, or a path from the config's folder
    #[arg(value_name = "SOURCE", default_value = DEFAULT_SOURCE)]
    source: String,

    /// The crate's name [default: the folder's, with -crds]
    #[arg(long, value_name = "CRATE")]
    name: Option<String>,

    /// The config file to write
    #[arg(long, value_name = "FILE", default_value = "crdsmith.toml")]
    config: PathBuf,
}

impl Init {
    pub fn run(self) -> Result<Verdict, Error> {
        let path = &self.config;
        let name = self.name.unwrap_or_else(|| default_name(path));
        config::check_name(&name)?;
        let key = if self.source.contains("://") {
            "url"
        } else {
            "path"
        };
        let source = format!("{key} = {}", toml::Value::from(&*self.source));
        let text = TEMPLATE.replace("NAME", &name).replace("SOURCE", &source);
        let config = Config::parse(path, text.as_bytes())?;

        let written = fs::create_dir_all(config.folder())
            .and_then(|()| File::create_new(path)?.write_all(text.as_bytes()));
        written.map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => Diagnostic::error(format!("{} exists", path.display()))
                .with_hint("add a table `[crates.NAME]` to it, or name another with `--config`"),
            _ => Diagnostic::io("write", path, error),
        })?;
        let crds = config.beside(&self.source);
        let next = if self.source == DEFAULT_SOURCE && fs::create_dir(&crds).is_ok() {
            format!("Put CRDs in {}, and run", crds.display())
        } else {
            "Now run".to_owned()
        };
        let path = path.display();
        terminal::print(format_args!("Wrote {path}. {next} `crdsmith generate`.\n"))?;
        Ok(Verdict::Positive)
    }
}

fn default_name(config: &Path) -> String {
    let config = std::path::absolute(config).unwrap_or_default();
    let folder = config.parent().and_then(Path::file_name);
    let folder = folder.unwrap_or_default().to_string_lossy().to_lowercase();
    let words = folder.split(|c: char| !c.is_ascii_alphanumeric());
    let words = words.filter(|word| !matches!(*word, "" | "crds"));
    let name = words.chain(["crds"]).collect::<Vec<_>>().join("-");
    match config::check_name(&name) {
        Ok(()) => name,
        Err(_) => "my-crds".to_owned(),
    }
}
