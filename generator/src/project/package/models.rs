//! A crate's models: that of its root, and one for each channel.

use std::collections::BTreeMap;

use crate::codegen::model::{Feature, Model, Module, Resource};
use crate::options::Kubernetes;
use crate::project::sources::Channel;

/// The root's model is always there, under `None`.
pub(crate) struct Models(pub BTreeMap<Option<Channel>, Model>);

/// One version of a kind, wherever it is in the crate.
pub(crate) struct CrateResource<'a> {
    pub channel: Option<&'a Channel>,
    pub model: &'a Model,
    /// Of `module`, in `model`.
    pub position: usize,
    pub module: &'a Module,
    pub resource: &'a Resource,
}

impl Models {
    pub fn root(&self) -> &Model {
        &self.0[&None]
    }

    pub fn all(&self) -> impl Iterator<Item = &Model> {
        self.0.values()
    }

    pub fn channels(&self) -> impl Iterator<Item = &Channel> {
        self.0.keys().flatten()
    }

    pub fn resources(&self) -> impl Iterator<Item = CrateResource<'_>> {
        self.0.iter().flat_map(|(channel, model)| {
            model
                .resources()
                .map(move |(position, module, resource)| CrateResource {
                    model,
                    position,
                    channel: channel.as_ref(),
                    module,
                    resource,
                })
        })
    }

    /// The structs and enums, less apply twins.
    pub fn count_types(&self) -> usize {
        let modules = self.all().flat_map(|model| &model.modules);
        let modules = modules.filter(|module| !module.role.is_of_twins());
        let types = modules.flat_map(|module| &module.types);
        types
            .filter(|definition| definition.body.is_defined())
            .count()
    }

    pub fn kubernetes(&self) -> Kubernetes {
        Kubernetes::satisfying(self.all().map(Model::kubernetes))
    }
}

impl CrateResource<'_> {
    /// Such as `experimental::example_com::v1::Widget`.
    pub fn path(&self) -> String {
        Channel::prefix(self.channel) + &self.module.root_path()
    }

    /// The features that it needs.
    pub fn features(&self) -> impl Iterator<Item = &str> {
        let channel = self.channel.map(Channel::as_str).into_iter();
        channel.chain(self.module.feature().map(Feature::as_str))
    }
}
