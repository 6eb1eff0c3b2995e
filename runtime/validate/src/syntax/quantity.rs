//! Resource quantities as Kubernetes' `resource.ParseQuantity` reads them.

use super::split_while;

/// The syntax as a schema's `pattern`. The parser also takes some texts without digits, such as `Mi`.
pub const PATTERN: &str =
    r"^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$";

/// Whether the API server reads this text in a field that is a resource quantity, such as `500m` or `1Gi`.
pub fn is_quantity(text: &str) -> bool {
    Parts::parse(text.trim()).is_some()
}

/// A quantity's text, taken apart.
pub struct Parts<'a> {
    pub is_negative: bool,
    pub whole: &'a str,
    pub fraction: &'a str,
    pub suffix: Suffix,
}

/// A power of ten or of two.
#[derive(Clone, Copy)]
pub enum Suffix {
    Decimal(i32),
    Binary(usize),
}

impl<'a> Parts<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let digits = |text| split_while(text, |c| c.is_ascii_digit());
        let (whole, rest) = digits(text.strip_prefix(['+', '-']).unwrap_or(text));
        let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), digits);
        let parts = Self {
            is_negative: text.starts_with('-'),
            whole,
            fraction,
            suffix: suffix(rest)?,
        };
        // The server reads a text without digits, such as `Mi`, as zero, but only if it is compact.
        let has_digits = !(whole.is_empty() && fraction.is_empty());
        (has_digits || (!text.is_empty() && parts.is_compact())).then_some(parts)
    }

    /// Whether the server tries to hold it in 64 bits, which it judges by the number of digits.
    pub fn is_compact(&self) -> bool {
        let whole = self.whole.trim_start_matches('0').len().max(1);
        match self.suffix {
            Suffix::Decimal(tens) => {
                whole + self.fraction.len() <= 18
                    && i64::from(tens) >= self.fraction.len() as i64 - 9
            }
            Suffix::Binary(twos) => self.fraction.is_empty() && whole + twos * 3 / 10 <= 14,
        }
    }
}

fn suffix(text: &str) -> Option<Suffix> {
    let decimal = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
    let binary = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
    if let Some(index) = decimal.iter().position(|known| *known == text) {
        Some(Suffix::Decimal(3 * index as i32 - 9))
    } else if let Some(index) = binary.iter().position(|known| *known == text) {
        Some(Suffix::Binary(10 * (index + 1)))
    } else {
        // The server cuts the exponent to 32 bits.
        let exponent: i64 = text.strip_prefix(['e', 'E'])?.parse().ok()?;
        Some(Suffix::Decimal(exponent as i32))
    }
}

#[cfg(all(test, feature = "engine"))]
mod tests {
    use super::*;

    #[test]
    fn the_pattern_and_the_parser_agree_on_numbers_with_digits() {
        let pattern = regex::Regex::new(PATTERN).unwrap();
        let letters = ('A'..='Z').chain('a'..='z');
        let suffixes = letters
            .flat_map(|c| ["", "i", "B", "3", "-3", "+3", "1.5"].map(|end| format!("{c}{end}")));
        for suffix in suffixes.chain([String::new()]) {
            for number in ["1", "+1.", "-.5", "007.50", "1.2.3", "--1", "1 "] {
                let text = format!("{number}{suffix}");
                assert_eq!(
                    pattern.is_match(&text),
                    Parts::parse(&text).is_some(),
                    "{text}"
                );
            }
        }
    }
}
