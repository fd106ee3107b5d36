//! The plaza where players are when they are nowhere else.

mod dye;
mod fixture;
mod label;
mod layout;
mod plaza;
mod restored;
mod ruins;
#[cfg(test)]
mod tests;
mod visitor;

use std::collections::BTreeMap;
use std::sync::Arc;

use vestibule_api::glam::Vec3;
use vestibule_api::{
    Context, EntityId, Exhibit, Input, Particles, Player, Scene, Sound, TICKS_PER_SECOND, Title,
    World, particle, sound, tr,
};

use self::fixture::Fixture;
use self::layout::{FLOOR, Layout, SPAWN};
pub(crate) use self::plaza::Site;
use self::restored::Restored;
use self::visitor::Visitor;
use crate::Limbo;
use crate::config::HubConfig;
use crate::journey::Journey;

/// Below this, a player has fallen off the plaza.
const BRINK: f64 = FLOOR as f64 - 8.0;
const ASH: Particles = Particles::new(particle!("white_ash")).cloud(60, Vec3::new(8.0, 3.0, 8.0));

pub(crate) struct Hub {
    config: HubConfig,
    site: Site,
    layout: Arc<Layout>,
    fixtures: Vec<Fixture>,
    visitors: BTreeMap<Player, Visitor>,
}

impl World for Hub {
    type Module = Limbo;

    fn scene(&self) -> Scene {
        self.site.scene(Arc::clone(&self.layout))
    }

    fn on_open(&mut self, cx: &mut Context<Self>) {
        let places = self.layout.places.iter();
        self.fixtures = places.map(|place| Fixture::raise(cx.stage(), place.clone())).collect();
    }

    fn on_enter(&mut self, cx: &mut Context<Self>, player: &Player) {
        self.visitors.insert(player.clone(), Visitor::default());
        let journey = player.record::<Journey>();
        for fixture in &self.fixtures {
            fixture.show_to(cx.stage(), player, &journey);
        }
        if let Some(avatar) = cx.stage().avatar_mut(player) {
            avatar.set_look(Restored::look(&self.layout, &journey));
        }
        if self.config.welcome {
            self.welcome(cx, player, &journey);
        }
    }

    fn on_input(&mut self, cx: &mut Context<Self>, player: &Player, input: Input) {
        if let Input::Attack(entity) | Input::Interact(entity) = input {
            self.click(cx, player, entity);
        }
    }

    fn tick(&mut self, cx: &mut Context<Self>) {
        for (player, visitor) in &mut self.visitors {
            let Some(avatar) = cx.stage().avatar_mut(player) else { continue };
            let feet = avatar.position();
            if feet.y < BRINK {
                avatar.teleport(SPAWN);
                avatar.turn(0.0);
                cx.screen(player).notice(tr!("limbo.hub.fell")).sound(sound!("entity.vex.ambient"));
            } else if let Some(gate) = visitor.walk(&self.layout, feet, cx.ticks()) {
                visitor.activate(cx, player, gate, &self.config);
            }
        }
        if cx.ticks().is_multiple_of(TICKS_PER_SECOND.into()) {
            self.visitors.keys().for_each(|player| self.each_second(cx, player));
        }
    }

    fn on_leave(&mut self, cx: &mut Context<Self>, player: &Player) {
        let gate =
            self.visitors.remove(player).and_then(|visitor| visitor.gate_left_by(cx.ticks()));
        if let Some(gate) = gate.filter(|_| player.is_online()) {
            player.update(|ledger| ledger.record::<Journey>().gates.insert(gate));
        }
    }
}

impl Hub {
    pub(crate) fn new(config: HubConfig, site: Site, exhibits: &[Exhibit]) -> Self {
        let layout = Arc::new(Layout::new(exhibits, *config.exhibit_spacing));
        Self { config, site, layout, fixtures: Vec::new(), visitors: BTreeMap::new() }
    }

    fn welcome(&self, cx: &mut Context<Self>, player: &Player, journey: &Journey) {
        let has_gates = self.layout.places.iter().any(|place| place.is_gate());
        let mut screen = cx.screen(player);
        if has_gates && journey.gates.is_empty() {
            screen.action_bar(tr!("limbo.welcome.hint"));
        }
        if journey.welcomed {
            return;
        }
        let title = Title::new(tr!("limbo.welcome.title")).subtitle(tr!("limbo.welcome.subtitle"));
        screen.title(title.timing(20, 60, 20));
        screen.sound(Sound::new(sound!("block.bell.resonate")).pitch(0.6));
        if has_gates {
            screen.message(tr!("limbo.welcome.message"));
        }
        player.update(|ledger| ledger.record::<Journey>().welcomed = true);
    }

    fn click(&mut self, cx: &mut Context<Self>, player: &Player, entity: EntityId) {
        let fixture = self.fixtures.iter().find(|fixture| fixture.is_clicked_at(entity));
        if let (Some(fixture), Some(visitor)) = (fixture, self.visitors.get_mut(player)) {
            visitor.activate(cx, player, &fixture.place, &self.config);
        }
    }

    fn each_second(&self, cx: &mut Context<Self>, player: &Player) {
        let journey = player.record::<Journey>();
        for fixture in &self.fixtures {
            fixture.label.show_to(cx.stage(), player);
            if journey.has_crossed(&fixture.place.exhibit) {
                fixture.shimmer(cx, player);
            }
        }
        cx.screen(player).particles(Vec3::Y * 3.0, ASH);
    }
}
