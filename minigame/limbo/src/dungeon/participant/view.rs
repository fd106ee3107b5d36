use super::colour::ColourFront;
use crate::dungeon::{Cx, Hero, Scenario};
use crate::journey::Journey;
use crate::prelude::*;

const SECOND: u64 = TICKS_PER_SECOND as u64;
/// Fog and sky belong to whole chunks, so they change only once: when the colour has spread this
/// far, and past the player.
const SKY_RADIUS: f64 = 20.0;

/// The zone as one player sees and hears it: grey, in colour, or turning.
pub(crate) struct ZoneView {
    scenario: Arc<Scenario>,
    pub(super) in_colour: bool,
    /// The memory rooms that they have entered. Colour makes them worth another visit.
    pub(crate) searched: Vec<usize>,
    front: Option<ColourFront>,
}

impl ZoneView {
    pub(super) fn new(scenario: &Arc<Scenario>, journey: &Journey) -> Self {
        let in_colour = journey.clears(&scenario.zone.id) > 0;
        Self { scenario: Arc::clone(scenario), in_colour, searched: Vec::new(), front: None }
    }

    pub(super) fn zone_name(&self) -> Text {
        if self.in_colour { self.scenario.zone.coloured_name() } else { self.scenario.zone.name() }
    }

    pub(crate) fn is_spreading(&self) -> bool {
        self.front.is_some()
    }

    pub(super) fn start_colour(&mut self, origin: DVec2) {
        let chunks = self.scenario.terrain.chunks().collect();
        self.front = Some(ColourFront::new(self.scenario.scene(true), chunks, origin));
    }

    pub(super) fn spread_colour(&mut self, cx: &mut Cx, hero: &Hero) {
        let Some(front) = &mut self.front else { return };
        let (goes_on, zone) = (front.advance(cx.stage()), &self.scenario.zone);
        if front.radius < SKY_RADIUS && cx.ticks().is_multiple_of(3) {
            let dust = Particles::new(particle!("dust")).color(zone.color).size(2.0);
            let dust = dust.cloud(2, Vec3::new(0.3, 0.8, 0.3));
            for place in Area::circle(front.origin, front.radius).outline(3.0) {
                cx.stage().particles(horizontal(place).with_y(hero.feet.y) + DVec3::Y, dust);
            }
            let chime = Sound::new(sound!("block.note_block.chime")).volume(0.5);
            cx.screen(&hero.player).sound(chime.pitch(0.5 + (front.radius / SKY_RADIUS) as f32));
        }
        let has_passed = front.radius > SKY_RADIUS.max(hero.place().distance(front.origin));
        if !self.in_colour && (has_passed || !goes_on) {
            (self.in_colour, self.searched) = (true, Vec::new());
            cx.screen(&hero.player).sound(zone.look.sound);
            if let Some(avatar) = cx.stage().avatar_mut(&hero.player) {
                avatar.set_look(Some(Arc::new(BiomeOverride(zone.restored_biome))));
            }
        }
        self.front.take_if(|_| !goes_on);
    }

    pub(super) fn play_ambience(&self, cx: &mut Cx, hero: &Hero) {
        let (look, grey, now) = (&self.scenario.zone.look, &self.scenario.config.grey, cx.ticks());
        let (motes, sound) =
            if self.in_colour { (look.motes, look.sound) } else { (grey.motes, grey.sound) };
        if now.is_multiple_of(SECOND) {
            let motes = Particles::new(motes).cloud(30, Vec3::new(8.0, 2.5, 8.0));
            cx.screen(&hero.player).particles(Vec3::Y * 3.0, motes);
        }
        if now % (9 * SECOND) == SECOND {
            cx.screen(&hero.player).sound(Sound::new(sound).volume(0.5));
        }
        if hero.warded > 0 && now.is_multiple_of(4) {
            let ward = Particles::new(particle!("enchanted_hit")).cloud(8, Vec3::splat(0.7));
            cx.stage().particles(hero.feet + horizontal(hero.facing) + DVec3::Y * 0.6, ward);
        }
    }
}

struct BiomeOverride(BiomeId);

impl Look for BiomeOverride {
    fn block(&self, _: IVec3, actual: Block) -> Block {
        actual
    }

    fn biome(&self, _: i32, _: i32, _: BiomeId) -> BiomeId {
        self.0
    }
}
