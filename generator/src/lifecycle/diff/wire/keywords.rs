//! Compares the constraints of one node. Whatever may refuse a value that passed breaks the wire.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::Number;

use super::canonical::{set, setting, unordered};
use crate::lifecycle::diff::finding::{Aspect, Finding, Place, quoted, transition};
use crate::lifecycle::diff::{Bump, Sides, pair_up};
use crate::read::json::{Data, Json};

/// The keywords that give a node its shape, which the walk compares.
const OF_THE_WALK: [&str; 9] = [
    "$ref",
    "additionalProperties",
    "default",
    "items",
    "nullable",
    "properties",
    "type",
    "x-kubernetes-int-or-string",
    "x-kubernetes-preserve-unknown-fields",
];

pub(super) fn compare(place: &Place, old: &Json, new: &Json) -> Vec<Finding> {
    let names = old.entries().iter().chain(new.entries());
    let names: BTreeSet<&str> = names.map(|(name, _)| &**name).collect();
    let names = names.into_iter().filter(|name| !OF_THE_WALK.contains(name));
    let keywords = names.map(|name| Keyword {
        place,
        name,
        nodes: [old, new],
        old: setting(old, name),
        new: setting(new, name),
    });
    keywords.flat_map(|keyword| keyword.findings()).collect()
}

struct Keyword<'a> {
    place: &'a Place,
    name: &'a str,
    nodes: [&'a Json; 2],
    old: Option<&'a Json>,
    new: Option<&'a Json>,
}

impl Keyword<'_> {
    fn findings(&self) -> Vec<Finding> {
        match self.name {
            _ if self.old == self.new => Vec::new(),
            "required" => self.required_keys(),
            "description" => vec![
                self.place
                    .found("description changed")
                    .under("description changed"),
            ],
            "enum" => self.members(),
            "x-kubernetes-validations" => self.rules(),
            "format" => vec![self.format()],
            _ if self.old.map(unordered) == self.new.map(unordered) => Vec::new(),
            _ => vec![self.changed().breaking_wire(self.breaks())],
        }
    }

    fn changed(&self) -> Finding {
        let shown = |value: &Json| {
            value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned)
        };
        let text = transition(&quoted(self.name), self.old.map(shown), self.new.map(shown));
        self.place.found(text)
    }

    fn lists(&self) -> [&[Json]; 2] {
        [self.old, self.new].map(|list| list.map_or(&[][..], Json::items))
    }

    fn breaks(&self) -> bool {
        let differs_given = |implied| {
            let [old, new] = [self.old, self.new].map(|one| one.and_then(Json::as_str));
            old.unwrap_or(implied) != new.unwrap_or(implied)
        };
        match self.name {
            // These decide how server-side apply merges, and who owns what.
            "x-kubernetes-list-type" => differs_given("atomic"),
            "x-kubernetes-map-type" => differs_given("granular"),
            "x-kubernetes-list-map-keys"
            | "x-kubernetes-patch-merge-key"
            | "x-kubernetes-patch-strategy"
            | "x-kubernetes-embedded-resource" => true,
            "minimum" | "exclusiveMinimum" => {
                self.tightens("minimum", "exclusiveMinimum", Ordering::Greater)
            }
            "maximum" | "exclusiveMaximum" => {
                self.tightens("maximum", "exclusiveMaximum", Ordering::Less)
            }
            _ if self.new.is_none() => false,
            "minLength" | "minItems" | "minProperties" => {
                let [old, new] =
                    [self.old, self.new].map(|one| number(one).and_then(Number::as_u64));
                new.unwrap_or(0) > old.unwrap_or(0)
            }
            "maxLength" | "maxItems" | "maxProperties" => {
                order(self.new, self.old).is_none_or(Ordering::is_lt)
            }
            "multipleOf" => {
                match [self.old, self.new].map(|one| number(one).and_then(Number::as_f64)) {
                    [Some(old), Some(new)] => (old / new).fract() != 0.0,
                    _ => true,
                }
            }
            "anyOf" => {
                let [old, new] = self.lists().map(set);
                old.is_empty() || !old.is_subset(&new)
            }
            "allOf" => {
                let [old, new] = self.lists().map(set);
                !new.is_subset(&old)
            }
            "oneOf" | "not" | "pattern" | "uniqueItems" => true,
            _ => false,
        }
    }

    /// A bound and its exclusiveness have one verdict, as `> 0` may become `>= 1`.
    fn tightens(&self, bound: &str, exclusive: &str, inwards: Ordering) -> bool {
        let [old, new] = self.nodes.map(|node| {
            let is_exclusive = setting(node, exclusive).is_some();
            let value = number(node.get(bound))?;
            let step = if inwards.is_gt() { 1 } else { -1 };
            let whole = value
                .as_i128()
                .filter(|_| node.text("type") == Some("integer"));
            Some(
                match whole.and_then(|whole| Number::from_i128(whole + step)) {
                    Some(next) if is_exclusive => (next, false),
                    _ => (value.clone(), is_exclusive),
                },
            )
        });
        match (old, new) {
            (_, None) => false,
            (None, Some(_)) => true,
            (Some((old, was_exclusive)), Some((new, is_exclusive))) => {
                match numeric_order(&new, &old) {
                    Some(Ordering::Equal) => is_exclusive && !was_exclusive,
                    order => order == Some(inwards),
                }
            }
        }
    }

    fn format(&self) -> Finding {
        let [old, new] = [self.old, self.new].map(|format| format.and_then(Json::as_str));
        let breaks = match (self.nodes[1].text("type"), new) {
            (_, None | Some("password" | "int-or-string")) => false,
            (Some("integer" | "number"), Some(format)) => matches!(format, "int32" | "float"),
            _ => true,
        };
        let aspect = [old, new].contains(&Some("int32")).then_some(Aspect::Type);
        self.changed().about(aspect).breaking_wire(breaks)
    }

    fn members(&self) -> Vec<Finding> {
        // The API server refuses null in an enum, even where it is listed.
        let [old, new] = self.lists().map(|members| {
            let members = members.iter().filter(|member| !member.is_null());
            members
                .map(|member| (member.to_string(), member))
                .collect::<BTreeMap<_, _>>()
        });
        if old.is_empty() != new.is_empty() {
            return vec![
                self.changed()
                    .about(Aspect::Type)
                    .breaking_wire(old.is_empty()),
            ];
        }
        let finding = |shown: &str, member: &Json, verb| {
            let text = format!("enum member {} {verb}", quoted(shown));
            self.place
                .found(text)
                .about(member.as_text().cloned().map(Aspect::Member))
        };
        let members = pair_up(old, new).into_iter();
        let findings = members.filter_map(|(shown, sides)| match sides {
            Sides::Removed(member) => Some(finding(&shown, member, "removed").breaking_wire(true)),
            Sides::Added(member) => Some(finding(&shown, member, "added").needing(Bump::Minor)),
            Sides::Both(..) => None,
        });
        findings.collect()
    }

    /// A property's own node tells whether it is required. These keys have no such node.
    fn required_keys(&self) -> Vec<Finding> {
        let is_declared = |key: &str| {
            let mut properties = self.nodes.iter().filter_map(|node| node.get("properties"));
            properties.any(|all| all.entry(key).is_some())
        };
        let [old, new] = self.lists().map(|keys| {
            keys.iter()
                .filter_map(Json::as_str)
                .collect::<BTreeSet<_>>()
        });
        let keys = old
            .symmetric_difference(&new)
            .filter(|key| !is_declared(key));
        let findings = keys.map(|key| {
            let is_required = new.contains(key);
            let state = if is_required { "required" } else { "optional" };
            let text = format!("key {} now {state}", quoted(key));
            self.place.found(text).breaking_wire(is_required)
        });
        findings.collect()
    }

    fn rules(&self) -> Vec<Finding> {
        let [old, new] = self.lists().map(|rules| {
            let mut by_check: BTreeMap<_, BTreeSet<String>> = BTreeMap::new();
            for rule in rules {
                let source = rule.text("rule").unwrap_or_default().trim();
                let check = (source, setting(rule, "optionalOldSelf").is_some());
                let wording = rule.without(&["rule", "optionalOldSelf"]).to_string();
                by_check.entry(check).or_default().insert(wording);
            }
            by_check
        });
        let findings = pair_up(old, new)
            .into_iter()
            .filter_map(|((source, _), sides)| {
                let finding = |words| {
                    self.place
                        .found(format!("CEL rule {} {words}", quoted(source)))
                };
                match sides {
                    Sides::Removed(_) => Some(finding("removed")),
                    Sides::Added(_) => Some(finding("added").breaking_wire(true)),
                    Sides::Both(old, new) => {
                        (old != new).then(|| finding("reports its failure differently"))
                    }
                }
            });
        findings.collect()
    }
}

fn number(json: Option<&Json>) -> Option<&Number> {
    match &json?.data {
        Data::Number(number) => Some(number),
        _ => None,
    }
}

fn order(left: Option<&Json>, right: Option<&Json>) -> Option<Ordering> {
    numeric_order(number(left)?, number(right)?)
}

/// Whole numbers keep all their digits.
fn numeric_order(left: &Number, right: &Number) -> Option<Ordering> {
    match (left.as_i128(), right.as_i128()) {
        (Some(left), Some(right)) => Some(left.cmp(&right)),
        _ => left.as_f64()?.partial_cmp(&right.as_f64()?),
    }
}
