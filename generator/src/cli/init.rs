//! `init`.

use std::path::PathBuf;

use super::{Verdict, terminal};
use crate::diagnostic::Error;
use crate::project::init::{self, DEFAULT_SOURCE, Remaining};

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
        let next = match init::write(&self.config, self.name.as_deref(), &self.source)? {
            Remaining::Nothing => "Now run".to_owned(),
            Remaining::FillFolder(crds) => format!("Put CRDs in {}, and run", crds.display()),
            Remaining::ChooseRef => {
                "Set the source's `ref` to a tag and its `path` to the CRDs, and run".to_owned()
            }
        };
        let path = self.config.display();
        terminal::status(format_args!("Wrote {path}. {next} `crdsmith generate`.\n"))?;
        Ok(Verdict::Positive)
    }
}
