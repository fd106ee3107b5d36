//! Carrying out a plan: what is stored changes in one write, and only then is anything shown.

use std::sync::Arc;

use vestibule_api::rand::SeedableRng;
use vestibule_api::{Context, Ledger, Outcome, Player, Refusal, Rng, Text, Title, tr};

use crate::TomlModules;
use crate::delivery::Errand;
use crate::echo::Source;
use crate::format::{HUB, Phrase};
use crate::library::Script;
use crate::plan::{Effect, Plan, Planned, Sight, Stop};
use crate::postponed::{Firing, Until};
use crate::saved::{Saved, give_back};
use crate::scope::Sums;

/// Why a list of actions runs.
#[derive(Clone)]
pub(crate) enum Cause {
    /// This player gave a command, or clicked.
    Asked(Player),
    Triggered(Triggered),
}

#[derive(Clone)]
pub(crate) struct Triggered {
    pub(crate) firing: Firing,
    /// For one that actions can set off: how often in a row it has led to itself.
    pub(crate) chain: Option<(Source, u32)>,
    pub(crate) was_postponed: bool,
}

/// A plan that is being carried out.
pub(crate) struct Deal {
    pub(crate) script: Arc<Script>,
    pub(crate) cause: Cause,
    pub(crate) plan: Plan,
}

impl TomlModules {
    /// Does all that `decide` plans for a player, or none of it. Whoever asked is told why not.
    pub(crate) fn deal(
        &mut self,
        cx: &mut Context<Self>,
        script: &Arc<Script>,
        player: &Player,
        cause: Cause,
        decide: impl FnOnce(&mut Plan) -> Planned,
    ) -> Outcome {
        let mut plan = Plan::new(self.situation(cx, player), Rng::from_rng(cx.rng()));
        let is_asked = matches!(cause, Cause::Asked(_));
        let planned =
            decide(&mut plan).and_then(|()| plan.check_whole()).and_then(|()| plan.check_worth());
        plan.commit_rolls(planned.is_err());
        let deal = Deal { script: Arc::clone(script), cause, plan };
        let refusal = match planned {
            Ok(()) => self.begin(cx, deal).err(),
            Err(Stop::Refused(reason)) => return Err(reason.into()),
            Err(Stop::Barred(refusal)) => Some(refusal),
            Err(Stop::NotNow(reason)) if is_asked => Some(reason.into()),
            Err(Stop::NotNow(reason)) => {
                deal.fail_for_now(cx, reason);
                None
            }
            Err(Stop::Fault(fault)) => {
                self.library.log(script, &fault);
                Some(tr!("modules.faulty").into())
            }
        };
        refusal.filter(|_| is_asked).map_or(Ok(()), Err)
    }

    fn begin(&mut self, cx: &mut Context<Self>, deal: Deal) -> Outcome {
        let Plan { situation, gift, errands, .. } = &deal.plan;
        let player = situation.player.clone();
        if deal.plan.is_for_console() && deal.plan.has_stakes() {
            return Err(tr!("modules.players-only").into());
        }
        let has_effect = deal.plan.has_stakes() || gift.is_some() || !errands.is_empty();
        if let Some(key) = situation.undecided_key().filter(|_| has_effect) {
            if let Cause::Triggered(Triggered { firing, .. }) = &deal.cause {
                firing.postpone(&player, Until::Released(key));
            }
            return Err(tr!("modules.delivery.unsettled").into());
        }
        self.note_echo(cx, &deal);
        if !errands.is_empty() {
            return self.deliver(cx, deal);
        }
        if situation.charges.is_empty() && situation.pays.is_empty() && gift.is_none() {
            deal.travel(cx)?;
            // Not a transaction, so that a failing store keeps nobody at a required dialog.
            let changes = &deal.plan.situation.changes;
            if !changes.is_empty() {
                player.update(|ledger| ledger.record::<Saved>().apply(changes));
                deal.save_for_asker(cx);
            }
            self.conclude(cx, deal);
            return Ok(());
        }
        let (charges, pays) = (situation.charges.clone(), situation.pays.clone());
        let (changes, gift) = (situation.changes.clone(), gift.clone());
        let own = |ledger: &mut Ledger<'_>| {
            withdraw(ledger, &charges)?;
            if !changes.is_empty() {
                ledger.record::<Saved>().apply(&changes);
            }
            deposit(ledger, &pays)
        };
        let then = |modules: &mut Self, cx: &mut Context<Self>, durable: Outcome| {
            match durable {
                Ok(()) => modules.conclude(cx, deal),
                Err(refusal) => deal.fail(cx, refusal),
            }
            Ok(())
        };
        match gift {
            Some((other, gift)) => {
                cx.transact_with(
                    &player,
                    &other,
                    |a, b| own(a).and_then(|()| deposit(b, &gift)),
                    then,
                );
            }
            None => cx.transact(&player, own, then),
        }
        Ok(())
    }

    /// Everything of value has changed hands.
    pub(crate) fn conclude(&mut self, cx: &mut Context<Self>, mut deal: Deal) {
        let player = deal.plan.situation.player.clone();
        let is_click = matches!(deal.cause, Cause::Asked(_));
        if is_click
            && !deal.plan.effects.iter().any(|it| matches!(it, Effect::Open(_) | Effect::Close))
        {
            self.redraw_menu(cx, &player);
        }
        let price = deal.plan.entry_price();
        for effect in std::mem::take(&mut deal.plan.effects) {
            match effect {
                Effect::Show(Some(reader), sight) => sight.show(cx, &reader, &reader),
                Effect::Show(None, sight) => {
                    let readers = self.visitors.keys().filter(|reader| deal.script.serves(reader));
                    readers.for_each(|reader| sight.show(cx, reader, &player));
                }
                Effect::Open(window) => self.open(cx, &player, window),
                Effect::Close => drop(cx.screen(&player).close()),
                Effect::Act(action, call) => {
                    let (payer, paid) = (player.clone(), price.clone());
                    let asked = cx.act_then(&action, call, move |_, _, outcome| {
                        outcome.unwrap_or_else(|_| give_back(&payer, paid));
                    });
                    if let Err(refusal) = asked {
                        give_back(&player, price.clone());
                        deal.fail(cx, refusal);
                    }
                }
                Effect::Kick(reason) => return cx.screen(&player).disconnect(reason),
            }
        }
        if is_click || deal.plan.has_stakes() {
            self.refresh(cx, &player);
        }
    }
}

impl Deal {
    pub(crate) fn fail(&self, cx: &mut Context<TomlModules>, refusal: Refusal) {
        match &self.cause {
            Cause::Asked(asker) => cx.refuse(asker, refusal),
            Cause::Triggered(Triggered { firing, .. }) if refusal == Refusal::StoreUnavailable => {
                firing.postpone(&self.plan.situation.player, Until::retry(cx));
            }
            Cause::Triggered(_) => {}
        }
    }

    /// For a reason that will pass. A game's event does not come again, so its reward is kept.
    pub(crate) fn fail_for_now(&self, cx: &mut Context<TomlModules>, reason: Text) {
        let (player, errands) = (&self.plan.situation.player, &self.plan.errands);
        // It has no commands yet if its first `give` found the player elsewhere.
        let gives = errands.is_empty() || errands.iter().any(Errand::is_give);
        let is_reward = gives || self.plan.has_stakes();
        match &self.cause {
            Cause::Triggered(it) if it.firing.trigger.is_of_a_game() && is_reward => {
                it.firing.postpone(player, Until::retry(cx));
                if !it.was_postponed {
                    cx.screen(player).message(tr!("modules.delivery.kept", reason = reason));
                }
            }
            _ => self.fail(cx, reason.into()),
        }
    }

    /// Whoever asked on another's behalf, as a web shop does, takes silence for a promise.
    fn save_for_asker(&self, cx: &mut Context<TomlModules>) {
        let Some(asker) = self.asker_for_another() else { return };
        let write = |_: &mut Ledger<'_>| Ok(());
        cx.transact(&self.plan.situation.player, write, move |_, cx, saved| {
            saved.unwrap_or_else(|_| cx.refuse(&asker, Refusal::Unconfirmed));
            Ok(())
        });
    }

    fn asker_for_another(&self) -> Option<Player> {
        match &self.cause {
            Cause::Asked(asker) if *asker != self.plan.situation.player => Some(asker.clone()),
            _ => None,
        }
    }

    fn travel(&self, cx: &mut Context<TomlModules>) -> Outcome {
        let (player, price) = (&self.plan.situation.player, self.plan.entry_price());
        let backend = match self.plan.destination.as_deref() {
            None => return Ok(()),
            Some(HUB) => return cx.send_to_hub(player),
            Some(backend) => backend,
        };
        // A second click would pay again for the same journey.
        if !price.is_empty() && cx.is_connecting(player) {
            return Err(tr!("modules.on-the-way").into());
        }
        cx.send_to_server(player, backend)?;
        let (traveller, asker) = (player.clone(), self.asker_for_another());
        let news = tr!("modules.not-let-in", player = player.name(), backend = backend);
        cx.after_connecting(player, backend, move |_, cx, has_arrived| {
            if !has_arrived {
                give_back(&traveller, price);
                asker.into_iter().for_each(|asker| cx.refuse(&asker, news.clone()));
            }
        });
        Ok(())
    }
}

impl Sight {
    /// Its placeholders are those of its `subject`.
    fn show(&self, cx: &mut Context<TomlModules>, reader: &Player, subject: &Player) {
        let read = |phrase: &Phrase| reader.read_about(subject, phrase.for_reader(reader));
        let mut screen = cx.screen(reader);
        match self {
            Self::Message(text) => screen.message(read(text)),
            Self::ActionBar(text) => screen.notice(read(text)),
            Self::Title(title, subtitle) => {
                let subtitle = subtitle.as_ref().map(read).unwrap_or_default();
                screen.title(Title::new(read(title)).subtitle(subtitle))
            }
            Self::Sound(sound) => screen.sound(*sound),
        };
    }
}

fn withdraw(ledger: &mut Ledger<'_>, sums: &Sums) -> Outcome {
    sums.iter().try_for_each(|(currency, amount)| ledger.withdraw(currency, *amount))
}

fn deposit(ledger: &mut Ledger<'_>, sums: &Sums) -> Outcome {
    sums.iter().try_for_each(|(currency, amount)| ledger.deposit(currency, *amount))
}
