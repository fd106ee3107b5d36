//! What starts actions that no player asked for: joining, quitting, timers, regions and events.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use vestibule_api::{
    Call, Context, Located, Location, Place, Player, Setup, TICKS_PER_SECOND, Watch,
};

use crate::TomlModules;
use crate::deal::{Cause, Deal};
use crate::echo::{Echoes, Source};
use crate::format::{Name, Region, Step, is_in_world};
use crate::library::{Library, Script};
use crate::plan::{Plan, Planned};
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

#[derive(Default)]
pub(crate) struct Visitor {
    pub(crate) windows: Windows,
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
    for (event, steps) in script.on.iter().filter(|(event, _)| event.contains('.')) {
        let (script, steps) = (Arc::clone(script), steps.clone());
        let source = Source::Event(script.qualify(event));
        setup.on_event(event, move |modules, cx, call: Call| {
            let values = call.values().map(|(name, value)| (name.to_owned(), value.clone()));
            let frame = Frame { values: values.collect(), ..Frame::of(&script) };
            modules.trigger(cx, &call.player, &frame, &steps, Some(source.clone()));
            Ok(())
        });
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
            if let Some(steps) = script.on.get(QUIT) {
                self.trigger(cx, player, &Frame::of(script), steps, None);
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
        let (key, steps) = (script.qualify("on.first-join"), |event| script.on.get(event));
        let is_first = self.situation(cx, player).stored(&key).is_none();
        let frame = Frame::of(script);
        if is_first && (steps(FIRST_JOIN).is_some() || steps(JOIN).is_some()) {
            self.fire(cx, script, player, None, |plan| {
                plan.store(key, true.into());
                steps(FIRST_JOIN).map_or(Ok(()), |steps| plan.steps(&frame, steps))
            });
        }
        if let Some(steps) = steps(JOIN) {
            self.trigger(cx, player, &frame.with(FIRST, is_first), steps, None);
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
                    crossed.insert(0, (Source::Leave(script.qualify(name)), &region.leave));
                }
                (None, Some(true)) => {
                    visitor.regions.push((script.name.clone(), name.clone()));
                    crossed.push((Source::Enter(script.qualify(name)), &region.enter));
                }
                _ => {}
            }
        }
        for (source, steps) in crossed {
            self.trigger(cx, player, &Frame::of(script), steps, Some(source));
        }
    }

    fn ring_timers(&mut self, cx: &mut Context<Self>, script: &Arc<Script>, players: &[Player]) {
        for (name, timer) in &script.timers {
            let is_due =
                |clock: &&mut Clock| cx.ticks() - clock.since >= timer.every.0.as_secs() * SECOND;
            let Some(clock) = self.clocks.0.get_mut(&script.qualify(name)).filter(is_due) else {
                continue;
            };
            let steps = match clock.rung.checked_rem(timer.steps.len()) {
                Some(turn) if timer.rotate => &timer.steps[turn..=turn],
                _ => &timer.steps[..],
            };
            *clock = Clock { since: cx.ticks(), rung: clock.rung + 1 };
            let frame = Frame::of(script);
            for player in players {
                if script.serves(player) && cx.location(player).is_some() {
                    self.fire(cx, script, player, None, |plan| plan.steps(&frame, steps));
                }
            }
        }
    }

    fn trigger(
        &mut self,
        cx: &mut Context<Self>,
        player: &Player,
        frame: &Frame,
        steps: &[Located<Step>],
        source: Option<Source>,
    ) {
        let script = &frame.script;
        if !script.serves(player) {
            return;
        }
        let known = self.visitors.get(player).zip(source.as_ref());
        let depth = known.map_or(0, |(visitor, source)| visitor.echoes.depth(source, cx.ticks()));
        let most = *self.library.config.max_depth;
        if depth < most {
            let chain = source.map(|source| (source, depth));
            return self.fire(cx, script, player, chain, |plan| plan.steps(frame, steps));
        }
        let cause = format!("stopped a trigger that had set itself off {most} times in a row");
        self.library.log(script, &format!("{cause}, which is `max-depth`"));
    }

    fn fire(
        &mut self,
        cx: &mut Context<Self>,
        script: &Arc<Script>,
        player: &Player,
        chain: Option<(Source, u32)>,
        decide: impl FnOnce(&mut Plan) -> Planned,
    ) {
        if let Err(refusal) = self.deal(cx, script, player, Cause::Triggered(chain), decide) {
            cx.screen(player).message(refusal);
        }
    }
}

/// `None` while they are in its world, and have yet to say where.
fn contains(region: &Region, at: &Location) -> Option<bool> {
    if !is_in_world(&at.place, region.world.as_ref(), &region.dimension) {
        return Some(false);
    }
    let (block, from, to) = (at.position?.floor().as_ivec3(), region.from.0, region.to.0);
    Some(block.clamp(from.min(to), from.max(to)) == block)
}
