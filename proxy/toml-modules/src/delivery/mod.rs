//! A deal with backend commands in it, which is carried out as one of the API's deliveries.

mod errand;
mod former;
mod proof;
mod staff;
mod verdict;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use vestibule_api::serde_json::json;
use vestibule_api::{
    BackendEvent, Context, Delivery, DeliveryError, Ledger, Module, Outcome, Player, Setup, Shared,
    Text, Watch, tr,
};

pub(crate) use self::errand::Errand;
pub(crate) use self::former::{FormerDelivery, FormerRegister};
pub(crate) use self::proof::why_unconfirmable;
use crate::TomlModules;
use crate::deal::{Cause, Deal};
use crate::saved::{Changes, Saved};
use crate::scope::Situation;

/// Of the commands, in the list for staff.
const LONGEST_SUMMARY: usize = 200;

/// Our data in a delivery.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Intent {
    file: String,
    commands: String,
    /// They are made when it begins, and a refund undoes them.
    pub(crate) changes: Changes,
}

impl Intent {
    pub(crate) fn of(delivery: &Delivery) -> Self {
        Self::deserialize(&delivery.data).unwrap_or_default()
    }
}

pub(crate) fn declare(setup: &mut Setup<'_, TomlModules>) -> Shared<FormerRegister> {
    setup.command(staff::command());
    setup.rcon_form(Errand::example());
    if setup.has_rcon() {
        setup.watch(&[Watch::Presence], |modules, _, player, event| {
            if let Some(visitor) = modules.visitors.get_mut(player) {
                visitor.is_dead = event == BackendEvent::Died;
            }
            Ok(())
        });
    }
    setup.shared()
}

/// The keys of [`Saved::values`] that an open delivery may yet change back.
pub(crate) fn held_keys(player: &Player) -> BTreeSet<String> {
    let open = player.open_deliveries(TomlModules::NAME);
    open.iter().flat_map(|delivery| Intent::of(delivery).changes.into_keys()).collect()
}

impl TomlModules {
    pub(crate) fn deliver(&mut self, cx: &mut Context<Self>, deal: Deal) -> Outcome {
        let Situation { player, charges, pays, changes, .. } = &deal.plan.situation;
        if !self.library.has_rcon {
            self.library.log(&deal.script, "`give` and `rcon` need [rcon] in vestibule.toml");
            return Err(tr!("modules.delivery.unreachable").into());
        }
        let player = player.clone();
        let steps = Errand::steps(&deal.plan);
        if !deal.plan.has_stakes() {
            cx.run_steps(&player, steps, |modules, cx, result| modules.report(cx, deal, result));
            return Ok(());
        }
        if player.open_deliveries(Self::NAME).len() >= *self.library.config.max_open_deliveries {
            deal.fail_for_now(cx, tr!("modules.delivery.too-many"));
            return Ok(());
        }
        let commands = Vec::from_iter(deal.plan.errands.iter().map(|it| it.command.as_str()));
        let intent = Intent {
            file: deal.script.name.clone(),
            commands: commands.join("; ").chars().take(LONGEST_SUMMARY).collect(),
            changes: changes.clone(),
        };
        let delivery = Delivery::new(json!(intent)).charge(charges.clone()).pay(pays.clone());
        let begin = |ledger: &mut Ledger<'_>| {
            ledger.record::<Saved>().apply(&intent.changes);
            Ok(delivery)
        };
        cx.deliver(&player, steps, begin, |modules, cx, result| modules.report(cx, deal, result));
        Ok(())
    }

    fn report(
        &mut self,
        cx: &mut Context<Self>,
        deal: Deal,
        result: Result<Delivery, DeliveryError>,
    ) {
        self.note_echo(cx, &deal);
        let Situation { player, charges, .. } = &deal.plan.situation;
        let refunded = |reason: Text| match charges.is_empty() {
            true => reason,
            false => tr!("modules.delivery.refunded", reason = reason),
        };
        match result {
            Ok(_) => self.conclude(cx, deal),
            Err(DeliveryError::NotBegun(refusal)) => deal.fail(cx, refusal),
            Err(DeliveryError::NotSent) => {
                deal.fail_for_now(cx, refunded(tr!("modules.delivery.unreachable")));
            }
            Err(DeliveryError::Refused(reason)) if reason == verdict::no_room() => {
                deal.fail_for_now(cx, refunded(reason));
            }
            Err(DeliveryError::Refused(reason)) => deal.fail(cx, refunded(reason).into()),
            Err(DeliveryError::Unresolved(number)) => {
                let news = tr!("modules.delivery.in-doubt", number = number);
                if matches!(&deal.cause, Cause::Asked(asker) if asker == player) {
                    return deal.fail(cx, news.into());
                }
                cx.screen(player).message(news);
                let news = tr!("modules.staff.in-doubt", player = player.name(), number = number);
                deal.fail(cx, news.into());
            }
            Err(_) => deal.fail(cx, tr!("modules.delivery.unknown").into()),
        }
    }
}
