//! Evaluates `all`, `exists`, `exists_one` and `filter`, by letting one item represent the list.
//!
//! That item is the one that decides the result: for `all`, it fails if any item does.

use crdsmith_validate::syntax::cel::{Comprehension, ComprehensionKind};

use super::evaluate::{Evaluator, Predicate, Visited};
use super::term::{Term, Truth};
use crate::lifecycle::diff::wire::proof::value::JsonType;
use crate::read::json::Json;

impl<'a> Evaluator<'_, '_, 'a> {
    pub fn comprehension(&mut self, comprehension: &'a Comprehension) -> Term<'a> {
        use ComprehensionKind::{All, Exists, ExistsOne, TransformList};
        let (kind, variable) = (comprehension.kind, comprehension.item.as_str());
        let body = match (kind, &comprehension.filter) {
            (All | Exists | ExistsOne, _) => &comprehension.body,
            (TransformList, Some(filter)) => filter,
            _ => return Term::Unknown,
        };
        if comprehension.key.is_some() || matches!(variable, "self" | "oldSelf") {
            return Term::Unknown;
        }
        let list = match self.term(&comprehension.range) {
            Term::Value(list) if list.kind(self.case) == JsonType::List => list,
            Term::Error => return Term::Error,
            _ => return Term::Unknown,
        };
        self.case
            .spend(self.visited.items.len() + self.visited.counts.len());
        let label = format!("{kind:?} {variable} {}", self.label(body));
        let predicate = Predicate {
            list,
            scope: self.scope.clone(),
            variable,
            body,
        };
        let is_empty = predicate.list.has_at_most(self.case, 0);
        match kind {
            All | Exists | ExistsOne if is_empty => Term::literal(kind == All),
            All | Exists => self.quantify(kind == Exists, &predicate, label).into(),
            ExistsOne => self.exists_one(predicate, label).into(),
            _ if is_empty || self.test(&predicate, &label) == Some(false) => {
                Term::literal(Vec::<Json>::new())
            }
            _ => Term::Unknown,
        }
    }

    /// Evaluates `all` or `exists`, on its own item and on those that earlier rules chose from this list.
    fn quantify(
        &mut self,
        decisive_value: bool,
        predicate: &Predicate<'a>,
        label: String,
    ) -> Truth {
        let own = (predicate.list.id.clone(), label);
        if !self.visited.items.contains(&own) {
            self.visited.items.push(own);
        }
        let mut items = self.visited.items.clone();
        items.retain(|(list, _)| *list == predicate.list.id);
        self.junction(decisive_value, items, |evaluator, (_, label)| {
            evaluator.test(predicate, &label)
        })
    }

    /// An error on any item is an error for the whole count. Otherwise, predicates that agree on every item
    /// have the same count.
    fn exists_one(&mut self, predicate: Predicate<'a>, label: String) -> Truth {
        let list = predicate.list.id.clone();
        let truth = self.test(&predicate, &label).map(|is_met| {
            let mut earlier = self.visited.counts.iter().filter(|count| count.0 == list);
            let equivalent = earlier.find(|(_, other, _)| self.agrees(&predicate, other));
            (is_met, equivalent.map(|count| count.2))
        });
        let truth = truth.and_then(|(is_met, equivalent)| {
            equivalent
                .unwrap_or_else(|| Some(is_met && self.case.guess(format!("{list} {label} once"))))
        });
        self.visited.counts.push((list, predicate, truth));
        truth
    }

    /// Whether `other` has the same result as `predicate` on every item for which `predicate` gives no error.
    fn agrees(&self, predicate: &Predicate<'a>, other: &Predicate<'a>) -> bool {
        let label = format!("any {}", predicate.scope.len().max(other.scope.len()));
        self.case.always(|case| {
            let mut evaluator = Evaluator {
                case,
                scope: Vec::new(),
                visited: &mut Visited::default(),
            };
            let truth = evaluator.test(predicate, &label);
            truth.is_none() || truth == evaluator.test(other, &label)
        })
    }

    fn test(&mut self, predicate: &Predicate<'a>, label: &str) -> Truth {
        let item = predicate.list.item(self.case, label);
        let mut scope = predicate.scope.clone();
        scope.push((predicate.variable, item));
        let outer = std::mem::replace(&mut self.scope, scope);
        let truth = self.truth(predicate.body);
        self.scope = outer;
        truth
    }
}
