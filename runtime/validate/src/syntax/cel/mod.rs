//! Parses the Common Expression Language. The evaluator and the generator's analyses all work on this tree.

mod ast;
mod calls;
mod error;
mod function;
mod lexer;
mod names;
mod parser;
mod quoted;

pub use ast::{
    Access, Comprehension, ComprehensionKind, Entry, Expr, ExprKind, Literal, LogicalOp,
};
pub use error::ParseError;
pub use function::{Function, Library};
pub use names::{escape, type_named, unescape};
pub use parser::{Parsed, parse, parse_normalized};

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn tree(source: &str) -> String {
        format!("{:?}", parse_normalized(source).expect(source).root)
    }

    #[test]
    fn spellings_of_one_expression_normalize_to_one_tree() {
        for (left, right) in [
            ("a || b && !c.d", "a||(b&&(!(c.d))) // or not"),
            ("a ? b : c ? d : e", "a ? b : (c ? d : e)"),
            ("a + b * c > -1", "-1 < (a + (b * c))"),
            ("a >= 0x10", "16 <= a"),
            ("size(a) != 0", "!(a.size() == 0)"),
            ("a in ['x', \"it's\",]", "a in [r'x', '''it's''']"),
        ] {
            assert_eq!(tree(left), tree(right));
        }
    }

    #[test]
    fn different_expressions_give_different_trees() {
        let sources = r"1 1.0 1u 1e-1 '1' b'1' '\n' r'\n' '\'' null a.b a.?b a[b] has(a.b) [a] [?a] {a:b} {?a:b}
            a<b a<=b b<a unknown(a) unknown(b) a.all(x,b) a.all(y,b) a.exists(x,b) a.filter(x,b) a.map(x,b)";
        let sources = Vec::from_iter(sources.split_whitespace());
        let trees = BTreeSet::from_iter(sources.iter().map(|source| tree(source)));
        assert_eq!(trees.len(), sources.len());
    }

    #[test]
    fn what_is_malformed_or_too_deep_does_not_parse() {
        let (nested, chained) = ("(".repeat(5000), "a+".repeat(5000) + "a");
        for source in [
            "", "a b", "'a", "a ? b", "f(a", "a.", "é", &nested, &chained,
        ] {
            assert!(parse(source).is_err(), "{source}");
        }
    }
}
