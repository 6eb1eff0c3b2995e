//! Walks two schemas side by side: their types, fields and defaults.

use std::cell::Cell;
use std::collections::HashSet;
use std::ptr;
use std::sync::Arc;

use super::constraint::type_name;
use super::keywords;
use super::node::Node;
use super::proof::Prover;
use super::pruning::Passage;
use crate::lifecycle::diff::finding::{Aspect, Finding, Place, Wire, transition};
use crate::lifecycle::diff::{Sides, pair_up};
use crate::read::catalog::Catalog;
use crate::read::limits;
use crate::read::schema::{Form, Keywords, Property, Schema, Step};

/// What the walks between two catalogs share.
pub(super) struct Walker<'a> {
    catalogs: [&'a Catalog; 2],
    /// Where a reference now names another schema, the two are compared. There can be as many such
    /// pairs as the square of the schemas, so this counts down the nodes that they may have in all.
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

    pub fn compare(&self, place: &Place, nodes: [Node<'a>; 2]) -> Vec<Finding> {
        let mut walk = Walk {
            walker: self,
            entered: HashSet::new(),
            above: Vec::new(),
            findings: Vec::new(),
        };
        walk.node(place, nodes, Position::OPTIONAL);
        walk.findings
    }

    /// Whether there is room to compare these two named schemas.
    fn admits(&self, nodes: &[Node<'_>; 2]) -> bool {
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
    /// The new keywords of the nodes on the way here, each with the length of its path.
    above: Vec<(usize, Arc<Keywords>)>,
    findings: Vec<Finding>,
}

/// What the parent says of a node.
#[derive(Clone, Copy)]
struct Position {
    /// On the old side and on the new.
    is_required: [bool; 2],
    /// The verdict on requiring it, where only the new side does.
    requiring: Wire,
}

impl Position {
    const OPTIONAL: Self = Self::unchanged(false);
    /// A null item that has no default is refused, as a missing required field is.
    const ITEM: Self = Self::unchanged(true);

    const fn unchanged(is_required: bool) -> Self {
        Self {
            is_required: [is_required; 2],
            requiring: Wire::Compatible,
        }
    }

    fn of_field(name: &str, parents: &[Node<'_>; 2], prover: &Prover<'_>) -> Self {
        let is_required = parents.each_ref().map(|parent| parent.requires(name));
        let requiring = match is_required {
            [false, true] => prover.required(name),
            _ => Wire::Compatible,
        };
        Self {
            is_required,
            requiring,
        }
    }
}

impl<'a> Walk<'_, 'a> {
    fn node(&mut self, place: &Place, nodes: [Node<'a>; 2], position: Position) {
        let follows = match nodes.each_ref().map(Node::form) {
            // That schema is compared once, under its own name.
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
            let finding = place.found(transition("type", Some(before), Some(after)));
            self.findings
                .push(finding.about(Aspect::Type).breaking_wire(true));
            return;
        }
        self.above
            .push((place.path.0.len(), nodes[1].keywords.clone()));
        self.presence(place, &nodes, position);
        self.findings.extend(keywords::compare(
            place,
            &nodes,
            self.is_read_by_rule(place),
        ));
        let targets = nodes.each_ref().map(|node| ptr::from_ref(node.target));
        if !follows || self.entered.insert(targets) {
            let is_too_deep = place.path.0.len() > limits::SCHEMA_DEPTH;
            if is_too_deep || (names_two_schemas && !self.walker.admits(&nodes)) {
                let finding = place.found("refers to other schemas, too deeply to compare");
                self.findings.push(finding.judged(Wire::MayBreak));
            } else {
                self.children(place, &nodes);
            }
        }
        self.above.pop();
    }

    /// Whether a CEL rule names each field on its way here. An escaped name is taken to be named.
    fn is_read_by_rule(&self, place: &Place) -> bool {
        self.above.iter().any(|(depth, keywords)| {
            keywords.rules.iter().any(|rule| {
                place.path.0[*depth..].iter().all(|step| match step {
                    Step::Property(name) => {
                        rule.source.contains(&**name) || rule.source.contains("__")
                    }
                    Step::Items | Step::Values => true,
                })
            })
        })
    }

    fn children(&mut self, place: &Place, nodes: &[Node<'a>; 2]) {
        match nodes[0].form() {
            Form::Array(_) => {
                let items = nodes.each_ref().map(Node::items);
                self.node(&place.child(Step::Items), items, Position::ITEM);
            }
            Form::Object(_) => self.object(place, nodes),
            Form::Any => self.pruning(place, nodes),
            _ => {}
        }
    }

    fn presence(&mut self, place: &Place, nodes: &[Node<'a>; 2], position: Position) {
        let (defaults, is_required) = (nodes.each_ref().map(Node::default), position.is_required);
        // The API server fills in defaults before it looks for required fields.
        let is_needed = [0, 1].map(|side| is_required[side] && defaults[side].is_none());
        let aspect = (is_needed[0] != is_needed[1]).then_some(Aspect::Presence);
        if is_required[0] != is_required[1] {
            let text = if is_required[1] {
                "now required"
            } else {
                "now optional"
            };
            let finding = place.found(text).about(aspect.clone());
            self.findings.push(finding.judged(position.requiring));
        }
        let [old, new] = defaults;
        if old != new {
            let finding = place.found(transition("default", old, new));
            // No object left out a field that it needed.
            self.findings
                .push(finding.about(aspect).breaking_wire(!is_needed[0]));
        }
        let [was_nullable, is_nullable] = nodes.each_ref().map(|node| node.is_nullable);
        if was_nullable != is_nullable {
            let text = if is_nullable {
                "now nullable"
            } else {
                "no longer nullable"
            };
            let finding = place.found(text).about(Aspect::Presence);
            self.findings
                .push(finding.breaking_wire(nodes[0].takes_null()));
        }
    }

    fn pruning(&mut self, place: &Place, nodes: &[Node<'a>; 2]) {
        let [kept, keeps] = nodes.each_ref().map(|node| node.others().is_some());
        if kept != keeps {
            let text = if kept {
                "undeclared fields are now pruned"
            } else {
                "undeclared fields are now kept"
            };
            let finding = place.found(text).about(Aspect::OtherFields);
            self.findings.push(finding.breaking_wire(kept));
        }
    }

    fn object(&mut self, place: &Place, nodes: &[Node<'a>; 2]) {
        self.pruning(place, nodes);
        if let [Some(old), Some(new)] = nodes.each_ref().map(Node::others) {
            self.node(&place.child(Step::Values), [old, new], Position::OPTIONAL);
        }
        let prover = Prover::new(nodes);
        for (name, sides) in pair_up(nodes[0].properties(), nodes[1].properties()) {
            let place = place.field(name);
            if nodes.iter().all(|node| node.has_in_header(name)) {
                // A resource has all three, and an embedded one the first two.
                let is_always_there = nodes[0].is_root || &**name != "metadata";
                self.header(&place, sides.each(), is_always_there);
                continue;
            }
            let position = Position::of_field(name, nodes, &prover);
            let (text, verdict) = match sides {
                Sides::Both(old, new) => {
                    let fields = [nodes[0].child(&old.schema), nodes[1].child(&new.schema)];
                    self.node(&place, fields, position);
                    continue;
                }
                Sides::Removed(old) => {
                    let verdict =
                        self.undeclared(&place, nodes[0].child(&old.schema), nodes[1].others());
                    ("field removed", verdict)
                }
                Sides::Added(new) => {
                    let is_needed = new.is_required && new.schema.default().is_none();
                    let text = if is_needed {
                        "required field added"
                    } else {
                        "field added"
                    };
                    // Stored objects may hold something else under that name.
                    let narrowing = nodes[0].others().map_or(Wire::Compatible, |old| {
                        self.worst(&place, [old, nodes[1].child(&new.schema)])
                    });
                    (text, narrowing.max(position.requiring))
                }
            };
            let finding = place.found(text).about(Aspect::Existence);
            self.findings.push(finding.judged(verdict));
        }
    }

    /// The verdict on a field that is now one of the others.
    fn undeclared(&mut self, place: &Place, old: Node<'a>, others: Option<Node<'a>>) -> Wire {
        match others {
            Some(new) if old.default().is_none() && new.is_undeclared() => {
                let passage = Passage {
                    earlier: Vec::new(),
                    old,
                    new,
                };
                Wire::broken_if(!passage.differences(place).is_empty())
            }
            Some(new) if old.default().is_none() => self.worst(place, [old, new]),
            _ => Wire::Breaks,
        }
    }

    /// Compares two nodes for one verdict, and reports nothing.
    fn worst(&mut self, place: &Place, nodes: [Node<'a>; 2]) -> Wire {
        let (count, entered) = (self.findings.len(), self.entered.clone());
        self.node(place, nodes, Position::OPTIONAL);
        self.entered = entered;
        let verdicts = self.findings.drain(count..).map(|finding| finding.wire);
        verdicts.max().unwrap_or(Wire::Compatible)
    }

    /// The API server knows these fields whether or not a schema declares them, so only what a
    /// schema adds to them can change.
    fn header(&mut self, place: &Place, fields: [Option<&'a Property>; 2], is_always_there: bool) {
        let nodes = fields.map(|field| {
            let mut node = field.map_or_else(Node::anything, |one| Node::new(&one.schema));
            node.is_nullable = false;
            node
        });
        let is_required =
            fields.map(|one| !is_always_there && one.is_some_and(|one| one.is_required));
        let count = self.findings.len();
        let requiring = Wire::broken_if(is_required[1] && nodes[1].default().is_none());
        self.presence(
            place,
            &nodes,
            Position {
                is_required,
                requiring,
            },
        );
        self.findings
            .extend(keywords::compare(place, &nodes, false));
        for (name, sides) in pair_up(nodes[0].properties(), nodes[1].properties()) {
            self.header(&place.field(name), sides.each(), false);
        }
        if self.findings.len() == count && fields[0].is_some() != fields[1].is_some() {
            let text = if fields[1].is_some() {
                "now declared"
            } else {
                "no longer declared"
            };
            self.findings.push(place.found(text).wording());
        }
    }
}
