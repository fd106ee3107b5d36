//! `/pickaxe admin`: viewing and setting what an account has, online or not.

use vestibule_api::{
    Argument, Call, Command, Context, Ledger, Outcome, Permission, Refusal, Text, tr,
};

use crate::economy::{self, Bank};
use crate::enchant::{Enchant, HIGHEST_ENCHANT_LEVEL};
use crate::progress::Progress;
use crate::{Config, Pickaxe, display};

pub(crate) const ADMIN: Permission = Permission::staff("pickaxe.admin");

/// Changes an account as a command says, and returns what to tell whoever typed it.
type Edit<M> = fn(&M, &mut Ledger<'_>, &Call) -> Result<Text, Refusal>;

pub(crate) fn command(config: &Config) -> Command<Pickaxe> {
    let someone = || Command::argument("player", Argument::name());
    let number = |name, range, change: Edit<Pickaxe>| {
        Command::argument(name, Argument::adjustment(range))
            .run(move |_, cx, call| edit(cx, call, change))
    };
    let level = number("level", 1..=(*config.progression.max_level).into(), set_level);
    let enchant = Command::argument("enchant", Argument::one_of(Enchant::ALL.map(Enchant::id)))
        .then(number("level", 0..=HIGHEST_ENCHANT_LEVEL.unsigned_abs(), set_enchant));
    Command::new("admin")
        .requires(ADMIN)
        .then(Command::new("view").then(someone().run(view)))
        .then(Command::new("level").then(someone().then(level)))
        .then(Command::new("enchant").then(someone().then(enchant)))
        .then(economy::staff_command())
}

fn view(_: &mut Pickaxe, cx: &mut Context<Pickaxe>, call: Call) -> Outcome {
    let (staff, name) = (call.player.clone(), call.text("player").unwrap_or_default());
    cx.find_player(&call.player, name, move |pickaxe, cx, owner| {
        let item = display::item(&pickaxe.config, &owner.record());
        let lines = [economy::balances(&owner)].into_iter().chain(item.lore);
        cx.screen(&staff).message(Text::join(lines, "\n"));
        Ok(())
    });
    Ok(())
}

pub(crate) fn edit<M: Bank>(cx: &mut Context<M>, call: Call, change: Edit<M>) -> Outcome {
    let (staff, name) = (call.player.clone(), call.text("player").unwrap_or_default().to_owned());
    cx.find_player(&staff.clone(), &name, move |bank, cx, owner| {
        let change = |ledger: &mut Ledger<'_>| change(bank, ledger, &call);
        cx.transact(&owner.clone(), change, move |bank, cx, done| {
            match done {
                Ok(done) => _ = cx.screen(&staff).message(done.arg("player", owner.name())),
                // One that we returned would be shown to the owner.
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

fn set_level(_: &Pickaxe, ledger: &mut Ledger<'_>, call: &Call) -> Result<Text, Refusal> {
    let progress = ledger.record::<Progress>();
    (progress.level, progress.experience) = (adjusted(call, "level", progress.level)?, 0);
    Ok(tr!("pickaxe.staff.level", level = progress.level))
}

fn set_enchant(pickaxe: &Pickaxe, ledger: &mut Ledger<'_>, call: &Call) -> Result<Text, Refusal> {
    let named =
        pickaxe.config.enchants.iter().find(|(it, _)| call.text("enchant") == Some(it.id()));
    let (&enchant, rules) = named.ok_or_else(|| tr!("pickaxe.staff.off"))?;
    let owned = ledger.record::<Progress>().enchants.entry(enchant).or_default();
    let (level, max) = (adjusted(call, "level", owned.level())?, *rules.max_level);
    if level > max {
        return Err(tr!("pickaxe.staff.too-high", enchant = enchant.name(), max = max).into());
    }
    owned.set_level(level);
    Ok(tr!("pickaxe.staff.enchant", enchant = enchant.name(), level = level))
}

pub(crate) fn adjusted<T: Into<u64> + TryFrom<u64>>(
    call: &Call,
    name: &str,
    now: T,
) -> Result<T, Refusal> {
    let adjusted = call.adjustment(name).ok_or(Refusal::Gone)?.apply(now.into())?;
    adjusted.try_into().map_err(|_| Refusal::Overflow)
}
