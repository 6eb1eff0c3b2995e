//! Sets up the YAML parser for a text.

use std::io::{self, BufRead, BufReader, Read};

use libyaml_safer::{Encoding, Parser};

/// The events of a text. If the parser reaches the offset `end`, it fails with an I/O error.
pub(super) fn parse(text: &str, end: Option<usize>) -> Parser<impl BufRead> {
    let ending: Box<dyn Read> = match end {
        Some(_) => Box::new(FailingReader),
        None if text.ends_with('\n') => Box::new(io::empty()),
        // kubectl ends the last line too, and the parser panics on some that are not ended.
        None => Box::new(&b"\n"[..]),
    };
    let bytes = &text.as_bytes()[..end.unwrap_or(text.len())];
    let mut parser = Parser::new();
    parser.set_encoding(Encoding::Utf8);
    // Without a buffer of a fixed size, the parser would copy all the text at four bytes a character.
    parser.set_input(BufReader::new(bytes.chain(ending)));
    parser
}

struct FailingReader;

impl Read for FailingReader {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
