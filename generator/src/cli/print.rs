//! `print`.

use std::path::PathBuf;

use super::shaping::Shaping;
use super::{Verdict, terminal};
use crate::diagnostic::Error;
use crate::project::module::Module;

#[derive(clap::Args)]
pub(super) struct Print {
    /// CRDs or OpenAPI documents: files, folders, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    shaping: Shaping,
}

impl Print {
    pub fn run(self) -> Result<Verdict, Error> {
        let module = Module::generate(&self.paths, &self.shaping.options())?;
        terminal::warn(module.warnings());
        self.shaping.explain(&module.near_misses);
        terminal::print(module.code())?;
        Ok(Verdict::Positive)
    }
}
