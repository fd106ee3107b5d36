//! Passes chat to the modules that filter it, and then to those that listen.

use std::sync::Arc;

use vestibule_module::{
    ActorId, Call, Mail, Order, PendingChat, Player, RuntimeServices, Task, Ticket,
};

use super::Runtime;

impl Runtime {
    /// Whether a player's chat must wait for [`Self::filter_chat`].
    pub fn filters_chat(&self, speaker: &Player) -> bool {
        self.registry().chat_filters.iter().any(|filter| speaker.has_module(&filter.module))
    }

    /// Has each filter judge a line, and answers with an [`Order::Chat`].
    pub fn filter_chat(&self, speaker: &Player, ticket: Ticket, message: String) {
        let (line, mut last) = (PendingChat::new(speaker, message), None);
        for filter in &self.registry().chat_filters {
            if speaker.has_module(&filter.module) {
                let module = *last.insert(ActorId::Module(filter.module));
                self.post(module, Mail::Task((filter.task)(Arc::clone(&line))));
            }
        }
        let (platform, speaker) = (Arc::clone(&self.platform), speaker.clone());
        let answer = move || platform.order(&speaker, Order::Chat(ticket, line.verdict()));
        match last {
            // All modules share one queue, so this comes after every filter, even one that panics.
            Some(module) => self.post(module, Mail::Task(Task::from_fn(answer))),
            None => answer(),
        }
    }

    /// Tells the listeners of a line that has been sent on.
    pub fn publish_chat(&self, speaker: &Player, message: &str) {
        self.publish("vestibule.chat", &Call::new(speaker).with("message", message));
    }
}
