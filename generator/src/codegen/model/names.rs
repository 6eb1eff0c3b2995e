//! Identifiers and paths. `Display` spells each as Rust code has it.

use std::borrow::Cow;
use std::fmt;

/// A legal identifier, or a keyword that can be a raw one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Ident(String);

impl Ident {
    pub fn new(name: impl Into<String>) -> Self {
        Self(name.into())
    }

    /// For a name that was read from a file. It takes no `r#`.
    pub fn parse(name: &str) -> Option<Self> {
        let is_legal = name.starts_with(|c: char| !c.is_ascii_digit())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            && !matches!(name, "_" | "crate" | "self" | "Self" | "super");
        is_legal.then(|| Self::new(name))
    }

    /// Without `r#`.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn as_code(&self) -> Cow<'_, str> {
        if is_keyword(&self.0) {
            return format!("r#{}", self.0).into();
        }
        self.as_str().into()
    }
}

impl fmt::Display for Ident {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.as_code())
    }
}

/// The keywords of every edition that can be raw identifiers.
pub(crate) fn is_keyword(name: &str) -> bool {
    const KEYWORDS: [&str; 48] = [
        "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do",
        "dyn", "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in",
        "let", "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref",
        "return", "static", "struct", "trait", "true", "try", "type", "typeof", "unsafe",
        "unsized", "use", "virtual", "where", "while", "yield",
    ];
    name.len() <= 8 && KEYWORDS.contains(&name)
}

/// The path of a module. In the model it starts at the root, whose own path is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ModulePath(Vec<Ident>);

impl ModulePath {
    pub const ROOT: Self = Self(Vec::new());

    /// From a path that is written in the generator, such as `std::collections`.
    pub fn parse(path: &str) -> Self {
        Self(path.split("::").map(Ident::new).collect())
    }

    pub fn segments(&self) -> &[Ident] {
        &self.0
    }

    /// None for the root.
    pub fn name(&self) -> Option<&Ident> {
        self.0.last()
    }

    pub fn child(&self, name: Ident) -> Self {
        Self(self.0.iter().cloned().chain([name]).collect())
    }

    pub fn join(mut self, segments: &[Ident]) -> Self {
        self.0.extend_from_slice(segments);
        self
    }

    /// The root is its own parent.
    pub fn parent(&self) -> Self {
        Self(self.0[..self.0.len().saturating_sub(1)].to_vec())
    }

    pub fn is_beside(&self, other: &Self) -> bool {
        self.0.len() == other.0.len()
            && self
                .0
                .iter()
                .zip(&other.0)
                .rev()
                .skip(1)
                .all(|(a, b)| a == b)
    }
}

impl fmt::Display for ModulePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let segments: Vec<_> = self.0.iter().map(Ident::as_code).collect();
        f.write_str(&segments.join("::"))
    }
}

/// A type or a derive as the user wrote it in an override. It is known to parse.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct UserPath(String);

impl UserPath {
    /// `T` is the syntax that the text must have.
    pub fn parse<T: syn::parse::Parse>(text: &str) -> Option<Self> {
        syn::parse_str::<T>(text)
            .ok()
            .map(|_| Self(text.to_owned()))
    }

    /// For a field whose type is never written out.
    pub fn inferred() -> Self {
        Self("_".to_owned())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for UserPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
