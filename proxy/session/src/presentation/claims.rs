use vestibule_api::Priority;
use vestibule_module::ActorId;

/// Everyone's claim to something that the client has only one of, oldest first.
#[derive_where::derive_where(Default)]
pub(super) struct Claims<T>(Vec<(ActorId, Priority, T)>);

impl<T> Claims<T> {
    /// A changed claim keeps its age, so that two owners who update do not take turns.
    pub(super) fn set(&mut self, owner: ActorId, claim: Option<(Priority, T)>) {
        let place = self.0.iter().position(|(other, ..)| *other == owner);
        match (place, claim) {
            (Some(place), Some((priority, value))) => self.0[place] = (owner, priority, value),
            (None, Some((priority, value))) => self.0.push((owner, priority, value)),
            (Some(place), None) => drop(self.0.remove(place)),
            (None, None) => {}
        }
    }

    /// The highest claim, and the newest of equals, unless it gives way to the backend's.
    pub(super) fn winner(&self, backend_wants_it: bool) -> Option<&T> {
        let (_, priority, value) = self.0.iter().max_by_key(|(_, priority, _)| *priority)?;
        (!backend_wants_it || *priority > Priority::Low).then_some(value)
    }
}
