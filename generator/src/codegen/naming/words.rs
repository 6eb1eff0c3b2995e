//! Turns any text into ASCII words, and words into Rust's cases.

use heck::{ToLowerCamelCase, ToSnakeCase, ToUpperCamelCase};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Which symbols get a word. The others only separate words.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Symbols {
    None,
    /// The symbols that are not commonly written between words.
    Meaningful,
    All,
}

/// Text with no letter or digit has all its symbols spelt, so the result is never empty.
pub(super) fn words(text: &str, symbols: Symbols) -> String {
    if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return text.to_owned();
    }
    if let Some(operator) = operator(text) {
        return operator.to_owned();
    }
    let symbols = if text.chars().any(char::is_alphanumeric) {
        symbols
    } else {
        Symbols::All
    };
    let mut words = String::new();
    for (position, c) in text.char_indices() {
        let is_sign =
            c == '-' && position == 0 && text[1..].starts_with(|c: char| c.is_ascii_digit());
        let is_separator =
            matches!(c, ' ' | '-' | '_' | '.' | '/' | ':' | ',' | '(' | ')') && !is_sign;
        if c.is_alphanumeric() {
            push_letter(&mut words, c);
        } else if symbols == Symbols::None || (symbols == Symbols::Meaningful && is_separator) {
            words.push(' ');
        } else if is_sign {
            words.push_str("minus ");
        } else {
            push_symbol(&mut words, c);
        }
    }
    words
}

fn push_letter(words: &mut String, letter: char) {
    let base: String = letter.nfkd().filter(|&c| !is_combining_mark(c)).collect();
    match base.as_str() {
        "ß" => words.push_str("ss"),
        _ if !base.is_empty() && base.bytes().all(|byte| byte.is_ascii_alphanumeric()) => {
            words.push_str(&base)
        }
        _ => push_symbol(words, letter),
    }
}

fn push_symbol(words: &mut String, symbol: char) {
    let name =
        symbol_name(symbol).map_or_else(|| format!("u{:04x}", u32::from(symbol)), str::to_owned);
    words.extend([" ", &name, " "]);
}

fn operator(text: &str) -> Option<&'static str> {
    Some(match text {
        "" => "empty",
        "==" => "double equal",
        "!=" => "not equal",
        "<=" => "less or equal",
        ">=" => "greater or equal",
        "=~" => "matches",
        "!~" => "not matches",
        _ => return None,
    })
}

fn symbol_name(symbol: char) -> Option<&'static str> {
    Some(match symbol {
        ' ' => "space",
        '!' => "not",
        '"' => "quote",
        '#' => "hash",
        '$' => "dollar",
        '%' => "percent",
        '&' => "and",
        '\'' => "apostrophe",
        '(' => "left paren",
        ')' => "right paren",
        '*' => "star",
        '+' => "plus",
        ',' => "comma",
        '-' => "dash",
        '.' => "dot",
        '/' => "slash",
        ':' => "colon",
        ';' => "semicolon",
        '<' => "less",
        '=' => "equal",
        '>' => "greater",
        '?' => "question",
        '@' => "at",
        '[' => "left bracket",
        '\\' => "backslash",
        ']' => "right bracket",
        '^' => "caret",
        '_' => "underscore",
        '`' => "backtick",
        '{' => "left brace",
        '|' => "or",
        '}' => "right brace",
        '~' => "tilde",
        '\t' => "tab",
        '\n' => "newline",
        '≠' => "not equal sign",
        '≤' => "at most",
        '≥' => "at least",
        _ => return None,
    })
}

pub(super) fn upper_camel(words: &str) -> String {
    words.to_upper_camel_case()
}

pub(super) fn lower_camel(words: &str) -> String {
    words.to_lower_camel_case()
}

/// Keeps numbers apart, so that `1.10` and `11.0` differ.
pub(super) fn upper_camel_with_numbers(words: &str) -> String {
    let mut name = String::new();
    for word in words.split_whitespace() {
        if name.ends_with(|c: char| c.is_ascii_digit())
            && word.starts_with(|c: char| c.is_ascii_digit())
        {
            name.push('_');
        }
        name.push_str(&upper_camel(word));
    }
    name
}

/// Words whose capitals look like the start of another. No rule tells `ETag` from `YAxis`.
const MIXED_CASE: &str = "DDoS ETag FSx GBps GiB IPSec IPsec IoT KiB MBps MiB MiBps NVMe OAuth \
    PCIe QoS RStudio SaaS TiB VCenter VNet VSock VSphere";

/// heck starts a word at almost every change of case, so the words that it would split are respelt first.
pub(super) fn snake(words: &str) -> String {
    let mut bytes = words.as_bytes().to_vec();
    for run in bytes.split_mut(|byte| !byte.is_ascii_alphanumeric()) {
        respell(run);
    }
    String::from_utf8_lossy(&bytes).to_snake_case()
}

fn respell(run: &mut [u8]) {
    // Camel case has lowered the first letter of `tLSConfig`. An `x` is a word, as in `xXSSProtection`.
    if let [first, second, ..] = run
        && *first != b'x'
        && second.is_ascii_alphabetic()
    {
        first.make_ascii_uppercase();
    }
    // A unit stays with its number, as in `hugePages2M`.
    if let [.., b'0'..=b'9', unit @ (b'K' | b'M' | b'G' | b'T')] = run {
        unit.make_ascii_lowercase();
    }
    for start in 0..run.len() {
        if run[start].is_ascii_uppercase()
            && !run[..start].last().is_some_and(u8::is_ascii_uppercase)
        {
            let rest = &mut run[start..];
            if let Some(length) = listed_word(rest).or_else(|| acronym_with_suffix(rest)) {
                rest[1..length].make_ascii_lowercase();
            }
        }
    }
}

/// The length of the word of [`MIXED_CASE`] that the text starts with, alone or in the plural.
fn listed_word(text: &[u8]) -> Option<usize> {
    let is_next = |word: &&str| match text.strip_prefix(word.as_bytes()) {
        None => false,
        Some([b's', after @ ..]) => !starts_small(after),
        // The last capital may start an acronym instead, as in `diskIoTTL`.
        Some([b'A'..=b'Z', after @ ..]) if word.ends_with(char::is_uppercase) => {
            starts_small(after)
        }
        Some(after) => !starts_small(after),
    };
    MIXED_CASE.split(' ').find(is_next).map(str::len)
}

/// The length of the acronym that the text starts with, if it has a plural or a version: `IPs`, `IPv4`.
fn acronym_with_suffix(text: &[u8]) -> Option<usize> {
    let length = text.iter().take_while(|c| c.is_ascii_uppercase()).count();
    let has_suffix = match &text[length..] {
        [b's', after @ ..] => !starts_small(after),
        after => matches!(after, [b'v', b'0'..=b'9', ..]),
    };
    (length >= 2 && has_suffix).then_some(length)
}

fn starts_small(text: &[u8]) -> bool {
    text.first().is_some_and(u8::is_ascii_lowercase)
}

/// A word for how text is capitalised, to tell apart names that differ only in that.
pub(super) fn case_style(text: &str) -> &'static str {
    let has = |test: fn(char) -> bool| text.chars().any(test);
    match (has(char::is_lowercase), has(char::is_uppercase)) {
        (_, false) => "lower",
        (false, true) => "upper",
        (true, true) if text.starts_with(char::is_uppercase) => "title",
        (true, true) => "camel",
    }
}

/// Six hex digits of FNV-1a. Names depend on it, so it must never change.
pub(super) fn fingerprint(text: &str) -> String {
    format!("{:06x}", short_hash(text))
}

/// The 24 bits of a [`fingerprint`].
pub(crate) fn short_hash(text: &str) -> u32 {
    let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let hash = text.bytes().fold(0x811c_9dc5, step);
    (hash ^ (hash >> 24)) & 0x00ff_ffff
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_snake(table: &[(&str, &str)]) {
        for (wire, name) in table {
            assert_eq!(snake(&words(wire, Symbols::None)), *name, "{wire}");
        }
    }

    #[test]
    fn a_word_of_mixed_case_stays_whole() {
        assert_snake(&[
            ("assignedIPv4", "assigned_ipv4"),
            ("vmIPv6NetworkCIDR", "vm_ipv6_network_cidr"),
            ("requireIMDSv2", "require_imdsv2"),
            ("iPv4Address", "ipv4_address"),
            ("mTLS", "mtls"),
            ("example.com/gRPCPort", "example_com_grpc_port"),
            ("iSCSI", "iscsi"),
            ("tLSConfig", "tls_config"),
            ("dBName", "db_name"),
            ("vCPUs", "vcpus"),
            ("hugePages2M", "huge_pages2m"),
            ("OAuth2Client", "oauth2_client"),
            ("oAuthURL", "oauth_url"),
            ("ceIPSecPSK", "ce_ipsec_psk"),
            ("memoryMiB", "memory_mib"),
            ("throughputInMiBps", "throughput_in_mibps"),
            ("qoSClass", "qos_class"),
            ("vCenters", "vcenters"),
        ]);
    }

    #[test]
    fn words_that_only_resemble_one_stay_apart() {
        assert_snake(&[
            ("yAxis", "y_axis"),
            ("xXSSProtection", "x_xss_protection"),
            ("s3URI", "s3_uri"),
            ("consulKv2", "consul_kv2"),
            ("enableSSOAuth", "enable_sso_auth"),
            ("repoAuth", "repo_auth"),
            ("podIPSecret", "pod_ip_secret"),
            ("diskIoTTL", "disk_io_ttl"),
            ("devNet", "dev_net"),
            ("planBEnabled", "plan_b_enabled"),
        ]);
    }
}
