//! Formats that are fixed arrangements of digits.

use super::{is_digits, is_space};

pub fn is_hex(text: &str, length: usize) -> bool {
    text.len() == length && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Padded, in the standard alphabet, and not empty.
pub fn is_base64(text: &str) -> bool {
    let data = text
        .strip_suffix("==")
        .or(text.strip_suffix('='))
        .unwrap_or(text);
    !text.is_empty()
        && text.len().is_multiple_of(4)
        && data
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte))
}

/// Each hyphen is optional.
pub fn is_uuid(text: &str, version: Option<u8>) -> bool {
    let mut rest = text;
    let mut initials = [0; 5];
    for (index, length) in [8, 4, 4, 4, 12].into_iter().enumerate() {
        let unjoined = if index == 0 {
            rest
        } else {
            rest.strip_prefix('-').unwrap_or(rest)
        };
        match unjoined.split_at_checked(length) {
            Some((group, after)) if is_hex(group, length) => {
                (initials[index], rest) = (group.as_bytes()[0], after)
            }
            _ => return false,
        }
    }
    let has_variant = b"89abAB".contains(&initials[3]);
    rest.is_empty()
        && version.is_none_or(|version| initials[2] == version && (version == b'3' || has_variant))
}

pub fn is_hex_color(text: &str) -> bool {
    let digits = text.strip_prefix('#').unwrap_or(text);
    is_hex(digits, 3) || is_hex(digits, 6)
}

pub fn is_rgb_color(text: &str) -> bool {
    let is_channel = |text: &str| {
        text.parse::<u8>()
            .is_ok_and(|level| level.to_string() == text)
    };
    let channels = text
        .strip_prefix("rgb(")
        .and_then(|rest| rest.strip_suffix(')'))
        .unwrap_or_default()
        .split(',');
    channels.clone().count() == 3
        && channels
            .map(|channel| channel.trim_matches(is_space))
            .all(is_channel)
}

pub fn is_ssn(text: &str) -> bool {
    text.split(['-', ' '])
        .map(|group| is_digits(group).then_some(group.len()))
        .eq([3, 2, 4].map(Some))
}

fn isbn_digits(text: &str, ten_allowed_at: Option<usize>) -> Option<Vec<u32>> {
    let symbols = text
        .chars()
        .filter(|c| *c != '-' && !is_space(*c))
        .enumerate();
    symbols
        .map(|(index, c)| {
            if c == 'X' && ten_allowed_at == Some(index) {
                Some(10)
            } else {
                c.to_digit(10)
            }
        })
        .collect()
}

pub fn is_isbn10(text: &str) -> bool {
    isbn_digits(text, Some(9)).is_some_and(|digits| {
        digits.len() == 10
            && digits
                .iter()
                .zip(1..)
                .map(|(digit, weight)| digit * weight)
                .sum::<u32>()
                % 11
                == 0
    })
}

pub fn is_isbn13(text: &str) -> bool {
    isbn_digits(text, None).is_some_and(|digits| {
        let weights = [1, 3].into_iter().cycle();
        digits.len() == 13
            && digits
                .iter()
                .zip(weights)
                .map(|(digit, weight)| digit * weight)
                .sum::<u32>()
                % 10
                == 0
    })
}

/// A known issuer's number with a valid Luhn sum. Anything but digits is ignored.
pub fn is_credit_card(text: &str) -> bool {
    let digits: Vec<u32> = text.chars().filter_map(|c| c.to_digit(10)).collect();
    let has_issuer = matches!(
        (digits.len(), digits.as_slice()),
        (13 | 16, [4, ..])
            | (
                16,
                [5, 1..=5, ..] | [6, 0, 1, 1, ..] | [6, 5, ..] | [3, 5, ..]
            )
            | (15, [3, 4 | 7, ..] | [2, 1, 3, 1, ..] | [1, 8, 0, 0, ..])
            | (14, [3, 0, 0..=5, ..] | [3, 6 | 8, ..])
    );
    let weighted = digits
        .iter()
        .rev()
        .zip([1, 2].into_iter().cycle())
        .map(|(digit, weight)| digit * weight);
    has_issuer
        && weighted
            .map(|product| product / 10 + product % 10)
            .sum::<u32>()
            % 10
            == 0
}
