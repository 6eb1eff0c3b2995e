//! Parses a CEL expression, within limits that keep its tree safe to walk.

use std::sync::LazyLock;
use std::thread;

use kube_cel::cel::IdedExpr;
use kube_cel::cel::common::ast::{EntryExpr, Expr};
use kube_cel::cel::parser::Parser;
use regex::Regex;

use super::value::Fault;

const MOST_BYTES: usize = 16 << 10;
const MOST_LEVELS: usize = 200;

/// In a debug build the parser needs more stack than a spawned thread has, so it gets a thread of its own.
const STACK_BYTES: usize = 64 << 20;

pub struct Parsed {
    pub root: IdedExpr,
    pub uses_old_self: bool,
}

pub fn parse(source: &str) -> Result<Parsed, Fault> {
    let parsed = thread::scope(|scope| {
        let parser = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, || parse_here(source));
        parser
            .map_err(|error| error.to_string())?
            .join()
            .unwrap_or_else(|_| Err("the parser failed".to_owned()))
    });
    parsed.map_err(|cause| Fault::Unsupported(format!("it does not parse ({cause})")))
}

fn parse_here(source: &str) -> Result<Parsed, String> {
    if source.len() > MOST_BYTES {
        return Err(format!("it is past the limit of {MOST_BYTES} bytes"));
    }
    let parsed = Parser::new()
        .enable_optional_syntax(true)
        .parse(&without_double_negation(source));
    let root = parsed.map_err(|errors| {
        errors
            .errors
            .first()
            .map(|error| error.msg.clone())
            .unwrap_or_default()
    })?;
    if levels(&root) > MOST_LEVELS {
        return Err(format!("it is past the limit of {MOST_LEVELS} levels"));
    }
    let uses_old_self = root.references().has_variable("oldSelf");
    Ok(Parsed {
        root,
        uses_old_self,
    })
}

/// The parser reads `!!a` as `!a`, and `--a` as `-a`.
fn without_double_negation(source: &str) -> String {
    static TOKENS: LazyLock<Regex> = LazyLock::new(|| {
        let strings = r#"(?s:""".*?"""|'{3}.*?'{3})|\b[rR](?:"[^"]*"|'[^']*')|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"#;
        let before_operand = r"(?:^|[(\[{,:?=<>&|+*/%])\s*";
        Regex::new(&format!("({strings})|!!|({before_operand})(?:--)+"))
            .expect("the pattern is ours")
    });
    TOKENS.replace_all(source, "$1$2").into_owned()
}

fn levels(expression: &IdedExpr) -> usize {
    let children: Vec<&IdedExpr> = match &expression.expr {
        Expr::Call(call) => call
            .target
            .as_deref()
            .into_iter()
            .chain(&call.args)
            .collect(),
        Expr::Comprehension(fold) => vec![&fold.iter_range, &fold.loop_step],
        Expr::List(list) => list.elements.iter().collect(),
        Expr::Map(map) => map
            .entries
            .iter()
            .flat_map(|entry| entry_parts(&entry.expr))
            .collect(),
        Expr::Struct(object) => object
            .entries
            .iter()
            .flat_map(|entry| entry_parts(&entry.expr))
            .collect(),
        Expr::Select(select) => vec![&select.operand],
        Expr::Ident(_) | Expr::Literal(_) | Expr::Unspecified => Vec::new(),
    };
    1 + children.into_iter().map(levels).max().unwrap_or(0)
}

fn entry_parts(entry: &EntryExpr) -> Vec<&IdedExpr> {
    match entry {
        EntryExpr::MapEntry(entry) => vec![&entry.key, &entry.value],
        EntryExpr::StructField(field) => vec![&field.value],
    }
}
