//! The fields that a resource has whatever its schema says.

use crate::codegen::model::{Docs, Field, Ident, Presence, Type};
use crate::read::schema::Object;

pub(super) struct HeaderField {
    pub wire: &'static str,
    description: &'static str,
    presence: Presence,
    ty: Type,
}

impl HeaderField {
    pub fn named(&self, name: Ident) -> Field {
        Field {
            wire: self.wire.into(),
            name,
            docs: Docs {
                description: Some(self.description.into()),
                ..Docs::default()
            },
            presence: self.presence,
            if_absent: None,
            takes_null_for_empty: self.ty == Type::ObjectMeta
                && self.presence != Presence::Optional,
            ty: self.ty.clone(),
            list: None,
            default: None,
            schema_default: None,
        }
    }
}

pub(super) fn embedded_header(object: &Object) -> [HeaderField; 3] {
    let declared = |wire: &str| {
        object
            .properties
            .iter()
            .find(|property| &*property.name == wire)
    };
    let text = |wire: &'static str, description| {
        let has_default =
            declared(wire).is_some_and(|property| property.schema.default().is_some());
        let presence = if has_default {
            Presence::Optional
        } else {
            Presence::Required
        };
        HeaderField {
            wire,
            description,
            presence,
            ty: Type::String,
        }
    };
    let needs_metadata = declared("metadata")
        .is_some_and(|property| property.is_required && property.schema.default().is_none());
    [
        text(
            "apiVersion",
            "The group and version of the embedded resource.",
        ),
        text("kind", "The kind of the embedded resource."),
        metadata(if needs_metadata {
            Presence::Required
        } else {
            Presence::Optional
        }),
    ]
}

pub(super) fn metadata(presence: Presence) -> HeaderField {
    HeaderField {
        wire: "metadata",
        description: "The object's name, namespace, labels and other metadata.",
        presence,
        ty: Type::ObjectMeta,
    }
}
