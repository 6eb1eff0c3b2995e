//! From an expression's text to its tree.

mod calls;
mod lexer;
mod parser;
mod quoted;

use super::library::Function;
use crate::engine::pattern::Pattern;
pub use parser::parse;

/// The server's limit. It also keeps each walk of a tree, or of a value that one makes, within a thread's stack.
const MOST_LEVELS: usize = 250;

pub struct Parsed {
    pub root: Expr,
    pub uses_old_self: bool,
}

pub struct Expr {
    pub form: Form,
    /// The server works such an expression out beforehand, and charges nothing for it.
    pub is_constant: bool,
    levels: usize,
}

pub enum Form {
    Literal(Literal),
    Name(String),
    List(Vec<Entry>),
    Map(Vec<(Expr, Entry)>),
    /// `a.b` and `a[b]`.
    Member(Box<[Expr; 2]>, Access),
    Conditional(Box<[Expr; 3]>),
    /// A chain of `||` if the flag is true, and of `&&` if not.
    Logic(bool, Vec<Expr>),
    /// A method's receiver comes first. The pattern is that of a search for a literal.
    Call(Function, Vec<Expr>, Option<Box<Pattern>>),
    Loop(Box<Loop>),
    UnknownFunction(String),
}

#[derive(Clone, PartialEq)]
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
pub struct Entry {
    pub value: Expr,
    pub is_optional: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Plain,
    /// `a.?b` and `a[?b]`.
    Optional,
    /// `has(a.b)`.
    Presence,
}

/// A macro that binds variables, such as `range.map(item, filter, body)`.
pub struct Loop {
    pub purpose: Purpose,
    pub range: Expr,
    /// The index or key, in the forms with two variables.
    pub key: Option<String>,
    pub item: String,
    pub filter: Option<Expr>,
    pub body: Expr,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    All,
    Exists,
    ExistsOne,
    List,
    Map,
    MapEntries,
    SortBy,
    OptMap,
    OptFlatMap,
}

impl Expr {
    fn new(form: Form) -> Result<Self, String> {
        let children = form.children();
        let deepest = children.iter().map(|child| child.levels).max();
        let levels = match &form {
            // The body wraps what the range has made, so their depths add up in the value.
            Form::Loop(each) => 1 + each.range.levels + deepest_of_loop(each),
            _ => 1 + deepest.unwrap_or(0),
        };
        if levels > MOST_LEVELS {
            return Err(too_deep());
        }
        let can_be_constant = match &form {
            Form::Literal(_) | Form::List(_) | Form::Map(_) => true,
            Form::Call(function, ..) => function.is_conversion(),
            _ => false,
        };
        let is_constant = can_be_constant && children.iter().all(|child| child.is_constant);
        Ok(Self {
            form,
            is_constant,
            levels,
        })
    }

    fn text(text: &str) -> Result<Self, String> {
        Self::new(Form::Literal(Literal::String(text.to_owned())))
    }

    pub fn as_text(&self) -> Option<&str> {
        match &self.form {
            Form::Literal(Literal::String(text)) => Some(text),
            _ => None,
        }
    }

    /// The dotted name that this spells, such as `net.IP`.
    fn path(&self) -> Option<String> {
        match &self.form {
            Form::Name(name) => Some(name.clone()),
            Form::Member(parts, Access::Plain) => {
                Some(format!("{}.{}", parts[0].path()?, parts[1].as_text()?))
            }
            _ => None,
        }
    }
}

impl Form {
    fn children(&self) -> Vec<&Expr> {
        match self {
            Self::Literal(_) | Self::Name(_) | Self::UnknownFunction(_) => Vec::new(),
            Self::List(entries) => entries.iter().map(|entry| &entry.value).collect(),
            Self::Map(entries) => entries
                .iter()
                .flat_map(|(key, entry)| [key, &entry.value])
                .collect(),
            Self::Member(parts, _) => parts.iter().collect(),
            Self::Conditional(parts) => parts.iter().collect(),
            Self::Logic(_, parts) | Self::Call(_, parts, _) => parts.iter().collect(),
            Self::Loop(each) => vec![&each.range],
        }
    }
}

fn deepest_of_loop(each: &Loop) -> usize {
    let filter = each.filter.as_ref().map_or(0, |filter| filter.levels);
    filter.max(each.body.levels)
}

fn too_deep() -> String {
    format!("it is past the limit of {MOST_LEVELS} levels")
}
