//! The syntax of Kubernetes' names.

/// A syntax, with the words that describe it in an error.
#[derive(Clone, Copy)]
pub struct Syntax {
    pub accepts: fn(&str) -> bool,
    pub demand: &'static str,
}

pub const SUBDOMAIN: Syntax = Syntax {
    accepts: is_subdomain,
    demand: "must be at most 253 lower-case letters, digits, '-' and '.', with a letter or digit at each end and beside each '.'",
};

/// The server appends letters to a `generateName`, so it may end in a hyphen.
pub const SUBDOMAIN_PREFIX: Syntax = Syntax {
    accepts: |text| match text.strip_suffix('-') {
        Some(stem) if !stem.is_empty() => is_subdomain(&format!("{stem}a")),
        _ => is_subdomain(text),
    },
    ..SUBDOMAIN
};

pub const LABEL: Syntax = Syntax {
    accepts: is_label,
    demand: "must be at most 63 lower-case letters, digits and '-', with a letter or digit at each end",
};

pub const KIND: Syntax = Syntax {
    accepts: |text| {
        text.starts_with(|c: char| c.is_ascii_alphabetic()) && is_label(&text.to_lowercase())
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
        Some((prefix, name)) => is_subdomain(prefix) && is_word(name),
        None => is_word(text),
    },
    demand: "must be 1 to 63 letters, digits, '-', '_' and '.', with a letter or digit at each end, \
             after an optional prefix such as 'example.com/'",
};

pub const ANNOTATION_KEY: Syntax = Syntax {
    accepts: |text| (QUALIFIED_NAME.accepts)(&text.to_lowercase()),
    ..QUALIFIED_NAME
};

pub const LABEL_VALUE: Syntax = Syntax {
    accepts: |text| text.is_empty() || is_word(text),
    demand: "must be at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end",
};

fn is_subdomain(text: &str) -> bool {
    text.len() <= 253
        && text
            .split('.')
            .all(|part| is_joined(part, is_lower_or_digit, "-"))
}

fn is_label(text: &str) -> bool {
    text.len() <= 63 && is_joined(text, is_lower_or_digit, "-")
}

fn is_word(text: &str) -> bool {
    text.len() <= 63 && is_joined(text, |c| c.is_ascii_alphanumeric(), "-_.")
}

fn is_lower_or_digit(c: char) -> bool {
    c.is_ascii_lowercase() || c.is_ascii_digit()
}

fn is_joined(text: &str, is_plain: fn(char) -> bool, joiners: &str) -> bool {
    text.starts_with(is_plain)
        && text.ends_with(is_plain)
        && text.chars().all(|c| is_plain(c) || joiners.contains(c))
}
