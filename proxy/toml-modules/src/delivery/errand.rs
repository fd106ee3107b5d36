//! One backend command, and what its reply means.

use vestibule_api::{
    ItemKind, Player, RconCommand, RconError, RconReply, RconTemplate, Text, Value, rcon, tr,
};

use crate::formula::Facts;
use crate::plan::Planned;
use crate::scope::Scope;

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
    Gave(Parcel),
}

#[derive(Clone, Copy)]
struct Parcel {
    item: ItemKind,
    count: u64,
}

impl Parcel {
    fn stacks(self) -> u64 {
        self.count.div_ceil(self.item.stack_size().into())
    }
}

pub(super) enum Verdict {
    Done,
    /// It did nothing. This is for the player.
    Failed(Text),
    Unknown,
}

impl Errand {
    /// Adds a `give` to a list. The list's first looks for room for them all, so that a player
    /// with too little gets nothing, and not a part.
    pub(crate) fn add_give(
        errands: &mut Vec<Self>,
        player: &Player,
        item: ItemKind,
        count: u64,
    ) -> Planned {
        if count == 0 {
            return Ok(());
        }
        if player.backend().is_none() {
            return Err(tr!("modules.delivery.not-there").into());
        }
        let parcel = Parcel { item, count };
        errands.push(Self::give(player, parcel, parcel.stacks())?);
        let stacks = errands.iter().filter_map(Self::parcel).map(Parcel::stacks).sum();
        if let Some((parcel, first)) = errands.iter_mut().find_map(|it| Some((it.parcel()?, it))) {
            *first = Self::give(player, parcel, stacks)?;
        }
        Ok(())
    }

    /// The game would drop on the ground what does not fit, so the command first looks for room.
    fn give(player: &Player, parcel: Parcel, empty_slots: u64) -> Planned<Self> {
        let last_taken =
            INVENTORY_SLOTS.checked_sub(empty_slots).ok_or(tr!("modules.delivery.no-room"))?;
        let command = rcon!(
            "execute unless data entity $player Inventory[$last_taken] run give $player $item $count",
            player = player,
            last_taken = last_taken,
            item = parcel.item,
            count = parcel.count,
        );
        Ok(Self { command, proof: Proof::Gave(parcel) })
    }

    fn parcel(&self) -> Option<Parcel> {
        if let Proof::Gave(parcel) = self.proof { Some(parcel) } else { None }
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
        let complains = COMPLAINTS.iter().any(|it| reply.starts_with(it));
        let refused = || Verdict::Failed(tr!("modules.delivery.refused"));
        match &self.proof {
            _ if reply.starts_with(CRASH) => Verdict::Unknown,
            _ if reply.ends_with(SYNTAX_ERROR) => refused(),
            Proof::Says(expected) if reply.contains(expected) => Verdict::Done,
            _ if complains => refused(),
            Proof::Says(_) if reply.is_empty() => refused(),
            // It may have done a part, as `clear` does for a player who has too few.
            Proof::Says(_) => Verdict::Unknown,
            Proof::NoComplaint => Verdict::Done,
            Proof::Gave(_) if reply.starts_with("Gave ") => Verdict::Done,
            Proof::Gave(_) if reply.is_empty() => Verdict::Failed(tr!("modules.delivery.no-room")),
            Proof::Gave(_) => Verdict::Unknown,
        }
    }
}
