//! A queue in which those who wait take turns, so that none delays the others by asking a lot.

use std::collections::{HashMap, VecDeque};

use uuid::Uuid;

/// Serves its askers in turn, and each one's items in order.
#[derive_where::derive_where(Default)]
pub struct FairQueue<T> {
    waiting: HashMap<Uuid, VecDeque<T>>,
    turns: VecDeque<Uuid>,
}

impl<T> FairQueue<T> {
    /// Whether nothing waits.
    pub fn is_empty(&self) -> bool {
        self.turns.is_empty()
    }

    /// How many items one asker has waiting.
    pub fn len_of(&self, asker: Uuid) -> usize {
        self.waiting.get(&asker).map_or(0, VecDeque::len)
    }

    /// Adds an item behind its asker's others.
    pub fn push(&mut self, asker: Uuid, item: T) {
        let own = self.waiting.entry(asker).or_default();
        if own.is_empty() {
            self.turns.push_back(asker);
        }
        own.push_back(item);
    }

    /// The one that [`Self::pop`] would return.
    pub fn peek(&self) -> Option<&T> {
        self.waiting.get(self.turns.front()?)?.front()
    }

    /// Takes the first item of the asker whose turn it is.
    pub fn pop(&mut self) -> Option<T> {
        let asker = self.turns.pop_front()?;
        let own = self.waiting.get_mut(&asker)?;
        let item = own.pop_front();
        if own.is_empty() {
            self.waiting.remove(&asker);
        } else {
            self.turns.push_back(asker);
        }
        item
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_asker_waits_for_one_item_of_each_other_and_keeps_their_own_order() {
        let mut queue = FairQueue::default();
        for (asker, item) in [(1, 'a'), (1, 'b'), (1, 'c'), (2, 'x'), (2, 'y')] {
            queue.push(Uuid::from_u128(asker), item);
        }
        assert_eq!(queue.len_of(Uuid::from_u128(1)), 3);
        assert_eq!(queue.peek(), Some(&'a'));
        assert_eq!(String::from_iter(std::iter::from_fn(|| queue.pop())), "axbyc");
        assert!(queue.is_empty() && queue.waiting.is_empty());
    }
}
