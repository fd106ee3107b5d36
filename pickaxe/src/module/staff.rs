//! `/pickaxe admin`: viewing and setting what an account has, online or not.

use strum::IntoEnumIterator;
use vestibule_api::{Argument, Call, Command, Context, Ledger, Outcome, Refusal, Text, tr};

use super::Pickaxe;
use crate::display;
use crate::economy::staff::{ADMIN, Edit, adjusted, balance_command, edit};
use crate::economy::{balances, player_argument};
use crate::rules::{Config, Enchant, HIGHEST_ENCHANT_LEVEL, Progress};

pub(super) fn command(config: &Config) -> Command<Pickaxe> {
    let number = |name, range, change: Edit<Pickaxe>| {
        Command::argument(name, Argument::adjustment(range))
            .run(move |_, cx, call| edit(cx, call, change))
    };
    let level = number("level", 1..=(*config.progression.max_level).into(), set_level);
    let ids = Enchant::iter().map(|enchant| enchant.to_string());
    let enchant = Command::argument("enchant", Argument::one_of(ids)).then(number(
        "level",
        0..=HIGHEST_ENCHANT_LEVEL.unsigned_abs(),
        set_enchant,
    ));
    Command::new("admin")
        .requires(ADMIN)
        .then(Command::new("view").then(player_argument().run(view)))
        .then(Command::new("level").then(player_argument().then(level)))
        .then(Command::new("enchant").then(player_argument().then(enchant)))
        .then(balance_command())
}

fn view(_: &mut Pickaxe, cx: &mut Context<Pickaxe>, call: Call) -> Outcome {
    let (staff, name) = (call.player.clone(), call.text("player").unwrap_or_default());
    cx.find_player(&call.player, name, move |pickaxe, cx, owner| {
        let item = display::item(&pickaxe.config, &owner.record());
        let lines = [balances(&owner)].into_iter().chain(item.lore);
        cx.screen(&staff).message(Text::join(lines, "\n"));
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
    let id = call.text("enchant").unwrap_or_default();
    let named = pickaxe.config.enchants.iter().find(|(it, _)| it.to_string() == id);
    let (&enchant, rules) = named.ok_or_else(|| tr!("pickaxe.staff.off"))?;
    let owned = ledger.record::<Progress>().enchants.entry(enchant).or_default();
    let (level, max) = (adjusted(call, "level", owned.level())?, *rules.max_level);
    if level > max {
        return Err(tr!("pickaxe.staff.too-high", enchant = enchant.name(), max = max).into());
    }
    owned.set_level(level);
    Ok(tr!("pickaxe.staff.enchant", enchant = enchant.name(), level = level))
}
