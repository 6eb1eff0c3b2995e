//! Matches names against patterns with `*` and `?`.

use std::borrow::Cow;

use globset::{GlobBuilder, GlobSet};

/// A pattern in which `*` matches any text, `?` one character, and all else itself.
///
/// Making one may compile a regex, so keep it for as long as there are names to match.
#[derive(Clone, Debug)]
pub(crate) struct Glob {
    matcher: GlobSet,
    pattern: String,
}

impl Glob {
    /// A pattern that is too large to compile matches nothing.
    pub fn new(pattern: &str) -> Self {
        Self::any_of(&[pattern])
    }

    /// A glob that matches whatever one of the patterns does.
    pub fn any_of(patterns: &[&str]) -> Self {
        let parse = |pattern: &&str| {
            let pattern = escaped(pattern);
            GlobBuilder::new(&pattern).backslash_escape(true).build()
        };
        let globs: Result<Vec<_>, _> = patterns.iter().map(parse).collect();
        Self {
            matcher: globs.and_then(GlobSet::new).unwrap_or_default(),
            pattern: patterns.concat(),
        }
    }

    pub fn matches(&self, name: &str) -> bool {
        // globset's `?` matches one byte, so a longer character is shortened unless it is asked for.
        let is_long = |c: char| !c.is_ascii() && !self.pattern.contains(c);
        let name = match name.is_ascii() {
            true => Cow::Borrowed(name),
            false => Cow::Owned(name.replace(is_long, "\0")),
        };
        self.matcher.is_match(&*name)
    }
}

/// Turns off the rest of globset's syntax: classes, alternatives, escapes and `**`.
fn escaped(pattern: &str) -> String {
    let (mut escaped, mut previous) = (String::new(), None);
    for c in pattern.chars() {
        match c {
            '*' if previous == Some('*') => {}
            '[' | ']' | '{' | '}' | '\\' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
        previous = Some(c);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_stars_and_question_marks_are_special() {
        for (pattern, name, expected) in [
            ("*.io", "a.b.io", true),
            ("*.io", "a.iox", false),
            ("v?", "v1", true),
            ("v?", "v10", false),
            ("gr??e", "größe", true),
            ("größ?", "größe", true),
            ("größ?", "grüße", false),
            ("a*", "a/b\nc", true),
            ("**/a", "a", false),
            ("[ab]*", "a", false),
            ("[ab*", "[abc", true),
            ("{a,b}", "{a,b}", true),
            ("a\\*", "a\\b", true),
            ("", "", true),
            ("*", "", true),
        ] {
            assert_eq!(Glob::new(pattern).matches(name), expected, "{pattern}");
        }
    }
}
