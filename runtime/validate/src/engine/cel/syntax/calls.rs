//! Says what a call means: a function of the library, or a macro.

use super::{Access, Expr, Form, Loop, Purpose};
use crate::engine::cel::library::Function;
use crate::engine::pattern::Pattern;

pub fn global(name: &str, mut arguments: Vec<Expr>) -> Result<Expr, String> {
    if let ("has", [argument]) = (name, arguments.as_mut_slice())
        && let Form::Member(_, access @ Access::Plain) = &mut argument.form
    {
        *access = Access::Presence;
        return Ok(arguments.remove(0));
    }
    match Function::named(name) {
        Some(known) => function(known, arguments),
        None => Expr::new(Form::UnknownFunction(name.to_owned())),
    }
}

pub fn method(receiver: Expr, name: &str, mut arguments: Vec<Expr>) -> Result<Expr, String> {
    // A namespace wins over a variable of the same name.
    if let Form::Name(namespace) = &receiver.form {
        if let Some(known) = Function::named(&format!("{namespace}.{name}")) {
            return function(known, arguments);
        }
        if namespace == "format" && Function::is_format(name) && arguments.is_empty() {
            return function(Function::ConstantFormat, vec![Expr::text(name)?]);
        }
    }
    if let Some((purpose, variables)) = macro_named(name, arguments.len()) {
        return expand(purpose, variables, name == "filter", receiver, arguments);
    }
    arguments.insert(0, receiver);
    global(name, arguments)
}

pub fn function(function: Function, arguments: Vec<Expr>) -> Result<Expr, String> {
    let literal = arguments.get(1).and_then(Expr::as_text);
    let pattern = literal.filter(|_| function.is_search()).map(Pattern::new);
    Expr::new(Form::Call(function, arguments, pattern.map(Box::new)))
}

/// Its purpose, and how many of its arguments are variables.
fn macro_named(name: &str, arguments: usize) -> Option<(Purpose, usize)> {
    Some(match (name, arguments) {
        ("all", 2 | 3) => (Purpose::All, arguments - 1),
        ("exists", 2 | 3) => (Purpose::Exists, arguments - 1),
        ("exists_one" | "existsOne", 2 | 3) => (Purpose::ExistsOne, arguments - 1),
        ("map", 2 | 3) | ("filter", 2) => (Purpose::List, 1),
        ("transformList", 3 | 4) => (Purpose::List, 2),
        ("transformMap", 3 | 4) => (Purpose::Map, 2),
        ("transformMapEntry", 3 | 4) => (Purpose::MapEntries, 2),
        ("sortBy", 2) => (Purpose::SortBy, 1),
        ("optMap", 2) => (Purpose::OptMap, 1),
        ("optFlatMap", 2) => (Purpose::OptFlatMap, 1),
        _ => return None,
    })
}

fn expand(
    purpose: Purpose,
    variables: usize,
    keeps_items: bool,
    range: Expr,
    arguments: Vec<Expr>,
) -> Result<Expr, String> {
    let mut arguments = arguments.into_iter();
    let mut variable = || match arguments.next().map(|argument| argument.form) {
        Some(Form::Name(name)) => Ok(name),
        _ => Err("a macro's variable must be a plain name".to_owned()),
    };
    let key = (variables == 2).then(&mut variable).transpose()?;
    let item = variable()?;
    let body = (!keeps_items).then(|| arguments.next_back()).flatten();
    let body = body.map_or_else(|| Expr::new(Form::Name(item.clone())), Ok)?;
    Expr::new(Form::Loop(Box::new(Loop {
        purpose,
        range,
        key,
        item,
        filter: arguments.next(),
        body,
    })))
}
