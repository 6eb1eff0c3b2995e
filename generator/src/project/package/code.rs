//! A crate's `src`: the generated root, and the modules that join it.

use std::collections::BTreeMap;

use super::Models;
use crate::codegen;
use crate::codegen::model::{Body, Feature, Gate, Ident, Model, ModulePath};
use crate::codegen::render::Declaration;
use crate::diagnostic::Diagnostic;
use crate::project::config::Crate;
use crate::project::sources::Channel;

const ROOT: &str = "lib.rs";

/// What the root holds or refers to beside its modules, and what Cargo looks for in `src`.
const IN_THE_ROOT: [&str; 10] = [
    "AnyResource",
    "IntOrString",
    "Nullable",
    "bin",
    "crdsmith_runtime",
    "main",
    "mod",
    "runtime",
    "rustfmt",
    "std",
];

/// Files by their paths below `src`.
pub(super) struct Code(pub BTreeMap<String, String>);

impl Code {
    /// `docs` are the root's.
    pub fn of(package: &Crate, models: &Models, docs: &[String]) -> Result<Self, Diagnostic> {
        let limit = models.all().filter_map(recursion_limit).max();
        let files = codegen::code(models.root(), &ModulePath::ROOT)?.into_files(docs, limit)?;
        let mut code = Self(files.into_iter().collect());
        for (channel, model) in &models.0 {
            if let Some(channel) = channel {
                code.check_free(None, channel.as_str())
                    .map_err(|error| package.blame_channel(channel, error))?;
                code.mount(channel, model)?;
            }
        }
        Ok(code)
    }

    /// Adds a channel, which has a whole crate's code in one module.
    fn mount(&mut self, channel: &Channel, model: &Model) -> Result<(), Diagnostic> {
        let docs = [format!(
            "The kinds of the channel `{channel}`, which needs that feature."
        )];
        let name = Ident::new(channel.as_str());
        let tree = codegen::code(model, &ModulePath::ROOT.child(name.clone()))?;
        for (path, text) in tree.into_files(&docs, None)? {
            let path = match &*path {
                ROOT => format!("{channel}.rs"),
                _ => format!("{channel}/{path}"),
            };
            self.0.insert(path, text);
        }
        let declaration = Declaration {
            skips_rustfmt: true,
            ..Declaration::public(Gate::All([Feature::new(channel.as_str())].into()))
        };
        self.declare(None, &declaration.print(&name)?);
        Ok(())
    }

    /// Some file systems pass over case.
    pub fn check_free(&self, within: Option<&Channel>, module: &str) -> Result<(), Diagnostic> {
        let folder = within.map(|channel| format!("{channel}/"));
        let file = format!("{}{module}.rs", folder.unwrap_or_default());
        if IN_THE_ROOT.contains(&module)
            || self.0.keys().any(|path| path.eq_ignore_ascii_case(&file))
        {
            let error = Diagnostic::error(format!(
                "the module `{module}` clashes with a name that the generated crate has"
            ));
            return Err(error.with_hint("give it another name"));
        }
        Ok(())
    }

    /// Adds declarations of modules to the root, or to a channel.
    pub fn declare(&mut self, within: Option<&Channel>, declarations: &str) {
        let file = within.map_or(ROOT.to_owned(), |channel| format!("{channel}.rs"));
        self.0.entry(file).or_default().extend(["\n", declarations]);
    }
}

/// rustc takes several steps of its default 128 for each level of a type.
fn recursion_limit(model: &Model) -> Option<usize> {
    let is_level = |body: &Body| body.is_defined() || matches!(body, Body::BuiltIn(_));
    let defined = (model.ids()).filter(|&id| is_level(&model[model.resolve(id)].body));
    let depth = defined.map(|id| model[id].path.0.len()).max()?;
    let depth = depth.max(super::nesting::depth(model));
    (depth > 12).then(|| (depth * 12).next_power_of_two())
}
