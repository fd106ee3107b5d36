//! Runs the RCON tasks of one player's real item, one at a time: a check of its [`Ownership`], or
//! an [`ItemSync`]. Those two decide what to do, and this sends the commands.

use super::hotbar::Hotbar;
use super::item_ownership::{self, Cooldowns, Next, Ownership, Step};
use super::item_sync::ItemSync;
use super::{Backend, Host, SECOND, Stay, commands};
use crate::prelude::*;

/// How long tasks pause after RCON has failed one.
const RETRY_TICKS: u64 = 2 * SECOND;

pub(super) struct RealItem {
    stay: Stay,
    ownership: Ownership,
    sync: ItemSync,
    pub(super) hotbar: Hotbar,
    /// The tick from which the next task may start; `None` while one runs.
    free_from: Option<u64>,
    has_logged_refusal: bool,
}

impl RealItem {
    pub(super) fn new(stay: Stay) -> Self {
        Self {
            stay,
            ownership: Ownership::on_arrival(),
            sync: ItemSync::default(),
            hotbar: Hotbar::default(),
            free_from: Some(0),
            has_logged_refusal: false,
        }
    }

    pub(super) fn on_event(&mut self, cx: &mut Context<impl Host>, event: BackendEvent) {
        match event {
            BackendEvent::Died => self.ownership.die(cx, &self.stay),
            BackendEvent::Respawned => {
                self.hotbar.forget();
                self.ownership.respawn(cx, &self.stay);
            }
            BackendEvent::Selected { .. } => self.sync.hasten_night_vision(cx.ticks()),
            BackendEvent::SlotChanged { slot, item } => {
                let may_be_pickaxe = item.is_some_and(|item| item.pickaxe_speed().is_some());
                let makes_room = item.is_none() && self.ownership.has_claim();
                self.ownership.needs_check |= may_be_pickaxe || makes_room;
                self.hotbar.changed(slot, may_be_pickaxe);
            }
            BackendEvent::Rearranged => {
                self.ownership.needs_check = true;
                self.hotbar.forget();
            }
            _ => {}
        }
    }

    /// The player has asked for a replacement.
    pub(super) fn request(&mut self, cx: &mut Context<impl Host>) {
        self.ownership.request();
        self.start_next_task(cx);
    }

    /// The record has changed.
    pub(super) fn refresh(&mut self, cx: &mut Context<impl Host>) {
        self.sync.invalidate();
        self.start_next_task(cx);
    }

    /// Tasks wait for a dead player to respawn, as what they were given would be lost.
    pub(super) fn start_next_task(&mut self, cx: &mut Context<impl Host>) {
        let now = cx.ticks();
        if self.ownership.is_dead() || self.free_from.is_none_or(|tick| now < tick) {
            return;
        }
        if self.ownership.take_due_check(now) {
            self.free_from = None;
            self.check(cx, Step::ClearVoid);
        } else if std::mem::take(&mut self.sync.is_due) {
            self.free_from = None;
            self.start_sync(cx);
        } else {
            self.sync.renew_night_vision(cx, &self.stay);
        }
    }

    fn check<M: Host>(&self, cx: &mut Context<M>, step: Step) {
        let stay = self.stay.clone();
        cx.rcon_checked(step.command(&stay.commands()), move |host: &mut M, cx, reply| {
            let Backend { miners, cooldowns, .. } = host.backend();
            let Some(miner) = stay.among(miners) else { return };
            match reply {
                Ok(report) => miner.item.continue_check(cx, cooldowns, step, &report),
                Err(_) => miner.item.fail_task(cx),
            }
        });
    }

    fn continue_check(
        &mut self,
        cx: &mut Context<impl Host>,
        cooldowns: &mut Cooldowns,
        step: Step,
        report: &RconReport,
    ) {
        if step == Step::ClearVoid && commands::counted(report).is_some_and(|count| count > 0) {
            cx.screen(&self.stay.player).message(tr!("pickaxe.backend.void"));
        }
        match step.next(report, self.ownership.has_claim()) {
            Next::Run(step) => return self.check(cx, step),
            Next::Replace => return self.replace(cx),
            Next::Done => self.sync.retry(),
            Next::ClaimMet { is_new } => {
                self.ownership.meet_claim(cx, &self.stay, cooldowns, is_new);
                self.hotbar.forget();
                self.sync.start_over();
            }
            Next::NoRoom => self.ownership.explain_no_room(cx, &self.stay),
            Next::Unexpected => self.log_refusal(report),
        }
        self.finish_task(cx);
    }

    /// Gives a new pickaxe, once its serial is durable.
    fn replace<M: Host>(&self, cx: &mut Context<M>) {
        let stay = self.stay.clone();
        cx.transact(
            &self.stay.player,
            item_ownership::next_serial,
            move |host: &mut M, cx, durable| {
                match stay.miner(host) {
                    Some(miner) if durable.is_ok() => miner.item.check(cx, Step::Give),
                    Some(miner) => miner.item.fail_task(cx),
                    None => {}
                }
                Ok(())
            },
        );
    }

    fn start_sync(&mut self, cx: &mut Context<impl Host>) {
        if !self.sync.plan(&self.stay) {
            return self.finish_task(cx);
        }
        self.run(cx, self.stay.commands().find_slot(), |item, cx, report| {
            let slot = commands::found_slot(report).map_or_else(commands::off_hand, commands::slot);
            cx.rcon(item.stay.commands().make_unenchantable(&slot), |_, _, _| {});
            item.continue_sync(cx, slot);
        });
    }

    fn continue_sync(&mut self, cx: &mut Context<impl Host>, slot: RconCommand) {
        let Some(modifier) = self.sync.next_modifier() else { return self.finish_task(cx) };
        let command = self.stay.commands().modify(&slot, modifier);
        self.run(cx, command, |item, cx, report| {
            if matches!(report.status, RconStatus::Succeeded(_)) {
                item.sync.confirm_modifier();
                item.continue_sync(cx, slot);
            } else {
                item.log_refusal(report);
                item.finish_task(cx);
            }
        });
    }

    /// Runs one command of a task, which fails if the backend does not reply.
    fn run<M: Host>(
        &self,
        cx: &mut Context<M>,
        command: RconCommand,
        then: impl FnOnce(&mut Self, &mut Context<M>, &RconReport) + Send + 'static,
    ) {
        self.stay.ask(cx, command, |miner, cx, reply| match reply {
            Ok(report) => then(&mut miner.item, cx, &report),
            Err(_) => miner.item.fail_task(cx),
        });
    }

    fn finish_task(&mut self, cx: &mut Context<impl Host>) {
        self.free_from = Some(0);
        // A sync would change the slot, and it ends here too.
        if !self.sync.is_due {
            self.hotbar.survey(cx, &self.stay);
        }
        self.start_next_task(cx);
    }

    /// The retry is always a check, which leads on to a sync if one is still needed.
    fn fail_task(&mut self, cx: &mut Context<impl Host>) {
        self.free_from = Some(cx.ticks() + RETRY_TICKS);
        self.ownership.needs_check = true;
        self.ownership.explain_delay(cx, &self.stay);
    }

    /// A retry would get the same reply, so the task waits for the inventory to change.
    fn log_refusal(&mut self, report: &RconReport) {
        if (report.has_syntax_error() || report.status == RconStatus::Unchecked)
            && !std::mem::replace(&mut self.has_logged_refusal, true)
        {
            tracing::warn!(
                player = self.stay.player.name(),
                text = report.text.as_str(),
                "the backend refused a pickaxe command; run `vestibule doctor`"
            );
        }
    }
}
