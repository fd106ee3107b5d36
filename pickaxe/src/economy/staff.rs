//! Staff commands that change an account, online or not.

use super::commands::{currency_argument, currency_of};
use super::{Bank, player_argument};
use crate::prelude::*;

pub(crate) const ADMIN: Permission = Permission::staff("pickaxe.admin");

/// Changes an account as a command says, and returns what to tell whoever typed it.
pub(crate) type Edit<M> = fn(&M, &mut Ledger<'_>, &Call) -> Result<Text, Refusal>;

pub(crate) fn balance_command<M: Bank>() -> Command<M> {
    let amount = Command::<M>::argument("amount", Argument::adjustment(0..=u64::MAX))
        .run(|_, cx, call| edit(cx, call, |_, ledger, call| set_balance(ledger, call)));
    Command::new("balance").then(player_argument().then(currency_argument().then(amount)))
}

fn set_balance(ledger: &mut Ledger<'_>, call: &Call) -> Result<Text, Refusal> {
    let currency = currency_of(call);
    let amount = adjusted(call, "amount", ledger.balance(currency.id()))?;
    ledger.withdraw(currency.id(), ledger.balance(currency.id()))?;
    ledger.deposit(currency.id(), amount)?;
    Ok(tr!("pickaxe.staff.balance", sum = currency.sum(amount)))
}

pub(crate) fn edit<M: Bank>(cx: &mut Context<M>, call: Call, change: Edit<M>) -> Outcome {
    let (staff, name) = (call.player.clone(), call.text("player").unwrap_or_default().to_owned());
    cx.find_player(&staff.clone(), &name, move |bank, cx, owner| {
        let change = |ledger: &mut Ledger<'_>| change(bank, ledger, &call);
        cx.transact(&owner.clone(), change, move |bank, cx, done| {
            match done {
                Ok(done) => _ = cx.screen(&staff).message(done.arg("player", owner.name())),
                // A returned refusal would go to the account's owner.
                Err(refusal) => cx.refuse(&staff, refusal),
            }
            bank.top().post(&owner);
            bank.show_change(cx, &owner);
            Ok(())
        });
        Ok(())
    });
    Ok(())
}

/// `now`, after the argument `name` has set it, added to it or taken from it.
pub(crate) fn adjusted<T: Into<u64> + TryFrom<u64>>(
    call: &Call,
    name: &str,
    now: T,
) -> Result<T, Refusal> {
    let adjusted = call.adjustment(name).ok_or(Refusal::Gone)?.apply(now.into())?;
    adjusted.try_into().map_err(|_| Refusal::Overflow)
}
