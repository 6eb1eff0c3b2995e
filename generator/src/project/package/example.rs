//! The example of a crate's README, which is also a doctest of its front page.

use super::Models;
use super::models::CrateResource;
use crate::codegen::model::{Impl, Presence, Struct, Type, TypeDef, TypeId};
use crate::project::config::Crate;
use crate::project::sources::Channel;
use crate::read::catalog::priority;

/// It makes one resource, and needs no helper and no other crate.
pub(crate) struct Example<'a> {
    crate_name: String,
    kind: CrateResource<'a>,
}

impl<'a> Example<'a> {
    /// `None` for a crate without kinds.
    pub fn of(package: &Crate, models: &'a Models) -> Option<Self> {
        let kind = models.resources().min_by_key(|kind| {
            (
                kind.channel,
                !kind.resource.is_served,
                kind.resource.is_deprecated,
                priority(&kind.module.version),
                kind.module.subject.len(),
            )
        })?;
        let crate_name = package.name.replace('-', "_");
        Some(Self { crate_name, kind })
    }

    pub fn import(&self) -> String {
        format!("use {}::{};", self.crate_name, self.kind.path())
    }

    pub(super) fn lines(&self) -> Vec<String> {
        let (crate_name, module) = (&self.crate_name, self.kind.module);
        let (kind, api_version) = (module.root_name(), &self.kind.resource.api_version);
        let (mut imports, mut body) = (vec![self.import()], Vec::new());
        if let Some((TypeDef { name, .. }, spec)) = self.spec() {
            let channel = Channel::prefix(self.kind.channel);
            imports.push(format!(
                "use {crate_name}::{channel}{}::{name};",
                module.path
            ));
            let text = (spec.fields.iter())
                .find(|field| field.presence == Presence::Required && field.ty == Type::String);
            let mutable = if text.is_some() { "mut " } else { "" };
            body.push(format!("let {mutable}spec = {name}::default();"));
            body.extend(text.map(|field| format!("spec.{} = \"example\".into();", field.name)));
            body.push(format!("let mut object = {kind}::new(\"example\", spec);"));
        } else {
            body.push(format!("let mut object = {kind}::default();"));
            body.push("object.metadata.name = Some(\"example\".into());".to_owned());
        }
        imports.push(format!("use {crate_name}::runtime::serde_json;"));
        body.extend([
            "object.metadata.labels = Some([(\"team\".into(), \"web\".into())].into());".to_owned(),
            String::new(),
            "let json = serde_json::to_value(&object).unwrap();".to_owned(),
            format!("assert_eq!(json[\"apiVersion\"], {api_version:?});"),
        ]);
        [imports, body].join(&String::new())
    }

    /// The same with hidden lines, so that it passes with any features.
    pub(super) fn doctest(&self) -> Vec<String> {
        let gates = self.kind.features();
        let gates = gates.map(|name| format!("# #[cfg(feature = {name:?})]"));
        let lint = (self.kind.resource.is_deprecated).then(|| "# #[allow(deprecated)]".to_owned());
        let block = [vec!["# {".to_owned()], self.lines(), vec!["# }".to_owned()]];
        gates.chain(lint).chain(block.concat()).collect()
    }

    /// What `new` takes, if that is a struct of the kind's own module.
    fn spec(&self) -> Option<(&TypeDef, &Struct)> {
        let (model, root) = (self.kind.model, TypeId::root_of(self.kind.position));
        let position = model[root]
            .members
            .impls
            .iter()
            .find_map(|item| match item {
                Impl::New { spec } => *spec,
                _ => None,
            })?;
        match model[root].body.as_struct()?.fields[position].ty {
            Type::Named(id) if id.module == root.module && id != root => {
                Some((&model[id], model[model.resolve(id)].body.as_struct()?))
            }
            _ => None,
        }
    }
}
