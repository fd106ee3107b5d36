//! The way out of a world: sacrifices, a click, the scorpion, and the next world.

use vestibule_api::glam::{DVec2, DVec3, Vec3};
use vestibule_api::rand::Rng as _;
use vestibule_api::{Call, Context, Outcome, Particles, Sound, Title, World, particle, sound, tr};
use vestibule_combat::Ground;

use crate::drops::Loot;
use crate::enemy::angel;
use crate::enemy::scorpion::{self, Grade};
use crate::run::Run;
use crate::run::field::Field;
use crate::world::{MIDDLE, Realm, Site};

/// Time to see the boss fall, and for the loot that lies about to fly in.
const FAREWELL_TICKS: u32 = 80;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::run) enum Encounter {
    Sealed,
    Summoning { at: DVec3, ticks_left: u32 },
    Fighting,
    Won { ticks_left: u32 },
}

impl Run {
    pub(in crate::run) fn sacrifices_required(&self) -> u32 {
        self.config.structures.portal.sacrifices(self.field.land.realm)
    }

    pub(super) fn open_portal(&mut self, cx: &mut Context<Self>, portal: Site) -> Outcome {
        let missing = self.sacrifices_required().saturating_sub(self.field.sacrifices);
        if self.field.encounter != Encounter::Sealed {
            return Err(tr!("survivors.portal.busy").into());
        } else if missing > 0 {
            return Err(tr!("survivors.portal.missing", missing = missing).into());
        }
        let at = self.field.land.point(portal.place());
        let ticks_left = self.config.structures.portal.warning_seconds.ticks();
        self.field.encounter = Encounter::Summoning { at, ticks_left };
        let title = Title::new(tr!("survivors.portal.opened"));
        cx.screen(&self.player)
            .title(title.subtitle(tr!("survivors.portal.opened-hint")))
            .sound(Sound::new(sound!("block.portal.trigger")).volume(0.6));
        Ok(())
    }

    pub(in crate::run) fn advance_portal(&mut self, cx: &mut Context<Self>) {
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
        let (strength, bosses) = (self.enemy_strength(), &self.config.bosses);
        let grade = bosses.scorpion.roll(&mut self.rng);
        scorpion::spawn(cx.stage(), &mut self.field.enemies, bosses, strength, grade, at);
        self.field.encounter = Encounter::Fighting;
        cx.stage().particles(at + DVec3::Y, particle!("explosion_emitter"));
        cx.screen(&self.player).sound(Sound::new(sound!("entity.wither.spawn")).volume(0.6));
    }

    /// Its level comes with no reward screen.
    pub(in crate::run) fn slay_scorpion(
        &mut self,
        cx: &mut Context<Self>,
        grade: Grade,
        place: DVec2,
    ) {
        let echoes = self.config.bosses.scorpion.echoes(grade, &mut self.rng);
        self.drop_loot(cx.stage(), Loot::Echo, echoes, place);
        self.drop_loot(cx.stage(), Loot::Trophy, u64::from(grade == Grade::Nightmare), place);
        self.field.encounter = Encounter::Won { ticks_left: FAREWELL_TICKS };
        self.rout(cx);
        self.survivor.experience.level += 1;
        let level = self.survivor.experience.level;
        self.publish_levels(cx, level..=level);
        cx.publish("world-cleared", Call::new(&self.player).with("world", self.field.number));
        let title = Title::new(tr!("survivors.portal.cleared"));
        cx.screen(&self.player)
            .title(title.subtitle(tr!("survivors.portal.cleared-hint")))
            .sound(sound!("block.beacon.activate"));
    }

    /// What has not flown in yet is collected too, and so is what a chest among it spills.
    fn move_on(&mut self, cx: &mut Context<Self>) {
        while self.field.pickups.iter().next().is_some() {
            for (loot, value) in self.field.pickups.take_all(cx.stage()) {
                self.pick_up(cx, loot, value);
            }
        }
        self.enter_world(cx, self.field.number + 1);
    }

    pub(in crate::run) fn enter_world(&mut self, cx: &mut Context<Self>, number: u32) {
        let realm = self.choices.mode.realm(number);
        self.field = Field::new(&self.config, number, realm, self.rng.random());
        cx.stage().set_scene(self.scene());
        let title = Title::new(tr!("survivors.portal.next-world", world = number));
        cx.screen(&self.player).title(title.subtitle(realm.name()));
        if realm == Realm::Arena {
            self.wake_angel(cx);
        } else {
            self.announce_goal(cx);
        }
    }

    fn wake_angel(&mut self, cx: &mut Context<Self>) {
        let (strength, tributes) = (self.enemy_strength(), self.survivor.tributes);
        let Field { enemies, orbs, land, encounter, .. } = &mut self.field;
        let at = land.point(MIDDLE);
        angel::spawn(cx.stage(), (enemies, orbs), &self.config.bosses, strength, tributes, at);
        *encounter = Encounter::Fighting;
        cx.screen(&self.player)
            .message(tr!("survivors.angel.goal", tributes = tributes))
            .sound(Sound::new(sound!("entity.wither.spawn")).pitch(0.6));
    }
}
