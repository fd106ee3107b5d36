//! Brings back whoever falls, swims or climbs out of the level, or out of a closed room.

use vestibule_api::glam::{DVec2, DVec3};
use vestibule_api::{Context, sound, tr};

use super::Dungeon;
use crate::level::{Tile, middle};

/// Longer than a jump, so that cutting a corner is fair.
const PATIENCE_TICKS: u32 = 16;
/// A player can stand with this much of them over an edge.
const OVERHANG: f64 = 0.3;

impl Dungeon {
    pub(super) fn keep_in_bounds(&mut self, cx: &mut Context<Self>) {
        let corners =
            [DVec2::ZERO, DVec2::ONE, DVec2::NEG_ONE, DVec2::ONE.perp(), -DVec2::ONE.perp()];
        let underfoot = corners.into_iter().find_map(|corner| {
            let place = self.hero.place() + corner * OVERHANG;
            let tile = self.trip.level().tile(place).filter(|tile| self.may_stand_on(*tile))?;
            Some((middle(place.floor().as_ivec2()), tile))
        });
        match underfoot {
            Some((place, tile)) => {
                self.hero.ticks_astray = 0;
                // Only where they really stood is there sure to be room for them.
                if (self.hero.feet.y - f64::from(tile.floor)).abs() < 0.2 {
                    self.hero.foothold = DVec3::new(place.x, tile.floor.into(), place.y);
                }
            }
            None if self.hero.ticks_astray < PATIENCE_TICKS => self.hero.ticks_astray += 1,
            None => self.bring_back(cx),
        }
    }

    fn may_stand_on(&self, tile: Tile) -> bool {
        let room = tile.room.map(usize::from);
        let is_open = |index: usize| {
            let ways_in = &self.trip.level().rooms[index].neighbours;
            self.visited[index] || ways_in.iter().any(|neighbour| self.visited[*neighbour])
        };
        self.hero.feet.y > f64::from(tile.floor) - 1.5
            && self.encounter().map_or(room.is_none_or(is_open), |fight| room == Some(fight.room))
    }

    fn bring_back(&mut self, cx: &mut Context<Self>) {
        let damage = *self.trip.zone.landscape.fall_damage;
        if damage > 0.0 && self.encounter().is_some() {
            self.wound(cx, damage);
        }
        (self.hero.feet, self.hero.ticks_astray) = (self.hero.foothold, 0);
        if let Some(avatar) = cx.stage().avatar_mut(&self.player) {
            avatar.teleport(self.hero.foothold);
        }
        cx.screen(&self.player).notice(tr!("limbo.hub.fell")).sound(sound!("entity.vex.ambient"));
    }
}
