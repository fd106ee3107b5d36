//! Sending, kicking and addressing those who are online.

use vestibule_api::{Argument, Permission, Player, Text, tr};

use super::{Command, Errand, Perform, Verdict, offering};
use crate::config::HUB;
use crate::proxy::{Handle, Shared};

const SEND: Permission = Permission::staff("vestibule.send");
const KICK: Permission = Permission::staff("vestibule.kick");
const BROADCAST: Permission = Permission::staff("vestibule.broadcast");

pub(super) fn send_command(name: &str, proxy: &Handle) -> Command {
    let place = Command::argument("place", offering(Argument::word(), proxy, places)).perform(send);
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

async fn send(errand: Errand) -> Verdict {
    let (place, places) = (errand.word("place").to_lowercase(), places(&errand.shared));
    if !places.contains(&place) {
        return Err(tr!("vestibule.command.not-one-of", typed = place, words = places.join(", ")));
    }
    let player = errand.reachable()?;
    let backend = Some(place.as_str()).filter(|place| *place != HUB);
    let sent = errand.shared.runtime.summon(&player, backend);
    sent.map_err(|_| tr!("vestibule.staff.already-there", name = player.name()))?;
    errand
        .shared
        .runtime
        .tell(&player, tr!("vestibule.staff.you-were-sent", place = place.as_str()));
    Ok(tr!("vestibule.staff.sent", name = player.name(), place = place))
}

async fn kick(errand: Errand) -> Verdict {
    let player = errand.reachable()?;
    let reason = match errand.word("reason") {
        "" => tr!("vestibule.kick.by-staff"),
        reason => tr!("vestibule.kick.by-staff-for", reason = reason),
    };
    errand.shared.runtime.kick(&player, reason);
    Ok(tr!("vestibule.staff.kicked", name = player.name()))
}

async fn broadcast(errand: Errand) -> Verdict {
    let line = tr!("vestibule.staff.broadcast", message = errand.word("message"));
    let players = errand.shared.runtime.players();
    players.iter().for_each(|player| errand.shared.runtime.tell(player, line.clone()));
    Ok(tr!("vestibule.staff.broadcast-sent", count = players.len()))
}

fn places(shared: &Shared) -> Vec<String> {
    shared.config().backends.keys().cloned().chain([HUB.to_owned()]).collect()
}

impl Errand {
    /// The `player` argument, who must be online. This needs no store.
    fn reachable(&self) -> Result<Player, Text> {
        let typed = self.word("player");
        let mut players = self.shared.runtime.players().into_iter();
        let player = players.find(|player| player.name().eq_ignore_ascii_case(typed));
        let player = player.ok_or_else(|| tr!("vestibule.command.not-online", typed = typed))?;
        self.check_standing(player.account()).map(|()| player)
    }
}
