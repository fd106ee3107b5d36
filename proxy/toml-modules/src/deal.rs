//! Carrying out a plan: what is stored changes in one write, and only then is anything shown.

use std::sync::Arc;

use vestibule_api::rand::SeedableRng;
use vestibule_api::{Context, Ledger, Outcome, Player, Refusal, Rng, Screen, Text, Title, tr};

use crate::TomlModules;
use crate::echo::Source;
use crate::format::HUB;
use crate::library::Script;
use crate::plan::{Effect, Plan, Planned, Sight, Stop};
use crate::saved::Saved;
use crate::scope::Sums;

/// Why a list of actions runs.
#[derive(Clone)]
pub(crate) enum Cause {
    /// This player gave a command, or clicked.
    Asked(Player),
    /// A trigger. One that actions can set off comes with how often in a row it has led to itself.
    Triggered(Option<(Source, u32)>),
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
        let refusal = match decide(&mut plan).and_then(|()| plan.check_whole()) {
            Ok(()) => self.begin(cx, Deal { script: Arc::clone(script), cause, plan }).err(),
            Err(Stop::Refused(reason)) => return Err(reason.into()),
            Err(Stop::Barred(refusal)) => Some(refusal),
            Err(Stop::Fault(fault)) => {
                self.library.log(script, &fault);
                Some(tr!("modules.faulty").into())
            }
        };
        refusal.filter(|_| is_asked).map_or(Ok(()), Err)
    }

    fn begin(&mut self, cx: &mut Context<Self>, mut deal: Deal) -> Outcome {
        let Plan { situation, gift, errands, .. } = &deal.plan;
        let player = situation.player.clone();
        if deal.plan.is_for_console() && deal.plan.has_stakes() {
            return Err(tr!("modules.players-only").into());
        }
        if situation.saved.is_unsettled(&situation.changes) {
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
        for effect in std::mem::take(&mut deal.plan.effects) {
            match effect {
                Effect::Show(Some(reader), sight) => sight.show(cx.screen(&reader), &reader),
                Effect::Show(None, sight) => {
                    let readers = self.visitors.keys().filter(|reader| deal.script.serves(reader));
                    readers.for_each(|reader| sight.show(cx.screen(reader), reader));
                }
                Effect::Open(window) => self.open(cx, &player, window),
                Effect::Close => drop(cx.screen(&player).close()),
                Effect::Act(action, call) => {
                    cx.act(&action, call).unwrap_or_else(|refusal| deal.fail(cx, refusal));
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
        if let Cause::Asked(asker) = &self.cause {
            cx.screen(asker).message(refusal);
        }
    }

    fn travel(&mut self, cx: &mut Context<TomlModules>) -> Outcome {
        let player = &self.plan.situation.player;
        match self.plan.destination.take().as_deref() {
            None => Ok(()),
            Some(HUB) => cx.send_to_hub(player),
            Some(backend) => cx.send_to_server(player, backend),
        }
    }
}

impl Sight {
    fn show(&self, mut screen: Screen<'_, TomlModules>, reader: &Player) {
        match self {
            Self::Message(text) => screen.message(text.for_reader(reader)),
            Self::ActionBar(text) => screen.notice(text.for_reader(reader)),
            Self::Title(title, subtitle) => {
                let subtitle =
                    subtitle.as_ref().map_or_else(Text::default, |it| it.for_reader(reader));
                screen.title(Title::new(title.for_reader(reader)).subtitle(subtitle))
            }
            Self::Sound(sound) => screen.sound(*sound),
        };
    }
}

pub(crate) fn withdraw(ledger: &mut Ledger<'_>, sums: &Sums) -> Outcome {
    sums.iter().try_for_each(|(currency, amount)| ledger.withdraw(currency, *amount))
}

/// All or none, even outside a transaction.
pub(crate) fn deposit(ledger: &mut Ledger<'_>, sums: &Sums) -> Outcome {
    for (currency, amount) in sums {
        ledger.deposit(currency, 0)?;
        ledger.balance(currency).checked_add(*amount).ok_or(Refusal::Overflow)?;
    }
    sums.iter().try_for_each(|(currency, amount)| ledger.deposit(currency, *amount))
}
