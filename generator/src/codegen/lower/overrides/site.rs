//! A place where `replace` has put the user's type.

use crate::codegen::model::TypeId;
use crate::read::schema::SchemaPath;

pub(crate) struct Site {
    /// The type that was replaced, or whose field was.
    pub owner: TypeId,
    pub path: SchemaPath,
    /// As the user would write it.
    pub name: String,
}
