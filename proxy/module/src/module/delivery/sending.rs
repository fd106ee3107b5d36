//! A delivery from its first write to its outcome.

use std::collections::VecDeque;
use std::sync::Arc;

use serde_json::Value as Json;
use vestibule_model::{Refusal, tr};

use super::guards::{Turn, UnderWay};
use super::records::{AccountDeliveries, OpenDelivery};
use super::{Delivery, DeliveryError, DeliveryStep, Resolution, Verdict};
use crate::{Context, Ledger, Module, Player, RconError, RconReport, RconRequest};

/// For one account and module. They are all in one record, which should stay small.
const MOST_OPEN: usize = 64;

type Then<M> = Box<dyn FnOnce(&mut M, &mut Context<M>, Result<Delivery, DeliveryError>) + Send>;

struct Job<M> {
    player: Player,
    steps: VecDeque<DeliveryStep>,
    /// How many steps have changed something.
    done: usize,
    /// With its number. `None` if nothing was stored.
    stored: Option<(u32, UnderWay)>,
    turn: Option<Turn>,
    data: Json,
    then: Then<M>,
}

impl<M: Module> Context<M> {
    /// Exchanges something with the backend, so that no failure doubles or loses it.
    ///
    /// `begin` is a [transaction](Self::transact), which is stored together with the delivery that
    /// it returns and that delivery's charges. Each step is then sent once, in order. `then` gets
    /// the delivery as it was [settled](Module::on_settle), or why it was not confirmed.
    ///
    /// One that was never sent is refunded after a stop or a crash too. One whose outcome nobody
    /// knows waits for the staff's [command](crate::Command::deliveries).
    pub fn deliver(
        &mut self,
        player: &Player,
        steps: Vec<DeliveryStep>,
        begin: impl FnOnce(&mut Ledger<'_>) -> Result<Delivery, Refusal>,
        then: impl FnOnce(&mut M, &mut Self, Result<Delivery, DeliveryError>) + Send + 'static,
    ) {
        let runtime = Arc::clone(self.runtime());
        let backend = steps.first().and_then(|step| step.command.backend()).map(str::to_owned);
        let owner = self.delivery_owner();
        let number = player.record::<AccountDeliveries>().next_number(&owner);
        let mut job = Job::new(player, steps, then);
        job.stored = Some((number, UnderWay::begin(&runtime, (owner, player.id(), number))));
        job.turn = Turn::take(&runtime, &backend);

        let may_be_sent = job.turn.is_some();
        let store = |ledger: &mut Ledger<'_>| {
            ledger.require_held()?;
            let delivery = begin(ledger)?;
            delivery.charges.iter().try_for_each(|(id, sum)| ledger.withdraw(id, *sum))?;
            let open = ledger.record::<AccountDeliveries>();
            if open.of(&owner).count() >= MOST_OPEN {
                return Err(tr!("vestibule.command.too-fast").into());
            }
            open.insert(&owner, number, OpenDelivery { delivery, may_be_sent });
            runtime.delivery_index().list(owner, player);
            Ok(())
        };
        self.transact(player, store, move |module, cx, durable| {
            match durable {
                Ok(()) if may_be_sent => job.start(module, cx),
                Ok(()) => job.wait_for_turn(cx, backend),
                // It stands in memory, but a crash would lose the charge and keep the goods.
                Err(Refusal::Unconfirmed) => job.abandon(module, cx),
                Err(refusal) => job.report(module, cx, Err(DeliveryError::NotBegun(refusal))),
            }
            Ok(())
        });
    }

    /// Runs the steps of a [delivery](Self::deliver) that has nothing at stake, and stores nothing.
    /// After a step that fails the rest are not sent, whatever those before it did.
    pub fn run_steps(
        &mut self,
        player: &Player,
        steps: Vec<DeliveryStep>,
        then: impl FnOnce(&mut M, &mut Self, Result<Delivery, DeliveryError>) + Send + 'static,
    ) {
        let job = Job::new(player, steps, then);
        let start = self.callback(player, |module, cx, ()| {
            job.send_next(module, cx);
            Ok(())
        });
        self.runtime().reply(start, ());
    }
}

impl<M: Module> Job<M> {
    fn new(
        player: &Player,
        steps: Vec<DeliveryStep>,
        then: impl FnOnce(&mut M, &mut Context<M>, Result<Delivery, DeliveryError>) + Send + 'static,
    ) -> Self {
        let (player, steps, then) = (player.clone(), steps.into(), Box::new(then));
        Self { player, steps, done: 0, stored: None, turn: None, data: Json::Null, then }
    }

    fn number(&self) -> Option<u32> {
        self.stored.as_ref().map(|(number, _)| *number)
    }

    fn wait_for_turn(mut self, cx: &mut Context<M>, backend: Option<String>) {
        let player = self.player.clone();
        let waiter = cx.callback(&player, move |module, cx, turn: Option<Turn>| {
            self.turn = turn;
            match self.turn {
                Some(_) => self.store_turn(cx),
                None => self.settle(module, cx, Err(DeliveryError::NotSent)),
            }
            Ok(())
        });
        Turn::wait(cx.runtime(), &backend, player.id(), waiter);
    }

    fn store_turn(self, cx: &mut Context<M>) {
        let (owner, player, number) = (cx.delivery_owner(), self.player.clone(), self.number());
        let mark = |ledger: &mut Ledger<'_>| {
            let open = ledger.record::<AccountDeliveries>();
            number.and_then(|it| open.get_mut(&owner, it)).ok_or(Refusal::Gone)?.may_be_sent = true;
            Ok(())
        };
        cx.transact(&player, mark, move |module, cx, durable| {
            match durable {
                Ok(()) => self.start(module, cx),
                Err(_) => self.abandon(module, cx),
            }
            Ok(())
        });
    }

    fn abandon(self, module: &mut M, cx: &mut Context<M>) {
        self.settle(module, cx, Err(DeliveryError::NotBegun(Refusal::StoreUnavailable)));
    }

    fn start(mut self, module: &mut M, cx: &mut Context<M>) {
        let open = self.player.record::<AccountDeliveries>();
        if let Some(own) = self.number().and_then(|number| open.get(&cx.delivery_owner(), number)) {
            self.data = own.delivery.data.clone();
        }
        self.send_next(module, cx);
    }

    fn send_next(mut self, module: &mut M, cx: &mut Context<M>) {
        let Some(step) = self.steps.pop_front() else { return self.settle(module, cx, Ok(())) };
        let (player, command) = (self.player.clone(), step.command.clone());
        let judge = cx.callback(&player, move |module, cx, report| {
            self.judge(module, cx, step, &report);
            Ok(())
        });
        let runtime = Arc::clone(cx.runtime());
        let mut request = RconRequest::checked(command, move |report| runtime.reply(judge, report));
        request.asker = player.id();
        cx.runtime().rcon(request);
    }

    fn judge(
        mut self,
        module: &mut M,
        cx: &mut Context<M>,
        DeliveryStep { command, judge, is_check }: DeliveryStep,
        report: &Result<RconReport, RconError>,
    ) {
        if let Some(turn) = &mut self.turn {
            turn.was_answered = report.is_ok();
        }
        let error = match report.as_ref().map(|report| judge(report, &mut self.data)) {
            Ok(Verdict::Done) => {
                self.done += usize::from(!is_check);
                self.store_data(&cx.delivery_owner());
                return self.send_next(module, cx);
            }
            Ok(Verdict::Failed(reason)) => DeliveryError::Refused(reason),
            Ok(Verdict::Unknown) | Err(RconError::Unknown) if !is_check => DeliveryError::Unknown,
            Ok(Verdict::Unknown) | Err(_) => DeliveryError::NotSent,
        };
        let outcome = match report {
            Ok(report) => format!("{:?}, {:?}", report.status, report.text),
            Err(error) => error.to_string(),
        };
        tracing::info!(module = &*cx.module.name, "`{command}` came to {outcome}");
        if error == DeliveryError::Unknown || (self.done > 0 && self.stored.is_some()) {
            self.leave_to_staff(module, cx);
        } else {
            self.settle(module, cx, Err(error));
        }
    }

    /// Keeps what a step has noted, for whoever settles the delivery.
    fn store_data(&self, owner: &str) {
        let Some(number) = self.number() else { return };
        self.player.update(|ledger| {
            if let Some(open) = ledger.record::<AccountDeliveries>().get_mut(owner, number) {
                open.delivery.data.clone_from(&self.data);
            }
        });
    }

    fn settle(mut self, module: &mut M, cx: &mut Context<M>, outcome: Result<(), DeliveryError>) {
        let Some(number) = self.number() else {
            return self.report(module, cx, outcome.map(|()| Delivery::default()));
        };
        self.turn = None;
        let resolution = if outcome.is_ok() { Resolution::Confirmed } else { Resolution::Refunded };
        let player = self.player.clone();
        let delivery = match cx.settle_in_memory(module, &player, number, resolution) {
            Ok(delivery) => delivery,
            Err(refusal) => {
                tracing::warn!(
                    module = &*cx.module.name,
                    ?refusal,
                    "a delivery cannot be {resolution:?}"
                );
                return self.leave_to_staff(module, cx);
            }
        };
        // What the backend did is done, so the outcome stands even if this write fails.
        let write = |_: &mut Ledger<'_>| Ok(());
        cx.transact(&player, write, move |module, cx, _| {
            cx.update_delivery_index(&self.player);
            self.report(module, cx, outcome.map(|()| delivery));
            Ok(())
        });
    }

    fn leave_to_staff(self, module: &mut M, cx: &mut Context<M>) {
        cx.note_unknown_outcome();
        let Some(number) = self.number() else {
            return self.report(module, cx, Err(DeliveryError::Unknown));
        };
        let (name, done) = (self.player.name(), self.done);
        tracing::warn!(
            module = &*cx.module.name,
            "delivery {number} to {name} is in doubt and waits for staff, with {done} of its \
             commands known to be done"
        );
        cx.update_delivery_index(&self.player);
        self.report(module, cx, Err(DeliveryError::Unresolved(number)));
    }

    fn report(self, module: &mut M, cx: &mut Context<M>, result: Result<Delivery, DeliveryError>) {
        drop((self.turn, self.stored));
        (self.then)(module, cx, result);
    }
}
