//! The macros that Kubernetes enables and the parser leaves as plain calls, with arguments still to be evaluated.

use std::cmp::Ordering;

use kube_cel::cel::IdedExpr;
use kube_cel::cel::common::ast::{CallExpr, Expr};

use super::evaluate::{Evaluator, decide};
use super::value::{Fault, Outcome, Value};

fn name(expression: &IdedExpr) -> Option<&str> {
    if let Expr::Ident(name) = &expression.expr {
        Some(name)
    } else {
        None
    }
}

impl<'a> Evaluator<'a> {
    /// `None` if `call` is no macro.
    pub(super) fn expand_macro(&mut self, call: &'a CallExpr) -> Option<Outcome<'a>> {
        let (target, macro_name) = (call.target.as_deref()?, call.func_name.as_str());
        Some(match (macro_name, call.args.as_slice()) {
            ("or" | "orValue", [fallback]) => match self.evaluate(target) {
                Ok(Value::Optional(None)) => self.evaluate(fallback),
                Ok(Value::Optional(Some(value))) if macro_name == "orValue" => Ok((*value).clone()),
                outcome => outcome,
            },
            ("optMap" | "optFlatMap", [variable, body]) => match self.evaluate(target) {
                Ok(Value::Optional(Some(value))) => self
                    .evaluate_with([(name(variable)?, Ok((*value).clone()))], body)
                    .map(|mapped| {
                        if macro_name == "optMap" {
                            Value::optional(Some(mapped))
                        } else {
                            mapped
                        }
                    }),
                outcome => outcome,
            },
            ("sortBy", [variable, key]) => self.sort_by(target, name(variable)?, key),
            ("all" | "exists" | "exists_one" | "existsOne", [key, item, test]) => {
                self.quantify(macro_name, target, [name(key)?, name(item)?], test)
            }
            (
                "transformList" | "transformMap" | "transformMapEntry",
                [key, item, filter @ .., body],
            ) => self.transform(
                macro_name,
                target,
                [name(key)?, name(item)?],
                filter.first(),
                body,
            ),
            _ => return None,
        })
    }

    fn sort_by(&mut self, list: &'a IdedExpr, variable: &'a str, key: &'a IdedExpr) -> Outcome<'a> {
        let mut keyed = Vec::new();
        for (_, item) in self.evaluate(list)?.entries()? {
            keyed.push((
                self.evaluate_with([(variable, item.clone())], key)?
                    .to_library()?,
                item?,
            ));
        }
        keyed.sort_by(|(a, _), (b, _)| a.partial_cmp(b).unwrap_or(Ordering::Equal));
        Ok(Value::list(keyed.into_iter().map(|(_, item)| item)))
    }

    fn quantify(
        &mut self,
        quantifier: &str,
        range: &'a IdedExpr,
        names: [&'a str; 2],
        test: &'a IdedExpr,
    ) -> Outcome<'a> {
        let entries = self.evaluate(range)?.entries()?.into_iter();
        let verdicts = entries
            .map(|(key, item)| self.evaluate_with([(names[0], Ok(key)), (names[1], item)], test));
        match quantifier {
            "all" | "exists" => decide(quantifier == "exists", verdicts),
            _ => {
                let count = verdicts
                    .map(|verdict| verdict?.as_bool().map(usize::from))
                    .sum::<Result<usize, Fault>>()?;
                Ok(Value::scalar(count == 1))
            }
        }
    }

    fn transform(
        &mut self,
        macro_name: &str,
        range: &'a IdedExpr,
        names: [&'a str; 2],
        filter: Option<&'a IdedExpr>,
        body: &'a IdedExpr,
    ) -> Outcome<'a> {
        let mut results = Vec::new();
        for (key, item) in self.evaluate(range)?.entries()? {
            let mut run = |code| {
                self.evaluate_with(
                    [(names[0], Ok(key.clone())), (names[1], item.clone())],
                    code,
                )
            };
            if filter.map_or(Ok(true), |filter| run(filter)?.as_bool())? {
                results.push((key.clone(), run(body)?));
            }
        }
        match macro_name {
            "transformList" => Ok(Value::list(results.into_iter().map(|(_, result)| result))),
            "transformMap" => Ok(Value::Map(results.into())),
            _ => merge_maps(results.into_iter().map(|(_, map)| map)),
        }
    }
}

fn merge_maps<'a>(maps: impl Iterator<Item = Value<'a>>) -> Outcome<'a> {
    let mut merged: Vec<(Value, Value)> = Vec::new();
    for map in maps {
        for (key, value) in map.entries()? {
            if merged
                .iter()
                .any(|(taken, _)| matches!(taken.equals(&key), Ok(true)))
            {
                return Err(Fault::Failed("a key is inserted twice".to_owned()));
            }
            merged.push((key, value?));
        }
    }
    Ok(Value::Map(merged.into()))
}
