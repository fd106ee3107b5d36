//! `/balance`, `/pay`, `/sell` and `/baltop`.

use vestibule_api::{
    Argument, Call, Command, Context, Ledger, Outcome, Permission, Player, Setup, Text, sound, tr,
};

use super::Currency;
use super::top::Board;
use crate::Pickaxe;

const BALANCE: Permission = Permission::everyone("pickaxe.balance");
const PAY: Permission = Permission::everyone("pickaxe.pay");
const SELL: Permission = Permission::everyone("pickaxe.sell");

pub(crate) fn declare(setup: &mut Setup<'_, Pickaxe>) {
    for currency in Currency::ALL {
        setup.currency(currency.id(), currency.name());
    }
    let someone = || Command::<Pickaxe>::argument("player", Argument::name());
    setup.command(
        Command::new("balance")
            .alias("bal")
            .requires(BALANCE)
            .run(balance)
            .then(someone().run(balance)),
    );
    let amount = Command::argument("amount", Argument::integer(1..=i64::MAX));
    let amount = amount.run(pay).then(Currency::argument().run(pay));
    setup.command(Command::new("pay").requires(PAY).then(someone().then(amount)));
    setup.command(Command::<Pickaxe>::new("sell").requires(SELL).run(|pickaxe, cx, call| {
        pickaxe.sell(cx, &call.player);
        Ok(())
    }));
    let board = Command::argument("list", Argument::one_of(Board::ALL.map(Board::id)));
    setup.command(Command::new("baltop").requires(BALANCE).run(top).then(board.run(top)));
}

impl Currency {
    pub(crate) fn argument() -> Command<Pickaxe> {
        Command::argument("currency", Argument::one_of(Self::ALL.map(Self::id)))
    }

    /// The one that a command names, or else money.
    pub(crate) fn of(call: &Call) -> Self {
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

fn balance(_: &mut Pickaxe, cx: &mut Context<Pickaxe>, call: Call) -> Outcome {
    let asker = call.player.clone();
    let name = call.text("player").unwrap_or(call.player.name());
    cx.find_player(&call.player, name, move |_, cx, owner| {
        cx.screen(&asker).message(balances(&owner));
        Ok(())
    });
    Ok(())
}

fn pay(_: &mut Pickaxe, cx: &mut Context<Pickaxe>, call: Call) -> Outcome {
    let (payer, currency) = (call.player.clone(), Currency::of(&call));
    let amount = call.integer("amount").unwrap_or_default().unsigned_abs();
    cx.find_player(&call.player, call.text("player").unwrap_or_default(), move |_, cx, payee| {
        transfer(cx, payer, payee, currency, amount);
        Ok(())
    });
    Ok(())
}

fn transfer(
    cx: &mut Context<Pickaxe>,
    payer: Player,
    payee: Player,
    currency: Currency,
    amount: u64,
) {
    let change = |from: &mut Ledger<'_>, to: &mut Ledger<'_>| {
        from.withdraw(currency.id(), amount)?;
        to.deposit(currency.id(), amount)
    };
    cx.transact_with(&payer.clone(), &payee.clone(), change, move |pickaxe, cx, paid| {
        paid?;
        let told = [
            (&payer, "pickaxe.economy.paid", &payee),
            (&payee, "pickaxe.economy.received", &payer),
        ];
        for (player, key, other) in told {
            let message = tr!(key, player = other.name(), sum = currency.sum(amount));
            cx.screen(player).message(message).sound(sound!("entity.experience_orb.pickup"));
            pickaxe.top.post(player);
        }
        Ok(())
    });
}

fn top(pickaxe: &mut Pickaxe, cx: &mut Context<Pickaxe>, call: Call) -> Outcome {
    let board = Board::ALL.into_iter().find(|board| call.text("list") == Some(board.id()));
    let board = board.unwrap_or(Board::Money);
    pickaxe.top.post(&call.player);
    let title = tr!(format!("pickaxe.top.{}", board.id()));
    cx.screen(&call.player).message(title + "\n" + pickaxe.top.lines(board));
    Ok(())
}
