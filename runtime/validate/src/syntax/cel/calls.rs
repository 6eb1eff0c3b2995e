//! Decides whether a call is of a function or of a macro.

use super::ast::{Access, Comprehension, ComprehensionKind, Expr, ExprKind};
use super::error::ParseError;
use super::function::Function;

pub fn global(name: &str, mut arguments: Vec<Expr>) -> Result<Expr, ParseError> {
    if let ("has", [argument]) = (name, arguments.as_mut_slice())
        && let ExprKind::Member(_, access @ Access::Plain) = &mut argument.kind
    {
        *access = Access::Presence;
        return Ok(arguments.remove(0));
    }
    match Function::named(name) {
        Some(function) => Expr::call(function, arguments),
        None => Expr::new(ExprKind::UnknownCall(name.to_owned(), arguments)),
    }
}

pub fn method(receiver: Expr, name: &str, mut arguments: Vec<Expr>) -> Result<Expr, ParseError> {
    // A namespace wins over a variable of the same name.
    if let ExprKind::Name(namespace) = &receiver.kind {
        if let Some(function) = Function::named(&format!("{namespace}.{name}")) {
            return Expr::call(function, arguments);
        }
        // No format, as in `format.uuid()`, has the name of a method.
        if namespace == "format" && arguments.is_empty() && Function::named(name).is_none() {
            return Expr::call(Function::ConstantFormat, vec![Expr::text(name)?]);
        }
    }
    if let Some((kind, variables)) = macro_named(name, arguments.len()) {
        return expand(kind, variables, name == "filter", receiver, arguments);
    }
    arguments.insert(0, receiver);
    global(name, arguments)
}

/// The macro's kind, and how many of its arguments are variables.
fn macro_named(name: &str, arguments: usize) -> Option<(ComprehensionKind, usize)> {
    use ComprehensionKind as Kind;
    Some(match (name, arguments) {
        ("all", 2 | 3) => (Kind::All, arguments - 1),
        ("exists", 2 | 3) => (Kind::Exists, arguments - 1),
        ("exists_one" | "existsOne", 2 | 3) => (Kind::ExistsOne, arguments - 1),
        ("map", 2 | 3) | ("filter", 2) => (Kind::TransformList, 1),
        ("transformList", 3 | 4) => (Kind::TransformList, 2),
        ("transformMap", 3 | 4) => (Kind::TransformMap, 2),
        ("transformMapEntry", 3 | 4) => (Kind::TransformMapEntry, 2),
        ("sortBy", 2) => (Kind::SortBy, 1),
        ("optMap", 2) => (Kind::OptMap, 1),
        ("optFlatMap", 2) => (Kind::OptFlatMap, 1),
        _ => return None,
    })
}

fn expand(
    kind: ComprehensionKind,
    variables: usize,
    keeps_items: bool,
    range: Expr,
    arguments: Vec<Expr>,
) -> Result<Expr, ParseError> {
    let mut arguments = arguments.into_iter();
    let mut variable = || match arguments.next().map(|argument| argument.kind) {
        Some(ExprKind::Name(name)) => Ok(name),
        _ => Err(ParseError::MacroVariable),
    };
    let key = (variables == 2).then(&mut variable).transpose()?;
    let item = variable()?;
    let body = (!keeps_items).then(|| arguments.next_back()).flatten();
    let body = body.map_or_else(|| Expr::new(ExprKind::Name(item.clone())), Ok)?;
    Expr::new(ExprKind::Comprehension(Box::new(Comprehension {
        kind,
        range,
        key,
        item,
        filter: arguments.next(),
        body,
    })))
}
