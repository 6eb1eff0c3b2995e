//! Walks two schemas side by side: their types, fields and defaults.

use std::cell::Cell;
use std::collections::HashSet;
use std::ptr;
use std::sync::Arc;

use super::constraint::type_name;
use super::keywords;
use super::node::Node;
use super::proof::Prover;
use super::pruning::SchemaChain;
use crate::lifecycle::diff::change::{Aspect, Change, Location, WireImpact, describe_change};
use crate::lifecycle::diff::{Paired, pair_up};
use crate::read::catalog::Catalog;
use crate::read::limits;
use crate::read::schema::{Form, Keywords, PathSegment, Property, Schema};

/// The state that all walks between two catalogs share.
pub(super) struct Walker<'a> {
    catalogs: [&'a Catalog; 2],
    /// When a `$ref` changes its target, the old and the new target are compared. The number of such pairs
    /// can be quadratic, so their nodes are counted against this budget.
    nodes_left: Cell<usize>,
}

impl<'a> Walker<'a> {
    pub fn new(catalogs: [&'a Catalog; 2]) -> Self {
        const SPARE_NODES: usize = 50_000;
        let named = catalogs.iter().flat_map(|catalog| catalog.named_schemas());
        let nodes: usize = named.map(|(_, schema)| schema.nodes().count()).sum();
        Self {
            catalogs,
            nodes_left: Cell::new(SPARE_NODES + nodes),
        }
    }

    pub fn compare(&self, location: &Location, nodes: [Node<'a>; 2]) -> Vec<Change> {
        let mut walk = Walk {
            walker: self,
            entered: HashSet::new(),
            above: Vec::new(),
            changes: Vec::new(),
        };
        walk.node(location, nodes, Requirement::OPTIONAL);
        walk.changes
    }

    /// Takes the nodes of two named schemas from the budget, and returns whether any budget is left.
    fn spend_on(&self, nodes: &[Node<'_>; 2]) -> bool {
        let left = self.nodes_left.get();
        let all = nodes.iter().flat_map(|node| node.target.nodes());
        self.nodes_left.set(left - all.take(left).count());
        self.nodes_left.get() > 0
    }
}

struct Walk<'w, 'a> {
    walker: &'w Walker<'a>,
    /// Named schemas recur, so each pair of them is entered once.
    entered: HashSet<[*const Schema; 2]>,
    /// The new keywords of each ancestor, with the length of its path.
    above: Vec<(usize, Arc<Keywords>)>,
    changes: Vec<Change>,
}

/// Whether a node's parent requires it.
#[derive(Clone, Copy)]
struct Requirement {
    /// On the old side and on the new.
    is_required: [bool; 2],
    /// The impact of requiring it, if only the new schema does.
    impact: WireImpact,
}

impl Requirement {
    const OPTIONAL: Self = Self::unchanged(false);
    /// A null item that has no default is refused, as a missing required field is.
    const ITEM: Self = Self::unchanged(true);

    const fn unchanged(is_required: bool) -> Self {
        Self {
            is_required: [is_required; 2],
            impact: WireImpact::Compatible,
        }
    }

    fn of_field(name: &str, parents: &[Node<'_>; 2], prover: &Prover<'_>) -> Self {
        let is_required = parents.each_ref().map(|parent| parent.requires(name));
        let impact = match is_required {
            [false, true] => prover.required(name),
            _ => WireImpact::Compatible,
        };
        Self {
            is_required,
            impact,
        }
    }
}

impl<'a> Walk<'_, 'a> {
    fn node(&mut self, location: &Location, nodes: [Node<'a>; 2], requirement: Requirement) {
        let follows = match nodes.each_ref().map(Node::form) {
            // An unchanged target is compared once, under its own name.
            [Form::Reference(old), Form::Reference(new)] => old != new,
            [Form::Reference(_), _] | [_, Form::Reference(_)] => true,
            _ => false,
        };
        let is_reference = |node: &Node<'_>| matches!(node.form(), Form::Reference(_));
        let names_two_schemas = follows && nodes.iter().all(is_reference);
        let nodes = match nodes {
            [old, new] if follows => [
                old.resolved(self.walker.catalogs[0]),
                new.resolved(self.walker.catalogs[1]),
            ],
            nodes => nodes,
        };
        let [before, after] = nodes.each_ref().map(|node| type_name(node.form()));
        if before != after {
            // Even a wider type brings values that the clients of the old one cannot read.
            let change = location.change(describe_change("type", Some(before), Some(after)));
            self.changes
                .push(change.with_aspect(Aspect::Type).breaking_wire(true));
            return;
        }
        self.above
            .push((location.path.0.len(), nodes[1].keywords.clone()));
        self.presence(location, &nodes, requirement);
        self.changes.extend(keywords::compare(
            location,
            &nodes,
            self.is_read_by_rule(location),
        ));
        let targets = nodes.each_ref().map(|node| ptr::from_ref(node.target));
        if !follows || self.entered.insert(targets) {
            let is_too_deep = location.path.0.len() > limits::MAX_SCHEMA_DEPTH;
            if is_too_deep || (names_two_schemas && !self.walker.spend_on(&nodes)) {
                let change = location.change("refers to other schemas, too deeply to compare");
                self.changes.push(change.with_impact(WireImpact::MayBreak));
            } else {
                self.children(location, &nodes);
            }
        }
        self.above.pop();
    }

    /// Whether some CEL rule above mentions every field on the path to here. A rule with an escaped name is assumed to.
    fn is_read_by_rule(&self, location: &Location) -> bool {
        self.above.iter().any(|(depth, keywords)| {
            keywords.rules.iter().any(|rule| {
                location.path.0[*depth..].iter().all(|step| match step {
                    PathSegment::Property(name) => {
                        rule.source.contains(&**name) || rule.source.contains("__")
                    }
                    PathSegment::Items | PathSegment::Values => true,
                })
            })
        })
    }

    fn children(&mut self, location: &Location, nodes: &[Node<'a>; 2]) {
        match nodes[0].form() {
            Form::Array(_) => {
                let items = nodes.each_ref().map(Node::items);
                self.node(
                    &location.child(PathSegment::Items),
                    items,
                    Requirement::ITEM,
                );
            }
            Form::Object(_) => self.object(location, nodes),
            Form::Any => self.pruning(location, nodes),
            _ => {}
        }
    }

    fn presence(&mut self, location: &Location, nodes: &[Node<'a>; 2], requirement: Requirement) {
        let (defaults, is_required) =
            (nodes.each_ref().map(Node::default), requirement.is_required);
        // The API server fills in defaults before it looks for required fields.
        let is_needed = [0, 1].map(|side| is_required[side] && defaults[side].is_none());
        let aspect = (is_needed[0] != is_needed[1]).then_some(Aspect::Presence);
        if is_required[0] != is_required[1] {
            let text = if is_required[1] {
                "now required"
            } else {
                "now optional"
            };
            let change = location.change(text).with_aspect(aspect.clone());
            self.changes.push(change.with_impact(requirement.impact));
        }
        let [old, new] = defaults;
        if old != new {
            let change = location.change_of("default", old, new);
            // If the field was required and had no default, every old object has it, so a default changes nothing.
            self.changes
                .push(change.with_aspect(aspect).breaking_wire(!is_needed[0]));
        }
        let [was_nullable, is_nullable] = nodes.each_ref().map(|node| node.is_nullable);
        if was_nullable != is_nullable {
            let text = if is_nullable {
                "now nullable"
            } else {
                "no longer nullable"
            };
            let change = location.change(text).with_aspect(Aspect::Presence);
            self.changes
                .push(change.breaking_wire(nodes[0].takes_null()));
        }
    }

    fn pruning(&mut self, location: &Location, nodes: &[Node<'a>; 2]) {
        let [kept, keeps] = nodes
            .each_ref()
            .map(|node| node.undeclared_values().is_some());
        if kept != keeps {
            let text = if kept {
                "undeclared fields are now pruned"
            } else {
                "undeclared fields are now kept"
            };
            let change = location.change(text).with_aspect(Aspect::OtherFields);
            self.changes.push(change.breaking_wire(kept));
        }
    }

    fn object(&mut self, location: &Location, nodes: &[Node<'a>; 2]) {
        self.pruning(location, nodes);
        if let [Some(old), Some(new)] = nodes.each_ref().map(Node::undeclared_values) {
            self.node(
                &location.child(PathSegment::Values),
                [old, new],
                Requirement::OPTIONAL,
            );
        }
        let prover = Prover::new(nodes);
        for (name, sides) in pair_up(nodes[0].properties(), nodes[1].properties()) {
            let location = location.field(name);
            if nodes.iter().all(|node| node.is_resource_field(name)) {
                // A resource always has `apiVersion`, `kind` and `metadata`. An embedded one may lack `metadata`.
                let is_always_there = nodes[0].is_root || &**name != "metadata";
                self.resource_field(&location, sides.into_options(), is_always_there);
                continue;
            }
            let requirement = Requirement::of_field(name, nodes, &prover);
            let (text, impact) = match sides {
                Paired::Both(old, new) => {
                    let fields = [nodes[0].child(&old.schema), nodes[1].child(&new.schema)];
                    self.node(&location, fields, requirement);
                    continue;
                }
                Paired::Removed(old) => {
                    let impact = self.undeclared(
                        &location,
                        nodes[0].child(&old.schema),
                        nodes[1].undeclared_values(),
                    );
                    ("field removed", impact)
                }
                Paired::Added(new) => {
                    let is_needed = new.is_required && new.schema.default().is_none();
                    let text = if is_needed {
                        "required field added"
                    } else {
                        "field added"
                    };
                    // Stored objects may hold something else under that name.
                    let narrowing = nodes[0]
                        .undeclared_values()
                        .map_or(WireImpact::Compatible, |old| {
                            self.worst_impact(&location, [old, nodes[1].child(&new.schema)])
                        });
                    (text, narrowing.max(requirement.impact))
                }
            };
            let change = location.change(text).with_aspect(Aspect::Existence);
            self.changes.push(change.with_impact(impact));
        }
    }

    /// The impact of no longer declaring a field, which is then pruned or follows `additionalProperties`.
    fn undeclared(
        &mut self,
        location: &Location,
        old: Node<'a>,
        others: Option<Node<'a>>,
    ) -> WireImpact {
        match others {
            Some(new) if old.default().is_none() && new.is_undeclared() => {
                let chain = SchemaChain {
                    earlier: Vec::new(),
                    old,
                    new,
                };
                WireImpact::broken_if(!chain.differences(location).is_empty())
            }
            Some(new) if old.default().is_none() => self.worst_impact(location, [old, new]),
            _ => WireImpact::Breaks,
        }
    }

    /// Compares two nodes and returns the worst impact, without reporting the changes.
    fn worst_impact(&mut self, location: &Location, nodes: [Node<'a>; 2]) -> WireImpact {
        let (count, entered) = (self.changes.len(), self.entered.clone());
        self.node(location, nodes, Requirement::OPTIONAL);
        self.entered = entered;
        let verdicts = self.changes.drain(count..).map(|change| change.wire);
        verdicts.max().unwrap_or(WireImpact::Compatible)
    }

    /// The API server knows these fields whether or not a schema declares them, so only what a
    /// schema adds to them can change.
    fn resource_field(
        &mut self,
        location: &Location,
        fields: [Option<&'a Property>; 2],
        is_always_there: bool,
    ) {
        let nodes = fields.map(|field| {
            let mut node = field.map_or_else(Node::anything, |field| Node::new(&field.schema));
            node.is_nullable = false;
            node
        });
        let is_required =
            fields.map(|field| !is_always_there && field.is_some_and(|field| field.is_required));
        let count = self.changes.len();
        let impact = WireImpact::broken_if(is_required[1] && nodes[1].default().is_none());
        self.presence(
            location,
            &nodes,
            Requirement {
                is_required,
                impact,
            },
        );
        self.changes
            .extend(keywords::compare(location, &nodes, false));
        for (name, sides) in pair_up(nodes[0].properties(), nodes[1].properties()) {
            self.resource_field(&location.field(name), sides.into_options(), false);
        }
        if self.changes.len() == count && fields[0].is_some() != fields[1].is_some() {
            let text = if fields[1].is_some() {
                "now declared"
            } else {
                "no longer declared"
            };
            self.changes.push(location.change(text).wording_only());
        }
    }
}
