//! Doubles as Go reads and writes them.

/// `%g`: the fewest digits that read back, with an exponent from a million up and below 0.0001.
pub fn shortest(number: f64) -> String {
    match scientific(number, None) {
        None if number.is_nan() => "NaN".to_owned(),
        None => (if number < 0.0 { "-Inf" } else { "+Inf" }).to_owned(),
        Some((_, -4..6)) => number.to_string(),
        Some((digits, exponent)) => format!("{digits}e{exponent:+03}"),
    }
}

/// The digits and the exponent of a finite number.
pub fn scientific(number: f64, decimals: Option<usize>) -> Option<(String, i32)> {
    let text = match decimals {
        Some(decimals) => format!("{number:.decimals$e}"),
        None => format!("{number:e}"),
    };
    let (digits, exponent) = text.split_once('e')?;
    Some((digits.to_owned(), exponent.parse().ok()?))
}

/// Beyond Rust's syntax, Go has hexadecimal and underscores. It refuses a number that overflows, and a sign on NaN.
pub fn parse(text: &str) -> Option<f64> {
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    let unsigned = (text.strip_prefix(['+', '-']).unwrap_or(text)).to_ascii_lowercase();
    let size = match (unsigned.as_str(), unsigned.strip_prefix("0x")) {
        ("inf" | "infinity", _) => return Some(sign * f64::INFINITY),
        ("nan", _) => return (text.len() == 3).then_some(f64::NAN),
        _ if unsigned.starts_with(['+', '-']) => return None,
        (_, Some(digits)) => hexadecimal(&without_underscores(&format!("0{digits}"), 16)?)
            .filter(|_| digits.split('p').next().is_some_and(has_digit))?,
        (digits, None) => without_underscores(digits, 10)?.parse().ok()?,
    };
    size.is_finite().then_some(sign * size)
}

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_hexdigit())
}

/// Each underscore must be between two digits.
fn without_underscores(text: &str, radix: u32) -> Option<String> {
    let is_digit = |c: char| c.is_digit(radix);
    let is_placed =
        |at: usize| text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit);
    (text.match_indices('_').all(|(at, _)| is_placed(at))).then(|| text.replace('_', ""))
}

fn hexadecimal(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once('p')?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mut exponent = i64::from(exponent.parse::<i32>().ok()?) - 4 * fraction.len() as i64;
    let mut mantissa = 0_u64;
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u64::from(digit.to_digit(16)?);
        if mantissa >> 60 == 0 {
            mantissa = (mantissa << 4) | digit;
        } else {
            // Digits that do not fit affect only the rounding.
            mantissa |= u64::from(digit != 0);
            exponent += 4;
        }
    }
    // In two steps, since the whole power may be out of range where the result is not.
    let exponent = exponent.clamp(-2000, 2000) as i32;
    Some(mantissa as f64 * 2_f64.powi(exponent / 2) * 2_f64.powi(exponent - exponent / 2))
}
