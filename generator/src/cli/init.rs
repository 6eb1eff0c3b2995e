//! `init`.

use std::path::PathBuf;

use super::{Host, Verdict, terminal};
use crate::diagnostic::Error;
use crate::project::init::{self, DEFAULT_SOURCE, Outcome};

/// The flags of `init`.
#[derive(Debug, clap::Args)]
pub struct Init {
    /// Where the CRDs are: a git repository, the URL of a file, or a path from the config's folder
    #[arg(value_name = "SOURCE", default_value = DEFAULT_SOURCE)]
    source: String,

    /// The repository's tag, branch or commit [default: its newest release]
    #[arg(long = "ref", value_name = "REF")]
    reference: Option<String>,

    /// The crate's name [default: the repository's or the folder's, with -crds]
    #[arg(long, value_name = "CRATE")]
    name: Option<String>,

    /// The config file to write [default: crdsmith.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl Init {
    pub(super) fn run(self, host: &Host) -> Result<Verdict, Error> {
        let config = self.config.as_ref().unwrap_or(&host.default_config);
        let (name, reference) = (self.name.as_deref(), self.reference.as_deref());
        let mut next = "Now run".to_owned();
        match init::write(config, name, &self.source, reference)? {
            Outcome::Ready => {}
            Outcome::FillFolder(crds) => next = format!("Put CRDs in {}, and run", crds.display()),
            Outcome::Surveyed(survey) => terminal::status(survey)?,
            Outcome::NoRepository(error) => terminal::note(format_args!(
                "note: the address is taken for a file's, since git {}",
                error.message()
            )),
        }
        let (path, program) = (config.display(), &host.program);
        terminal::status(format_args!("Wrote {path}. {next} `{program} generate`.\n"))?;
        Ok(Verdict::Positive)
    }
}
