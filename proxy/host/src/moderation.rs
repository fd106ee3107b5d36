//! Keeps the moderation rules that are in force in step with those in the store.

use std::sync::Arc;

use tokio::sync::Mutex;
use tokio::time::sleep;

use crate::access::{AccessControl, ModerationRules, Rule};
use crate::limits;
use crate::links::{Delivery, Links};
use crate::storage::{Storage, StorageError};

pub(crate) struct Moderation {
    access: Arc<AccessControl>,
    storage: Storage,
    links: Arc<Links>,
    /// Held by whoever reloads or changes a rule, so that each builds on the last.
    pub(crate) turn: Mutex<()>,
}

impl Moderation {
    pub(crate) fn new(access: Arc<AccessControl>, storage: Storage, links: Arc<Links>) -> Self {
        Self { access, storage, links, turn: Mutex::default() }
    }

    /// The caller holds the turn.
    pub(crate) async fn set_rules(&self, new: Vec<Rule>) -> Result<(), StorageError> {
        if new.is_empty() {
            return Ok(());
        }
        let changes = Vec::from_iter(new.iter().map(Rule::encode));
        self.storage.ask(move |worker| worker.set_rules(&changes)).await?;
        let mut rules = ModerationRules::clone(&self.access.rules());
        new.into_iter().for_each(|rule| rules.apply(rule));
        self.access.rules.store(Arc::new(rules));
        self.links.tell_all(|| Delivery::NewRules);
        Ok(())
    }

    /// Reads the rules again whenever another proxy may have changed them.
    pub(crate) async fn follow_store(self: Arc<Self>) {
        loop {
            self.storage.new_rules().await;
            loop {
                let turn = self.turn.lock().await;
                let stored = self.storage.with(|store| store.rules()).await;
                match stored.map(|it| ModerationRules::decode(&it)) {
                    Ok(Ok(rules)) => break self.access.rules.store(Arc::new(rules)),
                    Ok(Err(error)) => {
                        break tracing::error!("the rules from before still hold: {error}");
                    }
                    Err(_) => drop(turn),
                }
                sleep(limits::PEER_BEAT).await;
            }
            self.links.tell_all(|| Delivery::NewRules);
        }
    }
}
