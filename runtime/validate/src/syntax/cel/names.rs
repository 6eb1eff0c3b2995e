//! The names of types, and the escaped names of properties, such as `x__dash__y` for `x-y`.

use std::borrow::Cow;

const ESCAPES: [(&str, &str); 4] = [
    ("__", "underscores"),
    (".", "dot"),
    ("-", "dash"),
    ("/", "slash"),
];

/// The types that an expression can name.
pub fn type_named(name: &str) -> Option<&'static str> {
    const NAMES: &str = "bool bytes double int list map null_type optional_type string type uint \
                         google.protobuf.Duration google.protobuf.Timestamp net.IP net.CIDR";
    NAMES.split(' ').find(|known| *known == name)
}

fn is_reserved(name: &str) -> bool {
    const WORDS: &str = "as break const continue else false for function if import in let loop \
                         namespace null package return true var void while";
    WORDS.split(' ').any(|word| word == name)
}

/// A name that cannot be made an identifier is returned unchanged.
pub fn escape(name: &str) -> String {
    let is_writable = |c: char| c.is_ascii_alphanumeric() || "_.-/".contains(c);
    if is_reserved(name) {
        return format!("__{name}__");
    }
    if name.starts_with(|c: char| c.is_ascii_digit()) || !name.chars().all(is_writable) {
        return name.to_owned();
    }
    ESCAPES.iter().fold(name.to_owned(), |name, (plain, word)| {
        name.replace(plain, &format!("__{word}__"))
    })
}

/// `None` if the identifier has an escape that means nothing.
pub fn unescape(identifier: &str) -> Option<Cow<'_, str>> {
    if !identifier.contains("__") {
        return Some(identifier.into());
    }
    let (mut name, mut rest) = (String::new(), identifier);
    while let Some(c) = rest.chars().next() {
        let Some((word, after)) = wrapped_word(rest) else {
            name.push(c);
            rest = &rest[c.len_utf8()..];
            continue;
        };
        let is_whole = name.is_empty() && after.is_empty();
        let escape = ESCAPES.iter().find(|escape| escape.1 == word);
        let reserved = (is_whole && is_reserved(word)).then_some(word);
        name.push_str(escape.map(|escape| escape.0).or(reserved)?);
        rest = after;
    }
    Some(name.into())
}

/// The word of a leading `__word__`, and what follows.
fn wrapped_word(text: &str) -> Option<(&str, &str)> {
    let inner = text.strip_prefix("__")?;
    let (word, after) = inner.split_at(inner.find('_').filter(|end| *end > 0)?);
    Some((word, after.strip_prefix("__")?))
}
