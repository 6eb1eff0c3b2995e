//! Works out the type of an empty list's items, which decides whether its sum is `0`, `0u`, `0.0` or `0s`.
//!
//! That is the one place where the server's type checker shows in a result.

use super::evaluate::Evaluator;
use super::value::{Fields, List, Value};
use crate::engine::schema::{Additional, Node, Type};
use crate::syntax::cel::{
    self, Comprehension, ComprehensionKind as Kind, Expr, ExprKind, Function, Literal,
};
use crate::syntax::format::CelType;

/// The innermost type of a value. Lists, optionals and the maps that an expression makes count as what they hold.
#[derive(Clone, Copy)]
enum Core<'a> {
    Uint,
    Double,
    Duration,
    Timestamp,
    Object(&'a Node),
    Other,
}

type Scope<'a> = Vec<(&'a str, Core<'a>)>;

impl<'a> Evaluator<'a, '_> {
    pub(super) fn sum_of_nothing(&self, list: &'a Expr) -> Value<'a> {
        match self.core(list, &mut Scope::new()) {
            Core::Uint => Value::Uint(0),
            Core::Double => Value::Double(0.0),
            Core::Duration => Value::Duration(0),
            _ => Value::Int(0),
        }
    }

    fn core(&self, expr: &'a Expr, scope: &mut Scope<'a>) -> Core<'a> {
        match &expr.kind {
            ExprKind::Literal(Literal::Uint(_)) => Core::Uint,
            ExprKind::Literal(Literal::Double(_)) => Core::Double,
            ExprKind::Name(name) => match scope.iter().rfind(|(bound, _)| bound == name) {
                Some((_, core)) => *core,
                None => (self.variable(name).into_iter().flatten())
                    .next()
                    .map_or(Core::Other, of_value),
            },
            ExprKind::List(entries) => self.first(entries.iter().map(|entry| &entry.value), scope),
            ExprKind::Map(entries) => self.first(entries.iter().map(|entry| &entry.1.value), scope),
            ExprKind::Member(parts, _) => match (self.core(&parts[0], scope), parts[1].as_text()) {
                (Core::Object(node), Some(name)) => {
                    let member = cel::unescape(name).and_then(|name| node.member(&name));
                    member.map_or(Core::Other, of_node)
                }
                (core, _) => core,
            },
            ExprKind::Conditional(parts) => self.first(&parts[1..], scope),
            ExprKind::Call(function, arguments) => self.of_call(*function, arguments, scope),
            ExprKind::Comprehension(node) => self.of_loop(node, scope),
            _ => Core::Other,
        }
    }

    /// Of expressions that have one type, some may say nothing of it, as `[]` does.
    fn first(&self, all: impl IntoIterator<Item = &'a Expr>, scope: &mut Scope<'a>) -> Core<'a> {
        let mut cores = all.into_iter().map(|one| self.core(one, scope));
        let found = cores.find(|core| !matches!(core, Core::Other));
        found.unwrap_or(Core::Other)
    }

    fn of_call(
        &self,
        function: Function,
        arguments: &'a [Expr],
        scope: &mut Scope<'a>,
    ) -> Core<'a> {
        use Function as F;
        match (function, arguments) {
            (F::Uint, _) => Core::Uint,
            (F::Double | F::AsApproximateFloat, _) => Core::Double,
            (F::Duration, _) => Core::Duration,
            (F::Timestamp, _) => Core::Timestamp,
            (F::Plus | F::Minus, [a, b]) => match (self.core(a, scope), self.core(b, scope)) {
                (Core::Timestamp, Core::Timestamp) if function == F::Minus => Core::Duration,
                (Core::Other, core) | (_, core @ Core::Timestamp) | (core, _) => core,
            },
            (F::Times | F::Divide | F::Remainder | F::Negate | F::Sum | F::Min | F::Max, _)
            | (
                F::Slice | F::Flatten | F::Sort | F::Distinct | F::Reverse | F::First | F::Last,
                _,
            )
            | (F::OptionalOf | F::OptionalOfNonZero | F::Value | F::Or | F::OrValue, _)
            | (F::Unwrap | F::UnwrapOpt, _) => self.first(arguments, scope),
            _ => Core::Other,
        }
    }

    fn of_loop(&self, node: &'a Comprehension, scope: &mut Scope<'a>) -> Core<'a> {
        let (item, outer) = (self.core(&node.range, scope), scope.len());
        if node.kind == Kind::SortBy {
            return item;
        }
        scope.extend(node.key.as_deref().map(|key| (key, Core::Other)));
        scope.push((&node.item, item));
        let core = self.core(&node.body, scope);
        scope.truncate(outer);
        core
    }
}

fn of_value<'a>(value: &Value<'a>) -> Core<'a> {
    let inner = match value {
        Value::Uint(_) => return Core::Uint,
        Value::Double(_) => return Core::Double,
        Value::Duration(_) => return Core::Duration,
        Value::Timestamp(_) => return Core::Timestamp,
        Value::Fields(Fields { node, .. }) | Value::List(List::Stored(_, node)) => {
            return of_node(node);
        }
        Value::List(List::Made(items, _)) => items.first(),
        Value::Map(map) => map.values().next(),
        Value::Optional(inner) => inner.as_deref(),
        _ => None,
    };
    inner.map_or(Core::Other, of_value)
}

fn of_node(node: &Node) -> Core<'_> {
    if let Some(inner) = node.items.as_deref() {
        return of_node(inner);
    }
    match (node.r#type, node.cel_type, &node.additional) {
        (_, _, Additional::Schema(values)) => of_node(values),
        (Type::Number, ..) => Core::Double,
        (Type::String, Some(CelType::Duration), _) => Core::Duration,
        (Type::String, Some(CelType::Date | CelType::DateTime), _) => Core::Timestamp,
        (Type::Object, ..) => Core::Object(node),
        _ => Core::Other,
    }
}
