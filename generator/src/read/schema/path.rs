//! The path from a root schema to one of its nodes.

use std::fmt;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum PathSegment {
    Property(Arc<str>),
    Items,
    Values,
}

/// Shown as `spec.rules[].labels{}`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct SchemaPath(pub Vec<PathSegment>);

impl SchemaPath {
    pub fn child(&self, step: PathSegment) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    pub fn properties(&self) -> impl Iterator<Item = &Arc<str>> {
        self.0.iter().filter_map(|step| match step {
            PathSegment::Property(name) => Some(name),
            PathSegment::Items | PathSegment::Values => None,
        })
    }

    /// The JSON pointer of the node within its root.
    pub fn pointer(&self) -> String {
        let step = |step: &PathSegment| match step {
            PathSegment::Property(name) => {
                format!("/properties/{}", name.replace('~', "~0").replace('/', "~1"))
            }
            PathSegment::Items => "/items".to_owned(),
            PathSegment::Values => "/additionalProperties".to_owned(),
        };
        self.0.iter().map(step).collect()
    }
}

impl fmt::Display for SchemaPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut steps = self.0.iter().enumerate();
        steps.try_for_each(|(position, step)| match step {
            PathSegment::Property(name) if position == 0 => f.write_str(name),
            PathSegment::Property(name) => write!(f, ".{name}"),
            PathSegment::Items => f.write_str("[]"),
            PathSegment::Values => f.write_str("{}"),
        })
    }
}
