//! Translates Go's regular expressions for the regex crate.
//!
//! Both descend from RE2, but Go's `\d`, `\s`, `\w` and `\b` are ASCII only, and it reads as plain text
//! much that is syntax here, such as a stray `{`, or `[` and `&&` in a class.

/// A class with no member.
const NOTHING: &str = r"\P{Any}";

const MAX_REPEATS: u32 = 1000;

const NAMED_CLASSES: &str =
    "alnum alpha ascii blank cntrl digit graph lower print punct space upper word xdigit";

pub struct Translation<'a> {
    rest: &'a str,
    pub output: String,
    /// It has syntax that the regex crate reads and Go does not, such as `a**`.
    pub is_refused_by_go: bool,
    /// It repeats a change of flags, as in `a(?i)?`, which Go reads in its own way.
    pub is_untranslated: bool,
}

pub fn from_go(source: &str) -> Translation<'_> {
    let mut translation = Translation {
        rest: source,
        output: String::new(),
        is_refused_by_go: false,
        is_untranslated: false,
    };
    translation.expression();
    translation
}

impl<'a> Translation<'a> {
    fn expression(&mut self) {
        while let Some(c) = self.next() {
            match c {
                '\\' if self.eat("Q") => {
                    let quoted = self
                        .until(r"\E")
                        .unwrap_or_else(|| std::mem::take(&mut self.rest));
                    quoted.chars().for_each(|c| self.literal(c));
                }
                '\\' => self.escape(),
                '[' => self.class(),
                '{' if !starts_with_counts(self.rest) => self.literal(c),
                '*' | '+' | '?' | '{' => self.repetition(c),
                // Names play no part in matching, and Go allows one to repeat.
                '(' if self.eat_group_name_start() => {
                    self.until(">");
                    self.output.push('(');
                }
                '(' if self.eat("?") => self.flags(),
                _ => self.output.push(c),
            }
        }
    }

    fn repetition(&mut self, operator: char) {
        self.output.push(operator);
        if operator == '{' {
            let counts = self.until("}").unwrap_or_default();
            let is_too_many = |count: &str| count.parse().is_ok_and(|n: u32| n > MAX_REPEATS);
            self.is_refused_by_go |= counts.split(',').any(is_too_many);
            self.output.extend([counts, "}"]);
        }
        if self.eat("?") {
            self.output.push('?');
        }
        self.is_refused_by_go |= self.is_at_a_repetition();
    }

    fn is_at_a_repetition(&self) -> bool {
        self.rest.starts_with(['*', '+', '?'])
            || self.rest.strip_prefix('{').is_some_and(starts_with_counts)
    }

    /// Go allows an empty group of flags, and a repeated flag. An unknown flag is translated so that it fails
    /// to compile.
    fn flags(&mut self) {
        let after = self.rest.trim_start_matches(['i', 'm', 's', 'U', '-']);
        let flags = &self.rest[..self.rest.len() - after.len()];
        let (set, cleared) = flags.split_once('-').unwrap_or((flags, ""));
        let is_sound = !flags.ends_with('-') && !cleared.contains('-');
        let Some(end) = after
            .chars()
            .next()
            .filter(|c| is_sound && ":)".contains(*c))
        else {
            return self.output.push_str("(?=");
        };
        self.rest = &after[1..];
        self.is_untranslated |= end == ')' && self.is_at_a_repetition();
        let is_set = |c: &char| set.contains(*c) && !cleared.contains(*c);
        let mut flags: String = "imsU".chars().filter(is_set).collect();
        if !cleared.is_empty() {
            flags.extend(
                "-".chars()
                    .chain("imsU".chars().filter(|c| cleared.contains(*c))),
            );
        }
        if !flags.is_empty() || end == ':' {
            self.output.push_str(&format!("(?{flags}{end}"));
        }
    }

    fn eat_group_name_start(&mut self) -> bool {
        let is_lookbehind = self.rest.starts_with("?<=") || self.rest.starts_with("?<!");
        !is_lookbehind && (self.eat("?P<") || self.eat("?<"))
    }

    fn class(&mut self) {
        let opening = if self.eat("^") { "[^" } else { "[" };
        self.output.push_str(opening);
        // The first member may be `]`.
        while !self.rest.is_empty() {
            let start = self.output.len();
            let is_character = self.class_member();
            if is_character && !self.rest.starts_with("-]") && self.eat("-") {
                let low = self.output.split_off(start);
                self.class_member();
                let high = self.output.split_off(start);
                self.output.push_str(&match (&*low, &*high) {
                    (NOTHING, NOTHING) => low,
                    (NOTHING, _) => format!(r"\x{{e000}}-{high}"),
                    (_, NOTHING) => format!(r"{low}-\x{{d7ff}}"),
                    _ => format!("{low}-{high}"),
                });
            }
            if self.eat("]") {
                return self.output.push(']');
            }
        }
    }

    /// Returns whether the member is a single character, which can start a range.
    fn class_member(&mut self) -> bool {
        if let Some(name) = self
            .rest
            .starts_with("[:")
            .then(|| self.until(":]"))
            .flatten()
        {
            let bare = (name.strip_prefix("[:^").or(name.strip_prefix("[:"))).unwrap_or(name);
            self.is_refused_by_go |= !NAMED_CLASSES.split(' ').any(|known| known == bare);
            self.output.extend([name, ":]"]);
            return false;
        }
        let is_set = self
            .rest
            .strip_prefix('\\')
            .is_some_and(|rest| rest.starts_with(|c| "dDsSwWpP".contains(c)));
        match self.next() {
            Some('\\') => self.escape(),
            Some(c) => self.literal(c),
            None => {}
        }
        !is_set
    }

    fn escape(&mut self) {
        let Some(c) = self.next() else {
            return self.output.push('\\');
        };
        self.is_refused_by_go |= !c.is_ascii() || matches!(c, 'u' | 'U');
        match c {
            'd' => self.output.push_str("[0-9]"),
            'D' => self.output.push_str("[^0-9]"),
            'w' => self.output.push_str("[0-9A-Za-z_]"),
            'W' => self.output.push_str("[^0-9A-Za-z_]"),
            's' => self.output.push_str(r"[\t\n\f\r ]"),
            'S' => self.output.push_str(r"[^\t\n\f\r ]"),
            'b' => self.output.push_str(r"(?-u:\b)"),
            'B' => self.output.push_str(r"(?-u:\B)"),
            'p' | 'P' | 'x' => self.escape_with_argument(c),
            '0'..='7' if c == '0' || self.rest.starts_with(|c: char| c.is_digit(8)) => {
                self.octal(c)
            }
            _ if c.is_ascii_alphanumeric() => self.output.extend(['\\', c]),
            _ => self.literal(c),
        }
    }

    fn escape_with_argument(&mut self, mut letter: char) {
        let argument: String = if self.eat("{") {
            if self.eat("^") {
                letter = if letter == 'p' { 'P' } else { 'p' };
            }
            self.until("}").unwrap_or_default().to_owned()
        } else {
            (0..if letter == 'x' { 2 } else { 1 })
                .filter_map(|_| self.next())
                .collect()
        };
        // No string holds a surrogate, and the regex crate cannot name one.
        let is_surrogate = matches!(u32::from_str_radix(&argument, 16), Ok(0xd800..0xe000));
        self.output.push_str(&match (letter, argument.as_str()) {
            ('p', "Cs") => NOTHING.to_owned(),
            ('P', "Cs") => r"\p{Any}".to_owned(),
            ('x', _) if is_surrogate => NOTHING.to_owned(),
            _ => format!(r"\{letter}{{{argument}}}"),
        });
    }

    fn octal(&mut self, first: char) {
        let further = self
            .rest
            .chars()
            .take(2)
            .take_while(|c| c.is_digit(8))
            .count();
        let (digits, rest) = self.rest.split_at(further);
        self.rest = rest;
        let code = [first]
            .into_iter()
            .chain(digits.chars())
            .filter_map(|c| c.to_digit(8))
            .fold(0, |n, d| n * 8 + d);
        self.output.push_str(&format!(r"\x{{{code:x}}}"));
    }

    fn literal(&mut self, c: char) {
        self.output
            .push_str(&regex::escape(c.encode_utf8(&mut [0; 4])));
    }

    fn next(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.rest = &self.rest[c.len_utf8()..];
        Some(c)
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest
            .strip_prefix(prefix)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    fn until(&mut self, end: &str) -> Option<&'a str> {
        let (taken, rest) = self.rest.split_once(end)?;
        self.rest = rest;
        Some(taken)
    }
}

/// Whether the `{` before this text opens a repetition, as in `{2,5}`.
fn starts_with_counts(text: &str) -> bool {
    let after = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',');
    let inside = &text[..text.len() - after.len()];
    let (min, max) = inside.split_once(',').unwrap_or((inside, ""));
    let is_count =
        |text: &str| text == "0" || (text.starts_with(|c| c != '0') && !text.contains(','));
    after.starts_with('}') && is_count(min) && (max.is_empty() || is_count(max))
}
