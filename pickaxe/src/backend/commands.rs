//! The RCON commands that find, give and remove items. Each is judged by its result value, never
//! by the text that it prints.

use super::{BackendRecord, modifier};
use crate::prelude::*;

/// The effect flickers in its last ten seconds, so it is renewed before then.
const NIGHT_VISION_SECONDS: u64 = 20;

/// The commands for one player.
pub(super) struct Commands {
    player: RconCommand,
    /// What their current pickaxe has in its `custom_data`, and no other item has.
    mark: RconCommand,
}

impl Commands {
    pub(super) fn of(player: &Player) -> Self {
        let serial = player.record::<BackendRecord>().serial;
        Self::new(rcon!("$player", player = player), player.id(), serial)
    }

    fn new(player: RconCommand, owner: Uuid, serial: u32) -> Self {
        let mark = rcon!(
            r#"{vestibule_pickaxe:{owner:"$owner",serial:$serial}}"#,
            owner = owner,
            serial = serial,
        );
        Self { player, mark }
    }

    /// One of each form, for the doctor.
    pub(super) fn examples() -> Vec<RconCommand> {
        let nobody = Self::new(RconCommand::nobody(), Uuid::nil(), 1);
        let (material, text) = (item!("diamond_pickaxe"), Text::markup("&b&lA \"b\" &7c"));
        let powers = modifier::powers(1.5, 1.5, 1.5);
        vec![
            nobody.give(),
            nobody.destroy_dropped(),
            nobody.clear_void(),
            nobody.count_current(),
            nobody.clear_plain(item!("diamond"), 1),
            nobody.count_stacks(),
            nobody.find_slot(),
            nobody.if_held(&slot(0)),
            nobody.night_vision(),
            nobody.make_unenchantable(&slot(0)),
            nobody.modify(&slot(0), &modifier::body(material, true, &powers)),
            nobody.modify(&slot(0), &modifier::tool(material)),
            nobody.modify(&off_hand(), &modifier::name(&text)),
            nobody.modify(&slot(0), &modifier::lore(true, std::slice::from_ref(&text))),
            nobody.modify(&slot(0), &modifier::lore(false, &[Text::default()])),
        ]
    }

    /// Does not run if the inventory is full, where the game would drop the item.
    ///
    /// The item has neither `enchantments` nor durability, so anvils, grindstones and enchanting
    /// tables refuse it. Whatever a player spent on it there would be lost with the item.
    pub(super) fn give(&self) -> RconCommand {
        rcon!(
            "execute unless data entity $player Inventory[35] run \
             give $player $item[custom_data=$mark,unbreakable={},!max_damage,!damage,\
             !enchantments,tooltip_display={hidden_components:\
             [\"unbreakable\",\"attribute_modifiers\"]}] 1",
            player = self.player,
            item = modifier::ITEM,
            mark = self.mark,
        )
    }

    /// Removes their current pickaxe from the ground. Namespaced, as EssentialsX replaces `kill`.
    pub(super) fn destroy_dropped(&self) -> RconCommand {
        rcon!(
            "execute if entity $player run \
             kill @e[type=item,nbt={Item:{components:{\"minecraft:custom_data\":$mark}}}]",
            player = self.player,
            mark = self.mark,
        )
        .namespaced()
    }

    /// Removes the curse that the first release gave, unless the owner has added enchantments.
    pub(super) fn make_unenchantable(&self, slot: &RconCommand) -> RconCommand {
        rcon!(
            "execute if items entity $player $slot \
             *[custom_data~$mark,enchantments={}|enchantments={vanishing_curse:1}] \
             run item modify entity $player $slot $modifier",
            player = self.player,
            slot = slot,
            mark = self.mark,
            modifier = modifier::unenchantable(),
        )
    }

    /// Removes every pickaxe of ours but their current one. `clear` also reaches the cursor.
    pub(super) fn clear_void(&self) -> RconCommand {
        rcon!(
            "clear $player *[custom_data~{vestibule_pickaxe:{}},!custom_data~$mark]",
            player = self.player,
            mark = self.mark,
        )
    }

    /// A `clear` of none only counts.
    pub(super) fn count_current(&self) -> RconCommand {
        rcon!("clear $player *[custom_data~$mark] 0", player = self.player, mark = self.mark)
    }

    /// Removes up to `most`, and none that somebody has named or marked.
    pub(super) fn clear_plain(&self, item: ItemKind, most: u64) -> RconCommand {
        rcon!(
            "clear $player $item[!custom_name,!custom_data] $most",
            player = self.player,
            item = item,
            most = most,
        )
    }

    pub(super) fn count_plain(&self, item: ItemKind) -> RconCommand {
        self.clear_plain(item, 0)
    }

    /// Comes before a `give`, so that waiting for room uses up no serials. The first test tells
    /// a player who has left from one who has nothing.
    pub(super) fn count_stacks(&self) -> RconCommand {
        rcon!("execute if entity $player if data entity $player Inventory[]", player = self.player)
    }

    pub(super) fn find_slot(&self) -> RconCommand {
        rcon!(
            r#"data get entity $player Inventory[{components:{"minecraft:custom_data":$mark}}].Slot"#,
            player = self.player,
            mark = self.mark,
        )
    }

    /// Passes if the slot holds their current pickaxe.
    pub(super) fn if_held(&self, slot: &RconCommand) -> RconCommand {
        rcon!(
            "execute if items entity $player $slot *[custom_data~$mark]",
            player = self.player,
            slot = slot,
            mark = self.mark,
        )
    }

    /// The test is part of the command, so no other item can be changed, however they move it.
    pub(super) fn modify(&self, slot: &RconCommand, modifier: &RconCommand) -> RconCommand {
        rcon!(
            "$test run item modify entity $player $slot $modifier",
            test = self.if_held(slot),
            player = self.player,
            slot = slot,
            modifier = modifier,
        )
    }

    pub(super) fn night_vision(&self) -> RconCommand {
        rcon!(
            "$test run effect give $player night_vision $seconds 0 true",
            test = self.if_held(&rcon!("weapon.mainhand")),
            player = self.player,
            seconds = NIGHT_VISION_SECONDS,
        )
    }
}

pub(super) fn slot(index: usize) -> RconCommand {
    rcon!("container.$index", index = index)
}

pub(super) fn off_hand() -> RconCommand {
    rcon!("weapon.offhand")
}

/// What a `clear` or an `execute if` counted, if it was run. They fail when they count none.
pub(super) fn counted(report: &RconReport) -> Option<u64> {
    match report.status {
        RconStatus::Succeeded(count) => count.try_into().ok(),
        RconStatus::Failed => Some(0),
        RconStatus::NotRun | RconStatus::Unchecked => None,
    }
}

pub(super) fn found_slot(report: &RconReport) -> Option<usize> {
    if let RconStatus::Succeeded(slot) = report.status { slot.try_into().ok() } else { None }
}
