//! `init`.

use std::path::PathBuf;

use super::{Host, Verdict, terminal};
use crate::diagnostic::Error;
use crate::project::init::{self, DEFAULT_SOURCE, Remaining};

/// The flags of `init`.
#[derive(Debug, clap::Args)]
pub struct Init {
    /// Where the CRDs are: a URL, a repository that ends in .git, or a path from the config's folder
    #[arg(value_name = "SOURCE", default_value = DEFAULT_SOURCE)]
    source: String,

    /// The crate's name [default: the folder's, with -crds]
    #[arg(long, value_name = "CRATE")]
    name: Option<String>,

    /// The config file to write [default: crdsmith.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl Init {
    pub(super) fn run(self, host: &Host) -> Result<Verdict, Error> {
        let config = self.config.as_ref().unwrap_or(&host.default_config);
        let next = match init::write(config, self.name.as_deref(), &self.source)? {
            Remaining::Nothing => "Now run".to_owned(),
            Remaining::FillFolder(crds) => format!("Put CRDs in {}, and run", crds.display()),
            Remaining::ChooseRef => {
                "Set the source's `ref` to a tag and its `path` to the CRDs, and run".to_owned()
            }
        };
        let (path, program) = (config.display(), &host.program);
        terminal::status(format_args!("Wrote {path}. {next} `{program} generate`.\n"))?;
        Ok(Verdict::Positive)
    }
}
