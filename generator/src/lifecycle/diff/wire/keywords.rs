//! Compares the keywords of one node, except for its type and its children.

use std::collections::{BTreeMap, BTreeSet};

use super::canonical::{is_set, sorted, stored, unordered};
use super::constraint::{Constraint, Counted};
use super::node::Node;
use super::proof::Prover;
use super::strings::is_typed_in_cel;
use crate::lifecycle::diff::change::{Aspect, Change, Location, WireImpact, quoted};
use crate::lifecycle::diff::{Bump, Paired, pair_up};
use crate::read::json::Json;
use crate::read::schema::keywords::{ListType, MapType};

pub(super) fn compare(
    location: &Location,
    nodes: &[Node<'_>; 2],
    is_read_by_rule: bool,
) -> Vec<Change> {
    let comparison = KeywordComparison {
        location,
        nodes,
        prover: Prover::new(nodes),
        is_read_by_rule,
    };
    let mut changes = Vec::new();
    if nodes[0].description != nodes[1].description {
        let text = "description changed";
        changes.push(location.change(text).with_topic(text).wording_only());
    }
    changes.extend(comparison.members());
    changes.extend(comparison.constraints());
    changes.extend(comparison.required_keys());
    changes.extend(comparison.merge_strategy());
    changes.extend(comparison.rules());
    changes.extend(comparison.others());
    changes
}

struct KeywordComparison<'a> {
    location: &'a Location,
    nodes: &'a [Node<'a>; 2],
    prover: Prover<'a>,
    is_read_by_rule: bool,
}

impl<'a> KeywordComparison<'a> {
    fn changed(&self, keyword: &str, values: [Option<&Json>; 2]) -> Option<Change> {
        let shown = |value: &Json| match value.as_str() {
            Some(text) => text.to_owned(),
            None => value.to_string(),
        };
        let [old, new] = values;
        (old != new).then(|| {
            self.location
                .change_of(&quoted(keyword), old.map(shown), new.map(shown))
        })
    }

    fn has_two_enums(&self) -> bool {
        let mut nodes = self.nodes.iter();
        nodes.all(|node| !node.keywords.members.is_empty())
    }

    fn constraints(&self) -> Vec<Change> {
        let [old, new] = self.nodes.each_ref().map(|node| {
            let all = Constraint::all(&node.keywords);
            all.map(|constraint| (constraint.keyword(), constraint))
        });
        let pairs = pair_up(old, new).into_values();
        let changes = pairs.flat_map(|sides| match sides.into_options() {
            [Some(Constraint::Required(_)), _] | [_, Some(Constraint::Required(_))] => Vec::new(),
            [Some(Constraint::Members(_)), Some(new)] => self.under_new_defaults(new),
            constraints => self.constraint(constraints),
        });
        changes.collect()
    }

    /// A bound and its exclusiveness have one verdict, as `> 0` may become `>= 1`.
    fn constraint(&self, constraints: [Option<Constraint<'a>>; 2]) -> Vec<Change> {
        let [old, new] = constraints.map(|side| side.map_or_else(Vec::new, Constraint::canonical));
        if let Some(kept) = constraints[1].filter(|_| old == new) {
            return self.under_new_defaults(kept);
        }
        let mut impact =
            constraints[1].map_or(WireImpact::Compatible, |new| self.prover.constraint(new));
        let is_typed = |side| matches!(side, Constraint::Format(format) if is_typed_in_cel(format));
        if self.is_read_by_rule && constraints.into_iter().flatten().any(is_typed) {
            impact = impact.max(WireImpact::MayBreak);
        }
        let is_retyping =
            |side| matches!(side, Constraint::Members(_) | Constraint::Format("int32"));
        let is_retyped = constraints.into_iter().flatten().any(is_retyping);
        let keywords = pair_up(old, new).into_iter();
        let changes = keywords.filter_map(|(keyword, sides)| {
            let change =
                self.changed(keyword, sides.into_options().each_ref().map(Option::as_ref))?;
            let change = change.with_aspect(is_retyped.then_some(Aspect::Type));
            Some(change.with_impact(impact))
        });
        changes.collect()
    }

    /// The API server fills in defaults first, so they can break a constraint that stays as it is.
    fn under_new_defaults(&self, constraint: Constraint<'a>) -> Vec<Change> {
        let sees_fields = constraint.is_junctor()
            || matches!(
                constraint,
                Constraint::Members(_) | Constraint::AtMost(Counted::Properties, _)
            );
        if !sees_fields || !self.nodes[1].adds_defaults_to(&self.nodes[0]) {
            return Vec::new();
        }
        let text = format!("{} now sees a new default", quoted(constraint.keyword()));
        let change = self
            .location
            .change(text)
            .with_impact(self.prover.constraint(constraint));
        Vec::from_iter(Some(change).filter(Change::breaks_wire))
    }

    fn members(&self) -> Vec<Change> {
        if !self.has_two_enums() {
            return Vec::new();
        }
        // The API server refuses null in an enum, even where it is listed.
        let [old, new] = self.nodes.each_ref().map(|node| {
            let members = node
                .keywords
                .members
                .iter()
                .filter(|member| !member.is_null());
            members
                .map(stored)
                .map(|member| (member.to_string(), member))
        });
        let change = |shown: &str, member: &Json, verb| {
            let text = format!("enum member {} {verb}", quoted(shown));
            let aspect = member.as_text().cloned().map(Aspect::Member);
            self.location.change(text).with_aspect(aspect)
        };
        let members = pair_up(old, new).into_iter();
        let changes = members.filter_map(|(shown, sides)| match sides {
            Paired::Removed(member) => {
                Some(change(&shown, &member, "removed").with_impact(self.prover.without(&member)))
            }
            Paired::Added(member) => Some(change(&shown, &member, "added").with_bump(Bump::Minor)),
            Paired::Both(..) => None,
        });
        changes.collect()
    }

    /// Compares the required keys that are not declared properties. `walk` handles the declared ones.
    fn required_keys(&self) -> Vec<Change> {
        let [old, new] = self.nodes.each_ref();
        let [before, after] = [old, new].map(|node| BTreeSet::from_iter(&node.keywords.required));
        let changes = before.symmetric_difference(&after).filter_map(|key| {
            let is_required = after.contains(key);
            let is_declared = |node: &Node<'_>| node.target.property(key).is_some();
            if is_declared(new) || (is_declared(old) && !is_required) {
                return None;
            }
            let state = if is_required { "required" } else { "optional" };
            let text = format!("key {} now {state}", quoted(key));
            let impact = if is_required {
                self.prover.required(key)
            } else {
                WireImpact::Compatible
            };
            Some(self.location.change(text).with_impact(impact))
        });
        changes.collect()
    }

    /// These keywords decide how server-side apply merges values and tracks their owners.
    fn merge_strategy(&self) -> Vec<Change> {
        let [old, new] = self.nodes.each_ref().map(|node| {
            let keys = node.keywords.list_map_keys.iter();
            let keys = sorted(keys.map(|key| Json::from(&**key)));
            [
                node.keywords
                    .list_type
                    .map(|list_type| list_type.name().into()),
                Some(keys).filter(is_set),
                node.keywords
                    .map_type
                    .map(|map_type| map_type.name().into()),
            ]
        });
        let keywords = [
            ("x-kubernetes-list-type", ListType::Atomic.name()),
            ("x-kubernetes-list-map-keys", ""),
            ("x-kubernetes-map-type", MapType::Granular.name()),
        ];
        let all = keywords.into_iter().zip(old.iter().zip(&new));
        let changes = all.filter_map(|((keyword, implied), (old, new))| {
            let change = self.changed(keyword, [old.as_ref(), new.as_ref()])?;
            let [old, new] = [old, new].map(|value| value.clone().unwrap_or(implied.into()));
            Some(change.wording_only().breaking_wire(old != new))
        });
        changes.collect()
    }

    fn rules(&self) -> Vec<Change> {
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
        let changes = rules.filter_map(|((source, _), sides)| {
            let change = |words| {
                let text = format!("CEL rule {} {words}", quoted(source));
                self.location.change(text).with_summary("CEL rules changed")
            };
            match sides {
                Paired::Removed(_) => Some(change("removed")),
                Paired::Added((rule, _)) => {
                    let added = change("added").with_impact(self.prover.rule(rule));
                    let words = quoted(rule.message.as_deref().unwrap_or(source));
                    Some(match added.breaks_wire() {
                        true => added.with_summary(format!("new CEL rule: {words}")),
                        false => added,
                    })
                }
                Paired::Both((_, old), (_, new)) => {
                    (old != new).then(|| change("reports its failure differently"))
                }
            }
        });
        changes.collect()
    }

    fn others(&self) -> Vec<Change> {
        let [old, new] = self.nodes.each_ref().map(|node| {
            let others = node.keywords.others.iter();
            let others = others.filter(|(_, value)| is_set(value));
            others.map(|(keyword, value)| (&**keyword, unordered(value)))
        });
        let changes = pair_up(old, new)
            .into_iter()
            .filter_map(|(keyword, sides)| {
                let change =
                    self.changed(keyword, sides.into_options().each_ref().map(Option::as_ref))?;
                Some(change.wording_only().with_impact(match keyword {
                    "x-kubernetes-embedded-resource"
                    | "x-kubernetes-patch-merge-key"
                    | "x-kubernetes-patch-strategy" => WireImpact::Breaks,
                    // These appear here only on a node with no type, whose children the walk does not compare.
                    "properties" | "items" | "additionalProperties" => WireImpact::MayBreak,
                    _ => WireImpact::Compatible,
                }))
            });
        changes.collect()
    }
}
