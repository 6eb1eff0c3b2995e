//! What all crates in one output folder share, whichever run wrote them: the workspace and the runtime.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::options::Kubernetes;
use crate::project::config::RUNTIME;
use crate::project::output::{Files, Owner, crates_in};
use crate::project::package;

/// One config's part in an output folder.
#[derive(Debug)]
pub(crate) struct Tenant {
    pub out: PathBuf,
    pub crates: BTreeSet<String>,
    pub owner: Option<Owner>,
    pub needs_runtime: bool,
    /// A version that its crates build with.
    pub kubernetes: Kubernetes,
    /// Whether `crates` are all of the config's. If not, its others stay as they are.
    pub is_whole: bool,
}

pub(crate) struct Shared {
    pub files: Files,
    /// Where our files go when they are no longer generated, also for crates that have left the config.
    pub tidied: BTreeSet<String>,
}

impl Tenant {
    /// For the folder as it is now. Crates that another run put there stay members.
    pub fn shared(&self) -> Shared {
        let (mut members, mut tidied) = (self.crates.clone(), self.crates.clone());
        let mut has_other_crates = false;
        for (name, is_owned) in crates_in(&self.out, self.owner.as_ref()) {
            if is_owned && self.is_whole {
                tidied.insert(name);
            } else if name != RUNTIME {
                has_other_crates |= members.insert(name);
            }
        }
        let mut files = Files::default();
        if self.needs_runtime || (has_other_crates && self.out.join(RUNTIME).exists()) {
            files.append(package::runtime::files(&members));
            members.insert(RUNTIME.to_owned());
        }
        tidied.insert(RUNTIME.to_owned());
        let others = members.difference(&self.crates);
        let needed = others.filter_map(|name| self.kubernetes_of(name));
        let kubernetes = Kubernetes::satisfying(needed.chain([self.kubernetes]));
        let members: Vec<&str> = members.iter().map(String::as_str).collect();
        let mut workspace = package::workspace::files(members.iter().copied(), kubernetes);
        tidied.extend(workspace.iter().map(|(path, _)| path.to_owned()));
        workspace.yield_to_user(&self.out, &members);
        files.append(workspace);
        Shared { files, tidied }
    }

    fn kubernetes_of(&self, member: &str) -> Option<Kubernetes> {
        let manifest = std::fs::read_to_string(self.out.join(member).join("Cargo.toml"));
        package::kubernetes_of(&manifest.ok()?.parse().ok()?)
    }
}
