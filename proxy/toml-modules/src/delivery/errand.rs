//! One backend command, and what its reply means.

use vestibule_api::{
    ItemKind, Player, RconCommand, RconError, RconReply, RconTemplate, Text, Value, rcon, tr,
};

use crate::formula::Facts;
use crate::plan::Planned;
use crate::scope::{Scope, Situation};

const INVENTORY_SLOTS: u64 = 36;

/// RCON has no status, so a failure is known by how the game begins its reply.
const COMPLAINTS: [&str; 14] = [
    "No player was found",
    "No entity was found",
    "That player does not exist",
    "No items were found",
    "No blocks were filled",
    "That position is",
    "Test failed",
    "Nothing changed",
    "Can't give more than",
    "Unable to ",
    "Could not ",
    "Couldn't ",
    "Unknown scoreboard objective",
    "Unknown function",
];

/// How it ends a reply to a command that it cannot parse.
const SYNTAX_ERROR: &str = "<--[HERE]";

/// The command threw an exception, perhaps halfway through.
const CRASH: &str = "An unexpected error occurred";

pub(crate) struct Errand {
    pub(super) command: RconCommand,
    proof: Proof,
}

enum Proof {
    NoComplaint,
    Says(String),
    Gave,
}

pub(super) enum Verdict {
    Done,
    /// It did nothing. This is for the player.
    Failed(Text),
    Unknown,
}

impl Errand {
    /// The game would drop on the ground what does not fit, so the command first looks for room.
    pub(crate) fn give(situation: &Situation, item: ItemKind, count: u64) -> Planned<Option<Self>> {
        let (player, stacks) = (&situation.player, count.div_ceil(item.stack_size().into()));
        if count == 0 {
            return Ok(None);
        }
        if player.backend().is_none() {
            return Err(tr!("modules.delivery.not-there").into());
        }
        let last_taken =
            INVENTORY_SLOTS.checked_sub(stacks).ok_or(tr!("modules.delivery.no-room"))?;
        let command = rcon!(
            "execute unless data entity $player Inventory[$last_taken] run give $player $item $count",
            player = player,
            last_taken = last_taken,
            item = item,
            count = count,
        );
        Ok(Some(Self { command, proof: Proof::Gave }))
    }

    pub(crate) fn own(
        scope: Scope<'_>,
        player: &Player,
        template: &RconTemplate,
        expect: &Option<String>,
        server: Option<&String>,
    ) -> Planned<Self> {
        let command = template.fill(|name| scope.value(name)).map_err(|unfit| unfit.to_string())?;
        let names_player =
            template.slots().any(|it| matches!(scope.value(it), Some(Value::Player(_))));
        let command = match (server, player.backend()) {
            (Some(server), _) => command.on(server),
            (None, Some(backend)) if !names_player => command.on(&backend),
            _ => command,
        };
        Ok(Self { command, proof: expect.clone().map_or(Proof::NoComplaint, Proof::Says) })
    }

    pub(super) fn judge(&self, reply: &RconReply) -> Verdict {
        let reply = match reply {
            Ok(reply) => reply.trim(),
            Err(RconError::Unknown) => return Verdict::Unknown,
            Err(_) => return Verdict::Failed(tr!("modules.delivery.unreachable")),
        };
        let complains =
            reply.ends_with(SYNTAX_ERROR) || COMPLAINTS.iter().any(|it| reply.starts_with(it));
        let refused = || Verdict::Failed(tr!("modules.delivery.refused"));
        match &self.proof {
            _ if reply.starts_with(CRASH) => Verdict::Unknown,
            _ if reply.ends_with(SYNTAX_ERROR) => refused(),
            Proof::Says(expected) if reply.contains(expected) => Verdict::Done,
            Proof::Says(_) => refused(),
            _ if complains => refused(),
            Proof::NoComplaint => Verdict::Done,
            Proof::Gave if reply.starts_with("Gave ") => Verdict::Done,
            Proof::Gave if reply.is_empty() => Verdict::Failed(tr!("modules.delivery.no-room")),
            Proof::Gave => Verdict::Unknown,
        }
    }
}
