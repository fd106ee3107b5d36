//! `/balance`, `/pay`, `/sell`, `/baltop`, and the staff's way to set a balance.

use vestibule_api::{
    Argument, Call, Command, Context, Ledger, Module, Outcome, Permission, Player, Refusal, Setup,
    Text, sound, tr,
};

use super::top::Board;
use super::{Bank, Currency};
use crate::{Pickaxe, staff};

const BALANCE: Permission = Permission::everyone("pickaxe.balance");
const PAY: Permission = Permission::everyone("pickaxe.pay");
const SELL: Permission = Permission::everyone("pickaxe.sell");

pub(crate) fn declare<M: Bank>(setup: &mut Setup<'_, M>) {
    for currency in Currency::ALL {
        setup.currency(currency.id(), currency.name());
    }
    let amount = Command::argument("amount", Argument::integer(1..=i64::MAX));
    let amount = amount.run(pay).then(Currency::argument().run(pay));
    let board = Command::argument("list", Argument::one_of(Board::ALL.map(Board::id)));
    let commands: [Command<M>; 3] = [
        Command::new("balance")
            .alias("bal")
            .requires(BALANCE)
            .run(balance)
            .then(someone().run(balance)),
        Command::new("pay").requires(PAY).then(someone().then(amount)),
        Command::new("baltop").requires(BALANCE).run(top).then(board.run(top)),
    ];
    for command in commands {
        // A backend that has the pickaxe in its `modules-off` keeps its own.
        setup.command(command.when(|player| player.has_module(Pickaxe::NAME)));
    }
}

pub(crate) fn sell_command() -> Command<Pickaxe> {
    Command::<Pickaxe>::new("sell").requires(SELL).run(|pickaxe, cx, call| {
        pickaxe.sell(cx, &call.player);
        Ok(())
    })
}

pub(crate) fn staff_command<M: Bank>() -> Command<M> {
    let amount = Command::<M>::argument("amount", Argument::adjustment(0..=u64::MAX))
        .run(|_, cx, call| staff::edit(cx, call, |_, ledger, call| set_balance(ledger, call)));
    Command::new("balance").then(someone().then(Currency::argument().then(amount)))
}

fn someone<M: Bank>() -> Command<M> {
    Command::argument("player", Argument::name())
}

fn set_balance(ledger: &mut Ledger<'_>, call: &Call) -> Result<Text, Refusal> {
    let currency = Currency::of(call);
    let amount = staff::adjusted(call, "amount", ledger.balance(currency.id()))?;
    ledger.withdraw(currency.id(), ledger.balance(currency.id()))?;
    ledger.deposit(currency.id(), amount)?;
    Ok(tr!("pickaxe.staff.balance", sum = currency.sum(amount)))
}

impl Currency {
    fn argument<M: Bank>() -> Command<M> {
        Command::argument("currency", Argument::labelled(Self::ALL.map(|it| (it.id(), it.name()))))
    }

    /// The one that a command names, or else money.
    fn of(call: &Call) -> Self {
        Self::ALL
            .into_iter()
            .find(|it| call.text("currency") == Some(it.id()))
            .unwrap_or(Self::Money)
    }
}

pub(crate) fn balances(player: &Player) -> Text {
    let [money, tokens] = Currency::ALL.map(|it| it.sum(player.balance(it.id())));
    tr!("pickaxe.economy.balance", player = player.name(), money = money, tokens = tokens)
}

fn balance<M: Bank>(_: &mut M, cx: &mut Context<M>, call: Call) -> Outcome {
    let asker = call.player.clone();
    let name = call.text("player").unwrap_or(call.player.name());
    cx.find_player(&call.player, name, move |_, cx, owner| {
        cx.screen(&asker).message(balances(&owner));
        Ok(())
    });
    Ok(())
}

fn pay<M: Bank>(_: &mut M, cx: &mut Context<M>, call: Call) -> Outcome {
    let (payer, currency) = (call.player.clone(), Currency::of(&call));
    let amount = call.integer("amount").unwrap_or_default().unsigned_abs();
    cx.find_player(&call.player, call.text("player").unwrap_or_default(), move |_, cx, payee| {
        transfer(cx, payer, payee, currency, amount);
        Ok(())
    });
    Ok(())
}

fn transfer<M: Bank>(
    cx: &mut Context<M>,
    payer: Player,
    payee: Player,
    currency: Currency,
    amount: u64,
) {
    let change = |from: &mut Ledger<'_>, to: &mut Ledger<'_>| {
        from.withdraw(currency.id(), amount)?;
        to.deposit(currency.id(), amount)
    };
    cx.transact_with(&payer.clone(), &payee.clone(), change, move |bank, cx, paid| {
        paid?;
        let told = [
            (&payer, "pickaxe.economy.paid", &payee),
            (&payee, "pickaxe.economy.received", &payer),
        ];
        for (player, key, other) in told {
            let message = tr!(key, player = other.name(), sum = currency.sum(amount));
            cx.screen(player).message(message).sound(sound!("entity.experience_orb.pickup"));
            bank.top().post(player);
        }
        Ok(())
    });
}

fn top<M: Bank>(bank: &mut M, cx: &mut Context<M>, call: Call) -> Outcome {
    let board = Board::ALL.into_iter().find(|board| call.text("list") == Some(board.id()));
    let board = board.unwrap_or(Board::Money);
    bank.top().post(&call.player);
    let title = tr!(format!("pickaxe.top.{}", board.id()));
    cx.screen(&call.player).message(title + "\n" + bank.top().lines(board));
    Ok(())
}
