//! What a path's names say about the CRDs there.

const UNRELATED: &str = "3rdparty e2e fixture fixtures node_modules test testdata testing tests third_party thirdparty vendor";

const VARIANT: &str = "archive deprecated experimental legacy minimal old";

/// From the least to the most likely to be what users install.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    /// For tests, or copied from another project.
    Unrelated,
    /// Named after a version that is not this release's.
    OtherRelease,
    Variant,
    Main,
}

impl Standing {
    /// `path` has `{version}` in the place of this release's version.
    pub fn of_folder(path: &str) -> Self {
        if has_word(path, UNRELATED) || path.split('/').any(|name| name.starts_with('.')) {
            Self::Unrelated
        } else if names_other_release(path) {
            Self::OtherRelease
        } else if has_word(path, VARIANT) {
            Self::Variant
        } else {
            Self::Main
        }
    }

    /// A file is often named after its kind, which may well be `Test`.
    pub fn of_file(path: &str) -> Self {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        match names_other_release(name) {
            true => Self::of_folder(folder).min(Self::OtherRelease),
            false => Self::of_folder(folder),
        }
    }
}

pub(super) fn is_about_crds(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.contains("crd") || name.replace(['-', '_'], "").contains("customresource")
}

/// The numbers of the first version in a path, such as `1.24`.
pub(super) fn version_in(path: &str) -> Option<Vec<u64>> {
    let runs = path.split(|c: char| c != '.' && !c.is_ascii_digit());
    let numbers = |run: &str| Vec::from_iter(run.split('.').flat_map(str::parse));
    runs.map(numbers).find(|numbers| numbers.len() > 1)
}

fn names_other_release(path: &str) -> bool {
    let mut pre_releases = ["{version}-alpha", "{version}-beta", "{version}-rc"].into_iter();
    version_in(path).is_some() || pre_releases.any(|name| path.contains(name))
}

pub(super) fn has_word(path: &str, words: &str) -> bool {
    let path = path.to_ascii_lowercase();
    let found = path.split('/').chain(path.split(['/', '-', '_', '.']));
    found
        .into_iter()
        .any(|word| words.split(' ').any(|known| known == word))
}
