//! Who is in which group, and what they were granted or denied in person.

use vestibule_api::{Argument, Permission, Text, tr};
use vestibule_host::Control;
use vestibule_host::access::Rule;
use vestibule_host::config::Grant;
use vestibule_host::permissions::{ALWAYS_JOIN, Rank};

use super::target::Target;
use super::{Command, CommandResult, Invocation, Perform, ProxyRef, commas, listing, suggesting};
use crate::limits;

const PERMISSIONS: Permission = Permission::staff("vestibule.permissions");

pub(super) fn command(name: &str, proxy: &ProxyRef) -> Command {
    let groups = |control: &Control| control.access().policy().groups.names();
    let group = || Command::argument("group", suggesting(Argument::word(), proxy, groups));
    let node = || Command::argument("node", suggesting(Argument::rest(), proxy, nodes));
    let player = Command::argument("player", Argument::name())
        .perform(show)
        .then(Command::new("join").then(group().perform(join)))
        .then(Command::new("leave").then(group().perform(leave)))
        .then(Command::new("grant").then(node().perform(|invocation| set(invocation, Some(true)))))
        .then(Command::new("deny").then(node().perform(|invocation| set(invocation, Some(false)))))
        .then(Command::new("unset").then(node().perform(|invocation| set(invocation, None))));
    Command::new(name).requires(PERMISSIONS).then(player)
}

pub(super) fn groups_command(name: &str, _: &ProxyRef) -> Command {
    Command::new(name).requires(PERMISSIONS).perform(groups)
}

async fn groups(invocation: Invocation) -> CommandResult {
    let (policy, rules) = (invocation.control.access().policy(), invocation.rules());
    let lines = policy.groups.names().into_iter().map(|name| {
        let members = rules.ranks.values().filter(|rank| rank.groups.contains(&name)).count();
        let nodes = commas(policy.groups.grants(&name).into_iter().flatten().map(Grant::to_string));
        tr!("vestibule.staff.group", name = name, members = members, nodes = nodes)
    });
    Ok(listing(tr!("vestibule.staff.groups"), lines))
}

async fn show(invocation: Invocation) -> CommandResult {
    let target = invocation.target().await?;
    Ok(target.remark(describe(&target, &invocation.rank_of(&target))))
}

async fn join(invocation: Invocation) -> CommandResult {
    let (group, known) = (
        invocation.word("group").to_lowercase(),
        invocation.control.access().policy().groups.names(),
    );
    if !known.contains(&group) {
        return Err(tr!("vestibule.command.not-one-of", typed = group, words = known.join(", ")));
    }
    let join = |rank: &mut Rank| {
        rank.groups.retain(|other| *other != group);
        rank.groups.push(group.clone());
    };
    invocation.change_rank(join).await
}

async fn leave(invocation: Invocation) -> CommandResult {
    let group = invocation.word("group");
    invocation
        .change_rank(|rank| rank.groups.retain(|other| !other.eq_ignore_ascii_case(group)))
        .await
}

async fn set(invocation: Invocation, allows: Option<bool>) -> CommandResult {
    let typed = invocation.word("node");
    let grant = Grant::try_from(typed.to_owned()).ok().filter(|grant| grant.allows);
    let grant = grant.ok_or_else(|| tr!("vestibule.staff.not-a-node", typed = typed))?;
    let set = |rank: &mut Rank| {
        rank.grants.retain(|other| other.pattern != grant.pattern);
        rank.grants.extend(allows.map(|allows| Grant { allows, ..grant.clone() }));
    };
    let done = invocation.change_rank(set).await?;
    let is_known =
        allows.is_none() || nodes(&invocation.control).iter().any(|node| grant.covers(node));
    Ok(if is_known { done } else { done + tr!("vestibule.staff.unknown-node", node = typed) })
}

impl Invocation {
    pub(super) fn rank_of(&self, target: &Target) -> Rank {
        self.rules().rank_of(&target.account).map(|(_, rank)| rank.clone()).unwrap_or_default()
    }

    async fn change_rank(&self, change: impl FnOnce(&mut Rank)) -> CommandResult {
        let target = self.target().await?;
        self.check_rank(&target.account)?;
        let before = self.rank_of(&target);
        let mut after = before.clone();
        change(&mut after);
        if after == before {
            return Err(tr!("vestibule.staff.no-change") + " " + describe(&target, &before));
        }
        if after.grants.len() > limits::PERSONAL_GRANTS {
            return Err(tr!("vestibule.staff.too-many-grants", most = limits::PERSONAL_GRANTS));
        }
        let account = &target.account;
        if let Some(node) = self.lacks((account, Some(&after)), (account, Some(&before))) {
            return Err(tr!("vestibule.staff.not-yours-to-give", node = node));
        }
        let key = self.rules().rank_of(account).map_or(target.key.clone(), |(key, _)| key.clone());
        let done = target.remark(describe(&target, &after));
        self.set_rule(Rule::Rank(key, Some(after).filter(|rank| *rank != Rank::default()))).await?;
        Ok(done)
    }
}

pub(super) fn describe(target: &Target, rank: &Rank) -> Text {
    let (groups, grants) =
        (commas(rank.groups.clone()), commas(rank.grants.iter().map(Grant::to_string)));
    tr!("vestibule.staff.rank", name = target.name(), groups = groups, grants = grants)
}

fn nodes(control: &Control) -> Vec<String> {
    let permissions = control.runtime().permissions().into_iter().chain([ALWAYS_JOIN]);
    let mut nodes = Vec::from_iter(permissions.map(|permission| permission.node().to_owned()));
    nodes.sort();
    nodes.dedup();
    nodes
}
