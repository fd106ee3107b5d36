//! The command with which staff list and resolve deliveries whose outcome nobody knows.

use rand::SeedableRng;
use vestibule_model::{Outcome, Text};

use super::records::AccountDeliveries;
use super::settling::{is_held, settle};
use super::{Delivery, Resolution};
use crate::{Argument, Call, Command, Context, Ledger, Module, Player, Rng};

/// A delivery that waits for staff, or that they have just resolved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct UnresolvedDelivery {
    /// Whose it is. They may be offline.
    pub player: Player,
    /// Its number among their deliveries of this module.
    pub number: u32,
    /// What is stored of it.
    pub delivery: Delivery,
}

/// What [`Command::deliveries`] has to say, for its module to put into words.
#[derive(Clone, Debug)]
pub enum StaffReply {
    /// These wait for staff. There may be none.
    List(Vec<UnresolvedDelivery>),
    /// The player has no unresolved delivery of this number.
    NotFound(u32),
    /// It is settled, and on disk.
    Resolved(UnresolvedDelivery, Resolution),
}

type Wording = fn(StaffReply) -> Text;

impl<M: Module> Command<M> {
    /// A command that lists this module's unresolved [deliveries](Context::deliver), of players
    /// online or not. With `confirm` or `refund`, a player and a number, it resolves one.
    /// Guard it with [`requires`](Self::requires).
    pub fn deliveries(name: &str, [confirm, refund]: [&str; 2], wording: Wording) -> Self {
        let verdict = |word, resolution| {
            let number = Self::argument("number", Argument::integer(0..=u32::MAX.into()))
                .run(move |_, cx, call| resolve(cx, &call, resolution, wording));
            Self::new(word).then(Self::argument("player", Argument::name()).then(number))
        };
        Self::new(name)
            .run(move |_, cx, call| list(cx, call.player, wording))
            .then(verdict(confirm, Resolution::Confirmed))
            .then(verdict(refund, Resolution::Refunded))
    }
}

fn list<M: Module>(cx: &mut Context<M>, staff: Player, wording: Wording) -> Outcome {
    let names = cx.runtime().delivery_index().names(&cx.delivery_owner());
    cx.find_accounts(names, move |module, cx, found| match found {
        Ok(players) => {
            let all = players.iter().flat_map(|player| unresolved(module, cx, player)).collect();
            cx.screen(&staff).message(wording(StaffReply::List(all)));
        }
        Err(refusal) => cx.refuse(&staff, refusal),
    });
    Ok(())
}

fn resolve<M: Module>(
    cx: &mut Context<M>,
    call: &Call,
    resolution: Resolution,
    wording: Wording,
) -> Outcome {
    let (staff, name) = (call.player.clone(), call.text("player").unwrap_or_default());
    let number = call.integer("number").unwrap_or_default() as u32;
    cx.find_player(&call.player, name, move |module, cx, player| {
        if !unresolved(module, cx, &player).iter().any(|it| it.number == number) {
            return Err(wording(StaffReply::NotFound(number)).into());
        }
        let (module, mut rng) = ((cx.delivery_owner(), module), Rng::from_rng(cx.rng()));
        let change = |ledger: &mut Ledger<'_>| settle(module, ledger, number, resolution, &mut rng);
        cx.transact(&player.clone(), change, move |_, cx, settled| {
            match settled {
                Ok(delivery) => {
                    cx.update_delivery_index(&player);
                    let resolved = UnresolvedDelivery { player, number, delivery };
                    cx.screen(&staff).message(wording(StaffReply::Resolved(resolved, resolution)));
                }
                Err(refusal) => cx.refuse(&staff, refusal),
            }
            Ok(())
        });
        Ok(())
    });
    Ok(())
}

fn unresolved<M: Module>(
    module: &mut M,
    cx: &mut Context<M>,
    player: &Player,
) -> Vec<UnresolvedDelivery> {
    cx.recover_deliveries(module, player);
    let open = player.record::<AccountDeliveries>();
    // One that is unsent on another proxy is waiting for its turn there.
    open.of(&cx.delivery_owner())
        .filter(|(_, it)| it.may_be_sent || is_held(player))
        .filter(|(number, _)| {
            !cx.runtime().is_under_way((cx.delivery_owner(), player.id(), *number))
        })
        .map(|(number, it)| (number, it.delivery.clone()))
        .map(|(number, delivery)| UnresolvedDelivery { player: player.clone(), number, delivery })
        .collect()
}
