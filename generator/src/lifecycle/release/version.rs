//! Cargo's rules for the next version.

use semver::{Prerelease, Version};

use crate::lifecycle::diff::Bump;

/// Cargo's rule: two versions are compatible if their first non-zero number is the same.
pub(crate) fn are_compatible(left: &Version, right: &Version) -> bool {
    let series = |version: &Version| match (version.major, version.minor) {
        (0, 0) => (0, 0, version.patch),
        (0, minor) => (0, minor, 0),
        (major, _) => (major, 0, 0),
    };
    series(left) == series(right)
}

/// The number that a bump raises in this version.
fn raised_number(version: &Version, bump: Bump) -> Bump {
    match bump {
        _ if version.major > 0 => bump,
        Bump::Major if version.minor > 0 => Bump::Minor,
        _ => bump.min(Bump::Patch),
    }
}

pub(crate) fn next(version: &Version, bump: Bump) -> Version {
    let mut numbers = [version.major, version.minor, version.patch];
    let position = match raised_number(version, bump) {
        Bump::None => return version.clone(),
        Bump::Major => 0,
        Bump::Minor => 1,
        Bump::Patch => 2,
    };
    let mut pre = version.pre.clone();
    // 2.0.0-rc.1 has made its major bump already, but 2.1.0-rc.1 only a minor one.
    if !pre.is_empty() && numbers[position + 1..].iter().all(|&number| number == 0) {
        pre = next_prerelease(&pre);
    } else {
        numbers[position] = numbers[position].saturating_add(1);
        numbers[position + 1..].fill(0);
    }
    let [major, minor, patch] = numbers;
    Version {
        pre,
        ..Version::new(major, minor, patch)
    }
}

fn next_prerelease(pre: &Prerelease) -> Prerelease {
    let last = pre.rsplit('.').next().unwrap_or_default();
    let text = match last.parse::<u32>() {
        Ok(number) => format!(
            "{}{}",
            &pre[..pre.len() - last.len()],
            u64::from(number) + 1
        ),
        Err(_) => format!("{pre}.1"),
    };
    Prerelease::new(&text).expect("a number is a valid last part")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_number_that_is_not_zero_names_the_series() {
        for (left, right, expected) in [
            ("1.2.3", "1.9.0", true),
            ("0.21.0", "0.21.1", true),
            ("0.21.0", "0.22.0", false),
            ("0.0.1", "0.0.2", false),
            ("0.1.0", "1.1.0", false),
        ] {
            let [left, right] = [left, right].map(|text| text.parse().unwrap());
            assert_eq!(are_compatible(&left, &right), expected, "{left}, {right}");
        }
    }
}
