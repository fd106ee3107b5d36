//! What starts actions that no player asked for: joining, quitting, timers, regions and events.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use vestibule_api::{
    Call, Context, Located, Location, Place, Player, Setup, TICKS_PER_SECOND, Watch,
};

use crate::TomlModules;
use crate::deal::{Cause, Deal, Triggered};
use crate::echo::{Echoes, Source};
use crate::format::{Name, Region, Step, is_in_world};
use crate::library::{Library, Script};
use crate::postponed::Firing;
use crate::scope::Frame;
use crate::windows::Windows;

pub(crate) const FIRST_JOIN: &str = "first-join";
pub(crate) const JOIN: &str = "join";
pub(crate) const QUIT: &str = "quit";
/// The value by which `join` knows that it is the first.
pub(crate) const FIRST: &str = "first";

const SECOND: u64 = TICKS_PER_SECOND as u64;

/// A sprinting player covers half a block in this many ticks, so no region is run through unseen.
const ROUND_TICKS: u32 = 2;
const ROUNDS_PER_SECOND: u64 = SECOND / ROUND_TICKS as u64;

/// One list of actions of a file, by what sets it off.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Trigger {
    On(String),
    /// With the turn, for one that rotates.
    Timer(String, Option<usize>),
    Enter(String),
    Leave(String),
}

#[derive(Default)]
pub(crate) struct Visitor {
    pub(crate) windows: Windows,
    /// On the backend. What they are given then is gone when they respawn.
    pub(crate) is_dead: bool,
    place: Option<Place>,
    /// The files that have seen them join.
    greeted: BTreeSet<String>,
    /// Those that they are in, each with its file.
    regions: Vec<(String, Name)>,
    echoes: Echoes,
}

/// The timers, by qualified name.
#[derive(Default)]
pub(crate) struct Clocks(BTreeMap<String, Clock>);

struct Clock {
    /// The tick at which it last rang, or started.
    since: u64,
    rung: usize,
}

pub(crate) fn declare(setup: &mut Setup<'_, TomlModules>, script: &Arc<Script>) {
    if !script.regions.is_empty() {
        setup.watch(&[Watch::Position], |_, _, _, _| Ok(()));
    }
    for event in script.on.keys().filter(|event| event.contains('.')) {
        let (script, trigger) = (Arc::clone(script), Trigger::On(event.clone()));
        setup.on_event(event, move |modules, cx, call: Call| {
            let values = call.values().map(|(name, value)| (name.to_owned(), value.clone()));
            let frame = Frame { values: values.collect(), ..Frame::of(&script) };
            modules.trigger(cx, &call.player, &frame, trigger.clone());
            Ok(())
        });
    }
}

impl Trigger {
    pub(crate) fn is_of_a_game(&self) -> bool {
        matches!(self, Self::On(event) if event.contains('.'))
    }

    fn on(event: &str) -> Self {
        Self::On(event.to_owned())
    }

    /// `None` if the file does not have it, or no longer.
    fn steps<'a>(&self, script: &'a Script) -> Option<&'a [Located<Step>]> {
        Some(match self {
            Self::On(event) => &script.on.get(event)?[..],
            Self::Timer(name, None) => &script.timers.get(&**name)?.steps[..],
            Self::Timer(name, Some(turn)) => {
                script.timers.get(&**name)?.steps.get(*turn..=*turn)?
            }
            Self::Enter(name) => &script.regions.get(&**name)?.enter[..],
            Self::Leave(name) => &script.regions.get(&**name)?.leave[..],
        })
    }

    /// `None` for one that no action can set off.
    fn source(&self, script: &Script) -> Option<Source> {
        match self {
            Self::On(event) if self.is_of_a_game() => Some(Source::Event(script.qualify(event))),
            Self::Enter(name) => Some(Source::Enter(script.qualify(name))),
            Self::Leave(name) => Some(Source::Leave(script.qualify(name))),
            Self::On(_) | Self::Timer(..) => None,
        }
    }
}

impl TomlModules {
    /// Nobody joins a file by its being added, or enters a region by its being read again.
    pub(crate) fn keep_visitors(&mut self, cx: &Context<Self>, earlier: &Library) {
        let library = &self.library;
        let added = || library.names().filter(|name| earlier.script(name).is_none()).cloned();
        for (player, visitor) in &mut self.visitors {
            visitor.windows = Windows::default();
            visitor.regions.retain(|(script, region)| {
                library.script(script).is_some_and(|script| script.regions.contains_key(region))
            });
            if visitor.place.is_some() || cx.location(player).is_some() {
                visitor.greeted.extend(added());
            }
        }
    }

    pub(crate) fn start_rounds(&mut self, cx: &mut Context<Self>) {
        // Those who were playing before we were switched on.
        for player in cx.players().into_iter().filter(|player| cx.location(player).is_some()) {
            let greeted = self.library.names().cloned().collect();
            self.visitors.entry(player).or_insert(Visitor { greeted, ..Visitor::default() });
        }
        let mut earlier = std::mem::take(&mut self.clocks.0);
        for script in self.library.scripts() {
            for name in script.timers.keys().map(|name| script.qualify(name)) {
                let clock = earlier.remove(&name).unwrap_or(Clock { since: cx.ticks(), rung: 0 });
                self.clocks.0.insert(name, clock);
            }
        }
        if self.library.scripts().next().is_some() {
            cx.after(ROUND_TICKS, Self::round);
        }
    }

    /// A player who is still online is only seeing us switched off.
    pub(crate) fn see_off(&mut self, cx: &mut Context<Self>, player: &Player) {
        let Some(visitor) = self.visitors.remove(player).filter(|_| !player.is_online()) else {
            return;
        };
        for script in self.library.clone().scripts().filter(|it| visitor.greeted.contains(&it.name))
        {
            if script.on.contains_key(QUIT) {
                self.trigger(cx, player, &Frame::of(script), Trigger::on(QUIT));
            }
        }
    }

    pub(crate) fn note_echo(&mut self, cx: &Context<Self>, deal: &Deal) {
        if let Some(visitor) = self.visitors.get_mut(&deal.plan.situation.player) {
            visitor.echoes.note(deal, cx.ticks());
        }
    }

    fn round(&mut self, cx: &mut Context<Self>) {
        cx.after(ROUND_TICKS, Self::round);
        let (library, players) =
            (Arc::clone(&self.library), Vec::from_iter(self.visitors.keys().cloned()));
        // A few players are redrawn in each round, and not all in one.
        for (turn, player) in (cx.ticks() / u64::from(ROUND_TICKS)..).zip(&players) {
            let Some(location) = cx.location(player) else { continue };
            let Some(visitor) = self.visitors.get_mut(player) else { continue };
            let has_moved =
                visitor.place.replace(location.place.clone()).as_ref() != Some(&location.place);
            self.resume_postponed(cx, player);
            for script in library.scripts() {
                if has_moved {
                    self.greet(cx, script, player);
                }
                self.cross_borders(cx, script, player, &location);
            }
            if has_moved || turn % ROUNDS_PER_SECOND == 0 {
                self.refresh(cx, player);
            }
        }
        library.scripts().for_each(|script| self.ring_timers(cx, script, &players));
    }

    /// A file sees a player join when they first stand in a world where it works.
    fn greet(&mut self, cx: &mut Context<Self>, script: &Arc<Script>, player: &Player) {
        let visitor = self.visitors.get_mut(player).filter(|_| script.serves(player));
        if !visitor.is_some_and(|visitor| visitor.greeted.insert(script.name.clone())) {
            return;
        }
        let is_first = self.situation(cx, player).stored(&first_join_key(script)).is_none();
        let (frame, has) = (Frame::of(script), |event| script.on.contains_key(event));
        if is_first && (has(FIRST_JOIN) || has(JOIN)) {
            self.trigger(cx, player, &frame, Trigger::on(FIRST_JOIN));
        }
        if has(JOIN) {
            self.trigger(cx, player, &frame.with(FIRST, is_first), Trigger::on(JOIN));
        }
    }

    fn cross_borders(
        &mut self,
        cx: &mut Context<Self>,
        script: &Arc<Script>,
        player: &Player,
        at: &Location,
    ) {
        let Some(visitor) = self.visitors.get_mut(player) else { return };
        let mut crossed = Vec::new();
        for (name, region) in &script.regions {
            let held = visitor.regions.iter().position(|it| (&it.0, &it.1) == (&script.name, name));
            match (held, contains(region, at)) {
                (Some(index), Some(false)) => {
                    visitor.regions.swap_remove(index);
                    // Leaving one comes before entering the next.
                    crossed.insert(0, Trigger::Leave(name.to_string()));
                }
                (None, Some(true)) => {
                    visitor.regions.push((script.name.clone(), name.clone()));
                    crossed.push(Trigger::Enter(name.to_string()));
                }
                _ => {}
            }
        }
        for trigger in crossed {
            self.trigger(cx, player, &Frame::of(script), trigger);
        }
    }

    fn ring_timers(&mut self, cx: &mut Context<Self>, script: &Arc<Script>, players: &[Player]) {
        for (name, timer) in &script.timers {
            let is_due =
                |clock: &&mut Clock| cx.ticks() - clock.since >= timer.every.0.as_secs() * SECOND;
            let Some(clock) = self.clocks.0.get_mut(&script.qualify(name)).filter(is_due) else {
                continue;
            };
            let turn = clock.rung.checked_rem(timer.steps.len()).filter(|_| timer.rotate);
            *clock = Clock { since: cx.ticks(), rung: clock.rung + 1 };
            let frame = Frame::of(script);
            for player in players {
                if cx.location(player).is_some() {
                    self.trigger(cx, player, &frame, Trigger::Timer(name.to_string(), turn));
                }
            }
        }
    }

    fn trigger(
        &mut self,
        cx: &mut Context<Self>,
        player: &Player,
        frame: &Frame,
        trigger: Trigger,
    ) {
        if frame.script.serves(player) {
            self.fire(cx, player, frame, trigger, false);
        }
    }

    pub(crate) fn fire(
        &mut self,
        cx: &mut Context<Self>,
        player: &Player,
        frame: &Frame,
        trigger: Trigger,
        was_postponed: bool,
    ) {
        let (script, source) = (&frame.script, trigger.source(&frame.script));
        let known = self.visitors.get(player).zip(source.as_ref());
        let depth = known.map_or(0, |(visitor, source)| visitor.echoes.depth(source, cx.ticks()));
        let most = *self.library.config.max_depth;
        if depth >= most {
            let cause = format!("stopped a trigger that had set itself off {most} times in a row");
            return self.library.log(script, &format!("{cause}, which is `max-depth`"));
        }
        let steps = trigger.steps(script).unwrap_or_default();
        let once = (trigger == Trigger::on(FIRST_JOIN)).then(|| first_join_key(script));
        let (firing, chain) = (Firing::new(frame, trigger), source.map(|source| (source, depth)));
        let cause = Cause::Triggered(Triggered { firing, chain, was_postponed });
        let outcome = self.deal(cx, script, player, cause, |plan| {
            match once {
                Some(key) if plan.situation.stored(&key).is_some() => return Ok(()),
                Some(key) => plan.store(key, true.into()),
                None => {}
            }
            plan.steps(frame, steps)
        });
        if let Err(refusal) = outcome {
            cx.screen(player).message(refusal);
        }
    }
}

fn first_join_key(script: &Script) -> String {
    script.qualify("on.first-join")
}

/// `None` while they are in its world, and have yet to say where.
fn contains(region: &Region, at: &Location) -> Option<bool> {
    if !is_in_world(&at.place, region.world.as_ref(), &region.dimension) {
        return Some(false);
    }
    let (block, from, to) = (at.position?.floor().as_ivec3(), region.from.0, region.to.0);
    Some(block.clamp(from.min(to), from.max(to)) == block)
}
