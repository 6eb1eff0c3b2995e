//! Finds the named schema that a `$ref` points to.

use percent_encoding::percent_decode_str;

use crate::read::json::Json;

pub(super) const OPENAPI_PREFIX: &str = "#/components/schemas/";
pub(crate) const SWAGGER_PREFIX: &str = "#/definitions/";

/// The name that a node refers to, still escaped. A `$ref` may be wrapped in `allOf`, so that it can have a
/// description.
pub(crate) fn name_in(node: &Json) -> Option<&str> {
    let target = match node.list("allOf") {
        [only] if node.get("properties").is_none() => node.text("$ref").or(only.text("$ref")),
        _ => node.text("$ref"),
    }?;
    Some(target.strip_prefix(OPENAPI_PREFIX).unwrap_or(target))
}

/// Unescapes `name`, and looks it up with `find`.
///
/// A `$ref` is a JSON pointer inside a URL, with the escapes of both. Some servers escape nothing, so the raw
/// name is tried too.
pub(crate) fn resolve<T>(name: &str, find: impl Fn(&str) -> Option<T>) -> Option<T> {
    let pointer = percent_decode_str(name).decode_utf8_lossy();
    find(&pointer.replace("~1", "/").replace("~0", "~")).or_else(|| find(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_undone_once_and_a_bare_key_is_found_too() {
        let keys = ["a/b", "a~1b", "a b", "é", "50%", "c~1d", "e%20f"];
        for (name, key) in [
            ("a~1b", Some("a/b")),
            ("a%7E1b", Some("a/b")),
            ("a%2Fb", Some("a/b")),
            ("a/b", Some("a/b")),
            ("a~01b", Some("a~1b")),
            ("a%20b", Some("a b")),
            ("%C3%A9", Some("é")),
            ("50%25", Some("50%")),
            ("50%", Some("50%")),
            ("c~1d", Some("c~1d")),
            ("e%20f", Some("e%20f")),
            ("a%2520b", None),
        ] {
            let find = |key: &str| keys.into_iter().find(|known| *known == key);
            assert_eq!(resolve(name, find), key, "{name}");
        }
    }
}
