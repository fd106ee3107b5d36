//! Winning, falling, and the way out.

use std::sync::Arc;

use vestibule_api::glam::{DVec2, DVec3, Vec3};
use vestibule_api::{
    Appearance, Call, Context, Entity, Ledger, Particles, Shape, Sound, TICKS_PER_SECOND, Text,
    Title, block, particle, sound, tr,
};
use vestibule_combat::Ground;

use super::wave::Wave;
use super::{Dungeon, Phase};
use crate::content::Card;
use crate::journey::{Journey, Standing};
use crate::level::Purpose;

const LAST_LOOK_TICKS: u32 = 3 * TICKS_PER_SECOND;
const EXIT_RADIUS: f64 = 1.3;
/// The way out opens this far from the player, so that nobody leaves by accident.
const EXIT_DISTANCE: f64 = 5.0;

impl Dungeon {
    pub(super) fn win(&mut self, cx: &mut Context<Self>, boss_fell_at: DVec2) {
        let (zone, at) =
            (Arc::clone(&self.trip.zone), self.trip.level().boss_room().point(boss_fell_at));
        self.phase = Phase::Won { exit: None };
        let title = if self.trip.restored {
            Title::new(tr!("limbo.dungeon.cleared")).subtitle(self.trip.caption())
        } else {
            self.wave = Some(Wave::new(&self.trip, &self.config, boss_fell_at));
            Title::new(zone.name().color(zone.color)).subtitle(tr!("limbo.dungeon.restored"))
        };
        cx.screen(&self.player)
            .title(title.timing(5, 25, 10))
            .sound(sound!("ui.toast.challenge_complete"));
        let has_memory_room = self.trip.level().rooms.iter().any(|r| r.purpose == Purpose::Memory);
        if !self.trip.restored || !has_memory_room {
            self.drop_memory(cx, at);
        }
        if !self.trip.is_training() {
            self.record_clear(cx);
        }
    }

    /// A clear is running progress, which outlasts a failing store. So the transaction is empty:
    /// it only waits for the disk before the player is told what they have won.
    fn record_clear(&self, cx: &mut Context<Self>) {
        let before = self.player.record::<Journey>();
        let cards = self.player.update(|ledger| self.credit(ledger));
        let call = Call::new(&self.player).with("zone", self.trip.zone.id.as_str());
        cx.publish(
            "cleared",
            call.with("level", self.trip.number).with("first", !self.trip.restored),
        );
        cx.transact(
            &self.player,
            |_| Ok(()),
            move |dungeon, cx, saved| {
                dungeon.announce(cx, &before, &cards);
                saved
            },
        );
    }

    /// Returns the cards that it gave.
    fn credit(&self, ledger: &mut Ledger<'_>) -> Vec<Arc<Card>> {
        let (journey, zone) = (ledger.record::<Journey>(), &self.trip.zone);
        let progress = journey.progress(zone);
        let rewards: Vec<&String> = match &self.trip.rotated {
            Some(now) if now.is_unclaimed(progress) => {
                progress.rewarded_hour = Some(now.hour);
                now.reward.iter().collect()
            }
            None if progress.clears == 0 => zone.rewards.iter().map(|card| &**card).collect(),
            _ => Vec::new(),
        };
        progress.clears = progress.clears.saturating_add(1);
        progress.deepest = progress.deepest.max(self.trip.number);
        let cards: Vec<_> =
            rewards.into_iter().map(|id| Arc::clone(&self.atlas.cards[id])).collect();
        cards.iter().for_each(|card| journey.gain(&self.atlas, card, *self.config.cards.ranks));
        cards
    }

    fn announce(&self, cx: &mut Context<Self>, before: &Journey, cards: &[Arc<Card>]) {
        let now = self.player.record::<Journey>();
        for card in cards {
            let name = card.face(now.rank(card), &self.config.cards).name.unwrap_or_default();
            cx.screen(&self.player).message(tr!("limbo.dungeon.reward", card = name));
        }
        self.announce_strong(cx, before);
        for zone in &self.atlas.zones {
            if (before.standing(zone), now.standing(zone)) == (Standing::Locked, Standing::Grey) {
                cx.screen(&self.player).message(tr!("limbo.dungeon.unlocked", zone = zone.name()));
            }
        }
    }

    pub(super) fn has_won(&self) -> bool {
        matches!(self.phase, Phase::Won { .. } | Phase::Leaving) && self.hero.vitals.is_alive()
    }

    pub(super) fn celebrate(&mut self, cx: &mut Context<Self>) {
        self.seek_memory(cx);
        match self.phase {
            _ if self.wave.is_some() => self.spread_colour(cx),
            Phase::Won { exit: Some(exit) } if exit.distance(self.hero.feet) <= EXIT_RADIUS => {
                self.leave(cx, 1);
            }
            Phase::Won { exit: Some(exit) } => {
                let sparks =
                    Particles::new(particle!("end_rod")).cloud(1, Vec3::new(0.5, 1.2, 0.5));
                cx.stage().particles(exit + DVec3::Y * 1.5, sparks);
            }
            _ => self.open_exit(cx),
        }
    }

    fn open_exit(&mut self, cx: &mut Context<Self>) {
        let room = self.trip.level().boss_room();
        let offset = room.centre() - self.hero.place();
        let beyond = self.hero.place() + offset.normalize_or(self.hero.facing) * EXIT_DISTANCE;
        let exit = room.point(if offset.length() < EXIT_DISTANCE { beyond } else { room.centre() });
        let beam = Appearance::new(Shape::Block(block!("white_stained_glass"))).with(|beam| {
            (beam.scale, beam.translation) = (Vec3::new(1.4, 3.0, 1.4), Vec3::new(-0.7, 0.0, -0.7));
            (beam.bright, beam.glowing, beam.glow_color) = (true, true, Some(self.trip.zone.color));
        });
        let label = Appearance::new(Shape::Text(tr!("limbo.dungeon.exit"))).scaled(2.0);
        cx.stage().spawn(Entity::new(beam, exit));
        cx.stage().spawn(Entity::new(label, exit + DVec3::Y * 3.3));
        cx.stage().sound(exit, sound!("block.beacon.activate"));
        self.phase = Phase::Won { exit: Some(exit) };
    }

    /// Those who are learning or training get up again.
    pub(super) fn fall(&mut self, cx: &mut Context<Self>) {
        if !self.trip.zone.lessons.is_empty() || matches!(self.phase, Phase::Won { .. }) {
            self.heal(cx, f64::INFINITY);
            cx.screen(&self.player)
                .notice(tr!("limbo.dungeon.get-up"))
                .sound(sound!("item.totem.use"));
            return;
        }
        let kept = if self.haul.is_empty() { Text::default() } else { tr!("limbo.dungeon.kept") };
        cx.screen(&self.player)
            .title(Title::new(tr!("limbo.dungeon.fallen")).subtitle(kept))
            .sound(Sound::new(sound!("block.bell.resonate")).pitch(0.5));
        self.foes.clear(cx.stage());
        self.hero.ailments.blinded = LAST_LOOK_TICKS;
        self.leave(cx, LAST_LOOK_TICKS);
    }

    fn leave(&mut self, cx: &mut Context<Self>, ticks: u32) {
        self.phase = Phase::Leaving;
        cx.after(ticks, |dungeon, cx| {
            if cx.holds(&dungeon.player) && cx.send_to_hub(&dungeon.player).is_err() {
                cx.dismiss(&dungeon.player);
            }
        });
    }
}
