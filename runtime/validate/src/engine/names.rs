//! The syntax of Kubernetes' names.

/// A syntax, with the words that describe it in an error.
#[derive(Clone, Copy)]
pub struct Syntax {
    pub accepts: fn(&str) -> bool,
    pub demand: &'static str,
}

pub const SUBDOMAIN: Syntax = Syntax {
    accepts: |text| SUBDOMAIN_SHAPE.accepts(text),
    demand: "must be at most 253 lower-case letters, digits, '-' and '.', with a letter or digit at each end and beside each '.'",
};

pub const SUBDOMAIN_PREFIX: Syntax = Syntax {
    accepts: |text| SUBDOMAIN_SHAPE.accepts(&completed(text)),
    ..SUBDOMAIN
};

pub const LABEL: Syntax = Syntax {
    accepts: |text| LABEL_SHAPE.accepts(text),
    demand: "must be at most 63 lower-case letters, digits and '-', with a letter or digit at each end",
};

pub const KIND: Syntax = Syntax {
    accepts: |text| {
        text.starts_with(|c: char| c.is_ascii_alphabetic())
            && LABEL_SHAPE.accepts(&text.to_lowercase())
    },
    demand: "must be at most 63 letters, digits and '-', starting with a letter and not ending with '-'",
};

pub const API_VERSION: Syntax = Syntax {
    accepts: |text| !text.is_empty() && text.matches('/').count() <= 1,
    demand: "must be a version or a group/version",
};

pub const PATH_SEGMENT: Syntax = Syntax {
    accepts: |text| !matches!(text, "." | "..") && (PATH_SEGMENT_PREFIX.accepts)(text),
    demand: "may not be '.' or '..', nor contain '/' or '%'",
};

pub const PATH_SEGMENT_PREFIX: Syntax = Syntax {
    accepts: |text| !text.contains(['/', '%']),
    demand: "may not contain '/' or '%'",
};

pub const QUALIFIED_NAME: Syntax = Syntax {
    accepts: |text| match text.split_once('/') {
        Some((prefix, name)) => SUBDOMAIN_SHAPE.accepts(prefix) && WORD_SHAPE.accepts(name),
        None => WORD_SHAPE.accepts(text),
    },
    demand: "must be 1 to 63 letters, digits, '-', '_' and '.', with a letter or digit at each end, \
             after an optional prefix such as 'example.com/'",
};

pub const ANNOTATION_KEY: Syntax = Syntax {
    accepts: |text| (QUALIFIED_NAME.accepts)(&text.to_lowercase()),
    ..QUALIFIED_NAME
};

pub const LABEL_VALUE: Syntax = Syntax {
    accepts: |text| text.is_empty() || WORD_SHAPE.accepts(text),
    demand: "must be at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end",
};

/// The length and the spelling of a kind of name, which the server checks separately.
pub struct Shape {
    pub longest: usize,
    pub fits: fn(&str) -> bool,
}

pub const SUBDOMAIN_SHAPE: Shape = Shape {
    longest: 253,
    fits: |text| text.split('.').all(LABEL_SHAPE.fits),
};

pub const LABEL_SHAPE: Shape = Shape {
    longest: 63,
    fits: |text| is_joined(text, is_lower_or_digit, "-"),
};

pub const WORD_SHAPE: Shape = Shape {
    longest: 63,
    fits: |text| is_joined(text, |c| c.is_ascii_alphanumeric(), "-_."),
};

impl Shape {
    pub fn accepts(&self, text: &str) -> bool {
        text.len() <= self.longest && (self.fits)(text)
    }
}

/// A prefix may end in a hyphen. To allow that, the server puts one letter in place of its last two bytes.
pub fn completed(prefix: &str) -> String {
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
