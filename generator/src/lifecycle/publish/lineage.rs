//! Checks a new version against the registry's earlier one, whose users Cargo will move to it.

use semver::{Comparator, Op, Version};

use super::cargo::Cargo;
use super::resolver::{Lookup, comparator};
use crate::diagnostic::Diagnostic;
use crate::lifecycle::diff::Bump;
use crate::lifecycle::release::version;
use crate::project::config::Crate;
use crate::project::lock::VersionFingerprint;

/// `lineage` has the versions that the crate is known not to break.
pub(super) fn refusal(
    cargo: &Cargo,
    package: &Crate,
    lineage: &[VersionFingerprint],
) -> Result<Option<Diagnostic>, Diagnostic> {
    let (name, new) = (&package.name, &package.version);
    let Some(earlier) = nearest_compatible(cargo, name, new)? else {
        return Ok(None);
    };
    let is_earlier = |known: &&VersionFingerprint| known.version.cmp_precedence(&earlier).is_eq();
    if let Some(known) = lineage.iter().find(is_earlier)
        && let Lookup::Found(theirs) = cargo.download(name, &earlier)?
        && known.code == Some(theirs.fingerprint())
    {
        return Ok(None);
    }
    let latest = cargo.highest(name, &[comparator(Op::Greater, &earlier)])?;
    let safe = version::next(latest.as_ref().unwrap_or(&earlier), Bump::Major);
    let error = Diagnostic::error(format!(
        "the registry has {name} {earlier}, which the lock does not account for, so {new} may break its users"
    ));
    Ok(Some(package.blame(error).with_hint(format!(
        "set `version` to {safe} and run `generate`; if you know that it breaks nobody, pass `--assume-compatible`"
    ))))
}

/// Of the versions that are compatible with `new`, the highest below it, or else the lowest.
fn nearest_compatible(
    cargo: &Cargo,
    name: &str,
    new: &Version,
) -> Result<Option<Version>, Diagnostic> {
    let highest_below =
        |limit: &Version| cargo.highest(name, &[series(new), comparator(Op::Less, limit)]);
    if let Some(earlier) = highest_below(new)? {
        return Ok(Some(earlier));
    }
    let Some(mut lowest) = cargo.highest(name, &[series(new)])? else {
        return Ok(None);
    };
    while let Some(lower) = highest_below(&lowest)? {
        lowest = lower;
    }
    Ok(Some(lowest))
}

/// The versions that Cargo takes to be compatible with this one: `^1`, `^0.21` or `^0.0.3`.
fn series(version: &Version) -> Comparator {
    Comparator {
        minor: (version.major == 0).then_some(version.minor),
        patch: (version.major == 0 && version.minor == 0).then_some(version.patch),
        ..comparator(Op::Caret, version)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_series_ends_at_the_first_number_that_is_not_zero() {
        for (version, expected) in [
            ("1.5.0-rc.1", "^1"),
            ("0.21.5", "^0.21"),
            ("0.0.2", "^0.0.2"),
        ] {
            assert_eq!(series(&version.parse().unwrap()).to_string(), expected);
        }
    }
}
