//! The enemies' half of a tick: who arrives, and where everyone goes.

use vestibule_api::{Context, TICKS_PER_SECOND, Title, sound, tr};

use super::Run;
use super::field::Field;
use crate::enemy::{Species, Strength};

impl Run {
    pub(super) fn advance_horde(&mut self, cx: &mut Context<Self>) {
        self.send_waves(cx);
        let Field { enemies, land, feet, .. } = &mut self.field;
        for mob in enemies.iter_mut() {
            if let Species::Scorpion(tactic) = &mut mob.kind.species {
                tactic.steer(
                    cx.stage(),
                    &**land,
                    &mut mob.body,
                    *feet,
                    &self.config.bosses.scorpion,
                );
            }
        }
        enemies.advance(cx.stage(), &**land, *feet);
        self.advance_ghost_army(cx);
    }

    /// That of an ordinary enemy that appears now.
    pub(super) fn enemy_strength(&self) -> Strength {
        let pace = self.config.difficulties[&self.choices.difficulty];
        self.config.enemies.strength(self.wave_level(), pace)
    }

    fn send_waves(&mut self, cx: &mut Context<Self>) {
        let (waves, quarry) = (&self.config.waves, self.field.quarry());
        let due = waves.is_due(self.clock).then(|| (self.wave_level(), self.enemy_strength()));
        let Field { enemies, land, .. } = &mut self.field;
        let mut entrance = || waves.entrance(&**land, quarry, &mut self.rng);
        if let Some((level, strength)) = due {
            waves.send(cx.stage(), enemies, &self.config.enemies, level, strength, &mut entrance);
        }
        if self.clock.is_multiple_of(TICKS_PER_SECOND) {
            waves.recall_stragglers(enemies, quarry.feet, entrance);
        }
    }

    fn advance_ghost_army(&mut self, cx: &mut Context<Self>) {
        let rules = &self.config.ghost_army;
        let Some(marching) = self.field.age.checked_sub(rules.delay_seconds.ticks()) else {
            return;
        };
        if marching == 0 {
            let title = Title::new(tr!("survivors.ghost-army.arrives"));
            cx.screen(&self.player)
                .title(title.subtitle(tr!("survivors.ghost-army.hint")))
                .sound(sound!("entity.elder_guardian.curse"));
        }
        let (land, quarry) = (&*self.field.land, self.field.quarry());
        let entrance = || self.config.waves.entrance(land, quarry, &mut self.rng);
        self.field.ghosts.advance(cx.stage(), land, rules, marching, quarry.feet, entrance);
    }
}
