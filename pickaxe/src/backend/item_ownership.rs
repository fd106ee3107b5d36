//! Makes sure that a player has their own current pickaxe, and no other.
//!
//! Each new pickaxe has a new serial, which is stored before the item is given. All earlier ones
//! are then void, so at most one is valid whether or not the command succeeds.

use super::commands::counted;
use super::{BackendRecord, Commands, Host, SECOND, Stay};
use crate::prelude::*;

const INVENTORY_SLOTS: u64 = 36;

/// The tick at which each account may use `/pickaxe give` again.
pub(super) type Cooldowns = BTreeMap<Uuid, u64>;

/// The commands of a check, in order. Only the first runs for a player who has no [`Claim`].
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    ClearVoid,
    CountCurrent,
    CountStacks,
    Give,
}

/// What follows a [`Step`].
pub(super) enum Next {
    Run(Step),
    /// Store the [`next_serial`], and then [`Step::Give`].
    Replace,
    Done,
    ClaimMet {
        is_new: bool,
    },
    NoRoom,
    Unexpected,
}

impl Step {
    pub(super) fn command(self, commands: &Commands) -> RconCommand {
        match self {
            Self::ClearVoid => commands.clear_void(),
            Self::CountCurrent => commands.count_current(),
            Self::CountStacks => commands.count_stacks(),
            Self::Give => commands.give(),
        }
    }

    pub(super) fn next(self, report: &RconReport, has_claim: bool) -> Next {
        match (self, counted(report)) {
            (Self::ClearVoid, _) if has_claim => Next::Run(Self::CountCurrent),
            (Self::ClearVoid, _) => Next::Done,
            (Self::CountCurrent, Some(0)) => Next::Run(Self::CountStacks),
            (Self::CountCurrent, Some(_)) => Next::ClaimMet { is_new: false },
            (Self::CountStacks, Some(..INVENTORY_SLOTS)) => Next::Replace,
            (Self::CountStacks, Some(_)) => Next::NoRoom,
            (Self::Give, _) => match report.status {
                RconStatus::Succeeded(_) => Next::ClaimMet { is_new: true },
                RconStatus::NotRun if !report.has_syntax_error() => Next::NoRoom,
                _ => Next::Unexpected,
            },
            (_, None) => Next::Unexpected,
        }
    }
}

pub(super) fn next_serial(ledger: &mut Ledger<'_>) -> Outcome {
    let record = ledger.record::<BackendRecord>();
    record.serial = record.serial.checked_add(1).ok_or(Refusal::Overflow)?;
    Ok(())
}

/// Why a player is to be given a pickaxe, if they have none.
#[derive(Clone, Copy, PartialEq)]
enum Claim {
    Arrival,
    Respawn,
    Request,
}

#[derive(Default)]
pub(super) struct Ownership {
    pub(super) needs_check: bool,
    next_check: u64,
    claim: Option<Claim>,
    /// Whether the player has been told why their claim waits.
    was_told: bool,
    died_at: Option<u64>,
}

impl Ownership {
    pub(super) fn on_arrival() -> Self {
        Self { claim: Some(Claim::Arrival), needs_check: true, ..Self::default() }
    }

    pub(super) fn has_claim(&self) -> bool {
        self.claim.is_some()
    }

    pub(super) fn is_dead(&self) -> bool {
        self.died_at.is_some()
    }

    /// Whether to start a check now. There is at most one a second.
    pub(super) fn take_due_check(&mut self, now: u64) -> bool {
        let is_due = self.needs_check && now >= self.next_check;
        if is_due {
            (self.needs_check, self.next_check) = (false, now + SECOND);
        }
        is_due
    }

    pub(super) fn request(&mut self) {
        self.set_claim(Claim::Request);
    }

    /// The command may fail: the dropped pickaxe is void anyway once they have another.
    pub(super) fn die(&mut self, cx: &mut Context<impl Host>, stay: &Stay) {
        self.died_at = Some(cx.ticks());
        if stay.config.prevent_death_drop {
            cx.rcon(stay.commands().destroy_dropped(), |_, _, _| {});
        }
    }

    pub(super) fn respawn(&mut self, cx: &mut Context<impl Host>, stay: &Stay) {
        let dead_for = self.died_at.take().map_or(0, |tick| cx.ticks() - tick);
        if !stay.config.prevent_death_drop || self.has_claim() {
            self.needs_check = true;
        } else if dead_for <= *stay.config.recovery_timeout_minutes * 60 * SECOND {
            self.set_claim(Claim::Respawn);
        } else {
            cx.screen(&stay.player).message(tr!("pickaxe.backend.too-late"));
        }
    }

    pub(super) fn meet_claim(
        &mut self,
        cx: &mut Context<impl Host>,
        stay: &Stay,
        cooldowns: &mut Cooldowns,
        is_new: bool,
    ) {
        let claim = self.claim.take();
        if is_new && claim == Some(Claim::Request) {
            let cooldown = *stay.config.backend.give_cooldown_seconds * SECOND;
            cooldowns.insert(stay.player.id(), cx.ticks() + cooldown);
        }
        let mut screen = cx.screen(&stay.player);
        if is_new {
            screen.sound(sound!("item.armor.equip_diamond"));
        }
        screen.message(match (claim, is_new) {
            (Some(Claim::Respawn), true) => tr!("pickaxe.backend.recovered"),
            (_, true) => tr!("pickaxe.backend.given"),
            (Some(Claim::Request), false) => tr!("pickaxe.backend.not-lost"),
            (_, false) => return,
        });
    }

    pub(super) fn explain_no_room(&mut self, cx: &mut Context<impl Host>, stay: &Stay) {
        if !std::mem::replace(&mut self.was_told, true) {
            cx.screen(&stay.player).message(tr!("pickaxe.backend.no-room"));
        }
    }

    /// Only a player who asked is told that RCON is down.
    pub(super) fn explain_delay(&mut self, cx: &mut Context<impl Host>, stay: &Stay) {
        if self.claim == Some(Claim::Request) && !std::mem::replace(&mut self.was_told, true) {
            cx.screen(&stay.player).message(tr!("pickaxe.backend.delayed"));
        }
    }

    fn set_claim(&mut self, claim: Claim) {
        (self.claim, self.was_told, self.needs_check) = (Some(claim), false, true);
    }
}
