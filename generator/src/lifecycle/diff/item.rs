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
    Variant,
}

#[derive(Clone, Debug)]
pub(super) struct FieldType {
    /// Such as `Option<WidgetMode>`.
    pub text: String,
    /// Such as `Option<_>`. A generated type is named after its path, so this is what repeats elsewhere.
    pub outline: String,
}

/// The resource or named schema that holds an item.
#[derive(Clone, Debug)]
pub(super) struct Resource {
    pub name: String,
    /// Such as `example_com::v1`.
    pub module: String,
    /// Such as `v1`. It is the module if another group has the same kind.
    pub version: String,
}

impl Item {
    pub fn in_channel(mut self, channel: &Channel) -> Self {
        let Resource {
            module, version, ..
        } = &mut self.resource;
        for path in [&mut self.name, module, version] {
            path.insert_str(0, &Channel::prefix(Some(channel)));
        }
        self
    }
}
