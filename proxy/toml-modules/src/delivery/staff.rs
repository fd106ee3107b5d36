//! `/deliveries`: those whose outcome nobody knows, for staff to confirm or refund.

use vestibule_api::{Argument, Call, Command, Context, Ledger, Outcome, Permission, Text, tr};

use super::{Deliveries, Entry};
use crate::TomlModules;

const SETTLE: Permission = Permission::staff("modules.deliveries");

pub(super) fn command() -> Command<TomlModules> {
    let verdict = |word, arrived| {
        let number = Command::argument("number", Argument::integer(0..=u32::MAX.into()))
            .run(move |_, cx, call| decide(cx, &call, arrived));
        Command::new(word).then(Command::argument("player", Argument::name()).then(number))
    };
    let list = Command::new("deliveries").requires(SETTLE).run(list);
    list.then(verdict("confirm", true)).then(verdict("refund", false))
}

fn list(modules: &mut TomlModules, cx: &mut Context<TomlModules>, call: Call) -> Outcome {
    let doubts = modules.deliveries.in_doubt();
    let heading =
        if doubts.is_empty() { tr!("modules.staff.none") } else { tr!("modules.staff.list") };
    let lines =
        doubts.into_iter().map(|Entry { number, player, module, commands, charges, .. }| {
            let sums =
                Vec::from_iter(charges.iter().map(|(currency, sum)| format!("{sum} {currency}")));
            let charged = if sums.is_empty() { "0".to_owned() } else { sums.join(", ") };
            tr!("modules.staff.line", player = player, number = number, module = module)
                .arg("charged", charged)
                .arg("commands", commands)
        });
    cx.screen(&call.player).message(Text::join([heading].into_iter().chain(lines), "\n"));
    Ok(())
}

fn decide(cx: &mut Context<TomlModules>, call: &Call, arrived: bool) -> Outcome {
    let (staff, name) = (call.player.clone(), call.text("player").unwrap_or_default());
    let number = call.integer("number").unwrap_or_default() as u32;
    cx.find_player(&call.player, name, move |modules, cx, buyer| {
        let (deliveries, account) = (&modules.deliveries, buyer.id());
        if !deliveries.in_doubt().iter().any(|it| (it.account, it.number) == (account, number)) {
            return Err(tr!("modules.staff.unknown", number = number).into());
        }
        let done =
            if arrived { tr!("modules.staff.confirmed") } else { tr!("modules.staff.refunded") };
        let done = done.arg("player", buyer.name()).arg("number", number);
        let close = |ledger: &mut Ledger<'_>| deliveries.close(ledger, account, number, arrived);
        cx.transact(&buyer, close, move |_, cx, closed| {
            // A refusal that we returned would be shown to the buyer.
            cx.screen(&staff).message(closed.map_or_else(Text::from, |()| done));
            Ok(())
        });
        Ok(())
    });
    Ok(())
}

impl Deliveries {
    fn in_doubt(&self) -> Vec<Entry> {
        let mut entries = self.register.get().0.clone();
        entries.retain(|entry| !self.under_way.contains(&(entry.account, entry.number)));
        entries
    }
}
