use std::any::Any;
use std::marker::PhantomData;
use std::sync::Arc;

use vestibule_model::Record;

use super::Profile;

/// A [`Record`] that belongs to the whole server and to no account, such as a leaderboard.
/// Clone it into worlds and placeholders.
#[derive_where::derive_where(Clone)]
pub struct Shared<R> {
    profile: Arc<Profile>,
    name: Arc<str>,
    record: PhantomData<fn() -> R>,
}

impl<R: Record> Shared<R> {
    pub(crate) fn declare(profile: &Arc<Profile>) -> Self {
        Self::named(profile, R::NAME)
    }

    pub(crate) fn named(profile: &Arc<Profile>, name: &str) -> Self {
        Self { profile: Arc::clone(profile), name: name.into(), record: PhantomData }
    }

    /// The record as it is now. What was stored is there from `on_start` on.
    pub fn get(&self) -> Arc<R> {
        self.profile.get_named(&self.name)
    }

    /// Changes it, and saves it within a second, or with the next transaction if that is sooner.
    /// `change` may be run again on a newer copy, so it should do nothing else.
    pub fn update(&self, change: impl Fn(&mut R) + Send + 'static) {
        let _guard = self.profile.lock();
        let mut record = R::clone(&self.get());
        change(&mut record);
        let replay = move |newer: &mut dyn Any| newer.downcast_mut().into_iter().for_each(&change);
        self.profile.put_shared(&self.name, record, Box::new(replay));
    }
}
