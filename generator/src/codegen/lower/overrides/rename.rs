//! Gives types and fields the user's names.

use super::{matching, rename_field};
use crate::codegen::model::{Body, Ident, Model, TypeId};
use crate::codegen::naming;
use crate::diagnostic::{Diagnostic, Report};
use crate::options::Overrides;

pub(crate) fn rename(model: &mut Model, renames: &Overrides<String>, report: &mut Report) {
    // Fields go first, while their structs have the names that the keys match.
    rename_field::rename(model, renames, report);
    let mut changes = Vec::new();
    for (glob, entry) in renames.iter().filter(|(key, _)| !key.contains('.')) {
        let ids = check(&entry.value).and_then(|()| matching(model, "rename", glob));
        let ids = report.note(ids.map_err(|error| entry.blame(error)));
        changes.extend(ids.into_iter().flatten().map(|id| (id, entry)));
    }
    for &(id, entry) in &changes {
        model[id].name = Ident::new(&entry.value);
    }
    for (id, entry) in changes {
        if model.ids().any(|other| clashes(model, id, other)) {
            let error = Diagnostic::error(format!(
                "`rename` gives two types the name `{}`",
                entry.value
            ));
            let hint = "choose another name; `layout = \"shared\"` merges identical types";
            report.push(entry.blame(error).with_hint(hint));
        }
    }
}

fn check(name: &str) -> Result<(), Diagnostic> {
    if naming::is_type_name(name) {
        return Ok(());
    }
    let error = Diagnostic::error(format!(
        "`rename` gives `{name}`, which is not a type's name"
    ));
    Err(error.with_hint("use letters and digits, and begin with a capital"))
}

fn clashes(model: &Model, renamed: TypeId, other: TypeId) -> bool {
    let [path, other_path] = [renamed, other].map(|id| &model.modules[id.module].path);
    let [is_alias, other_is_alias] = [renamed, other].map(|id| model[id].body == Body::MapAlias);
    // A version's module re-exports the first type of each of its modules.
    let meet_above = || (renamed.index, other.index) == (0, 0) && path.is_beside(other_path);
    renamed != other
        && model[renamed].name == model[other].name
        && (renamed.module == other.module || meet_above())
        // An alias never blocks a name: it is left out instead.
        && (is_alias || !other_is_alias)
}
