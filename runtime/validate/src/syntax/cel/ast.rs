//! The syntax tree.

use std::fmt;

use super::error::{MAX_DEPTH, ParseError};
use super::function::{Function, Library};

/// Two expressions have the same `Debug` text only if they have the same tree.
pub struct Expr {
    pub kind: ExprKind,
    /// The server works such an expression out beforehand, and charges nothing for it.
    pub is_constant: bool,
    depth: usize,
}

#[derive(Debug)]
pub enum ExprKind {
    Literal(Literal),
    /// A variable or a type.
    Name(String),
    List(Vec<Entry>),
    Map(Vec<(Expr, Entry)>),
    /// An operand and its key. `a.b` has the tree of `a['b']`.
    Member(Box<[Expr; 2]>, Access),
    Conditional(Box<[Expr; 3]>),
    /// A whole chain, such as `a || b || c`.
    Logic(LogicalOp, Vec<Expr>),
    /// An operator, a function or a method, whose receiver is the first argument.
    Call(Function, Vec<Expr>),
    Comprehension(Box<Comprehension>),
    UnknownCall(String, Vec<Expr>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    String(String),
    Bytes(Vec<u8>),
}

/// An item of a list or a value of a map. An optional one is written with `?`.
#[derive(Debug)]
pub struct Entry {
    pub value: Expr,
    pub is_optional: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    Plain,
    /// `a.?b` and `a[?b]`.
    Optional,
    /// `has(a.b)`.
    Presence,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LogicalOp {
    And,
    Or,
}

/// A macro that binds variables, such as `range.map(item, filter, body)`.
#[derive(Debug)]
pub struct Comprehension {
    pub kind: ComprehensionKind,
    pub range: Expr,
    /// The index or key, in the forms with two variables.
    pub key: Option<String>,
    pub item: String,
    pub filter: Option<Expr>,
    pub body: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ComprehensionKind {
    All,
    Exists,
    ExistsOne,
    /// Also `map` and `filter`.
    TransformList,
    TransformMap,
    TransformMapEntry,
    SortBy,
    OptMap,
    OptFlatMap,
}

impl LogicalOp {
    /// The value of one operand that decides the result, even if another operand fails.
    pub fn decisive_value(self) -> bool {
        self == Self::Or
    }
}

impl Expr {
    pub(super) fn new(kind: ExprKind) -> Result<Self, ParseError> {
        let children = kind.children();
        let deepest = |exprs: &[&Self]| exprs.iter().map(|expr| expr.depth).max().unwrap_or(0);
        let depth = 1 + match (&kind, children.split_first()) {
            // The body wraps what the range has made, so their depths add up in the value.
            (ExprKind::Comprehension(_), Some((range, rest))) => range.depth + deepest(rest),
            _ => deepest(&children),
        };
        if depth > MAX_DEPTH {
            return Err(ParseError::TooDeep);
        }
        let can_be_constant = match &kind {
            ExprKind::Literal(_) | ExprKind::List(_) | ExprKind::Map(_) => true,
            ExprKind::Call(function, _) => function.library() == Library::Conversions,
            _ => false,
        };
        let is_constant = can_be_constant && children.iter().all(|child| child.is_constant);
        Ok(Self {
            kind,
            is_constant,
            depth,
        })
    }

    pub(super) fn text(text: &str) -> Result<Self, ParseError> {
        Self::new(ExprKind::Literal(Literal::String(text.to_owned())))
    }

    pub(super) fn call(function: Function, arguments: Vec<Self>) -> Result<Self, ParseError> {
        Self::new(ExprKind::Call(function, arguments))
    }

    /// A chain stays flat, so that its length does not count as depth.
    pub(super) fn chain(mut self, operator: LogicalOp, right: Self) -> Result<Self, ParseError> {
        match &mut self.kind {
            ExprKind::Logic(own, operands) if *own == operator && right.depth < MAX_DEPTH => {
                self.depth = self.depth.max(right.depth + 1);
                operands.push(right);
                Ok(self)
            }
            _ => Self::new(ExprKind::Logic(operator, vec![self, right])),
        }
    }

    /// The value of a string literal.
    pub fn as_text(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Literal(Literal::String(text)) => Some(text),
            _ => None,
        }
    }

    /// This expression and all that it contains.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            (pending.pop()).inspect(|expr| pending.extend(expr.kind.children()))
        })
    }

    /// The dotted name that this spells, such as `net.IP`.
    pub(super) fn path(&self) -> Option<String> {
        match &self.kind {
            ExprKind::Name(name) => Some(name.clone()),
            ExprKind::Member(parts, Access::Plain) => {
                Some(format!("{}.{}", parts[0].path()?, parts[1].as_text()?))
            }
            _ => None,
        }
    }
}

impl fmt::Debug for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(f)
    }
}

impl ExprKind {
    fn children(&self) -> Vec<&Expr> {
        match self {
            Self::Literal(_) | Self::Name(_) => Vec::new(),
            Self::List(entries) => entries.iter().map(|entry| &entry.value).collect(),
            Self::Map(entries) => entries
                .iter()
                .flat_map(|(key, entry)| [key, &entry.value])
                .collect(),
            Self::Member(parts, _) => parts.iter().collect(),
            Self::Conditional(parts) => parts.iter().collect(),
            Self::Logic(_, parts) | Self::Call(_, parts) | Self::UnknownCall(_, parts) => {
                parts.iter().collect()
            }
            Self::Comprehension(parts) => [&parts.range, &parts.body]
                .into_iter()
                .chain(&parts.filter)
                .collect(),
        }
    }
}
