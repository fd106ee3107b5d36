//! Item modifiers, as `item modify` takes them.
//!
//! A pickaxe's powers are attribute modifiers and not the game's enchantments, which a grindstone would
//! turn into experience as often as we put them back.

use crate::prelude::*;
use crate::rules::HIGHEST_ATTRIBUTE;

/// 26.3 renamed the key from `function` to `type`. Each version ignores the other's key.
fn function(name: RconCommand) -> RconCommand {
    rcon!(r#"function:"$name",type:"$name""#, name = name)
}

/// What every pickaxe is to the server, since a smithing table would upgrade one of diamond.
/// Its material is in its model and its `tool`.
pub(super) const ITEM: ItemKind = item!("netherite_pickaxe");

/// How it looks, and its powers. `repair_cost` stops an anvil from using it for repairs.
pub(super) fn body(model: ItemKind, glint: bool, powers: &RconCommand) -> RconCommand {
    rcon!(
        "[{$set_item,item:\"$item\"},\
         {$set_components,components:{item_model:\"$model\",repair_cost:40,\
         enchantment_glint_override:$glint,attribute_modifiers:[$powers]}}]",
        set_item = function(rcon!("set_item")),
        set_components = function(rcon!("set_components")),
        item = ITEM,
        model = model,
        glint = glint,
        powers = powers,
    )
}

pub(super) fn unenchantable() -> RconCommand {
    rcon!(
        r#"{$function,components:{"!enchantments":{}}}"#,
        function = function(rcon!("set_components")),
    )
}

/// Has it dig as a pickaxe of this material does.
pub(super) fn tool(material: ItemKind) -> RconCommand {
    let too_hard = match material.name() {
        "wooden_pickaxe" => rcon!("incorrect_for_wooden_tool"),
        "stone_pickaxe" => rcon!("incorrect_for_stone_tool"),
        "copper_pickaxe" => rcon!("incorrect_for_copper_tool"),
        "iron_pickaxe" => rcon!("incorrect_for_iron_tool"),
        "golden_pickaxe" => rcon!("incorrect_for_gold_tool"),
        "diamond_pickaxe" => rcon!("incorrect_for_diamond_tool"),
        _ => rcon!("incorrect_for_netherite_tool"),
    };
    rcon!(
        "{$function,components:{tool:{rules:[{blocks:\"#$too_hard\",correct_for_drops:false},\
         {blocks:\"#mineable/pickaxe\",speed:$speed,correct_for_drops:true}]}}}",
        function = function(rcon!("set_components")),
        too_hard = too_hard,
        speed = f64::from(material.pickaxe_speed().unwrap_or(1.0)),
    )
}

pub(super) fn name(name: &Text) -> RconCommand {
    rcon!("{$function,name:$name}", function = function(rcon!("set_name")), name = name)
}

pub(super) fn lore(is_first: bool, lines: &[Text]) -> RconCommand {
    rcon!(
        r#"{$function,mode:"$mode",lore:[$lines]}"#,
        function = function(rcon!("set_lore")),
        mode = if is_first { rcon!("replace_all") } else { rcon!("append") },
        lines = RconCommand::list(lines),
    )
}

/// `efficiency` is added to the player's own, and the speeds multiply theirs.
pub(super) fn powers(efficiency: f64, mining_speed: f64, walk_speed: f64) -> RconCommand {
    let (add, multiply) = (rcon!("add_value"), rcon!("add_multiplied_total"));
    let powers = [
        (rcon!("mining_efficiency"), &add, efficiency),
        (rcon!("block_break_speed"), &multiply, mining_speed - 1.0),
        (rcon!("movement_speed"), &multiply, walk_speed - 1.0),
    ];
    let powers = powers.into_iter().filter(|(_, _, amount)| *amount > 0.0);
    RconCommand::list(powers.map(|(attribute, operation, amount)| {
        rcon!(
            "{type:\"$attribute\",id:\"vestibule:pickaxe\",amount:$amount,\
             operation:\"$operation\",slot:\"mainhand\"}",
            attribute = attribute,
            amount = (amount.min(HIGHEST_ATTRIBUTE) * 1000.0).round() / 1000.0,
            operation = operation,
        )
    }))
}
