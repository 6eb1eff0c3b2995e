//! Holds a new version against the registry's earlier one, whose users Cargo will move to it.

use semver::Version;

use super::Cargo;
use super::published::{self, Published};
use crate::diagnostic::Diagnostic;
use crate::lifecycle::diff::Bump;
use crate::lifecycle::release::version;
use crate::project::config::Crate;
use crate::project::lock::Fingerprint;

/// `lineage` has the versions that the crate is known not to break.
pub(super) fn refusal(
    cargo: &Cargo,
    package: &Crate,
    lineage: &[Fingerprint],
) -> Result<Option<Diagnostic>, Diagnostic> {
    let (name, new) = (&package.name, &package.version);
    let all = published::versions(cargo, name)?;
    let Some((earlier, safe)) = neighbours(&all, new) else {
        return Ok(None);
    };
    if let Some(known) = lineage
        .iter()
        .find(|one| one.version.cmp_precedence(earlier).is_eq())
    {
        let theirs = Published::download(cargo, name, earlier)?;
        if known.code == Some(theirs.fingerprint()) {
            return Ok(None);
        }
    }
    let error = Diagnostic::error(format!(
        "the registry has {name} {earlier}, which the lock does not account for, so {new} may break its users"
    ));
    Ok(Some(package.blame(error).with_hint(format!(
        "set `version` to {safe} and run `generate`; if you know that it breaks nobody, pass `--assume-compatible`"
    ))))
}

/// Of the versions that Cargo takes `new` for, the highest below it, or else the lowest.
/// With it comes the first version that Cargo takes for none of `all`.
fn neighbours<'a>(all: &'a [Version], new: &Version) -> Option<(&'a Version, Version)> {
    let series = all.iter().filter(|one| version::are_compatible(one, new));
    let earlier = series.clone().filter(|one| *one < new).max();
    let nearest = earlier.or_else(|| series.min())?;
    Some((nearest, version::next(all.iter().max()?, Bump::Major)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_safe_version_is_past_every_series_in_the_registry() {
        for (all, new, expected) in [
            ("0.21.0", "0.21.1", Some("0.21.0 0.22.0")),
            (
                "0.21.0 0.21.2 0.21.9 0.22.0",
                "0.21.5",
                Some("0.21.2 0.23.0"),
            ),
            ("1.0.0 1.4.2", "1.5.0-rc.1", Some("1.4.2 2.0.0")),
            ("0.21.2 0.21.9", "0.21.0", Some("0.21.2 0.22.0")),
            ("0.21.0", "0.22.0", None),
            ("0.0.1", "0.0.2", None),
        ] {
            let all: Vec<Version> = all.split(' ').map(|one| one.parse().unwrap()).collect();
            let found = neighbours(&all, &new.parse().unwrap());
            let found = found.map(|(earlier, safe)| format!("{earlier} {safe}"));
            assert_eq!(found.as_deref(), expected, "{new}");
        }
    }
}
