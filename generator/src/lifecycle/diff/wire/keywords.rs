//! Compares the keywords of one node, but for those that give it its shape.

use std::collections::{BTreeMap, BTreeSet};

use super::canonical::{says_something, sorted, stored, unordered};
use super::constraint::{Constraint, Counted};
use super::node::Node;
use super::proof::Prover;
use super::strings::is_typed_in_cel;
use crate::lifecycle::diff::finding::{Aspect, Finding, Place, Wire, quoted, transition};
use crate::lifecycle::diff::{Bump, Sides, pair_up};
use crate::read::json::Json;
use crate::read::schema::keywords::{ListType, MapType};

pub(super) fn compare(place: &Place, nodes: &[Node<'_>; 2], is_read_by_rule: bool) -> Vec<Finding> {
    let comparison = Comparison {
        place,
        nodes,
        prover: Prover::new(nodes),
        is_read_by_rule,
    };
    let mut findings = Vec::new();
    if nodes[0].description != nodes[1].description {
        let text = "description changed";
        findings.push(place.found(text).under(text).wording());
    }
    findings.extend(comparison.members());
    findings.extend(comparison.constraints());
    findings.extend(comparison.required_keys());
    findings.extend(comparison.merging());
    findings.extend(comparison.rules());
    findings.extend(comparison.others());
    findings
}

struct Comparison<'a> {
    place: &'a Place,
    nodes: &'a [Node<'a>; 2],
    prover: Prover<'a>,
    is_read_by_rule: bool,
}

impl<'a> Comparison<'a> {
    fn changed(&self, keyword: &str, values: [Option<&Json>; 2]) -> Option<Finding> {
        let shown = |value: &Json| match value.as_str() {
            Some(text) => text.to_owned(),
            None => value.to_string(),
        };
        let [old, new] = values;
        let text = || transition(&quoted(keyword), old.map(shown), new.map(shown));
        (old != new).then(|| self.place.found(text()))
    }

    fn has_two_enums(&self) -> bool {
        let mut nodes = self.nodes.iter();
        nodes.all(|node| !node.keywords.members.is_empty())
    }

    fn constraints(&self) -> Vec<Finding> {
        let [old, new] = self.nodes.each_ref().map(|node| {
            let all = Constraint::all(&node.keywords);
            all.map(|constraint| (constraint.keyword(), constraint))
        });
        let pairs = pair_up(old, new).into_values();
        let findings = pairs.flat_map(|sides| match sides.each() {
            [Some(Constraint::Required(_)), _] | [_, Some(Constraint::Required(_))] => Vec::new(),
            [Some(Constraint::Members(_)), Some(new)] => self.under_new_defaults(new),
            constraints => self.constraint(constraints),
        });
        findings.collect()
    }

    /// A bound and its exclusiveness have one verdict, as `> 0` may become `>= 1`.
    fn constraint(&self, constraints: [Option<Constraint<'a>>; 2]) -> Vec<Finding> {
        let [old, new] = constraints.map(|one| one.map_or_else(Vec::new, Constraint::spelling));
        if let Some(kept) = constraints[1].filter(|_| old == new) {
            return self.under_new_defaults(kept);
        }
        let mut verdict =
            constraints[1].map_or(Wire::Compatible, |new| self.prover.constraint(new));
        let is_typed = |one| matches!(one, Constraint::Format(format) if is_typed_in_cel(format));
        if self.is_read_by_rule && constraints.into_iter().flatten().any(is_typed) {
            verdict = verdict.max(Wire::MayBreak);
        }
        let is_retyping = |one| matches!(one, Constraint::Members(_) | Constraint::Format("int32"));
        let is_retyped = constraints.into_iter().flatten().any(is_retyping);
        let keywords = pair_up(old, new).into_iter();
        let findings = keywords.filter_map(|(keyword, sides)| {
            let finding = self.changed(keyword, sides.each().each_ref().map(Option::as_ref))?;
            let finding = finding.about(is_retyped.then_some(Aspect::Type));
            Some(finding.judged(verdict))
        });
        findings.collect()
    }

    /// The API server fills in defaults first, so they can break a constraint that stays as it is.
    fn under_new_defaults(&self, constraint: Constraint<'a>) -> Vec<Finding> {
        let sees_fields = constraint.is_junctor()
            || matches!(
                constraint,
                Constraint::Members(_) | Constraint::AtMost(Counted::Properties, _)
            );
        if !sees_fields || !self.nodes[1].adds_defaults_to(&self.nodes[0]) {
            return Vec::new();
        }
        let text = format!("{} now sees a new default", quoted(constraint.keyword()));
        let finding = self
            .place
            .found(text)
            .judged(self.prover.constraint(constraint));
        Vec::from_iter(Some(finding).filter(Finding::breaks_wire))
    }

    fn members(&self) -> Vec<Finding> {
        if !self.has_two_enums() {
            return Vec::new();
        }
        // The API server refuses null in an enum, even where it is listed.
        let [old, new] = self.nodes.each_ref().map(|node| {
            let members = node.keywords.members.iter().filter(|one| !one.is_null());
            members.map(stored).map(|one| (one.to_string(), one))
        });
        let finding = |shown: &str, member: &Json, verb| {
            let text = format!("enum member {} {verb}", quoted(shown));
            let aspect = member.as_text().cloned().map(Aspect::Member);
            self.place.found(text).about(aspect)
        };
        let members = pair_up(old, new).into_iter();
        let findings = members.filter_map(|(shown, sides)| match sides {
            Sides::Removed(member) => {
                Some(finding(&shown, &member, "removed").judged(self.prover.without(&member)))
            }
            Sides::Added(member) => Some(finding(&shown, &member, "added").needing(Bump::Minor)),
            Sides::Both(..) => None,
        });
        findings.collect()
    }

    /// A property's own node tells whether it is required. These keys have no such node.
    fn required_keys(&self) -> Vec<Finding> {
        let [old, new] = self.nodes.each_ref();
        let [before, after] = [old, new].map(|node| BTreeSet::from_iter(&node.keywords.required));
        let findings = before.symmetric_difference(&after).filter_map(|key| {
            let is_required = after.contains(key);
            let is_declared = |node: &Node<'_>| node.target.property(key).is_some();
            if is_declared(new) || (is_declared(old) && !is_required) {
                return None;
            }
            let state = if is_required { "required" } else { "optional" };
            let text = format!("key {} now {state}", quoted(key));
            let verdict = if is_required {
                self.prover.required(key)
            } else {
                Wire::Compatible
            };
            Some(self.place.found(text).judged(verdict))
        });
        findings.collect()
    }

    /// These decide how server-side apply merges, and who owns what.
    fn merging(&self) -> Vec<Finding> {
        let [old, new] = self.nodes.each_ref().map(|node| {
            let keys = node.keywords.list_map_keys.iter();
            let keys = sorted(keys.map(|key| Json::from(&**key)));
            [
                node.keywords.list_type.map(|one| one.name().into()),
                Some(keys).filter(says_something),
                node.keywords.map_type.map(|one| one.name().into()),
            ]
        });
        let keywords = [
            ("x-kubernetes-list-type", ListType::Atomic.name()),
            ("x-kubernetes-list-map-keys", ""),
            ("x-kubernetes-map-type", MapType::Granular.name()),
        ];
        let all = keywords.into_iter().zip(old.iter().zip(&new));
        let findings = all.filter_map(|((keyword, implied), (old, new))| {
            let finding = self.changed(keyword, [old.as_ref(), new.as_ref()])?;
            let [old, new] = [old, new].map(|one| one.clone().unwrap_or(implied.into()));
            Some(finding.wording().breaking_wire(old != new))
        });
        findings.collect()
    }

    fn rules(&self) -> Vec<Finding> {
        let [old, new] = self.nodes.each_ref().map(|node| {
            let mut by_check: BTreeMap<_, (_, BTreeSet<_>)> = BTreeMap::new();
            for rule in &node.keywords.rules {
                let check = (rule.source.trim(), rule.has_optional_old_self);
                let wording = [
                    &rule.message,
                    &rule.message_expression,
                    &rule.reason,
                    &rule.field_path,
                ];
                let (_, wordings) = by_check.entry(check).or_insert((rule, BTreeSet::new()));
                wordings.insert(wording);
            }
            by_check
        });
        let rules = pair_up(old, new).into_iter();
        let findings = rules.filter_map(|((source, _), sides)| {
            let finding = |words| {
                let text = format!("CEL rule {} {words}", quoted(source));
                self.place.found(text)
            };
            match sides {
                Sides::Removed(_) => Some(finding("removed")),
                Sides::Added((rule, _)) => Some(finding("added").judged(self.prover.rule(rule))),
                Sides::Both((_, old), (_, new)) => {
                    (old != new).then(|| finding("reports its failure differently"))
                }
            }
        });
        findings.collect()
    }

    fn others(&self) -> Vec<Finding> {
        let [old, new] = self.nodes.each_ref().map(|node| {
            let others = node.keywords.others.iter();
            let others = others.filter(|(_, value)| says_something(value));
            others.map(|(keyword, value)| (&**keyword, unordered(value)))
        });
        let findings = pair_up(old, new)
            .into_iter()
            .filter_map(|(keyword, sides)| {
                let finding = self.changed(keyword, sides.each().each_ref().map(Option::as_ref))?;
                Some(finding.wording().judged(match keyword {
                    "x-kubernetes-embedded-resource"
                    | "x-kubernetes-patch-merge-key"
                    | "x-kubernetes-patch-strategy" => Wire::Breaks,
                    // Below a node with no type, which the walk does not enter.
                    "properties" | "items" | "additionalProperties" => Wire::MayBreak,
                    _ => Wire::Compatible,
                }))
            });
        findings.collect()
    }
}
