//! kopium, the peer that we measure against.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::{places, process};

pub struct Kopium(PathBuf);

impl Kopium {
    /// Installs the newest release that meets `requirement`, unless it is there already.
    pub fn install(requirement: &str) -> Result<Self> {
        let root = places::scratch("kopium");
        let mut cargo = process::cargo(places::workspace());
        process::show(
            cargo
                .args([
                    "install",
                    "--quiet",
                    "kopium",
                    "--version",
                    requirement,
                    "--root",
                ])
                .arg(&root),
        )?;
        Ok(Self(root.join("bin/kopium")))
    }

    pub fn version(&self) -> Result<String> {
        Ok(process::output(Command::new(&self.0).arg("--version"))?
            .trim()
            .to_owned())
    }

    /// With the docs and derives that our types have.
    pub fn command(&self, crd: &Path) -> Command {
        let mut command = Command::new(&self.0);
        command.args([
            "--docs",
            "--derive=Default",
            "--derive=PartialEq",
            "--smart-derive-elision",
            "--filename",
        ]);
        command.arg(crd);
        command
    }
}
