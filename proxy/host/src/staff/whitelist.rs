//! The staff's whitelist, which adds to that of `access.toml`.

use vestibule_api::{Argument, Permission, tr};

use super::sanctions::keys_of;
use super::{Command, Errand, Perform, Verdict, commas, offering};
use crate::door::{ALWAYS_JOIN, Rule};
use crate::proxy::Handle;

const WHITELIST: Permission = Permission::staff("vestibule.whitelist");

pub(super) fn command(name: &str, proxy: &Handle) -> Command {
    let listed = offering(Argument::word(), proxy, |shared| {
        shared.door.rules.load().allowed.values().cloned().collect()
    });
    Command::new(name)
        .requires(WHITELIST)
        .perform(show)
        .then(Command::new("on").perform(switch_on))
        .then(Command::new("off").perform(switch_off))
        .then(Command::new("list").perform(show))
        .then(Command::new("add").then(Command::argument("player", Argument::name()).perform(add)))
        .then(Command::new("remove").then(Command::argument("player", listed).perform(remove)))
}

async fn show(errand: Errand) -> Verdict {
    let rules = errand.rules();
    let heading = match rules.whitelist || errand.shared.door.access.load().whitelist {
        true => tr!("vestibule.staff.whitelist-on"),
        false => tr!("vestibule.staff.whitelist-off"),
    };
    let names = commas(rules.allowed.values().map(String::as_str));
    Ok(heading + "\n" + tr!("vestibule.staff.whitelisted", names = names))
}

async fn switch_on(errand: Errand) -> Verdict {
    let (staff, access) = (errand.staff(), errand.shared.door.access.load_full());
    let is_listed = errand.rules().allows(staff.account()) || access.allows(staff.account());
    if !is_listed && !staff.can(ALWAYS_JOIN) {
        return Err(tr!("vestibule.staff.whitelist-yourself"));
    }
    errand.enact(Rule::Whitelist(true)).await.map(|()| tr!("vestibule.staff.whitelist-on"))
}

async fn switch_off(errand: Errand) -> Verdict {
    if errand.shared.door.access.load().whitelist {
        return Err(tr!("vestibule.staff.whitelist-in-file"));
    }
    errand.enact(Rule::Whitelist(false)).await.map(|()| tr!("vestibule.staff.whitelist-off"))
}

async fn add(errand: Errand) -> Verdict {
    let target = errand.target().await?;
    errand.enact(Rule::Allow(target.key.clone(), Some(target.name().to_owned()))).await?;
    Ok(target.remark(tr!("vestibule.staff.allowed", name = target.name())))
}

async fn remove(errand: Errand) -> Verdict {
    let (target, rules) = (errand.target().await?, errand.rules());
    errand.check_standing(&target.account)?;
    if errand.shared.door.access.load().allows(&target.account) {
        return Err(tr!("vestibule.staff.allowed-in-file", name = target.name()));
    }
    if !rules.allows(&target.account) {
        return Err(tr!("vestibule.staff.not-allowed", name = target.name()));
    }
    let lines =
        keys_of(&target.account, &rules.allowed).map(|who| Rule::Allow(who, None)).collect();
    errand.enact_all(lines).await?;
    Ok(tr!("vestibule.staff.disallowed", name = target.name()))
}
