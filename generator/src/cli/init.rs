//! `init`.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::{Verdict, terminal};
use crate::diagnostic::{Diagnostic, Error};
use crate::project::config::{self, Config};

const TEMPLATE: &str = include_str!("../../templates/crdsmith.toml");
const DEFAULT_SOURCE: &str = "crds";

#[derive(clap::Args)]
pub(super) struct Init {
    /// Where the CRDs are: a URL, a repository that ends in .git, or a path from the config's folder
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
        let quoted = toml::Value::from(&*self.source);
        let is_repository = self.source.trim_end_matches('/').ends_with(".git");
        let source = match self.source.split_once("://") {
            _ if is_repository => format!("git = {quoted}, ref = \"HEAD\", path = \".\""),
            Some(("http" | "https", _)) => format!("url = {quoted}"),
            Some(_) => {
                let error = Diagnostic::error(format!("cannot tell what {quoted} is"));
                return Err(error
                    .with_hint(
                        "give a path, an http or https URL, or a repository that ends in `.git`",
                    )
                    .into());
            }
            None => format!("path = {quoted}"),
        };
        let (head, tail) = TEMPLATE.split_once("SOURCE").unwrap_or_default();
        let text = [&head.replace("NAME", &name), &source, tail].concat();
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
        } else if is_repository {
            "Set the source's `ref` to a tag and its `path` to the CRDs, and run".to_owned()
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
