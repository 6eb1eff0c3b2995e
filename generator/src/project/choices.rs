//! The choices that a crate's release keeps from earlier ones.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::codegen::model::Choices;
use crate::project::sources::Channel;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct CrateChoices {
    /// The name of a subject has a space, so none is taken for `channels`.
    #[serde(flatten)]
    root: Choices,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    channels: BTreeMap<Channel, Choices>,
}

impl CrateChoices {
    pub fn of(&self, channel: Option<&Channel>) -> Choices {
        match channel {
            Some(channel) => self.channels.get(channel).cloned().unwrap_or_default(),
            None => self.root.clone(),
        }
    }

    pub fn set(&mut self, channel: Option<&Channel>, choices: Choices) {
        match channel {
            Some(_) if choices.is_empty() => {}
            Some(channel) => drop(self.channels.insert(channel.clone(), choices)),
            None => self.root = choices,
        }
    }

    pub fn count(&self) -> usize {
        let all = self.channels.values().chain([&self.root]);
        all.map(|choices| choices.iter().count()).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.count() == 0
    }
}
