use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::{Handler, Watcher};
use crate::command::CommandTree;
use crate::record::{Decoder, Profile};
use crate::text::{Locales, Reader};
use crate::{Appearance, Biome, Dimension, Exhibit, Language, Player, Text};

/// All that the modules declared. It does not change once they run.
#[derive(Default)]
pub(crate) struct Registry {
    pub(crate) modules: Vec<&'static str>,
    pub(crate) locales: Locales,
    pub(crate) commands: CommandTree,
    pub(crate) records: BTreeMap<&'static str, Decoder>,
    pub(crate) shared_records: BTreeMap<&'static str, Decoder>,
    pub(crate) shared: Arc<Profile>,
    pub(crate) currencies: BTreeMap<String, Text>,
    pub(crate) placeholders: BTreeMap<String, Placeholder>,
    pub(crate) actions: BTreeMap<String, Handler>,
    pub(crate) listeners: BTreeMap<String, Vec<Handler>>,
    pub(crate) watchers: Vec<Watcher>,
    pub(crate) has_rcon: bool,
    pub(crate) exhibits: Vec<Exhibit>,
    pub(crate) companions: Vec<Companion>,
    pub(crate) dimensions: Vec<Dimension>,
    pub(crate) biomes: Vec<Biome>,
}

type Placeholder = Box<dyn Fn(&Player) -> Text + Send + Sync>;
type Companion = Box<dyn Fn(&Player) -> Option<Appearance> + Send + Sync>;

impl Registry {
    /// One answer from each module that declared one. A fault in it is not the world's.
    pub(crate) fn companions_of(
        &self,
        player: &Player,
    ) -> impl Iterator<Item = Option<Appearance>> {
        self.companions.iter().map(|look| catch_unwind(AssertUnwindSafe(|| look(player))).ok()?)
    }

    pub(crate) fn placeholder(&self, name: &str, player: &Player) -> Option<Text> {
        let value = self.placeholders.get(name)?;
        // It runs inside whichever module shows it, which must not pay for its fault.
        catch_unwind(AssertUnwindSafe(|| value(player))).ok()
    }
}

impl Reader for (&Registry, Language) {
    fn translation(&self, key: &str) -> Option<&Text> {
        self.0.locales.get(self.1, key)
    }

    fn placeholder(&self, _name: &str) -> Option<Text> {
        None
    }
}
