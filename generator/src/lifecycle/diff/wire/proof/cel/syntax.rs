//! Parses CEL as far as its logic goes. Any other operation is a call that stands for itself.
//!
//! The real parser takes too long to build for the commands that an xtask embeds.

use std::rc::Rc;

use super::tokens::{Token, tokens};
use crate::read::json::{Data, Json};

const MOST_LEVELS: usize = 200;

/// From the loosest to the tightest.
const OPERATORS: [&[&str]; 5] = [
    &["||"],
    &["&&"],
    &["==", "!=", "<", "<=", ">", ">=", "in"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// Spellings of one thing, such as `a > b` and `b < a`, give the same tree.
#[derive(Debug)]
pub(super) enum Expr {
    Literal(Json),
    Name(String),
    Field(Rc<Expr>, String),
    OptionalField(Rc<Expr>, String),
    List(Vec<Rc<Expr>>),
    Not(Rc<Expr>),
    And([Rc<Expr>; 2]),
    Or([Rc<Expr>; 2]),
    Conditional([Rc<Expr>; 3]),
    Compare(Relation, [Rc<Expr>; 2]),
    In([Rc<Expr>; 2]),
    /// A method's name starts with a dot, and its receiver is the first argument.
    Call(String, Vec<Rc<Expr>>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Relation {
    Equal,
    Less,
    AtMost,
}

/// The tree, and whether it reads `oldSelf`.
pub(super) fn parse(source: &str) -> Option<(Rc<Expr>, bool)> {
    let tokens = tokens(source)?;
    let mut parser = Parser {
        rest: &tokens,
        levels: 0,
        reads_old_self: false,
    };
    let root = parser.expression()?;
    parser
        .rest
        .is_empty()
        .then_some((root, parser.reads_old_self))
}

struct Parser<'t> {
    rest: &'t [Token<'t>],
    levels: usize,
    reads_old_self: bool,
}

impl Parser<'_> {
    fn expression(&mut self) -> Option<Rc<Expr>> {
        let levels = self.levels;
        self.descend()?;
        let mut expression = self.binary(0)?;
        if self.eat("?") {
            let then = self.binary(0)?;
            self.expect(":")?;
            expression = Expr::Conditional([expression, then, self.expression()?]).into();
        }
        self.levels = levels;
        Some(expression)
    }

    fn binary(&mut self, tightness: usize) -> Option<Rc<Expr>> {
        let Some(operators) = OPERATORS.get(tightness) else {
            return self.unary();
        };
        let levels = self.levels;
        let mut left = self.binary(tightness + 1)?;
        while let Some(operator) = operators.iter().find(|operator| self.eat(operator)) {
            self.descend()?;
            let right = self.binary(tightness + 1)?;
            left = Rc::new(match *operator {
                "||" => Expr::Or([left, right]),
                "&&" => Expr::And([left, right]),
                "==" => Expr::Compare(Relation::Equal, [left, right]),
                "!=" => Expr::Not(Expr::Compare(Relation::Equal, [left, right]).into()),
                "<" => Expr::Compare(Relation::Less, [left, right]),
                ">" => Expr::Compare(Relation::Less, [right, left]),
                "<=" => Expr::Compare(Relation::AtMost, [left, right]),
                ">=" => Expr::Compare(Relation::AtMost, [right, left]),
                "in" => Expr::In([left, right]),
                other => Expr::Call(other.to_owned(), vec![left, right]),
            });
        }
        self.levels = levels;
        Some(left)
    }

    fn unary(&mut self) -> Option<Rc<Expr>> {
        let levels = self.levels;
        self.descend()?;
        let expression = if let [Token::Sign("-"), Token::Integer(number), rest @ ..] = self.rest {
            self.rest = rest;
            integer(-number).into()
        } else if self.eat("!") {
            Expr::Not(self.unary()?).into()
        } else if self.eat("-") {
            Expr::Call("-".to_owned(), vec![self.unary()?]).into()
        } else {
            self.member()?
        };
        self.levels = levels;
        Some(expression)
    }

    fn member(&mut self) -> Option<Rc<Expr>> {
        let mut operand = self.primary()?;
        loop {
            self.descend()?;
            operand = Rc::new(if self.eat("[") {
                let name = if self.eat("?") { "[?]" } else { "[]" };
                let index = self.expression()?;
                self.expect("]")?;
                Expr::Call(name.to_owned(), vec![operand, index])
            } else if !self.eat(".") {
                return Some(operand);
            } else if self.eat("?") {
                Expr::OptionalField(operand, self.name()?)
            } else {
                let name = self.name()?;
                if self.eat("(") {
                    Expr::Call(
                        format!(".{name}"),
                        [vec![operand], self.list(")")?].concat(),
                    )
                } else {
                    Expr::Field(operand, name)
                }
            });
        }
    }

    fn primary(&mut self) -> Option<Rc<Expr>> {
        let token = self.rest.split_off_first()?;
        Some(Rc::new(match *token {
            Token::Sign("(") => {
                let inner = self.expression()?;
                return self.expect(")").map(|()| inner);
            }
            Token::Sign("[") => Expr::List(self.list("]")?),
            Token::Sign("{") => Expr::Call("{}".to_owned(), self.list("}")?),
            Token::Sign(_) => return None,
            Token::Text(text) => Expr::Literal(text.into()),
            Token::Integer(number) => integer(number),
            Token::OtherLiteral(text) => Expr::Call(text.to_owned(), Vec::new()),
            Token::Name(name @ ("true" | "false")) => Expr::Literal((name == "true").into()),
            Token::Name("size") if self.eat("(") => Expr::Call(".size".to_owned(), self.list(")")?),
            Token::Name(name) if self.eat("(") => Expr::Call(name.to_owned(), self.list(")")?),
            Token::Name(name) => {
                self.reads_old_self |= name == "oldSelf";
                Expr::Name(name.to_owned())
            }
        }))
    }

    /// A map's keys and values come in turn.
    fn list(&mut self, end: &str) -> Option<Vec<Rc<Expr>>> {
        let mut items = Vec::new();
        while !self.eat(end) {
            items.push(self.expression()?);
            let goes_on = self.eat(",") || (end == "}" && self.eat(":"));
            if !goes_on {
                self.expect(end)?;
                break;
            }
        }
        Some(items)
    }

    fn name(&mut self) -> Option<String> {
        match self.rest.split_off_first()? {
            Token::Name(name) => Some((*name).to_owned()),
            _ => None,
        }
    }

    fn eat(&mut self, wanted: &str) -> bool {
        let is_next = matches!(self.rest.first(), Some(Token::Sign(sign)) if *sign == wanted);
        is_next && self.rest.split_off_first().is_some()
    }

    fn expect(&mut self, wanted: &str) -> Option<()> {
        self.eat(wanted).then_some(())
    }

    fn descend(&mut self) -> Option<()> {
        self.levels += 1;
        (self.levels <= MOST_LEVELS).then_some(())
    }
}

fn integer(number: i64) -> Expr {
    Expr::Literal(Data::Number(number.into()).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tree(source: &str) -> String {
        format!("{:?}", parse(source).expect(source).0)
    }

    #[test]
    fn spellings_of_one_expression_give_one_tree() {
        for (one, other) in [
            ("a || b && !c.d", "a||(b&&(!(c.d))) // or not"),
            ("a ? b : c ? d : e", "a ? b : (c ? d : e)"),
            ("a + b * c > -1", "-1 < (a + (b * c))"),
            ("size(a) != 0", "!(a.size() == 0)"),
            ("a in ['x', \"it's\",]", "a in [r'x', '''it's''']"),
        ] {
            assert_eq!(tree(one), tree(other));
        }
    }

    #[test]
    fn different_literals_give_different_trees() {
        let literals = [
            "1", "1.0", "1u", "1e-1", "'1'", "b'1'", r"'\n'", r"r'\n'", r"'\''",
        ];
        let trees = std::collections::BTreeSet::from(literals.map(tree));
        assert_eq!(trees.len(), literals.len());
    }

    #[test]
    fn what_is_malformed_or_too_deep_does_not_parse() {
        let (nested, chained) = ("(".repeat(5000), "a+".repeat(5000) + "a");
        for source in [
            "", "a b", "'a", "a ? b", "f(a", "a.", "é", &nested, &chained,
        ] {
            assert!(parse(source).is_none(), "{source}");
        }
    }
}
