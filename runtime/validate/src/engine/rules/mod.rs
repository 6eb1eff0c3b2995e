//! Runs CEL rules (`x-kubernetes-validations`) at the places, and with the old values, that the API server would.

mod rule;

use serde_json::Value as Json;

use super::cel::Meter;
use super::errors::Reason;
use super::path::Path;
use super::previous::{self, OldItems};
use super::report::Report;
use super::schema::Node;
pub(super) use rule::Rule;

pub(super) fn check(root: &Node, object: &Json, old: Option<&Json>, report: &mut Report) {
    use Reason::{NotSupported, Required, TooLong, TooMany, TypeInvalid};
    if !root.has_rules {
        return;
    }
    // Rules rely on the types, presence and sizes that the schema promises.
    if report.is_full()
        || report.listed().iter().any(|error| {
            matches!(
                error.reason,
                NotSupported | Required | TooLong | TooMany | TypeInvalid
            )
        })
    {
        return report.add(
            &Path::Root,
            Reason::NotEvaluated,
            "CEL rules are run once the other errors are corrected",
        );
    }
    visit(
        Subject {
            node: root,
            value: object,
            old,
            is_excused: false,
        },
        &Path::Root,
        &mut Meter::default(),
        report,
    );
}

/// A value that rules are run on.
#[derive(Clone, Copy)]
struct Subject<'a> {
    node: &'a Node,
    value: &'a Json,
    old: Option<&'a Json>,
    /// Whether it lies in an unchanged list whose items cannot be paired with old ones.
    is_excused: bool,
}

impl Subject<'_> {
    fn is_unchanged(self) -> bool {
        self.is_excused || previous::is_unchanged(self.node, self.value, self.old)
    }
}

fn visit(subject: Subject, path: &Path, meter: &mut Meter, report: &mut Report) {
    let Subject {
        node, value, old, ..
    } = subject;
    if !node.has_rules || value.is_null() {
        return;
    }
    node.rules
        .iter()
        .for_each(|rule| rule.check(subject, path, meter, report));
    match (value, &node.items) {
        (Json::Array(items), Some(item_node)) if item_node.has_rules => {
            let (old_items, is_excused) = (OldItems::new(node, old), subject.is_unchanged());
            for (index, value) in items.iter().enumerate() {
                let item = Subject {
                    node: item_node,
                    value,
                    old: old_items.get(value),
                    is_excused,
                };
                visit(item, &path.index(index), meter, report);
            }
        }
        (Json::Object(fields), _) => {
            for (name, value) in fields {
                if let Some(member) = node.member(name) {
                    let old = old
                        .and_then(|old| old.get(name))
                        .filter(|old| !old.is_null());
                    visit(
                        Subject {
                            node: member,
                            value,
                            old,
                            ..subject
                        },
                        &node.member_path(path, name),
                        meter,
                        report,
                    );
                }
            }
        }
        _ => {}
    }
}
