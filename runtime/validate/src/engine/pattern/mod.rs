//! Go's regular expressions, run by the regex crate.

mod translate;

use std::fmt::{self, Display};
use std::sync::OnceLock;

use regex::{Regex, RegexBuilder};

/// Go allows a thousand repeats of any class, which passes the regex crate's default limit.
const SIZE_LIMIT: usize = 128 << 20;

/// A pattern that is compiled when first used: most objects touch few of their schema's.
pub(super) struct Pattern {
    pub source: String,
    size_limit: usize,
    compiled: OnceLock<Result<Regex, String>>,
}

impl Pattern {
    pub fn new(source: &str) -> Self {
        Self {
            source: source.to_owned(),
            size_limit: SIZE_LIMIT,
            compiled: OnceLock::new(),
        }
    }

    /// For a pattern that comes from an object, which may hold thousands. `None` if Go refuses it.
    pub fn computed(source: &str) -> Option<Self> {
        let mut pattern = Self::new(source);
        pattern.size_limit = 2 << 20;
        let translation = translate::from_go(source);
        match pattern.build(&translation.output) {
            _ if translation.is_refused_by_go => return None,
            _ if translation.is_untranslated => {}
            Err(regex::Error::Syntax(_)) => return None,
            built => pattern.compiled = pattern.explained(built).into(),
        }
        Some(pattern)
    }

    pub fn regex(&self) -> Result<&Regex, &str> {
        let compile = || match translate::from_go(&self.source) {
            translation if translation.is_untranslated => {
                Err(format!("the pattern '{self}' repeats a change of flags"))
            }
            translation => self.explained(self.build(&translation.output)),
        };
        let compiled = self.compiled.get_or_init(compile);
        compiled.as_ref().map_err(String::as_str)
    }

    fn build(&self, translated: &str) -> Result<Regex, regex::Error> {
        let mut builder = RegexBuilder::new(translated);
        builder.size_limit(self.size_limit).build()
    }

    fn explained(&self, built: Result<Regex, regex::Error>) -> Result<Regex, String> {
        built.map_err(|error| {
            let error = error.to_string();
            let cause = error.lines().last().unwrap_or_default();
            let cause = cause.trim_start_matches("error: ");
            format!("the pattern '{self}' does not compile: {cause}")
        })
    }
}

impl Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)
    }
}
