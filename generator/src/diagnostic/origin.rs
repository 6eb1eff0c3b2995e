//! Places in the text of an input file.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, OnceLock};

/// A file's text, kept so that a diagnostic can show it. Cloning is cheap.
#[derive(Clone)]
pub(crate) struct FileText(Arc<Contents>);

struct Contents {
    name: String,
    text: String,
    /// Computed on first use, since most files get no diagnostic.
    line_starts: OnceLock<Vec<usize>>,
    /// Whether diagnostics must not quote it.
    is_private: OnceLock<bool>,
}

impl FileText {
    /// `name` is the path or URL, as diagnostics show it.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self(Arc::new(Contents {
            name: name.into(),
            text: text.into(),
            line_starts: OnceLock::new(),
            is_private: OnceLock::new(),
        }))
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// Diagnostics then give a place in it, but never its text.
    #[cfg(feature = "cli")]
    pub fn keep_private(&self) {
        _ = self.0.is_private.set(true);
    }

    pub(super) fn is_private(&self) -> bool {
        *self
            .0
            .is_private
            .get_or_init(|| holds_a_secret(self.text()))
    }

    pub fn at(&self, span: impl Into<Span>) -> Origin {
        Origin {
            file: self.clone(),
            span: span.into(),
        }
    }

    /// The number of the line on which a span begins, from 1.
    pub fn line_of(&self, span: Span) -> Option<u32> {
        let start = self.bytes_of(span)?.start;
        let line = self.line_starts().partition_point(|&line| line <= start);
        line.try_into().ok()
    }

    /// The line on which a span begins: the text before it, its own, and the text after it.
    pub(super) fn line_around(&self, span: Span) -> Option<[&str; 3]> {
        let (text, marked) = (self.text(), self.bytes_of(span)?);
        let start = self.line_starts()[self.line_of(span)? as usize - 1];
        let rest = text[marked.start..].split(['\r', '\n']).next()?;
        let (own, after) = rest.split_at(marked.len().min(rest.len()));
        Some([&text[start..marked.start], own, after])
    }

    /// A fault at the very end is shown on the last line that has anything.
    fn bytes_of(&self, span: Span) -> Option<Range<usize>> {
        let text = self.text().trim_end();
        let start = text.floor_char_boundary(span.start as usize);
        (span != Span::NOWHERE).then(|| start..text.ceil_char_boundary(span.end as usize))
    }

    fn line_starts(&self) -> &[usize] {
        self.0.line_starts.get_or_init(|| {
            let text = self.text();
            let breaks = text.match_indices(['\r', '\n']);
            let breaks = breaks.filter(|&(at, _)| !text[at..].starts_with("\r\n"));
            [0].into_iter()
                .chain(breaks.map(|(at, _)| at + 1))
                .collect()
        })
    }
}

/// This looks at the text, since a file with a syntax error has no objects to look at.
fn holds_a_secret(text: &str) -> bool {
    let is_punctuation = |c: char| !c.is_alphanumeric();
    text.match_indices("kind").any(|(at, word)| {
        let value = text[at + word.len()..].trim_start_matches(is_punctuation);
        let value = value.split(is_punctuation).next().unwrap_or_default();
        value.eq_ignore_ascii_case("Secret") || value == "SecretList"
    }) || text.contains("stringData")
}

/// Files are equal by name, so that a fault is reported once however often its file is read.
impl PartialEq for FileText {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for FileText {}

impl fmt::Debug for FileText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(f)
    }
}

/// Some bytes of a file's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// The span of a value that does not come from a file.
    pub const NOWHERE: Self = Self { start: 0, end: 0 };
}

/// An empty range marks the character after it.
impl From<Range<usize>> for Span {
    fn from(bytes: Range<usize>) -> Self {
        let [start, end] = [bytes.start, bytes.end.max(bytes.start + 1)]
            .map(|offset| offset.try_into().unwrap_or(u32::MAX));
        Self { start, end }
    }
}

/// Where something was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    pub file: FileText,
    pub span: Span,
}

impl Origin {
    /// A file or folder as a whole.
    pub fn of_path(path: &Path) -> Self {
        FileText::new(path.display().to_string(), "").at(Span::NOWHERE)
    }

    pub fn has_line(&self) -> bool {
        self.span != Span::NOWHERE
    }

    /// The origin of a part of this value. A part without a span gets that of the whole.
    pub fn within(&self, span: Span) -> Self {
        match span {
            Span::NOWHERE => self.clone(),
            _ => self.file.at(span),
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.file.name())?;
        let line = self.file.line_of(self.span);
        line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}
