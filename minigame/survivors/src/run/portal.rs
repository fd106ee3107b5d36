//! The way out of a world: sacrifices, a click, the scorpion, and the next world.

use vestibule_api::glam::{DVec3, Vec3};
use vestibule_api::rand::Rng as _;
use vestibule_api::{Call, Context, Particles, Sound, Title, World, particle, sound, tr};
use vestibule_combat::Ground;

use super::Run;
use super::ending::Ending;
use super::field::Field;
use crate::enemy::scorpion;
use crate::world::Site;

/// Time to see the boss fall, and for the loot that lies about to fly in.
const FAREWELL_TICKS: u32 = 80;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Encounter {
    Sealed,
    Summoning { at: DVec3, ticks_left: u32 },
    Fighting,
    Won { ticks_left: u32 },
}

impl Run {
    pub(super) fn sacrifices_required(&self) -> u32 {
        self.config.structures.portal.sacrifices(self.field.number)
    }

    pub(super) fn click_portal(&mut self, cx: &mut Context<Self>, portal: Site) {
        let mut screen = cx.screen(&self.player);
        let missing = self.sacrifices_required().saturating_sub(self.field.sacrifices);
        if self.field.encounter != Encounter::Sealed {
            screen.notice(tr!("survivors.portal.busy"));
        } else if missing > 0 {
            screen.notice(tr!("survivors.portal.missing", missing = missing));
            screen.sound(sound!("block.respawn_anchor.deplete"));
        } else {
            let at = self.field.land.point(portal.place());
            let ticks_left = self.config.structures.portal.warning_seconds.ticks();
            self.field.encounter = Encounter::Summoning { at, ticks_left };
            let title = Title::new(tr!("survivors.portal.opened"));
            screen.title(title.subtitle(tr!("survivors.portal.opened-hint")));
            screen.sound(Sound::new(sound!("block.portal.trigger")).volume(0.6));
        }
    }

    pub(super) fn advance_portal(&mut self, cx: &mut Context<Self>) {
        match &mut self.field.encounter {
            Encounter::Sealed | Encounter::Fighting => {}
            &mut Encounter::Summoning { at, ticks_left: 1 } => self.summon(cx, at),
            Encounter::Summoning { at, ticks_left } => {
                *ticks_left -= 1;
                let swirl = Particles::new(particle!("portal")).cloud(20, Vec3::splat(1.5));
                cx.stage().particles(*at + DVec3::Y * 3.0, swirl.speed(1.5));
            }
            Encounter::Won { ticks_left: 1 } => self.move_on(cx),
            Encounter::Won { ticks_left } => *ticks_left -= 1,
        }
    }

    fn summon(&mut self, cx: &mut Context<Self>, at: DVec3) {
        let strength = self.enemy_strength();
        scorpion::spawn(cx.stage(), &mut self.field.enemies, &self.config.bosses, strength, at);
        self.field.encounter = Encounter::Fighting;
        cx.stage().particles(at + DVec3::Y, particle!("explosion_emitter"));
        cx.screen(&self.player).sound(Sound::new(sound!("entity.wither.spawn")).volume(0.6));
    }

    /// The scorpion is dead. Its level comes with no reward screen.
    pub(super) fn clear_world(&mut self, cx: &mut Context<Self>) {
        self.field.encounter = Encounter::Won { ticks_left: FAREWELL_TICKS };
        self.field.enemies.clear(cx.stage());
        self.field.ghosts.disband(cx.stage());
        self.survivor.experience.level += 1;
        let level = self.survivor.experience.level;
        self.publish_levels(cx, level..=level);
        cx.publish("world-cleared", Call::new(&self.player).with("world", self.field.number));
        let title = Title::new(tr!("survivors.portal.cleared"));
        cx.screen(&self.player)
            .title(title.subtitle(tr!("survivors.portal.cleared-hint")))
            .sound(sound!("block.beacon.activate"));
    }

    fn move_on(&mut self, cx: &mut Context<Self>) {
        if self.choices.mode.is_won_after(self.field.number) {
            return self.end(cx, Ending::Victory);
        }
        let world = self.field.number + 1;
        self.field = Field::new(&self.config, world, self.rng.random());
        cx.stage().set_scene(self.scene());
        cx.screen(&self.player).title(tr!("survivors.portal.next-world", world = world));
        self.announce_goal(cx);
    }
}
