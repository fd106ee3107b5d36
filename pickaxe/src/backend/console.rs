//! The commands that find, give and remove items, and what the game replies. Its console is
//! always in English, and a team may put anything around a player's name.

use vestibule_api::{ItemKind, Player, RconCommand, rcon};

use super::Dealings;

/// What a player's current pickaxe has in its `custom_data`, and no other item has.
fn mark(player: &Player) -> RconCommand {
    let (owner, serial) = (player.id(), player.record::<Dealings>().serial);
    rcon!(r#"{vestibule_pickaxe:{owner:"$owner",serial:$serial}}"#, owner = owner, serial = serial)
}

/// With no durability it cannot wear out, nor be used up to repair another tool.
/// The game would drop it beside a full inventory, so then nothing is given and nothing printed.
pub(super) fn give(player: &Player, material: ItemKind, vanishes: bool) -> RconCommand {
    rcon!(
        "execute unless data entity $player Inventory[35] run \
         give $player $material[custom_data=$mark,unbreakable={},!max_damage,!damage,\
         enchantments={$curse},tooltip_display={hidden_components:\
         [\"enchantments\",\"unbreakable\",\"attribute_modifiers\"]}] 1",
        player = player,
        material = material,
        mark = mark(player),
        curse = if vanishes { rcon!("vanishing_curse:1") } else { rcon!("") },
    )
}

pub(super) fn was_given(reply: &str) -> bool {
    reply.starts_with("Gave 1 ")
}

/// Removes every pickaxe of ours but their current one. `clear` also reaches the cursor.
pub(super) fn clear_void(player: &Player) -> RconCommand {
    rcon!(
        "clear $player *[custom_data~{vestibule_pickaxe:{}},!custom_data~$mark]",
        player = player,
        mark = mark(player),
    )
}

/// A `clear` of none only counts.
pub(super) fn count_current(player: &Player) -> RconCommand {
    rcon!("clear $player *[custom_data~$mark] 0", player = player, mark = mark(player))
}

/// Removes up to `most`, and none that somebody has named or marked.
pub(super) fn clear_plain(player: &Player, item: ItemKind, most: u64) -> RconCommand {
    rcon!(
        "clear $player $item[!custom_name,!custom_data] $most",
        player = player,
        item = item,
        most = most,
    )
}

pub(super) fn count_plain(player: &Player, item: ItemKind) -> RconCommand {
    clear_plain(player, item, 0)
}

/// How many items a `clear` found or removed, if the reply says.
pub(super) fn cleared(reply: &str) -> Option<u64> {
    if reply.starts_with("No items were found") || reply == "No player was found" {
        return Some(0);
    }
    let counted = reply.strip_prefix("Removed ").or_else(|| reply.strip_prefix("Found "))?;
    counted.split(' ').next()?.parse().ok()
}

/// Comes before a `give`, so that waiting for room uses up no serials.
pub(super) fn count_stacks(player: &Player) -> RconCommand {
    rcon!("execute if data entity $player Inventory[]", player = player)
}

/// What an `execute if` counted, if the reply says.
pub(super) fn tested(reply: &str) -> Option<u64> {
    match reply.strip_prefix("Test passed") {
        Some(count) => count.rsplit(' ').next()?.parse().ok(),
        None => (reply == "Test failed").then_some(0),
    }
}

pub(super) fn find_slot(player: &Player) -> RconCommand {
    rcon!(
        r#"data get entity $player Inventory[{components:{"minecraft:custom_data":$mark}}].Slot"#,
        player = player,
        mark = mark(player),
    )
}

pub(super) fn found_slot(reply: &str) -> Option<usize> {
    reply.rsplit_once(" has the following entity data: ")?.1.strip_suffix('b')?.parse().ok()
}

pub(super) fn slot(index: usize) -> RconCommand {
    rcon!("container.$index", index = index)
}

/// Passes if the slot holds their current pickaxe.
pub(super) fn if_held(player: &Player, slot: &RconCommand) -> RconCommand {
    rcon!(
        "execute if items entity $player $slot *[custom_data~$mark]",
        player = player,
        slot = slot,
        mark = mark(player),
    )
}

/// The test is part of the command, so no other item can be changed, however they move it.
pub(super) fn modify(player: &Player, slot: &RconCommand, modifier: &RconCommand) -> RconCommand {
    rcon!(
        "$test run item modify entity $player $slot $modifier",
        test = if_held(player, slot),
        player = player,
        slot = slot,
        modifier = modifier,
    )
}

pub(super) fn was_modified(reply: &str) -> bool {
    reply.starts_with("Replaced a slot")
}
