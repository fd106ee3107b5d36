//! Seeing that each player has their own current pickaxe, and no other.
//!
//! Every pickaxe that is given has a new serial, which is durable first. So whatever becomes of
//! the command, and wherever the last one lies, at most one is not void.

use vestibule_api::{
    Call, Command, Context, Ledger, Outcome, Permission, Player, RconReport, RconStatus, Refusal,
    sound, tr,
};

use super::{Commands, Dealings, SECOND, Visitor, console};
use crate::Pickaxe;

const GIVE: Permission = Permission::everyone("pickaxe.give");
const INVENTORY_SLOTS: u64 = 36;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Claim {
    Arrival,
    Respawn,
    Request,
}

pub(crate) fn command() -> Command<Pickaxe> {
    Command::new("give").requires(GIVE).run(Pickaxe::request)
}

impl Pickaxe {
    fn request(&mut self, cx: &mut Context<Self>, call: Call) -> Outcome {
        let player = &call.player;
        let visitor = self.backend.visitors.get_mut(player);
        let visitor = visitor.ok_or_else(|| tr!("pickaxe.backend.not-here"))?;
        let until = self.backend.cooldowns.get(&player.id()).copied().unwrap_or(0);
        if let ticks @ 1.. = until.saturating_sub(cx.ticks()) {
            return Err(tr!("pickaxe.backend.cooldown", seconds = ticks.div_ceil(SECOND)).into());
        }
        visitor.lay(Claim::Request);
        self.tend(cx, player);
        Ok(())
    }

    /// If the command fails, what they dropped is void as soon as they have another.
    pub(super) fn die(&mut self, cx: &mut Context<Self>, player: &Player) {
        let Some(visitor) = self.backend.visitors.get_mut(player) else { return };
        visitor.died_at = Some(cx.ticks());
        if self.config.prevent_death_drop {
            cx.rcon(Commands::of(player).destroy_dropped(), |_, _, _| {});
        }
    }

    pub(super) fn respawn(&mut self, cx: &mut Context<Self>, player: &Player) {
        let Some(visitor) = self.backend.visitors.get_mut(player) else { return };
        let dead_for = visitor.died_at.take().map_or(0, |tick| cx.ticks() - tick);
        visitor.hotbar.forget();
        if !self.config.prevent_death_drop || visitor.claim.is_some() {
            visitor.needs_inspection = true;
        } else if dead_for <= *self.config.recovery_timeout_minutes * 60 * SECOND {
            visitor.lay(Claim::Respawn);
        } else {
            cx.screen(player).message(tr!("pickaxe.backend.too-late"));
        }
    }

    /// An errand: removes what is void, and meets any claim.
    pub(super) fn inspect(&mut self, cx: &mut Context<Self>, player: &Player) {
        self.step(cx, player, Commands::of(player).clear_void(), |pickaxe, cx, player, report| {
            if console::counted(report).is_some_and(|removed| removed > 0) {
                cx.screen(player).message(tr!("pickaxe.backend.void"));
            }
            match pickaxe.backend.visitors.get(player).and_then(|visitor| visitor.claim) {
                Some(_) => pickaxe.give_if_missing(cx, player),
                None => pickaxe.end_inspection(cx, player),
            }
        });
    }

    fn give_if_missing(&mut self, cx: &mut Context<Self>, player: &Player) {
        self.step(
            cx,
            player,
            Commands::of(player).count_current(),
            |pickaxe, cx, player, report| match console::counted(report) {
                Some(0) => pickaxe.give_if_room(cx, player),
                Some(_) => pickaxe.meet_claim(cx, player, false),
                None => pickaxe.puzzle_over(cx, player, report),
            },
        );
    }

    fn give_if_room(&mut self, cx: &mut Context<Self>, player: &Player) {
        self.step(
            cx,
            player,
            Commands::of(player).count_stacks(),
            |pickaxe, cx, player, report| match console::counted(report) {
                Some(..INVENTORY_SLOTS) => pickaxe.give_new(cx, player),
                Some(_) => pickaxe.wait_for_room(cx, player),
                None => pickaxe.puzzle_over(cx, player, report),
            },
        );
    }

    fn give_new(&mut self, cx: &mut Context<Self>, player: &Player) {
        let void_the_last = |ledger: &mut Ledger<'_>| {
            let dealings = ledger.record::<Dealings>();
            dealings.serial = dealings.serial.checked_add(1).ok_or(Refusal::Overflow)?;
            Ok(())
        };
        let (owner, visit) = (player.clone(), self.visit_of(player));
        cx.transact(player, void_the_last, move |pickaxe, cx, durable| {
            match durable {
                _ if pickaxe.visit_of(&owner) != visit => {}
                Ok(()) => pickaxe.hand_over(cx, &owner),
                Err(_) => pickaxe.fail_errand(cx, &owner),
            }
            Ok(())
        });
    }

    fn hand_over(&mut self, cx: &mut Context<Self>, player: &Player) {
        let give = Commands::of(player).give();
        self.step(cx, player, give, |pickaxe, cx, player, report| match report.status {
            RconStatus::Succeeded(_) => pickaxe.meet_claim(cx, player, true),
            RconStatus::NotRun if !report.has_syntax_error() => pickaxe.wait_for_room(cx, player),
            _ => pickaxe.puzzle_over(cx, player, report),
        });
    }

    fn meet_claim(&mut self, cx: &mut Context<Self>, player: &Player, is_new: bool) {
        let Some(visitor) = self.backend.visitors.get_mut(player) else { return };
        visitor.hotbar.forget();
        visitor.worn.clear();
        visitor.is_outdated = true;
        let claim = visitor.claim.take();
        if is_new {
            cx.screen(player).sound(sound!("item.armor.equip_diamond"));
        }
        if is_new && claim == Some(Claim::Request) {
            let cooldown = *self.config.backend.give_cooldown_seconds * SECOND;
            self.backend.cooldowns.insert(player.id(), cx.ticks() + cooldown);
        }
        let news = match claim {
            Some(Claim::Respawn) if is_new => Some(tr!("pickaxe.backend.recovered")),
            Some(Claim::Request) if !is_new => Some(tr!("pickaxe.backend.not-lost")),
            _ => is_new.then(|| tr!("pickaxe.backend.given")),
        };
        if let Some(news) = news {
            cx.screen(player).message(news);
        }
        self.end_inspection(cx, player);
    }

    fn wait_for_room(&mut self, cx: &mut Context<Self>, player: &Player) {
        if let Some(visitor) = self.backend.visitors.get_mut(player)
            && !std::mem::replace(&mut visitor.knows_it_waits, true)
        {
            cx.screen(player).message(tr!("pickaxe.backend.no-room"));
        }
        self.finish_errand(cx, player);
    }

    /// The pickaxe may have come back within reach of a command.
    fn end_inspection(&mut self, cx: &mut Context<Self>, player: &Player) {
        if let Some(visitor) = self.backend.visitors.get_mut(player) {
            visitor.needs_dressing = visitor.is_outdated;
        }
        self.finish_errand(cx, player);
    }

    /// Trying again at once would get the same reply, so this waits for the inventory to change.
    pub(super) fn puzzle_over(
        &mut self,
        cx: &mut Context<Self>,
        player: &Player,
        report: &RconReport,
    ) {
        if (report.has_syntax_error() || report.status == RconStatus::Unchecked)
            && let Some(visitor) = self.backend.visitors.get_mut(player)
            && !std::mem::replace(&mut visitor.was_refused, true)
        {
            tracing::warn!(
                player = player.name(),
                text = report.text.as_str(),
                "the backend refused a pickaxe command; run `vestibule doctor`"
            );
        }
        self.finish_errand(cx, player);
    }
}

impl Visitor {
    fn lay(&mut self, claim: Claim) {
        (self.claim, self.knows_it_waits, self.needs_inspection) = (Some(claim), false, true);
    }

    /// Only one who asked is waiting for an answer.
    pub(super) fn explain_delay(&mut self, cx: &mut Context<Pickaxe>, player: &Player) {
        if self.claim == Some(Claim::Request) && !std::mem::replace(&mut self.knows_it_waits, true)
        {
            cx.screen(player).message(tr!("pickaxe.backend.delayed"));
        }
    }
}
