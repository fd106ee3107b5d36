//! Staff's short cuts. A match that has used one goes on no leaderboard.

use vestibule_api::{Adjustment, Context, Outcome, TICKS_PER_SECOND, tr};

use super::{Phase, Run};
use crate::equipment::Equipment;
use crate::reward::{Origin, Rarity, Reward};

/// A month: so far from the end of the clock's range that play never reaches it.
const LATEST: u32 = 30 * 86_400 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Cheat {
    God,
    Experience(u32),
    Emeralds(u32),
    Sacrifices(u32),
    /// Seconds to skip.
    Time(u32),
    World(u32),
    Give(Equipment),
}

impl Run {
    pub(crate) fn cheat_to_world(&mut self, cx: &mut Context<Self>, to: &Adjustment) -> Outcome {
        let number = to.apply(self.field.number.into())?;
        self.cheat(cx, Cheat::World(number as u32))
    }

    pub(crate) fn cheat(&mut self, cx: &mut Context<Self>, cheat: Cheat) -> Outcome {
        if matches!(self.phase, Phase::Waiting | Phase::Over { .. }) {
            return Err(tr!("survivors.refusal.not-now").into());
        }
        let mut done = "survivors.cheat.done";
        match cheat {
            Cheat::God => {
                self.survivor.immortal = !self.survivor.immortal;
                done = if self.survivor.immortal {
                    "survivors.cheat.god"
                } else {
                    "survivors.cheat.mortal"
                };
            }
            Cheat::Experience(shards) => self.gain_experience(cx, shards.into()),
            Cheat::Emeralds(emeralds) => self.survivor.earn(emeralds.into()),
            Cheat::Sacrifices(kills) => {
                self.field.sacrifices = self.field.sacrifices.saturating_add(kills);
            }
            Cheat::Time(seconds) => {
                for clock in [&mut self.clock, &mut self.field.age] {
                    *clock = (*clock + seconds * TICKS_PER_SECOND).min(LATEST);
                }
            }
            Cheat::World(number) => self.enter_world(cx, number),
            Cheat::Give(equipment) if self.survivor.loadout.can_take(equipment, &self.config) => {
                let reward = Reward::Equipment(equipment, Rarity::Common, Origin::Usual);
                self.survivor.take(reward, &self.config);
            }
            Cheat::Give(equipment) => {
                return Err(tr!("survivors.cheat.no-room", name = equipment.name()).into());
            }
        }
        self.tally.cheated = true;
        cx.screen(&self.player).message(tr!(done));
        Ok(())
    }
}
