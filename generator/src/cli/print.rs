//! `print`.

use std::path::PathBuf;

use super::options::{OptionFlags, Verbosity};
use super::{Verdict, terminal};
use crate::diagnostic::Error;
use crate::options::Options;
use crate::project::module::Module;

#[derive(clap::Args)]
pub(super) struct Print {
    /// CRDs or OpenAPI documents: files, folders, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    options: OptionFlags,

    #[command(flatten)]
    verbosity: Verbosity,
}

impl Print {
    pub fn run(self) -> Result<Verdict, Error> {
        let module = Module::generate(&self.paths, &self.options.apply_to(Options::default()))?;
        terminal::warn(module.warnings());
        self.verbosity.explain(&module.explanations);
        terminal::print(module.code())?;
        Ok(Verdict::Positive)
    }
}
