//! The enemies' half of a tick: who arrives, and where everyone goes.

use vestibule_api::{Context, TICKS_PER_SECOND, Title, sound, tr};
use vestibule_combat::Target;

use super::Run;
use super::field::Field;
use crate::enemy::{Attack, Hunt, Strength, angel};

impl Run {
    /// Returns the attacks that land.
    pub(super) fn advance_horde(&mut self, cx: &mut Context<Self>) -> Vec<Attack> {
        if self.field.is_cleared() {
            return Vec::new();
        }
        self.send_waves(cx);
        let (stage, quarry, strength) = (cx.stage(), self.field.quarry(), self.enemy_strength());
        let Field { enemies, orbs, barrage, effects, land, trodden, .. } = &mut self.field;
        let (land, config) = (&**land, &*self.config);
        let landed = barrage.advance(stage, trodden);
        let lasers = enemies.iter().filter(|mob| mob.kind.is_aiming()).count();
        let fuses = enemies.iter().filter(|mob| mob.kind.is_lit()).count();
        let mut hunt = Hunt {
            stage,
            effects,
            barrage,
            land,
            config,
            quarry,
            lasers,
            fuses,
            landed,
            summons: false,
        };
        enemies.iter_mut().for_each(|mob| hunt.steer(mob));
        let Hunt { landed, summons, .. } = hunt;
        if summons {
            angel::summon_minions(stage, enemies, land, config, strength);
        }
        enemies.remove(stage, |mob| mob.kind.has_blown_up());
        let targets = [Target { id: (), feet: quarry.feet }];
        enemies.advance(stage, trodden, &targets);
        orbs.advance(stage, land, &targets);
        self.advance_ghost_army(cx);
        landed
    }

    /// Sends away all that could still hurt the player.
    pub(super) fn rout(&mut self, cx: &mut Context<Self>) {
        let stage = cx.stage();
        let routed = self.field.enemies.remove(stage, |mob| mob.kind.foe().is_some());
        routed.iter().for_each(|mob| mob.kind.withdraw(stage));
        self.field.ghosts.disband(stage);
        self.field.orbs.clear(stage);
        self.field.barrage.call_off(stage);
    }

    /// That of an ordinary enemy that appears now.
    pub(super) fn enemy_strength(&self) -> Strength {
        let pace = self.config.difficulties[&self.choices.difficulty];
        self.config.enemies.strength(self.wave_level(), pace)
    }

    fn send_waves(&mut self, cx: &mut Context<Self>) {
        let (waves, quarry) = (&self.config.waves, self.field.quarry());
        let due = waves.is_due(self.clock).then(|| (self.wave_level(), self.enemy_strength()));
        let due = due.map(|(level, strength)| {
            (waves.muster(&self.config.enemies, level, &mut self.rng), strength)
        });
        let Field { enemies, land, .. } = &mut self.field;
        let mut entrance = || waves.entrance(&**land, quarry, &mut self.rng);
        if let Some((recruits, strength)) = due {
            waves.send(
                cx.stage(),
                enemies,
                &self.config.enemies,
                &recruits,
                strength,
                &mut entrance,
            );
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
