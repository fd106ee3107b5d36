//! The staff's whitelist, which adds to that of `access.toml`.

use vestibule_api::{Argument, Permission, tr};
use vestibule_host::access::Rule;
use vestibule_host::permissions::ALWAYS_JOIN;
use vestibule_module::PlayerExt;

use super::sanctions::keys_of;
use super::{Command, CommandResult, Invocation, Perform, ProxyRef, commas, suggesting};

const WHITELIST: Permission = Permission::staff("vestibule.whitelist");

pub(super) fn command(name: &str, proxy: &ProxyRef) -> Command {
    let listed = suggesting(Argument::word(), proxy, |control| {
        control.access().rules().allowed.values().cloned().collect()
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

async fn show(invocation: Invocation) -> CommandResult {
    let rules = invocation.rules();
    let heading = match rules.whitelist || invocation.control.access().file().whitelist {
        true => tr!("vestibule.staff.whitelist-on"),
        false => tr!("vestibule.staff.whitelist-off"),
    };
    let names = commas(rules.allowed.values().map(String::as_str));
    Ok(heading + "\n" + tr!("vestibule.staff.whitelisted", names = names))
}

async fn switch_on(invocation: Invocation) -> CommandResult {
    let (staff, access) = (invocation.staff(), invocation.control.access().file());
    let is_listed = invocation.rules().allows(staff.account()) || access.allows(staff.account());
    if !is_listed && !staff.can(ALWAYS_JOIN) {
        return Err(tr!("vestibule.staff.whitelist-yourself"));
    }
    invocation.set_rule(Rule::Whitelist(true)).await.map(|()| tr!("vestibule.staff.whitelist-on"))
}

async fn switch_off(invocation: Invocation) -> CommandResult {
    if invocation.control.access().file().whitelist {
        return Err(tr!("vestibule.staff.whitelist-in-file"));
    }
    invocation.set_rule(Rule::Whitelist(false)).await.map(|()| tr!("vestibule.staff.whitelist-off"))
}

async fn add(invocation: Invocation) -> CommandResult {
    let target = invocation.target().await?;
    invocation.set_rule(Rule::Allow(target.key.clone(), Some(target.name().to_owned()))).await?;
    Ok(target.remark(tr!("vestibule.staff.allowed", name = target.name())))
}

async fn remove(invocation: Invocation) -> CommandResult {
    let (target, rules) = (invocation.target().await?, invocation.rules());
    invocation.check_rank(&target.account)?;
    if invocation.control.access().file().allows(&target.account) {
        return Err(tr!("vestibule.staff.allowed-in-file", name = target.name()));
    }
    if !rules.allows(&target.account) {
        return Err(tr!("vestibule.staff.not-allowed", name = target.name()));
    }
    let lines =
        keys_of(&target.account, &rules.allowed).map(|who| Rule::Allow(who, None)).collect();
    invocation.set_rules(lines).await?;
    Ok(tr!("vestibule.staff.disallowed", name = target.name()))
}
