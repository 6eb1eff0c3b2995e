//! Finds a crate that the registry has under another spelling of a new one's name.

use semver::VersionReq;

use super::cargo::Cargo;
use super::package::Package;
use super::resolver::Lookup;
use crate::diagnostic::Diagnostic;
use crate::project::config::canonical_name;

/// Each spelling takes a run of Cargo, so the new crates share this many.
const MAX_LOOKUPS: usize = 512;

/// This covers every spelling of a name with five separators.
const MAX_SPELLINGS: usize = 32;

/// `new_crates` is how many the run has. The index ignores case, but tells `-` from `_`.
pub(super) fn check(cargo: &Cargo, package: &Package, new_crates: usize) -> Result<(), Diagnostic> {
    let (name, room) = (&package.name, MAX_LOOKUPS / new_crates);
    for spelling in spellings(name, room.clamp(2, MAX_SPELLINGS)) {
        if spelling != *name {
            match cargo.select(&spelling, &VersionReq::STAR)? {
                Lookup::NoSuchCrate(stderr) => check_suggestions(name, &stderr)?,
                Lookup::Found(_) | Lookup::NoSuchVersion => return Err(taken(name, &spelling)),
            }
        }
    }
    Ok(())
}

/// Cargo names the crates that resemble one which it has not found.
pub(super) fn check_suggestions(name: &str, stderr: &str) -> Result<(), Diagnostic> {
    let is_suggestion = |line: &&str| line.contains("you meant") || line.contains("similar names");
    let mut words = stderr
        .lines()
        .filter(is_suggestion)
        .flat_map(|line| line.split([' ', ',', '`']));
    match words.find(|word| canonical_name(word) == canonical_name(name) && *word != name) {
        Some(other) => Err(taken(name, other)),
        None => Ok(()),
    }
}

fn taken(name: &str, other: &str) -> Diagnostic {
    Diagnostic::error(format!(
        "the registry has `{other}`, and takes `{name}` for the same name"
    ))
    .with_hint(format!(
        "if that crate is yours, call this one `{other}` too; if not, choose another name"
    ))
}

/// The spellings that change least often between `-` and `_`, as they are the likeliest.
fn spellings(name: &str, count: usize) -> Vec<String> {
    let changes = |spelling: &String| {
        let separators = Vec::from_iter(spelling.matches(['-', '_']));
        separators
            .windows(2)
            .filter(|pair| pair[0] != pair[1])
            .count()
    };
    let mut words = name.split(['-', '_']);
    let mut all = Vec::from_iter(words.next().map(str::to_owned));
    for word in words {
        let longer = |start: &String| [format!("{start}-{word}"), format!("{start}_{word}")];
        all = all.iter().flat_map(longer).collect();
        all.sort_by_key(changes);
        all.truncate(count);
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_uniform_spellings_come_first() {
        assert_eq!(spellings("a-b_c", 9), ["a-b-c", "a_b_c", "a-b_c", "a_b-c"]);
        let long = "a-".repeat(30) + "a";
        assert_eq!(spellings(&long, 2), [long.clone(), long.replace('-', "_")]);
    }
}
