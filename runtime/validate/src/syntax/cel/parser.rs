//! CEL's grammar, by recursive descent.

use super::ast::{Access, Entry, Expr, ExprKind, Literal, LogicalOp};
use super::error::{MAX_CHARACTERS, MAX_DEPTH, ParseError};
use super::function::Function;
use super::lexer::{self, Token};
use super::{calls, names};

pub struct Parsed {
    pub root: Expr,
    /// Whether it is a transition rule.
    pub uses_old_self: bool,
}

type Parse<T = Expr> = Result<T, ParseError>;

/// Keeps each operator as it is written, because the order of operands shows in errors and costs.
pub fn parse(source: &str) -> Parse<Parsed> {
    parse_with(source, Expr::call)
}

/// For comparing rules. `a > b` becomes `b < a`, `a >= b` becomes `b <= a`, and `a != b` becomes `!(a == b)`.
pub fn parse_normalized(source: &str) -> Parse<Parsed> {
    parse_with(source, |operator, mut operands| {
        let mirrored = match operator {
            Function::Greater => Function::Less,
            Function::GreaterOrEqual => Function::LessOrEqual,
            Function::NotEquals => {
                let equality = Expr::call(Function::Equals, operands)?;
                return Expr::call(Function::Not, vec![equality]);
            }
            _ => return Expr::call(operator, operands),
        };
        operands.reverse();
        Expr::call(mirrored, operands)
    })
}

fn parse_with(source: &str, build_binary: BuildBinary) -> Parse<Parsed> {
    if source.chars().count() > MAX_CHARACTERS {
        return Err(ParseError::TooLong);
    }
    let mut parser = Parser {
        tokens: lexer::tokens(source)?,
        position: 0,
        depth: 0,
        uses_old_self: false,
        build_binary,
    };
    let root = parser.expression()?;
    if *parser.peek(0) != Token::End {
        return Err(parser.unexpected());
    }
    Ok(Parsed {
        root,
        uses_old_self: parser.uses_old_self,
    })
}

struct Parser<'a> {
    tokens: Vec<(Token<'a>, &'a str)>,
    position: usize,
    depth: usize,
    uses_old_self: bool,
    build_binary: BuildBinary,
}

type BuildBinary = fn(Function, Vec<Expr>) -> Parse;

#[derive(Clone, Copy)]
enum Operator {
    Logic(LogicalOp),
    Call(Function),
}

impl<'a> Parser<'a> {
    fn expression(&mut self) -> Parse {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(ParseError::TooDeep);
        }
        let first = self.binary(0)?;
        let whole = self.conditional(first);
        self.depth -= 1;
        whole
    }

    fn conditional(&mut self, condition: Expr) -> Parse {
        if !self.eat("?") {
            return Ok(condition);
        }
        let then = self.expression()?;
        self.expect(":")?;
        let parts = [condition, then, self.expression()?];
        Expr::new(ExprKind::Conditional(parts.into()))
    }

    /// Takes operators that bind more tightly than `outer`.
    fn binary(&mut self, outer: u8) -> Parse {
        let mut left = self.unary()?;
        while let Some((precedence, operator)) = self.operator().filter(|found| found.0 > outer) {
            self.position += 1;
            let right = self.binary(precedence)?;
            left = match operator {
                Operator::Logic(operator) => left.chain(operator, right),
                Operator::Call(function) => (self.build_binary)(function, vec![left, right]),
            }?;
        }
        Ok(left)
    }

    fn operator(&self) -> Option<(u8, Operator)> {
        let Token::Symbol(symbol) = *self.peek(0) else {
            return None;
        };
        let precedence = match symbol {
            "||" => return Some((1, Operator::Logic(LogicalOp::Or))),
            "&&" => return Some((2, Operator::Logic(LogicalOp::And))),
            "<" | "<=" | ">" | ">=" | "==" | "!=" | "in" => 3,
            "+" | "-" => 4,
            "*" | "/" | "%" => 5,
            _ => return None,
        };
        Some((precedence, Operator::Call(Function::named(symbol)?)))
    }

    fn unary(&mut self) -> Parse {
        let (symbol, function) = match self.peek(0) {
            Token::Symbol("!") => ("!", Function::Not),
            _ => ("-", Function::Negate),
        };
        let mut is_odd = false;
        while !self.is_at_signed_number() && self.eat(symbol) {
            is_odd = !is_odd;
        }
        let mut operand = self.primary()?;
        while matches!(self.peek(0), Token::Symbol("." | "[")) {
            operand = self.suffix(operand)?;
        }
        if is_odd {
            return Expr::call(function, vec![operand]);
        }
        Ok(operand)
    }

    fn is_at_signed_number(&self) -> bool {
        let is_number = matches!(
            self.peek(1),
            Token::Integer(_) | Token::Literal(Literal::Double(_))
        );
        *self.peek(0) == Token::Symbol("-") && is_number
    }

    fn suffix(&mut self, operand: Expr) -> Parse {
        let is_index = self.next() == Token::Symbol("[");
        let access = if self.eat("?") {
            Access::Optional
        } else {
            Access::Plain
        };
        if is_index {
            let key = self.expression()?;
            self.expect("]")?;
            return Expr::new(ExprKind::Member([operand, key].into(), access));
        }
        let name = self.word()?;
        if access == Access::Plain && self.eat("(") {
            return calls::method(operand, name, self.separated(")", Self::expression)?);
        }
        select(operand, name, access)
    }

    fn primary(&mut self) -> Parse {
        if self.eat("(") {
            let inner = self.expression()?;
            return self.expect(")").map(|()| inner);
        }
        if self.eat("[") {
            return Expr::new(ExprKind::List(self.separated("]", Self::list_entry)?));
        }
        if self.eat("{") {
            return Expr::new(ExprKind::Map(self.separated("}", Self::map_entry)?));
        }
        if self.eat(".") || matches!(self.peek(0), Token::Word(_)) {
            return self.name_or_call();
        }
        self.literal()
    }

    fn name_or_call(&mut self) -> Parse {
        let name = self.word()?;
        if self.eat("(") {
            return calls::global(name, self.separated(")", Self::expression)?);
        }
        self.uses_old_self |= name == "oldSelf";
        Expr::new(ExprKind::Name(name.to_owned()))
    }

    fn literal(&mut self) -> Parse {
        let error = self.unexpected();
        let sign = if self.is_at_signed_number() { -1 } else { 1 };
        self.position += usize::from(sign < 0);
        Expr::new(ExprKind::Literal(match self.next() {
            Token::Integer(size) => {
                let value = i128::from(sign) * i128::from(size);
                Literal::Int(value.try_into().map_err(|_| error)?)
            }
            Token::Literal(Literal::Double(size)) => Literal::Double(f64::from(sign) * size),
            Token::Literal(literal) => literal,
            _ => return Err(error),
        }))
    }

    fn list_entry(&mut self) -> Parse<Entry> {
        let is_optional = self.eat("?");
        let value = self.expression()?;
        Ok(Entry { value, is_optional })
    }

    fn map_entry(&mut self) -> Parse<(Expr, Entry)> {
        let is_optional = self.eat("?");
        let key = self.expression()?;
        self.expect(":")?;
        let value = self.expression()?;
        Ok((key, Entry { value, is_optional }))
    }

    fn separated<T>(&mut self, end: &str, part: fn(&mut Self) -> Parse<T>) -> Parse<Vec<T>> {
        let mut parts = Vec::new();
        // The grammar has `[,]` for an empty list.
        let mut has_more = !self.eat(",");
        while has_more && !self.is_at(end) {
            parts.push(part(self)?);
            has_more = self.eat(",");
        }
        self.expect(end).map(|()| parts)
    }

    fn word(&mut self) -> Parse<&'a str> {
        let Token::Word(word) = *self.peek(0) else {
            return Err(self.unexpected());
        };
        self.position += 1;
        Ok(word)
    }

    fn peek(&self, ahead: usize) -> &Token<'a> {
        (self.tokens.get(self.position + ahead)).map_or(&Token::End, |(token, _)| token)
    }

    fn next(&mut self) -> Token<'a> {
        let token = self.peek(0).clone();
        self.position += 1;
        token
    }

    fn is_at(&self, symbol: &str) -> bool {
        matches!(self.peek(0), Token::Symbol(found) if *found == symbol)
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let is_there = self.is_at(symbol);
        self.position += usize::from(is_there);
        is_there
    }

    fn expect(&mut self, symbol: &str) -> Parse<()> {
        if self.eat(symbol) {
            Ok(())
        } else {
            Err(self.unexpected())
        }
    }

    fn unexpected(&self) -> ParseError {
        ParseError::at(self.tokens.get(self.position).map_or("", |(_, rest)| rest))
    }
}

fn select(operand: Expr, name: &str, access: Access) -> Parse {
    let member = Expr::new(ExprKind::Member(
        [operand, Expr::text(name)?].into(),
        access,
    ))?;
    match member.path().and_then(|path| names::type_named(&path)) {
        Some(name) => Expr::new(ExprKind::Name(name.to_owned())),
        None => Ok(member),
    }
}
