use crate::content::{Affliction, Card, Content, Form};
use crate::dungeon::{Arena, Cx, Harm, Hero, count_down, show_impact};
use crate::journey::{DECK_SIZE, Journey};
use crate::prelude::*;

/// A ranged card aims at the nearest enemy within this range and angle.
const AIM_RANGE: f64 = 16.0;
const AIM_DEGREES: f64 = 50.0;
const UNAIMED_RANGE: f64 = 6.0;

/// A player's attacks: the blade, and the cards of the deck in use.
#[derive(Default)]
pub(crate) struct Hand {
    /// With their ranks.
    pub(crate) cards: Vec<(Arc<Card>, u32)>,
    /// By slot, so that a change of deck skips none.
    pub(crate) cooldowns: [u32; DECK_SIZE],
    pub(super) strike_cooldown: u32,
}

impl Hand {
    pub(super) fn deal(&mut self, content: &Content, journey: &Journey) {
        let deck = journey.deck(content, journey.deck_in_use).into_iter();
        self.cards = deck.map(|card| (Arc::clone(card), journey.rank(card))).collect();
    }

    pub(super) fn advance(&mut self) {
        count_down(self.cooldowns.iter_mut().chain([&mut self.strike_cooldown]));
    }

    pub(crate) fn strike(&mut self, cx: &mut Cx, hero: &Hero, arena: &mut Arena) {
        if self.strike_cooldown > 0 {
            return;
        }
        let (rules, source) = (&arena.scenario.config.strike, hero.place());
        self.strike_cooldown = rules.seconds.ticks();
        let ahead = hero.feet + horizontal(hero.facing * 1.8) + DVec3::Y;
        cx.stage().particles(ahead, particle!("sweep_attack"));
        cx.screen(&hero.player).sound(Sound::new(sound!("entity.player.attack.sweep")).volume(0.5));
        let harm = Harm { damage: *rules.damage * hero.damage_factor, effect: None, source };
        arena.hit(cx.stage(), Area::arc(source, hero.facing, *rules.reach, *rules.degrees), harm);
    }

    /// Plays the held card, or with the blade in hand, the first that is ready. Returns whether
    /// one was played.
    pub(crate) fn play_card(&mut self, cx: &mut Cx, hero: &mut Hero, arena: &mut Arena) -> bool {
        let held = cx.stage().avatar(&hero.player).and_then(|it| it.held_slot().checked_sub(1));
        let chosen = held.or_else(|| self.cooldowns.iter().position(|ticks| *ticks == 0));
        let Some(index) = chosen.filter(|index| *index < self.cards.len()) else { return false };
        let (card, rank) = &self.cards[index];
        if self.cooldowns[index] > 0 {
            cx.screen(&hero.player).notice(tr!("limbo.dungeon.cooling", card = card.name()));
            return false;
        }
        self.cooldowns[index] = card.cooldown.ticks();
        cx.screen(&hero.player).sound(card.sound);
        cx.stage().animate_player(&hero.player, Animation::Swing);
        apply(cx, hero, arena, card, *rank);
        true
    }
}

fn apply(cx: &mut Cx, hero: &mut Hero, arena: &mut Arena, card: &Card, rank: u32) {
    let (place, potency) = (hero.place(), arena.scenario.config.cards.potency(rank));
    if let Some(health) = card.heals {
        hero.heal(cx.stage(), *health * potency);
    }
    if let Some(time) = card.wards {
        hero.warded = (f64::from(time.ticks()) * potency) as u32;
    }
    let Some(blow) = card.blow else {
        return show_impact(cx.stage(), Area::circle(place, 1.5), hero.feet.y, card.particle);
    };
    let target = if blow.form.is_remote() { aim(hero, arena) } else { place + hero.facing };
    let area = blow.form.area(place, target, *blow.size);
    show_impact(cx.stage(), area, hero.feet.y, card.particle);
    if blow.form == Form::Charge {
        hero.throw(cx, hero.facing * *blow.size);
    }
    let source = if blow.form.is_remote() { target } else { place };
    let damage = *blow.damage * potency * hero.damage_factor;
    let dealt = arena.hit(cx.stage(), area, Harm { damage, effect: blow.effect, source });
    if blow.effect == Some(Affliction::Drain) && dealt > 0.0 {
        hero.heal(cx.stage(), dealt * *arena.scenario.config.effects.player_drain);
    }
}

fn aim(hero: &Hero, arena: &Arena) -> DVec2 {
    let place = hero.place();
    let ahead = arena.enemies.within(Area::arc(place, hero.facing, AIM_RANGE, AIM_DEGREES));
    let places = ahead.map(|(_, mob)| mob.body.place());
    let nearest = places.min_by(|a, b| a.distance(place).total_cmp(&b.distance(place)));
    nearest.unwrap_or(place + hero.facing * UNAIMED_RANGE)
}
