//! What the player does to enemies: the strike, and the cards.

use std::sync::Arc;

use vestibule_api::glam::{DVec2, DVec3};
use vestibule_api::rand::Rng as _;
use vestibule_api::{Animation, Context, Sound, particle, sound, tr};
use vestibule_combat::{Area, Hit, horizontal};

use super::Dungeon;
use super::hero::{Harm, count_down};
use super::mark::splash;
use crate::content::{Affliction, Atlas, Card, Form, Lesson};
use crate::journey::{DECK_SIZE, Journey};

/// A card that falls from afar seeks the nearest enemy within this range and angle.
const SEEK_RANGE: f64 = 16.0;
const SEEK_DEGREES: f64 = 50.0;
const UNAIMED_RANGE: f64 = 6.0;

/// The deck in play. Cooldowns stay with the slots, so a change of deck skips none.
#[derive(Default)]
pub(super) struct Hand {
    /// With their ranks.
    pub(super) cards: Vec<(Arc<Card>, u32)>,
    pub(super) cooldowns: [u32; DECK_SIZE],
}

impl Hand {
    pub(super) fn deal(&mut self, atlas: &Atlas, journey: &Journey) {
        let deck = journey.deck(atlas, journey.deck_in_use).into_iter();
        self.cards = deck.map(|card| (Arc::clone(card), journey.rank(card))).collect();
    }

    pub(super) fn cool(&mut self) {
        count_down(&mut self.cooldowns);
    }
}

impl Dungeon {
    pub(super) fn strike(&mut self, cx: &mut Context<Self>) {
        if self.hero.winded > 0 {
            return;
        }
        let (rules, place, facing) = (&self.config.strike, self.hero.place(), self.hero.facing);
        self.hero.winded = rules.seconds.ticks();
        let ahead = self.hero.feet + horizontal(facing * 1.8) + DVec3::Y;
        cx.stage().particles(ahead, particle!("sweep_attack"));
        cx.screen(&self.player).sound(Sound::new(sound!("entity.player.attack.sweep")).volume(0.5));
        let area = Area::arc(place, facing, *rules.reach, *rules.degrees);
        self.smite(cx, area, Harm { damage: *rules.damage, effect: None, source: place });
    }

    /// Plays the card in a hotbar slot. The blade, in the first, plays whichever is ready.
    pub(super) fn play_card(&mut self, cx: &mut Context<Self>, slot: usize) {
        let hand = &mut self.hero.hand;
        let is_ready = |index: &usize| hand.cooldowns[*index] == 0;
        let chosen = slot.checked_sub(1).or_else(|| (0..hand.cards.len()).find(is_ready));
        let Some(index) = chosen.filter(|index| *index < hand.cards.len()) else { return };
        let (card, rank) = hand.cards[index].clone();
        if !is_ready(&index) {
            cx.screen(&self.player).notice(tr!("limbo.dungeon.cooling", card = card.name()));
            return;
        }
        hand.cooldowns[index] = card.cooldown.ticks();
        cx.screen(&self.player).sound(card.sound);
        cx.stage().animate_player(&self.player, Animation::Swing);
        self.unleash(cx, &card, self.config.cards.potency(rank));
        self.note_lesson(cx, Lesson::Card);
    }

    fn unleash(&mut self, cx: &mut Context<Self>, card: &Card, potency: f64) {
        let (place, floor) = (self.hero.place(), self.hero.feet.y);
        if let Some(health) = card.heals {
            self.heal(cx, *health * potency);
        }
        if let Some(time) = card.wards {
            self.hero.warded = (f64::from(time.ticks()) * potency) as u32;
        }
        let Some(blow) = card.blow else {
            return splash(cx.stage(), Area::circle(place, 1.5), floor, card.particle);
        };
        let target = if blow.form.is_remote() { self.seek() } else { place + self.hero.facing };
        let area = blow.form.area(place, target, *blow.size);
        splash(cx.stage(), area, floor, card.particle);
        if blow.form == Form::Charge {
            self.throw(cx, self.hero.facing * *blow.size);
        }
        let source = if blow.form.is_remote() { target } else { place };
        self.smite(cx, area, Harm { damage: *blow.damage * potency, effect: blow.effect, source });
    }

    fn seek(&self) -> DVec2 {
        let (place, facing) = (self.hero.place(), self.hero.facing);
        let ahead = self.foes.within(Area::arc(place, facing, SEEK_RANGE, SEEK_DEGREES));
        let places = ahead.map(|(_, foe)| foe.body.place());
        let nearest = places.min_by(|a, b| a.distance(place).total_cmp(&b.distance(place)));
        nearest.unwrap_or(place + facing * UNAIMED_RANGE)
    }

    fn smite(&mut self, cx: &mut Context<Self>, area: Area, harm: Harm) {
        let (strike, rules) = (&self.config.strike, &self.config.effects);
        let struck: Vec<_> = self.foes.within(area).map(|(index, _)| index).collect();
        let mut dealt = 0.0;
        for index in struck {
            let foe = &mut self.foes[index];
            let critical = self.rng.random_bool(*strike.critical_chance);
            let bonus = if critical { *strike.critical_multiplier } else { 1.0 };
            let damage = harm.damage * self.hero.might * bonus;
            let knockback = match harm.effect {
                Some(Affliction::Push) => *rules.push,
                Some(Affliction::Pull) => (1.5 - foe.body.place().distance(harm.source)).min(0.0),
                _ => *strike.knockback,
            };
            let hit = Hit { damage, critical, source: harm.source, knockback };
            dealt += foe.take_hit(cx.stage(), &mut self.effects, hit);
            if let Some(effect) = harm.effect {
                foe.kind.ailments.catch(effect, rules.seconds.ticks(), damage * *rules.burn);
            }
            let cry = foe.kind.enemy.cry(if foe.is_alive() { "hurt" } else { "death" });
            cx.stage().sound(foe.body.position(), Sound::new(cry).volume(0.7));
        }
        if harm.effect == Some(Affliction::Drain) && dealt > 0.0 {
            self.heal(cx, dealt * *rules.player_drain);
        }
    }
}
