//! A CEL expression that is parsed when first needed, because most objects reach few of their schema's rules.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::pattern::Pattern;
use crate::syntax::cel::{self, Expr, ExprKind, ParseError, Parsed};

pub(super) struct Program {
    pub source: String,
    compiled: OnceLock<Result<Compiled, ParseError>>,
}

pub(super) struct Compiled {
    pub parsed: Parsed,
    /// The patterns that the expression has as literals, so that each is compiled once for all objects.
    patterns: BTreeMap<String, Pattern>,
}

impl Program {
    pub fn new(source: &str) -> Self {
        Self {
            source: source.to_owned(),
            compiled: OnceLock::new(),
        }
    }

    pub fn compiled(&self) -> Result<&Compiled, &ParseError> {
        let compile = || cel::parse(&self.source).map(Compiled::new);
        self.compiled.get_or_init(compile).as_ref()
    }
}

impl Compiled {
    fn new(parsed: Parsed) -> Self {
        let literals = parsed
            .root
            .descendants()
            .filter_map(|expr| match &expr.kind {
                ExprKind::Call(function, arguments) if function.takes_pattern() => {
                    arguments.get(1)?.as_text()
                }
                _ => None,
            });
        let patterns = literals
            .map(|source| (source.to_owned(), Pattern::new(source)))
            .collect();
        Self { parsed, patterns }
    }

    /// The pattern among the arguments of a search such as `matches`, unless it is computed.
    pub fn literal_pattern(&self, arguments: &[Expr]) -> Option<&Pattern> {
        self.patterns.get(arguments.get(1)?.as_text()?)
    }
}
