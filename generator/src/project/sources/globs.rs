//! A source's `path`: files and folders, by name or by glob, less exclusions.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Diagnostic, Error, Report};
use crate::project::paths;
use crate::read::glob::Glob;
use crate::read::input::{self, Input};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(untagged, expecting = "expected a path, or a list of paths")]
pub(crate) enum Globs {
    One(String),
    /// A leading `!` excludes.
    Several(Vec<String>),
}

impl Globs {
    /// What the lock calls the source.
    pub fn key(&self) -> String {
        match self {
            Self::One(glob) => glob.clone(),
            Self::Several(globs) => globs.join(", "),
        }
    }

    /// Whether it is one path with no wildcard.
    pub(super) fn is_literal(&self) -> bool {
        self.excluded().is_empty() && matches!(self.included()[..], [only] if start(only) == only)
    }

    /// The same, with the text of each glob changed.
    pub(super) fn map(&self, change: impl Fn(&str) -> String) -> Self {
        match self {
            Self::One(glob) => Self::One(change(glob)),
            Self::Several(globs) => Self::Several(globs.iter().map(|glob| change(glob)).collect()),
        }
    }

    pub(super) fn included(&self) -> Vec<&str> {
        match self {
            Self::One(glob) => vec![glob],
            Self::Several(globs) => {
                let globs = globs.iter().map(String::as_str);
                globs.filter(|glob| !glob.starts_with('!')).collect()
            }
        }
    }

    fn excluded(&self) -> Vec<PathGlob> {
        let Self::Several(globs) = self else {
            return Vec::new();
        };
        let excluded = globs.iter().filter_map(|glob| glob.strip_prefix('!'));
        excluded.map(PathGlob::new).collect()
    }

    /// Whether they could choose the file at `path`, or one below it.
    pub(super) fn reaches(&self, path: &str) -> bool {
        let path = segments(path);
        let reaches = |glob: &str| PathGlob::new(glob).reaches(&path);
        !any_covers(&self.excluded(), &path) && self.included().into_iter().any(reaches)
    }

    /// The deepest file or folder that holds all that they can match.
    pub(super) fn root(&self) -> String {
        let starts = self
            .included()
            .into_iter()
            .map(|glob| segments(start(glob)));
        let common = starts.reduce(|mut common, other| {
            common.truncate(
                common
                    .iter()
                    .zip(&other)
                    .take_while(|(a, b)| a == b)
                    .count(),
            );
            common
        });
        common.unwrap_or_default().join("/")
    }

    /// Chooses among files by their paths, which have forward slashes.
    pub(super) fn choose<T: Clone>(&self, files: &[(String, T)]) -> Result<Vec<T>, Diagnostic> {
        let files = Vec::from_iter(files.iter().map(|(path, file)| (segments(path), file)));
        let mut is_chosen = vec![false; files.len()];
        for glob in self.included() {
            let matcher = PathGlob::new(glob);
            let found = (0..files.len()).filter(|&at| matcher.covers(&files[at].0));
            let found = Vec::from_iter(found);
            if found.is_empty() {
                return Err(unmatched(glob));
            }
            found.into_iter().for_each(|at| is_chosen[at] = true);
        }
        let excluded = self.excluded();
        let chosen = files.into_iter().zip(is_chosen);
        let chosen =
            chosen.filter(|((path, _), is_chosen)| *is_chosen && !any_covers(&excluded, path));
        Ok(chosen.map(|((_, file), _)| file.clone()).collect())
    }
}

/// Where a local source's files are.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Local {
    /// The folder that the globs start from, relative to the current one.
    pub(super) base: PathBuf,
    pub(super) globs: Globs,
}

impl Local {
    /// The deepest file or folder that holds all its files.
    pub fn root(&self) -> PathBuf {
        let included = self.globs.included();
        let is_absolute = included.iter().all(|glob| glob.starts_with('/'));
        let base = if is_absolute {
            "/".as_ref()
        } else {
            &*self.base
        };
        paths::join(base, self.globs.root().as_ref())
    }

    pub(super) fn read(&self) -> Result<Vec<Input>, Error> {
        let (mut report, mut inputs) = (Report::default(), Vec::new());
        let excluded = self.globs.excluded();
        for glob in self.globs.included() {
            let (matcher, written) = (PathGlob::new(glob), start(glob));
            let from = paths::join(&self.base, written.as_ref());
            if written == glob && !from.is_dir() {
                inputs.extend(input::read(&[from], &mut report));
                continue;
            }
            // A source that is one empty folder gets its own error later.
            let mut is_matched = written == glob && matches!(self.globs, Globs::One(_));
            for file in input::files_in(&from, &mut report) {
                let path = format!("{written}/{}", paths::relative(&from, &file));
                let path = segments(&path);
                is_matched |= matcher.covers(&path);
                if matcher.covers(&path) && !any_covers(&excluded, &path) {
                    let found = input::read(&[file], &mut report).into_iter();
                    inputs.extend(found.map(|input| Input {
                        is_named: false,
                        ..input
                    }));
                }
            }
            if !is_matched && !report.has_errors() {
                report.push(unmatched(glob));
            }
        }
        report.finish()?;
        Ok(inputs)
    }
}

fn unmatched(glob: &str) -> Diagnostic {
    Diagnostic::error(format!(
        "`path` names `{glob}`, which matches no YAML or JSON file"
    ))
    .with_hint("`*` and `?` match within a name, and `**` any folders")
}

fn segments(path: &str) -> Vec<&str> {
    let parts = path.split(std::path::is_separator);
    parts.filter(|part| !matches!(*part, "" | ".")).collect()
}

/// The part before the first name with a wildcard.
fn start(glob: &str) -> &str {
    match glob.find(['*', '?']) {
        Some(at) => {
            &glob[..glob[..at]
                .rfind(std::path::is_separator)
                .map_or(0, |end| end + 1)]
        }
        None => glob,
    }
}

/// A glob for each segment of a path.
struct PathGlob(Vec<Segment>);

enum Segment {
    /// `**`.
    AnyFolders,
    Name(Glob),
}

impl PathGlob {
    fn new(glob: &str) -> Self {
        let segment = |text| match text {
            "**" => Segment::AnyFolders,
            name => Segment::Name(Glob::new(name)),
        };
        Self(segments(glob).into_iter().map(segment).collect())
    }

    /// Whether it matches the file, or a folder that holds it.
    fn covers(&self, file: &[&str]) -> bool {
        matches_start(&self.0, file)
    }

    /// Whether it could match the path, or one below it.
    fn reaches(&self, path: &[&str]) -> bool {
        let pairs = self.0.iter().zip(path);
        let mut fixed = pairs.map_while(|(segment, name)| match segment {
            Segment::AnyFolders => None,
            Segment::Name(glob) => Some(glob.matches(name)),
        });
        fixed.all(|is_match| is_match)
    }
}

fn any_covers(globs: &[PathGlob], file: &[&str]) -> bool {
    globs.iter().any(|glob| glob.covers(file))
}

fn matches_start(glob: &[Segment], file: &[&str]) -> bool {
    match glob {
        [] => true,
        [Segment::AnyFolders, rest @ ..] => {
            (0..=file.len()).any(|skipped| matches_start(rest, &file[skipped..]))
        }
        [Segment::Name(first), rest @ ..] => {
            file.first().is_some_and(|name| first.matches(name)) && matches_start(rest, &file[1..])
        }
    }
}
