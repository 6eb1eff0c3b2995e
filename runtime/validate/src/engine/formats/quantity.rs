//! The syntax of a resource quantity.

/// Whether the API server reads this text in a field that is a resource quantity, such as `500m` or `1Gi`.
pub fn is_quantity(text: &str) -> bool {
    Written::parse(text.trim()).is_some()
}

pub struct Written<'a> {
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

impl<'a> Written<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let digits = |text: &'a str| {
            text.split_at(
                text.find(|c: char| !c.is_ascii_digit())
                    .unwrap_or(text.len()),
            )
        };
        let (whole, rest) = digits(text.strip_prefix(['+', '-']).unwrap_or(text));
        let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), digits);
        let written = Self {
            is_negative: text.starts_with('-'),
            whole,
            fraction,
            suffix: suffix(rest)?,
        };
        // Only the server's quick way of reading takes no digits for zero, as in `Mi`.
        let has_digits = !(whole.is_empty() && fraction.is_empty());
        (has_digits || (!text.is_empty() && written.is_compact())).then_some(written)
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
