//! One backend command, and what is expected of it.

use vestibule_api::{
    DeliveryStep, ItemKind, Player, RconCommand, RconTemplate, RconValue, Value, item, rcon, tr,
};

use super::proof::with_receipt;
use super::verdict::{self, Proof};
use crate::formula::Facts;
use crate::plan::{Plan, Planned, Stop};
use crate::scope::{Scope, Situation};

const INVENTORY_SLOTS: u64 = 36;

pub(crate) struct Errand {
    pub(super) command: RconCommand,
    /// What a `give` gives.
    parcel: Option<Parcel>,
    /// What an `rcon` should print.
    expect: Option<String>,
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

    /// The game would drop on the ground what does not fit, so the command first looks for room.
    fn give(self, player: &impl RconValue, last_taken: u64) -> RconCommand {
        rcon!(
            "execute unless data entity $player Inventory[$last_taken] run give $player $item $count",
            player = player,
            last_taken = last_taken,
            item = self.item,
            count = self.count,
        )
    }
}

impl Errand {
    /// Adds a `give` to a list. The list's first looks for room for them all, so that a player
    /// with too little gets nothing, and not a part.
    pub(crate) fn add_give(
        errands: &mut Vec<Self>,
        Situation { player, is_dead, .. }: &Situation,
        item: ItemKind,
        count: u64,
    ) -> Planned {
        if count == 0 {
            return Ok(());
        }
        if player.backend().is_none() {
            return Err(Stop::NotNow(tr!("modules.delivery.not-there")));
        }
        if *is_dead {
            return Err(Stop::NotNow(tr!("modules.delivery.dead")));
        }
        let parcel = Parcel { item, count };
        errands.push(Self::give(player, parcel, parcel.stacks())?);
        let stacks = Self::stacks(errands);
        if let Some((parcel, first)) = errands.iter_mut().find_map(|it| Some((it.parcel?, it))) {
            *first = Self::give(player, parcel, stacks)?;
        }
        Ok(())
    }

    pub(crate) fn is_give(&self) -> bool {
        self.parcel.is_some()
    }

    pub(crate) fn gives_items(&self) -> bool {
        matches!(self.command.last_command(), "give" | "loot")
    }

    pub(crate) fn takes_items(&self) -> bool {
        self.command.as_count().is_some()
    }

    /// An example of a `give`, for the doctor.
    pub(super) fn example() -> RconCommand {
        let parcel = Parcel { item: item!("apple"), count: 1 };
        parcel.give(&RconCommand::nobody(), INVENTORY_SLOTS - 1)
    }

    fn give(player: &Player, parcel: Parcel, empty_slots: u64) -> Planned<Self> {
        let last_taken = INVENTORY_SLOTS.checked_sub(empty_slots).ok_or_else(verdict::no_room)?;
        Ok(Self { command: parcel.give(player, last_taken), parcel: Some(parcel), expect: None })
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
        Ok(Self { command, parcel: None, expect: expect.clone() })
    }

    /// Where value moves each must be confirmed, and in a barter each that takes items. What could
    /// stop such a list halfway is asked before anything is done.
    pub(super) fn steps(plan: &Plan) -> Vec<DeliveryStep> {
        let (errands, player) = (&plan.errands, &plan.situation.player);
        let (moves_value, barters) = (plan.moves_value(), plan.barters());
        let mut steps = Vec::new();
        if moves_value || barters {
            steps.extend(errands.iter().enumerate().filter_map(|(at, it)| it.check_items(at)));
            steps.extend(Self::check_room(errands, player));
        }
        let needs_proof = |errand: &Self| moves_value || (barters && errand.takes_items());
        steps.extend(errands.iter().map(|errand| errand.step(player, needs_proof(errand))));
        steps
    }

    fn step(&self, player: &Player, needs_proof: bool) -> DeliveryStep {
        let (command, name) = (self.command.clone(), player.backend_name().to_owned());
        let (proof, command) = match (self.parcel, self.expect.clone()) {
            (Some(_), _) => (Proof::Gives, command),
            (None, Some(expected)) => (Proof::Says { expected, name }, command),
            (None, None) if needs_proof => (Proof::Succeeds, with_receipt(command)),
            (None, None) => (Proof::Runs, command),
        };
        DeliveryStep::new(command.clone(), move |report, _| proof.judge(&command, report))
    }

    /// A `clear` takes what there is, even if that is too few.
    fn check_items(&self, position: usize) -> Option<DeliveryStep> {
        let (count, command) = self.command.as_count()?;
        let wants_all = self.expect.as_ref().is_none_or(|it| it.contains(&count.to_string()));
        let may_stop_halfway = count > 1 || position > 0;
        (wants_all && may_stop_halfway && command.first_command() == "clear")
            .then(|| DeliveryStep::check(command, move |report| verdict::holds(report, count)))
    }

    /// A `give` looks for room itself, but by then the commands before it are done.
    fn check_room(errands: &[Self], player: &Player) -> Option<DeliveryStep> {
        let before = &errands[..errands.iter().position(Self::is_give)?];
        let makes_room =
            |it: &Self| it.command.last_command() == "clear" && it.command.as_count().is_none();
        let command = rcon!(
            "execute unless data entity $player Inventory[$last_taken]",
            player = player,
            last_taken = INVENTORY_SLOTS.saturating_sub(Self::stacks(errands)),
        );
        (!before.is_empty() && !before.iter().any(makes_room))
            .then(|| DeliveryStep::check(command, verdict::has_room))
    }

    fn stacks(errands: &[Self]) -> u64 {
        errands.iter().filter_map(|it| it.parcel).map(Parcel::stacks).sum()
    }
}
