//! The code that goes into a crate has no syntax that its `rust-version` lacks.
//!
//! Clippy holds the library calls to that version, but no lint does so for the language.

use std::fs;

use crdsmith_tests::corpus::workspace_root;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// With the version that brought each.
const CHAIN: &str = "an `if let` chain (1.88)";
const STORED_ARGUMENTS: &str = "`format_args!` in a variable (1.89)";

fn late_syntax(tokens: TokenStream) -> Vec<&'static str> {
    let (mut found, mut words) = (Vec::new(), String::new());
    for token in tokens {
        match token {
            TokenTree::Group(group) => {
                found.extend(late_syntax(group.stream()));
                words += if group.delimiter() == Delimiter::Brace {
                    " {}"
                } else {
                    " ()"
                };
            }
            TokenTree::Literal(_) => words += " 0",
            other => words += &format!(" {other}"),
        }
    }
    let condition = |rest: &str| {
        Some(
            rest.split_once(" = ")?
                .1
                .split("{}")
                .next()?
                .contains("& &"),
        )
    };
    let mut rests = [" if let ", " while let "]
        .into_iter()
        .flat_map(|lead| words.split(lead).skip(1));
    let has_chain = words.contains("& & let ") || rests.any(|rest| condition(rest) == Some(true));
    found.extend(has_chain.then_some(CHAIN));
    found.extend(
        words
            .contains("= format_args ! () ;")
            .then_some(STORED_ARGUMENTS),
    );
    found
}

#[test]
fn late_syntax_is_recognised() {
    for (code, expected) in [
        ("fn f() { if a && let Some(b) = c {} }", &[CHAIN][..]),
        ("while let A { b } = c && b {}", &[CHAIN]),
        ("let a = format_args!(\"{b}\");", &[STORED_ARGUMENTS]),
        ("if let Some(a) = b { c && d } else if e && f {}", &[]),
    ] {
        assert_eq!(late_syntax(code.parse().unwrap()), expected, "{code}");
    }
}

#[test]
fn the_runtime_and_the_golden_files_have_none() {
    for (folder, allowed) in [
        ("tests/golden", None),
        ("runtime/src", None),
        ("runtime/validate/src", Some(CHAIN)),
    ] {
        for entry in ignore::Walk::new(workspace_root().join(folder)) {
            let file = entry.unwrap().into_path();
            if file.extension().is_some_and(|extension| extension == "rs") {
                let mut found = late_syntax(fs::read_to_string(&file).unwrap().parse().unwrap());
                found.retain(|syntax| Some(*syntax) != allowed);
                assert!(found.is_empty(), "{}: {found:?}", file.display());
            }
        }
    }
}
