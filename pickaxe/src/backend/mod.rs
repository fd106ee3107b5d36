//! The pickaxe on the backend, where it is a real item that only RCON can reach.
//!
//! Events only note what a [`Visitor`] needs. [`Pickaxe::tend`] then runs one errand at a time for
//! them, and an errand that fails is simply needed again. So RCON may drop at any moment.

mod config;
mod console;
mod custody;
mod dress;
mod hotbar;
mod loot;
mod mining;
mod modifier;
mod placed;
mod selling;
mod unresolved_sales;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use vestibule_api::{
    BackendEvent, Context, Outcome, Player, RconCommand, RconReport, Record, Setup, Shared,
    TICKS_PER_SECOND, Uuid, Watch,
};

pub(crate) use self::config::BackendRules;
use self::console::Commands;
use self::custody::Claim;
pub(crate) use self::custody::command as give_command;
use self::hotbar::Hotbar;
use self::loot::Loot;
use self::mining::Streak;
use self::placed::{Placed, Spot};
use self::selling::Sale;
use self::unresolved_sales::FormerSellers;
pub(crate) use self::unresolved_sales::{command as sales_command, erase as erase_seller};
use crate::Pickaxe;

const SECOND: u64 = TICKS_PER_SECOND as u64;
const ROUND_TICKS: u32 = 4;

/// A client that places a torch from the off hand uses the main hand first. The backend has this
/// long to tell of the torch, in which case the click was not meant for the pickaxe.
const OFF_HAND_TICKS: u32 = 4;

/// How long a player's errands rest after RCON has failed one.
const RETRY_TICKS: u64 = 2 * SECOND;

/// What is stored about an account's dealings with the backend.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Dealings {
    /// Of the one pickaxe that is not void.
    serial: u32,
    /// Those that the first release left unresolved, until they are handed to the deliveries.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    sales: BTreeMap<u32, Sale>,
}

impl Record for Dealings {
    const NAME: &'static str = "pickaxe.backend";
}

pub(crate) struct Backend {
    has_rcon: bool,
    visitors: BTreeMap<Player, Visitor>,
    visits: u64,
    /// `None` while nothing is mined on the backend.
    placed: Option<Placed>,
    /// The tick at which each account may use `/pickaxe give` again.
    cooldowns: BTreeMap<Uuid, u64>,
    former_sellers: Shared<FormerSellers>,
}

/// A player during one stay on the backend.
#[derive(Default)]
struct Visitor {
    visit: u64,
    died_at: Option<u64>,
    /// Why they are to have a pickaxe, until they are seen to.
    claim: Option<Claim>,
    knows_it_waits: bool,
    /// Whether the log has said that the backend refuses our commands.
    was_refused: bool,
    needs_inspection: bool,
    next_inspection: u64,
    /// Whether the item may be behind the record, and whether it is worth looking for now.
    is_outdated: bool,
    needs_dressing: bool,
    /// The modifiers that the item was last given.
    worn: Vec<RconCommand>,
    /// The tick from which the next errand may start; `None` while one runs.
    free_from: Option<u64>,
    next_night_vision: u64,
    /// How many blocks they have placed.
    placings: u64,
    hotbar: Hotbar,
    streak: Option<Streak>,
    loot: Loot,
    next_sale: u64,
}

impl Backend {
    pub(crate) fn declare(setup: &mut Setup<'_, Pickaxe>, rules: &BackendRules) -> Self {
        setup.record::<Dealings>();
        let has_rcon = setup.has_rcon();
        if rules.enabled {
            setup.rcon_effect(
                "every player is given a pickaxe there, as strong as one of diamond and never \
                 wearing out. For it to stay in /mine, set enabled = false under [backend] in \
                 pickaxe.toml.",
            );
        }
        if rules.enabled && has_rcon {
            setup.watch(&[Watch::Presence, Watch::Blocks, Watch::Items], Pickaxe::on_backend);
            Commands::examples().into_iter().for_each(|example| setup.rcon_form(example));
        }
        Self {
            has_rcon,
            visitors: BTreeMap::new(),
            visits: 0,
            placed: (rules.enabled && has_rcon).then(|| Placed::declare(setup)),
            cooldowns: BTreeMap::new(),
            former_sellers: setup.shared(),
        }
    }

    /// Visitors are not kept, since each is seen to arrive again.
    pub(crate) fn take_over(&mut self, previous: Self) {
        *self = Self { has_rcon: self.has_rcon, placed: self.placed.take(), ..previous };
        self.visitors.clear();
    }
}

impl Pickaxe {
    pub(crate) fn start_on_backend(&mut self, cx: &mut Context<Self>) {
        self.import_all_former_sales(cx);
        self.backend.placed.iter().for_each(|placed| placed.choose_salt(cx.rng()));
        match (self.config.backend.enabled, self.backend.has_rcon) {
            (true, true) => self.make_rounds(cx),
            (true, false) => tracing::info!(
                "the pickaxe works in /mine only; fill in [rcon] in vestibule.toml, and players \
                 also get it as a real item on the backend, and earn with it there"
            ),
            (false, _) => {}
        }
    }

    /// The record has changed in a way that the real item must show at once.
    pub(crate) fn refresh_on_backend(&mut self, cx: &mut Context<Self>, player: &Player) {
        if let Some(visitor) = self.backend.visitors.get_mut(player) {
            (visitor.is_outdated, visitor.needs_dressing) = (true, true);
            self.show_progress(cx, player);
            self.tend(cx, player);
        }
    }

    pub(crate) fn leave_backend(&mut self, cx: &mut Context<Self>, player: &Player) {
        if self.backend.visitors.remove(player).is_some() {
            cx.screen(player).hide_action_bar();
        }
    }

    fn on_backend(
        &mut self,
        cx: &mut Context<Self>,
        player: &Player,
        event: BackendEvent,
    ) -> Outcome {
        if event == BackendEvent::Arrived {
            self.admit(player);
        }
        let Some(visitor) = self.backend.visitors.get_mut(player) else { return Ok(()) };
        match event {
            BackendEvent::Left => self.leave_backend(cx, player),
            BackendEvent::Died => self.die(cx, player),
            BackendEvent::Respawned => self.respawn(cx, player),
            BackendEvent::StartedDigging => visitor.set_digging(true, cx.ticks()),
            BackendEvent::StoppedDigging => visitor.set_digging(false, cx.ticks()),
            BackendEvent::Broke { at, block, slot } => {
                self.broke(cx, player, Spot::near(player, at), block, slot)
            }
            BackendEvent::PlacedAs { at, block } => {
                visitor.placings += 1;
                self.placed(&Spot::near(player, at), block);
            }
            BackendEvent::PickedUp { item, count } => visitor.loot.picked_up(item, count.into()),
            BackendEvent::Dropped { item, count } => {
                visitor.loot.threw(item, count.into(), cx.ticks())
            }
            BackendEvent::Selected { .. } => visitor.hasten_night_vision(cx.ticks()),
            BackendEvent::Used { slot } => {
                let (player, before) = (player.clone(), (visitor.visit, visitor.placings));
                cx.after(OFF_HAND_TICKS, move |pickaxe, cx| {
                    let visitor = pickaxe.backend.visitors.get(&player);
                    if visitor.is_some_and(|it| (it.visit, it.placings) == before) {
                        pickaxe.if_pickaxe(cx, &player, slot, |pickaxe, cx, player| {
                            pickaxe.right_click(cx, player);
                        });
                    }
                });
            }
            BackendEvent::SlotChanged { slot, item } => {
                let may_be_pickaxe = item.is_some_and(|item| item.pickaxe_speed().is_some());
                let makes_room = item.is_none() && visitor.claim.is_some();
                visitor.needs_inspection |= may_be_pickaxe || makes_room;
                visitor.hotbar.changed(slot, may_be_pickaxe);
            }
            BackendEvent::Rearranged => {
                visitor.needs_inspection = true;
                visitor.hotbar.forget();
            }
            _ => {}
        }
        Ok(())
    }

    fn admit(&mut self, player: &Player) {
        self.backend.visits += 1;
        let visitor = Visitor {
            visit: self.backend.visits,
            claim: Some(Claim::Arrival),
            needs_inspection: true,
            is_outdated: true,
            free_from: Some(0),
            ..Visitor::default()
        };
        self.backend.visitors.insert(player.clone(), visitor);
    }

    fn make_rounds(&mut self, cx: &mut Context<Self>) {
        cx.after(ROUND_TICKS, Self::make_rounds);
        self.backend.cooldowns.retain(|_, until| *until > cx.ticks());
        for player in Vec::from_iter(self.backend.visitors.keys().cloned()) {
            self.rest_if_idle(cx, &player);
            self.sell_if_due(cx, &player);
            self.tend(cx, &player);
        }
    }

    /// Starts the errand that a player needs most. What a dead player is given is lost.
    fn tend(&mut self, cx: &mut Context<Self>, player: &Player) {
        let now = cx.ticks();
        let Some(visitor) = self.backend.visitors.get_mut(player) else { return };
        if visitor.died_at.is_some() || visitor.free_from.is_none_or(|tick| now < tick) {
            return;
        }
        if visitor.needs_inspection && now >= visitor.next_inspection {
            (visitor.needs_inspection, visitor.next_inspection) = (false, now + SECOND);
            visitor.free_from = None;
            self.inspect(cx, player);
        } else if std::mem::take(&mut visitor.needs_dressing) {
            visitor.free_from = None;
            self.dress(cx, player);
        } else {
            self.renew_night_vision(cx, player);
        }
    }

    /// One step of an errand. `then` runs only if the player has stayed and the backend replied.
    fn step(
        &self,
        cx: &mut Context<Self>,
        player: &Player,
        command: RconCommand,
        then: impl FnOnce(&mut Self, &mut Context<Self>, &Player, &RconReport) + Send + 'static,
    ) {
        let (player, visit) = (player.clone(), self.visit_of(player));
        cx.rcon_checked(command, move |pickaxe, cx, report| match report {
            _ if pickaxe.visit_of(&player) != visit => {}
            Ok(report) => then(pickaxe, cx, &player, &report),
            Err(_) => pickaxe.fail_errand(cx, &player),
        });
    }

    fn finish_errand(&mut self, cx: &mut Context<Self>, player: &Player) {
        if let Some(visitor) = self.backend.visitors.get_mut(player) {
            visitor.free_from = Some(0);
            self.survey_hotbar(cx, player);
            self.tend(cx, player);
        }
    }

    /// An inspection leads to whatever else is still needed.
    fn fail_errand(&mut self, cx: &mut Context<Self>, player: &Player) {
        if let Some(visitor) = self.backend.visitors.get_mut(player) {
            (visitor.free_from, visitor.needs_inspection) = (Some(cx.ticks() + RETRY_TICKS), true);
            visitor.explain_delay(cx, player);
        }
    }

    fn visit_of(&self, player: &Player) -> Option<u64> {
        self.backend.visitors.get(player).map(|visitor| visitor.visit)
    }
}
