//! Who comes to each fight.

use std::collections::VecDeque;
use std::sync::Arc;

use vestibule_api::rand::seq::IndexedRandom;

use super::Dungeon;
use super::foe::Rank;
use crate::content::{Enemy, Lesson};
use crate::journey::Journey;
use crate::level::Purpose;

pub(super) struct Recruit {
    pub(super) enemy: Arc<Enemy>,
    pub(super) rank: Rank,
}

impl Dungeon {
    pub(super) fn waves(
        &mut self,
        purpose: Purpose,
        lesson: Option<Lesson>,
    ) -> VecDeque<Vec<Recruit>> {
        let Purpose::Fight { waves } = purpose else {
            return [vec![self.recruit(&self.trip.zone.boss, Rank::Boss)]].into();
        };
        if lesson == Some(Lesson::Dodge) {
            return [self.rabble(false)].into();
        }
        let mini_boss = self.trip.rotated.as_ref().map(|rotated| {
            let nth = self.fights_won() % rotated.bosses.len();
            self.recruit(&rotated.bosses[nth], Rank::MiniBoss)
        });
        let mut waves: VecDeque<_> = (1..=waves).map(|nth| self.rabble(nth == waves)).collect();
        if let Some(last) = waves.back_mut() {
            last.extend(mini_boss);
        }
        waves
    }

    /// One wave of basic enemies, perhaps led by a strong one that the player has unlocked.
    pub(super) fn rabble(&mut self, is_led: bool) -> Vec<Recruit> {
        let (zone, journey) = (Arc::clone(&self.trip.zone), self.player.record::<Journey>());
        let (basic, strong): (Vec<&str>, Vec<&str>) = if self.trip.is_training() {
            let known = self.atlas.zones.iter().flat_map(|zone| {
                zone.dwellers().filter(|id| *id != *zone.boss && journey.beaten(id) > 0)
            });
            known.partition(|id| self.atlas.enemy(id).material.is_none())
        } else {
            let unlocked = zone.strong.iter().filter(|strong| journey.has_unlocked(&zone, strong));
            let basic = zone.enemies.iter().map(|id| id.as_str());
            (basic.collect(), unlocked.map(|strong| strong.enemy.as_str()).collect())
        };
        let unmet = strong.iter().find(|id| journey.beaten(id) == 0);
        let leader = unmet.or_else(|| strong.choose(&mut self.rng)).filter(|_| is_led);
        let followers = (usize::from(leader.is_some())..*zone.layout.wave_size as usize)
            .map(|_| basic.choose(&mut self.rng).copied().unwrap_or(&zone.enemies[0]));
        let ids: Vec<_> = followers.chain(leader.copied()).collect();
        ids.into_iter().map(|id| self.recruit(id, Rank::Common)).collect()
    }

    pub(super) fn fights_won(&self) -> usize {
        let rooms = self.trip.level().rooms.iter().zip(&self.visited);
        rooms.filter(|(room, done)| **done && matches!(room.purpose, Purpose::Fight { .. })).count()
    }

    fn recruit(&self, id: &str, rank: Rank) -> Recruit {
        Recruit { enemy: Arc::clone(self.atlas.enemy(id)), rank }
    }
}
