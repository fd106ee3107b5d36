//! Sending, kicking and addressing those who are online, on any proxy.

use tokio::sync::oneshot;
use vestibule_api::runtime::{Account, Speaker};
use vestibule_api::{Argument, Permission, Player, Refusal, Text, tr};

use super::{Command, CommandResult, Invocation, Order, Perform, suggesting};
use crate::cluster::Message;
use crate::config::HUB;
use crate::directory::Entry;
use crate::proxy::{Handle, Shared};

const SEND: Permission = Permission::staff("vestibule.send");
const KICK: Permission = Permission::staff("vestibule.kick");
const BROADCAST: Permission = Permission::staff("vestibule.broadcast");

const BROADCAST_FORMAT: &str = "vestibule.staff.broadcast";

pub(super) fn send_command(name: &str, proxy: &Handle) -> Command {
    let place = Command::argument("place", suggesting(Argument::word(), proxy, places));
    let place = place.perform_in(Order::Parallel, send);
    Command::new(name)
        .requires(SEND)
        .then(Command::argument("player", Argument::name()).then(place))
}

pub(super) fn kick_command(name: &str, _: &Handle) -> Command {
    let reason = Command::argument("reason", Argument::rest()).perform(kick);
    let player = Command::argument("player", Argument::name()).perform(kick).then(reason);
    Command::new(name).requires(KICK).then(player)
}

pub(super) fn broadcast_command(name: &str, _: &Handle) -> Command {
    let message = Command::argument("message", Argument::rest()).perform(broadcast);
    Command::new(name).requires(BROADCAST).then(message)
}

async fn send(invocation: Invocation) -> CommandResult {
    let (place, places) = (invocation.word("place").to_lowercase(), places(&invocation.shared));
    if !places.contains(&place) {
        return Err(tr!("vestibule.command.not-one-of", typed = place, words = places.join(", ")));
    }
    if let Some(backend) = invocation.shared.config().backends.get(&place) {
        invocation.staff().require(backend.info(&place).permission)?;
    }
    let (account, here) = invocation.reachable().await?;
    let (shared, name) = (&invocation.shared, account.name.as_str());
    let is_sent = match &here {
        Some(player) => send_here(shared, player, &place),
        None if elsewhere(shared, name).is_some_and(|it| *it.place == place) => false,
        None => invocation
            .pass_on(Message::Send { account: account.id, place: place.clone() })
            .map(|()| true)?,
    };
    if !is_sent {
        return Err(tr!("vestibule.staff.already-there", name = name));
    }
    if let Some(player) = here.filter(|_| place != HUB)
        && !arrives(shared, &player, &place).await
    {
        return Err(tr!("vestibule.staff.not-let-in", name = name, place = place));
    }
    Ok(tr!("vestibule.staff.sent", name = name, place = place))
}

async fn arrives(shared: &Shared, player: &Player, backend: &str) -> bool {
    let (sender, has_arrived) = oneshot::channel();
    shared.runtime.after_connecting(player, backend, |it| _ = sender.send(it));
    has_arrived.await.unwrap_or(false)
}

async fn kick(invocation: Invocation) -> CommandResult {
    let ((account, here), reason) = (invocation.reachable().await?, invocation.word("reason"));
    match here {
        Some(player) => kick_here(&invocation.shared, &player, reason),
        None => {
            invocation.pass_on(Message::Kick { account: account.id, reason: reason.to_owned() })?
        }
    }
    Ok(tr!("vestibule.staff.kicked", name = account.name))
}

async fn broadcast(invocation: Invocation) -> CommandResult {
    let (shared, message) = (&invocation.shared, invocation.word("message"));
    let mut count = broadcast_here(shared, Speaker::Here(invocation.staff()), message);
    let placeholders = shared.runtime.placeholders(invocation.staff(), BROADCAST_FORMAT);
    if invocation.pass_on(Message::Broadcast(message.to_owned(), placeholders)).is_ok() {
        count += shared.common.directory.elsewhere().len();
    }
    Ok(tr!("vestibule.staff.broadcast-sent", count = count))
}

/// Returns whether they set out.
pub(crate) fn send_here(shared: &Shared, player: &Player, place: &str) -> bool {
    let is_sent = shared.runtime.summon(player, Some(place).filter(|it| *it != HUB)).is_ok();
    if is_sent {
        shared.runtime.tell(player, tr!("vestibule.staff.you-were-sent", place = place));
    }
    is_sent
}

pub(crate) fn kick_here(shared: &Shared, player: &Player, reason: &str) {
    let reason = match reason {
        "" => tr!("vestibule.kick.by-staff"),
        reason => tr!("vestibule.kick.by-staff-for", reason = reason),
    };
    shared.runtime.kick(player, reason);
}

/// Returns how many saw it.
pub(crate) fn broadcast_here(shared: &Shared, speaker: Speaker<'_>, message: &str) -> usize {
    shared.runtime.announce(speaker, &tr!(BROADCAST_FORMAT, message = message), None)
}

/// Whoever has this name on another proxy.
pub(super) fn elsewhere(shared: &Shared, name: &str) -> Option<Entry> {
    let mut all = shared.common.directory.elsewhere().into_iter();
    all.find(|entry| entry.profile.name.eq_ignore_ascii_case(name))
}

fn places(shared: &Shared) -> Vec<String> {
    shared.config().backends.keys().cloned().chain([HUB.to_owned()]).collect()
}

impl Invocation {
    /// The `player` argument, who must be online, with their connection if it is to this proxy.
    /// That needs no store.
    async fn reachable(&self) -> Result<(Account, Option<Player>), Text> {
        let typed = self.word("player");
        let mut players = self.shared.runtime.players().into_iter();
        let here = players.find(|player| player.name().eq_ignore_ascii_case(typed));
        let account = match &here {
            Some(player) => player.account().clone(),
            None if elsewhere(&self.shared, typed).is_some() => self.target().await?.account,
            None => return Err(tr!("vestibule.command.not-online", typed = typed)),
        };
        self.check_rank(&account).map(|()| (account, here))
    }

    pub(super) fn pass_on(&self, message: Message) -> Result<(), Text> {
        if self.shared.cluster.tell(|| message) {
            Ok(())
        } else {
            Err(Refusal::StoreUnavailable.into())
        }
    }
}
