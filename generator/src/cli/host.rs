//! The program that embeds the commands.

use std::path::{Path, PathBuf};

/// The binary's default, which the help of each command names.
pub(super) const DEFAULT_CONFIG: &str = "crdsmith.toml";

/// The program in which the commands run.
#[derive(Clone, Debug)]
pub struct Host {
    /// How a user calls it, for messages that say what to run.
    pub(crate) program: String,
    pub(super) default_config: PathBuf,
}

impl Host {
    /// `program` is how a user calls it, such as `cargo xtask`.
    ///
    /// `init` writes `default_config` from the current folder. The other commands look for it there,
    /// and then from each folder above.
    pub fn new(program: impl Into<String>, default_config: impl Into<PathBuf>) -> Self {
        Self {
            program: program.into(),
            default_config: default_config.into(),
        }
    }

    /// The config's path. Like Cargo, this looks for the default in the current folder and its parents.
    pub(crate) fn config(&self, given: Option<&Path>) -> PathBuf {
        let here = std::env::current_dir().unwrap_or_default();
        let found = || {
            let mut folders = here.ancestors();
            let steps = folders.position(|folder| folder.join(&self.default_config).exists());
            let up = PathBuf::from_iter(std::iter::repeat_n("..", steps.unwrap_or(0)));
            up.join(&self.default_config)
        };
        given.map_or_else(found, Path::to_owned)
    }
}
