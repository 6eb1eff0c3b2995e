//! A place where `replace` has put the user's type.

use crate::codegen::model::{TypeId, UserPath};
use crate::diagnostic::Diagnostic;
use crate::read::schema::SchemaPath;

pub(crate) struct Site {
    /// The type that was replaced, or whose field was.
    pub owner: TypeId,
    pub path: SchemaPath,
    /// As the user would write it.
    pub name: String,
}

pub(super) fn conflict(name: &str, first: &UserPath, second: &UserPath) -> Diagnostic {
    Diagnostic::error(format!(
        "`replace` gives both `{first}` and `{second}` for `{name}`"
    ))
    .with_hint("narrow one of the globs")
}
