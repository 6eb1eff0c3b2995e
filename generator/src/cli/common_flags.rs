//! The flags that the commands on a config share with Cargo's.

use super::terminal;
use crate::lifecycle::run::{Mode, Policy};

#[derive(Debug, clap::Args)]
pub(crate) struct CommonFlags {
    /// Print only results, warnings and errors
    #[arg(short, long)]
    pub quiet: bool,

    /// Fail if the lock needs to change, or `update` is due
    #[arg(long)]
    pub locked: bool,
}

impl CommonFlags {
    pub fn apply_quiet(&self) {
        terminal::set_quiet(self.quiet);
    }

    pub fn policy(&self, changes_nothing: bool, keeps_going: bool) -> Policy {
        Policy {
            mode: mode(changes_nothing),
            is_locked: self.locked,
            keeps_going,
        }
    }
}

pub(super) fn mode(changes_nothing: bool) -> Mode {
    if changes_nothing {
        Mode::Check
    } else {
        Mode::Write
    }
}
