//! The Rust item that a change is about.

use crate::project::sources::Channel;

#[derive(Clone, Debug)]
pub(super) struct Item {
    /// Such as `WidgetSpec::size`.
    pub name: String,
    pub target: Target,
    pub resource: Resource,
}

#[derive(Clone, Debug)]
pub(super) enum Target {
    Resource,
    /// A side that lacks the field has no type.
    Field {
        old: Option<FieldType>,
        new: Option<FieldType>,
    },
    /// A place inside a field whose type is not generated, such as JSON or a struct of k8s-openapi.
    InsideField,
    Variant {
        is_deprecated: bool,
    },
}

#[derive(Clone, Debug)]
pub(super) struct FieldType {
    /// Such as `Option<WidgetMode>`.
    pub text: String,
    /// Such as `Option<T>`. A generated type is named after its path, so this is what repeats elsewhere.
    pub outline: String,
}

/// The resource or named schema that holds an item.
#[derive(Clone, Debug)]
pub(super) struct Resource {
    pub name: String,
    /// Such as `example_com::v1`, or only `v1` if the crate has one group.
    pub module: Option<String>,
    /// Whether another version or group has a kind of this name.
    pub has_namesake: bool,
}

impl Item {
    /// For a schema that has no type of its own in the crate.
    pub fn without_type(resource: &str) -> Self {
        Self {
            name: resource.to_owned(),
            target: Target::Resource,
            resource: Resource {
                name: resource.to_owned(),
                module: None,
                has_namesake: false,
            },
        }
    }

    pub fn in_channel(mut self, channel: &Channel) -> Self {
        for path in self.resource.module.iter_mut().chain([&mut self.name]) {
            path.insert_str(0, &Channel::prefix(Some(channel)));
        }
        self
    }
}
