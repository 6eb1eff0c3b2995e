//! Walks two schemas side by side: their types, fields and defaults.

use std::collections::HashSet;
use std::ptr;

use super::constraint::type_name;
use super::keywords;
use super::node::Node;
use crate::lifecycle::diff::finding::{Aspect, Finding, Place, transition};
use crate::lifecycle::diff::{Sides, pair_up};
use crate::read::catalog::Catalog;
use crate::read::limits;
use crate::read::schema::{Form, Keywords, Property, Schema, Step};

pub(super) fn compare<'a>(
    place: &Place,
    nodes: [Node<'a>; 2],
    catalogs: [&'a Catalog; 2],
) -> Vec<Finding> {
    let mut walk = Walk {
        catalogs,
        entered: HashSet::new(),
        findings: Vec::new(),
    };
    walk.node(place, nodes, [false; 2]);
    walk.findings
}

struct Walk<'a> {
    catalogs: [&'a Catalog; 2],
    /// Named schemas recur, so each pair of them is entered once.
    entered: HashSet<[*const Schema; 2]>,
    findings: Vec<Finding>,
}

impl<'a> Walk<'a> {
    fn node(&mut self, place: &Place, nodes: [Node<'a>; 2], is_required: [bool; 2]) {
        let follows = match nodes.each_ref().map(Node::form) {
            // That schema is compared once, under its own name.
            [Form::Reference(old), Form::Reference(new)] => old != new,
            [Form::Reference(_), _] | [_, Form::Reference(_)] => true,
            _ => false,
        };
        let nodes = match nodes {
            [old, new] if follows => [
                old.resolved(self.catalogs[0]),
                new.resolved(self.catalogs[1]),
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
        self.presence(place, &nodes, is_required);
        self.findings.extend(keywords::compare(place, &nodes));

        let targets = nodes.each_ref().map(|node| ptr::from_ref(node.target));
        if follows && !self.entered.insert(targets) {
            return;
        }
        if place.path.0.len() > limits::SCHEMA_DEPTH {
            let finding = place.found("refers to other schemas, too deeply to compare");
            self.findings.push(finding.breaking_wire(true));
            return;
        }
        match nodes[0].form() {
            Form::Array(_) => {
                let items = nodes.each_ref().map(Node::items);
                self.node(&place.child(Step::Items), items, [false; 2]);
            }
            Form::Object(_) => self.object(place, &nodes),
            _ => {}
        }
    }

    fn presence(&mut self, place: &Place, nodes: &[Node<'a>; 2], is_required: [bool; 2]) {
        let defaults = nodes.each_ref().map(Node::default);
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
            self.findings.push(finding.breaking_wire(is_needed[1]));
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
            self.findings.push(finding.breaking_wire(was_nullable));
        }
    }

    fn object(&mut self, place: &Place, nodes: &[Node<'a>; 2]) {
        let others = nodes.each_ref().map(Node::others);
        match others.clone() {
            [Some(old), Some(new)] => self.node(&place.child(Step::Values), [old, new], [false; 2]),
            [None, None] => {}
            [kept, _] => {
                let text = match kept {
                    Some(_) => "undeclared fields are now pruned",
                    None => "undeclared fields are now kept",
                };
                let finding = place.found(text).about(Aspect::OtherFields);
                self.findings.push(finding.breaking_wire(kept.is_some()));
            }
        }

        for (name, sides) in pair_up(nodes[0].properties(), nodes[1].properties()) {
            let place = place.field(name);
            match sides {
                _ if nodes.iter().all(|node| node.has_in_header(name)) => {
                    // A resource has all three, and an embedded one the first two.
                    let is_always_there = nodes[0].is_root || &**name != "metadata";
                    self.header(&place, sides.each(), is_always_there);
                }
                Sides::Removed(_) => {
                    let finding = place.found("field removed").about(Aspect::Existence);
                    let is_still_taken = others[1].as_ref().is_some_and(takes_anything);
                    self.findings.push(finding.breaking_wire(!is_still_taken));
                }
                Sides::Added(field) => {
                    let is_needed = field.is_required && field.schema.default().is_none();
                    let text = if is_needed {
                        "required field added"
                    } else {
                        "field added"
                    };
                    // Stored objects may hold something else under that name.
                    let is_narrowed =
                        others[0].is_some() && !takes_anything(&nodes[1].child(&field.schema));
                    let finding = place.found(text).about(Aspect::Existence);
                    self.findings
                        .push(finding.breaking_wire(is_needed || is_narrowed));
                }
                Sides::Both(old, new) => {
                    let fields = [nodes[0].child(&old.schema), nodes[1].child(&new.schema)];
                    self.node(&place, fields, [old.is_required, new.is_required]);
                }
            }
        }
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
        self.presence(place, &nodes, is_required);
        self.findings.extend(keywords::compare(place, &nodes));
        for (name, sides) in pair_up(nodes[0].properties(), nodes[1].properties()) {
            self.header(&place.field(name), sides.each(), false);
        }
        if self.findings.len() == count && fields[0].is_some() != fields[1].is_some() {
            let text = if fields[1].is_some() {
                "now declared"
            } else {
                "no longer declared"
            };
            self.findings.push(place.found(text));
        }
    }
}

fn takes_anything(node: &Node<'_>) -> bool {
    node.is_undeclared()
        || (matches!(node.form(), Form::Any) && *node.keywords == Keywords::default())
}
