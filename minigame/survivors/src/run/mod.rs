//! One match, from its countdown to its summary.
//!
//! [`Run`] keeps the phase and orders each tick. The rules are functions in the modules below,
//! which take the shared [`Field`] and the participants that they concern.

mod cheat;
mod combat;
mod ending;
mod landmark;
mod loot;
mod phase;
mod point;
mod progression;
mod reward_screen;
mod spectators;
mod stats_screen;
#[cfg(test)]
mod tests;

pub(crate) use self::cheat::Cheat;
use self::ending::Ending;
use self::phase::Phase;
use self::reward_screen::RewardChoice;
use crate::Config;
use crate::enemy::Attacker;
use crate::field::{Field, deaths};
use crate::leaderboard::Leaderboards;
use crate::meta::Perks;
use crate::participant::Participant;
use crate::prelude::*;

type Cx = Context<Run>;

pub(crate) struct Run {
    pub(crate) field: Field,
    /// Never empty. The first leads: landmarks are loaded around them, and show their prices.
    pub(crate) party: Vec<Participant>,
    phase: Phase,
    leaderboards: Leaderboards,
}

/// What a participant's command, button or menu asks of the match.
#[derive(Clone)]
pub(crate) enum Request {
    ShowStats,
    Resume,
    Sacrifice,
    SkipReveal,
    Reward(RewardChoice),
    MenuOpened,
    MenuClosed,
    /// Slots that are bought during a match count at once. Other upgrades wait for the next.
    UnlockSlots(Perks),
    Cheat(Cheat),
}

impl Run {
    pub(crate) fn new(field: Field, leader: Participant, leaderboards: Leaderboards) -> Self {
        Self { field, party: vec![leader], phase: Phase::Waiting, leaderboards }
    }

    /// `None` for a spectator.
    fn index_of(&self, player: &Player) -> Option<usize> {
        self.party.iter().position(|who| who.player == *player)
    }

    pub(crate) fn enter(&mut self, cx: &mut Cx, player: &Player) {
        let Some(index) = self.index_of(player) else {
            return spectators::admit(cx, player, &self.party[0].player);
        };
        let (field, who) = (&self.field, &self.party[index]);
        let countdown = field.config.run.countdown_seconds.ticks();
        self.phase = phase::count_down(cx, &self.party, countdown);
        progression::announce_goal(cx, field, player);
        let started = Call::new(player)
            .with("mode", field.settings.mode.key())
            .with("difficulty", field.settings.difficulty.key())
            .with("weapon", who.class.key());
        cx.publish("match-started", started);
    }

    pub(crate) fn leave(&mut self, cx: &mut Cx, player: &Player) {
        let Some(index) = self.index_of(player) else { return };
        let (who, ending) = (&mut self.party[index], self.phase.ending());
        ending::record(cx, &mut self.field, who, &self.leaderboards, ending);
    }

    pub(crate) fn input(&mut self, cx: &mut Cx, player: &Player, input: Input) {
        let Some(index) = self.index_of(player) else { return };
        let (field, who) = (&mut self.field, &mut self.party[index]);
        if input == Input::Jump {
            who.movement.jump(cx.stage(), player, *field.config.player.jumps);
        } else if self.phase == Phase::Playing
            && let Some(site) = field.landmarks.clicked(input)
        {
            landmark::click(cx, field, who, site);
        }
    }

    pub(crate) fn handle(&mut self, cx: &mut Cx, player: &Player, request: Request) -> Outcome {
        let index = self.index_of(player).ok_or_else(|| tr!("survivors.refusal.not-playing"))?;
        let Self { field, party, phase, .. } = self;
        let (who, is_paused) = (&mut party[index], matches!(phase, Phase::Paused { .. }));
        match request {
            Request::ShowStats | Request::Sacrifice if *phase != Phase::Playing => {
                return Err(tr!("survivors.refusal.not-now").into());
            }
            Request::ShowStats => {
                *phase = Phase::paused(&field.config);
                cx.screen(player).dialog(stats_screen::dialog(&who.survivor, &field.config));
            }
            Request::Sacrifice => return landmark::use_nearby_altar(cx, field, who),
            Request::Resume if !is_paused => return Err(tr!("survivors.stats.not-paused").into()),
            Request::Resume if who.rewards.offer.is_none() => {
                (*phase, who.in_menu) = (Phase::Playing, false);
                cx.screen(player).close();
            }
            Request::SkipReveal if !matches!(phase, Phase::Revealing { .. }) => {
                return Err(tr!("survivors.reward.nothing-to-skip").into());
            }
            Request::Resume | Request::SkipReveal => {
                *phase = reward_screen::show(cx, &field.config, who);
            }
            Request::Reward(choice) => *phase = reward_screen::choose(cx, field, who, choice),
            Request::MenuOpened => who.in_menu = true,
            Request::MenuClosed => {
                who.in_menu = false;
                if is_paused {
                    *phase = reward_screen::show(cx, &field.config, who);
                }
            }
            Request::UnlockSlots(perks) => {
                who.survivor.loadout.weapon_slots = perks.weapon_slots;
                who.survivor.loadout.passive_slots = perks.passive_slots;
            }
            Request::Cheat(cheat) => return cheat.apply(cx, *phase, field, party, index),
        }
        Ok(())
    }

    /// Lets one tick pass, if everyone has arrived.
    pub(crate) fn advance(&mut self, cx: &mut Cx) {
        let Self { field, party, phase, .. } = self;
        spectators::dismiss_stranded(cx, &party[0].player);
        let is_revealing = matches!(phase, Phase::Revealing { .. });
        for Participant { player, movement, .. } in &mut *party {
            let Some(avatar) = cx.stage().avatar_mut(player) else { return };
            // No dialog stops a player during a reveal, so each step would be corrected.
            if !is_revealing {
                movement.return_to_anchor(avatar);
            }
            movement.set_anchored(avatar, is_revealing || matches!(phase, Phase::Paused { .. }));
            movement.track(avatar, &field.land, field.age);
        }
        field.effects.advance(cx.stage());
        if field.refresh_landmarks(cx.stage(), party[0].movement.feet) {
            landmark::relabel(cx.stage(), field, party[0].survivor.purchases);
        }
        *phase = match *phase {
            Phase::Waiting => Phase::Waiting,
            Phase::Countdown { ticks_left } => phase::count_down(cx, party, ticks_left - 1),
            Phase::Playing if party.iter().any(|who| who.in_menu) => Phase::paused(&field.config),
            Phase::Playing => play(cx, field, party),
            Phase::Revealing { ticks_left } => {
                let chooser = party.iter().find(|who| who.rewards.offer.is_some());
                reward_screen::reveal(
                    cx,
                    &field.config,
                    chooser.unwrap_or(&party[0]),
                    ticks_left - 1,
                )
            }
            Phase::Paused { ticks_left: 1 } => ending::abandon(cx, &field.config, party),
            Phase::Paused { ticks_left } => Phase::Paused { ticks_left: ticks_left - 1 },
            Phase::Over { ticks_left: 1, .. } => {
                party.iter().for_each(|who| cx.dismiss(&who.player));
                *phase
            }
            Phase::Over { ending, ticks_left } => {
                Phase::Over { ending, ticks_left: ticks_left - 1 }
            }
        };
        party.iter_mut().for_each(|who| who.refresh_hud(cx, field));
    }
}

/// One tick of play. Returns the phase that follows it.
fn play(cx: &mut Cx, field: &mut Field, party: &mut [Participant]) -> Phase {
    party.iter_mut().for_each(|who| landmark::touch(cx, field, who));
    loot::collect(cx, field, party);
    if field.frozen > 0 {
        landmark::advance_time_stop(cx, field, party);
    } else if let Some(ending) = fight(cx, field, party) {
        return ending::end(cx, &field.config, party, ending);
    }
    let opened = party.iter_mut().find_map(|who| reward_screen::open_next(cx, field, who));
    opened.unwrap_or(Phase::Playing)
}

/// The part of a tick that a time stop suspends. Returns how the match ends, if it does.
fn fight(cx: &mut Cx, field: &mut Field, party: &mut [Participant]) -> Option<Ending> {
    if field.ghost_army_age() == Some(0) {
        party.iter().for_each(|who| combat::announce_ghost_army(cx, who));
    }
    let players: Vec<_> = party.iter().map(|who| who.movement.motion()).collect();
    let landed = field.advance(cx.stage(), &players);
    let mut dead_boss = None;
    for who in &mut *party {
        combat::attack(cx.stage(), field, who);
        let (kills, boss) = deaths::remove_dead(cx.stage(), field);
        who.survivor.kills += kills;
        dead_boss = dead_boss.or(boss);
    }
    field.clock += 1;
    field.age += 1;
    if dead_boss == Some(Attacker::Angel) {
        let rules = &field.config.bosses.angel;
        party.iter_mut().for_each(|who| who.bank_echoes(cx, rules.echoes(who.survivor.tributes)));
        return Some(Ending::Victory);
    } else if dead_boss.is_some() {
        party.iter_mut().for_each(|who| progression::reward_cleared_world(cx, field.number, who));
    }
    for who in &mut *party {
        if let Some(killer) = combat::take_damage(cx, field, who, &landed) {
            return Some(Ending::Death(killer));
        }
        landmark::advance_hourglass(cx, field, who);
    }
    progression::advance(cx, field, party);
    None
}
