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
enum ElementType<'a> {
    Uint,
    Double,
    Duration,
    Timestamp,
    Object(&'a Node),
    Other,
}

type Scope<'a> = Vec<(&'a str, ElementType<'a>)>;

impl<'a> Evaluator<'a, '_> {
    pub(super) fn empty_sum(&self, list: &'a Expr) -> Value<'a> {
        match self.element_type(list, &mut Scope::new()) {
            ElementType::Uint => Value::Uint(0),
            ElementType::Double => Value::Double(0.0),
            ElementType::Duration => Value::Duration(0),
            _ => Value::Int(0),
        }
    }

    fn element_type(&self, expr: &'a Expr, scope: &mut Scope<'a>) -> ElementType<'a> {
        match &expr.kind {
            ExprKind::Literal(Literal::Uint(_)) => ElementType::Uint,
            ExprKind::Literal(Literal::Double(_)) => ElementType::Double,
            ExprKind::Name(name) => match scope.iter().rfind(|(bound, _)| bound == name) {
                Some((_, element_type)) => *element_type,
                None => (self.variable(name).into_iter().flatten())
                    .next()
                    .map_or(ElementType::Other, of_value),
            },
            ExprKind::List(entries) => self.first(entries.iter().map(|entry| &entry.value), scope),
            ExprKind::Map(entries) => self.first(entries.iter().map(|entry| &entry.1.value), scope),
            ExprKind::Member(parts, _) => {
                match (self.element_type(&parts[0], scope), parts[1].as_text()) {
                    (ElementType::Object(node), Some(name)) => {
                        let member = cel::unescape(name).and_then(|name| node.member(&name));
                        member.map_or(ElementType::Other, of_node)
                    }
                    (element_type, _) => element_type,
                }
            }
            ExprKind::Conditional(parts) => self.first(&parts[1..], scope),
            ExprKind::Call(function, arguments) => self.of_call(*function, arguments, scope),
            ExprKind::Comprehension(node) => self.of_loop(node, scope),
            _ => ElementType::Other,
        }
    }

    /// The type of expressions that must all have the same one. Some, such as `[]`, do not reveal it.
    fn first(
        &self,
        all: impl IntoIterator<Item = &'a Expr>,
        scope: &mut Scope<'a>,
    ) -> ElementType<'a> {
        let mut types = all.into_iter().map(|expr| self.element_type(expr, scope));
        let found = types.find(|element_type| !matches!(element_type, ElementType::Other));
        found.unwrap_or(ElementType::Other)
    }

    fn of_call(
        &self,
        function: Function,
        arguments: &'a [Expr],
        scope: &mut Scope<'a>,
    ) -> ElementType<'a> {
        use Function as F;
        match (function, arguments) {
            (F::Uint, _) => ElementType::Uint,
            (F::Double | F::AsApproximateFloat, _) => ElementType::Double,
            (F::Duration, _) => ElementType::Duration,
            (F::Timestamp, _) => ElementType::Timestamp,
            (F::Plus | F::Minus, [a, b]) => {
                match (self.element_type(a, scope), self.element_type(b, scope)) {
                    (ElementType::Timestamp, ElementType::Timestamp) if function == F::Minus => {
                        ElementType::Duration
                    }
                    (ElementType::Other, element_type)
                    | (_, element_type @ ElementType::Timestamp)
                    | (element_type, _) => element_type,
                }
            }
            (F::Times | F::Divide | F::Remainder | F::Negate | F::Sum | F::Min | F::Max, _)
            | (
                F::Slice | F::Flatten | F::Sort | F::Distinct | F::Reverse | F::First | F::Last,
                _,
            )
            | (F::OptionalOf | F::OptionalOfNonZero | F::Value | F::Or | F::OrValue, _)
            | (F::Unwrap | F::UnwrapOpt, _) => self.first(arguments, scope),
            _ => ElementType::Other,
        }
    }

    fn of_loop(&self, node: &'a Comprehension, scope: &mut Scope<'a>) -> ElementType<'a> {
        let (item, outer) = (self.element_type(&node.range, scope), scope.len());
        if node.kind == Kind::SortBy {
            return item;
        }
        scope.extend(node.key.as_deref().map(|key| (key, ElementType::Other)));
        scope.push((&node.item, item));
        let element_type = self.element_type(&node.body, scope);
        scope.truncate(outer);
        element_type
    }
}

fn of_value<'a>(value: &Value<'a>) -> ElementType<'a> {
    let inner = match value {
        Value::Uint(_) => return ElementType::Uint,
        Value::Double(_) => return ElementType::Double,
        Value::Duration(_) => return ElementType::Duration,
        Value::Timestamp(_) => return ElementType::Timestamp,
        Value::Fields(Fields { node, .. }) | Value::List(List::Stored(_, node)) => {
            return of_node(node);
        }
        Value::List(List::Owned(items, _)) => items.first(),
        Value::Map(map) => map.values().next(),
        Value::Optional(inner) => inner.as_deref(),
        _ => None,
    };
    inner.map_or(ElementType::Other, of_value)
}

fn of_node(node: &Node) -> ElementType<'_> {
    if let Some(inner) = node.items.as_deref() {
        return of_node(inner);
    }
    match (node.r#type, node.cel_type, &node.additional) {
        (_, _, Additional::Schema(values)) => of_node(values),
        (Type::Number, ..) => ElementType::Double,
        (Type::String, Some(CelType::Duration), _) => ElementType::Duration,
        (Type::String, Some(CelType::Date | CelType::DateTime), _) => ElementType::Timestamp,
        (Type::Object, ..) => ElementType::Object(node),
        _ => ElementType::Other,
    }
}
