//! CEL's grammar, by recursive descent.

use super::lexer::{self, Token};
use super::{Access, Entry, Expr, Form, Literal, MOST_LEVELS, Parsed, calls, too_deep};
use crate::engine::cel::library::Function;
use crate::engine::cel::value;

/// The server's limit.
const MOST_CHARACTERS: usize = 100_000;

type Parse<T = Expr> = Result<T, String>;

pub fn parse(source: &str) -> Parse<Parsed> {
    if source.chars().count() > MOST_CHARACTERS {
        return Err(format!(
            "it is past the limit of {MOST_CHARACTERS} characters"
        ));
    }
    let mut parser = Parser {
        tokens: lexer::tokens(source)?,
        position: 0,
        depth: 0,
        uses_old_self: false,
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
}

#[derive(Clone, Copy)]
enum Operator {
    Logic(bool),
    Call(Function),
}

impl<'a> Parser<'a> {
    fn expression(&mut self) -> Parse {
        self.depth += 1;
        if self.depth > MOST_LEVELS {
            return Err(too_deep());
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
        Expr::new(Form::Conditional(parts.into()))
    }

    /// Takes operators that bind more tightly than `outer`.
    fn binary(&mut self, outer: u8) -> Parse {
        let mut left = self.unary()?;
        while let Some((binding, operator)) = self.operator().filter(|found| found.0 > outer) {
            self.position += 1;
            left = join(left, operator, self.binary(binding)?)?;
        }
        Ok(left)
    }

    fn operator(&self) -> Option<(u8, Operator)> {
        let Token::Symbol(symbol) = *self.peek(0) else {
            return None;
        };
        let binding = match symbol {
            "||" => return Some((1, Operator::Logic(true))),
            "&&" => return Some((2, Operator::Logic(false))),
            "<" | "<=" | ">" | ">=" | "==" | "!=" | "in" => 3,
            "+" | "-" => 4,
            "*" | "/" | "%" => 5,
            _ => return None,
        };
        Some((binding, Operator::Call(Function::named(symbol)?)))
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
            return calls::function(function, vec![operand]);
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
            return Expr::new(Form::Member([operand, key].into(), access));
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
            return Expr::new(Form::List(self.separated("]", Self::list_entry)?));
        }
        if self.eat("{") {
            return Expr::new(Form::Map(self.separated("}", Self::map_entry)?));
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
        Expr::new(Form::Name(name.to_owned()))
    }

    fn literal(&mut self) -> Parse {
        let error = self.unexpected();
        let sign = if self.is_at_signed_number() { -1 } else { 1 };
        self.position += usize::from(sign < 0);
        Expr::new(Form::Literal(match self.next() {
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

    fn unexpected(&self) -> String {
        lexer::unexpected(self.tokens.get(self.position).map_or("", |(_, rest)| rest))
    }
}

fn join(mut left: Expr, operator: Operator, right: Expr) -> Parse {
    match (operator, &mut left.form) {
        // A chain stays flat, so that its length does not count as depth.
        (Operator::Logic(flag), Form::Logic(same, operands))
            if flag == *same && right.levels < MOST_LEVELS =>
        {
            left.levels = left.levels.max(right.levels + 1);
            operands.push(right);
            Ok(left)
        }
        (Operator::Logic(flag), _) => Expr::new(Form::Logic(flag, vec![left, right])),
        (Operator::Call(function), _) => calls::function(function, vec![left, right]),
    }
}

fn select(operand: Expr, name: &str, access: Access) -> Parse {
    let member = Expr::new(Form::Member([operand, Expr::text(name)?].into(), access))?;
    match member.path().and_then(|path| value::type_named(&path)) {
        Some(name) => Expr::new(Form::Name(name.to_owned())),
        None => Ok(member),
    }
}
