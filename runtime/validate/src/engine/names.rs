//! The syntax of Kubernetes' names.

/// A syntax, with the words that describe it in an error.
#[derive(Clone, Copy)]
pub struct NameSyntax {
    pub accepts: fn(&str) -> bool,
    pub requirement: &'static str,
}

pub const SUBDOMAIN: NameSyntax = NameSyntax {
    accepts: |text| SUBDOMAIN_PATTERN.accepts(text),
    requirement: "must be at most 253 lower-case letters, digits, '-' and '.', with a letter or digit at each end and beside each '.'",
};

pub const SUBDOMAIN_PREFIX: NameSyntax = NameSyntax {
    accepts: |text| SUBDOMAIN_PATTERN.accepts(&mask_trailing_dash(text)),
    ..SUBDOMAIN
};

pub const LABEL: NameSyntax = NameSyntax {
    accepts: |text| LABEL_PATTERN.accepts(text),
    requirement: "must be at most 63 lower-case letters, digits and '-', with a letter or digit at each end",
};

pub const KIND: NameSyntax = NameSyntax {
    accepts: |text| {
        text.starts_with(|c: char| c.is_ascii_alphabetic())
            && LABEL_PATTERN.accepts(&text.to_lowercase())
    },
    requirement: "must be at most 63 letters, digits and '-', starting with a letter and not ending with '-'",
};

pub const API_VERSION: NameSyntax = NameSyntax {
    accepts: |text| !text.is_empty() && text.matches('/').count() <= 1,
    requirement: "must be a version or a group/version",
};

pub const PATH_SEGMENT: NameSyntax = NameSyntax {
    accepts: |text| !matches!(text, "." | "..") && (PATH_SEGMENT_PREFIX.accepts)(text),
    requirement: "may not be '.' or '..', nor contain '/' or '%'",
};

pub const PATH_SEGMENT_PREFIX: NameSyntax = NameSyntax {
    accepts: |text| !text.contains(['/', '%']),
    requirement: "may not contain '/' or '%'",
};

pub const QUALIFIED_NAME: NameSyntax = NameSyntax {
    accepts: |text| match text.split_once('/') {
        Some((prefix, name)) => SUBDOMAIN_PATTERN.accepts(prefix) && WORD_PATTERN.accepts(name),
        None => WORD_PATTERN.accepts(text),
    },
    requirement: "must be 1 to 63 letters, digits, '-', '_' and '.', with a letter or digit at each end, \
             after an optional prefix such as 'example.com/'",
};

pub const ANNOTATION_KEY: NameSyntax = NameSyntax {
    accepts: |text| (QUALIFIED_NAME.accepts)(&text.to_lowercase()),
    ..QUALIFIED_NAME
};

pub const LABEL_VALUE: NameSyntax = NameSyntax {
    accepts: |text| text.is_empty() || WORD_PATTERN.accepts(text),
    requirement: "must be at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end",
};

/// The length and the spelling of a kind of name, which the server checks separately.
pub struct NamePattern {
    pub max_bytes: usize,
    pub matches: fn(&str) -> bool,
}

pub const SUBDOMAIN_PATTERN: NamePattern = NamePattern {
    max_bytes: 253,
    matches: |text| text.split('.').all(LABEL_PATTERN.matches),
};

pub const LABEL_PATTERN: NamePattern = NamePattern {
    max_bytes: 63,
    matches: |text| is_joined(text, is_lower_or_digit, "-"),
};

pub const WORD_PATTERN: NamePattern = NamePattern {
    max_bytes: 63,
    matches: |text| is_joined(text, |c| c.is_ascii_alphanumeric(), "-_."),
};

impl NamePattern {
    pub fn accepts(&self, text: &str) -> bool {
        text.len() <= self.max_bytes && (self.matches)(text)
    }
}

/// A prefix may end in a hyphen. To allow that, the server puts one letter in place of its last two bytes.
pub fn mask_trailing_dash(prefix: &str) -> String {
    let stem = prefix.strip_suffix('-');
    match stem.and_then(|stem| stem.strip_suffix(|c: char| c.is_ascii())) {
        Some(stem) => format!("{stem}a"),
        None => prefix.to_owned(),
    }
}

fn is_lower_or_digit(c: char) -> bool {
    c.is_ascii_lowercase() || c.is_ascii_digit()
}

fn is_joined(text: &str, is_plain: fn(char) -> bool, joiners: &str) -> bool {
    text.starts_with(is_plain)
        && text.ends_with(is_plain)
        && text.chars().all(|c| is_plain(c) || joiners.contains(c))
}
