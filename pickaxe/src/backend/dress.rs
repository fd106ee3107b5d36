//! Making the real item show and do what the record says.
//!
//! Its powers are attribute modifiers and not the game's enchantments, which a grindstone would
//! turn into experience as often as we put them back.

use std::collections::VecDeque;

use vestibule_api::{Context, Player, RconCommand, Text, rcon};

use super::{SECOND, Visitor, console};
use crate::enchant::Enchant;
use crate::progress::Progress;
use crate::reward::Swing;
use crate::stats::{HIGHEST_ATTRIBUTE, Stat};
use crate::{Config, Pickaxe, display};

/// The effect flickers in its last ten seconds, so it is renewed before then.
const NIGHT_VISION_SECONDS: u64 = 20;
const NIGHT_VISION_RENEWAL: u64 = 8 * SECOND;

impl Pickaxe {
    /// An errand. A pickaxe that is out of reach, as on the cursor, stays outdated.
    pub(super) fn dress(&mut self, cx: &mut Context<Self>, player: &Player) {
        let modifiers = modifiers(&self.config, player);
        let Some(visitor) = self.backend.visitors.get_mut(player) else { return };
        if visitor.worn == modifiers {
            visitor.is_outdated = false;
            return self.finish_errand(cx, player);
        }
        visitor.worn.clear();
        self.step(cx, player, console::find_slot(player), |pickaxe, cx, player, reply| {
            let slot = console::found_slot(reply).map_or(rcon!("weapon.offhand"), console::slot);
            pickaxe.apply(cx, player, slot, modifiers.into());
        });
    }

    fn apply(
        &mut self,
        cx: &mut Context<Self>,
        player: &Player,
        slot: RconCommand,
        mut modifiers: VecDeque<RconCommand>,
    ) {
        let Some(visitor) = self.backend.visitors.get_mut(player) else { return };
        let Some(modifier) = modifiers.pop_front() else {
            // The record may have changed again meanwhile.
            visitor.is_outdated = visitor.needs_dressing;
            return self.finish_errand(cx, player);
        };
        let command = console::modify(player, &slot, &modifier);
        self.step(cx, player, command, |pickaxe, cx, player, reply| {
            match pickaxe.backend.visitors.get_mut(player) {
                Some(visitor) if console::was_modified(reply) => {
                    visitor.worn.push(modifier);
                    pickaxe.apply(cx, player, slot, modifiers);
                }
                _ if reply.is_empty() => pickaxe.finish_errand(cx, player),
                _ => pickaxe.puzzle_over(cx, player, reply),
            }
        });
    }

    pub(super) fn renew_night_vision(&mut self, cx: &mut Context<Self>, player: &Player) {
        let Some(visitor) = self.backend.visitors.get_mut(player) else { return };
        if cx.ticks() >= visitor.next_night_vision
            && self.config.enchant_level(&player.record(), Enchant::NightVision) > 0
        {
            visitor.next_night_vision = cx.ticks() + NIGHT_VISION_RENEWAL;
            let effect = rcon!(
                "$test run effect give $player night_vision $seconds 0 true",
                test = console::if_held(player, &rcon!("weapon.mainhand")),
                player = player,
                seconds = NIGHT_VISION_SECONDS,
            );
            cx.rcon(effect, |_, _, _| {});
        }
    }
}

impl Visitor {
    /// They may have taken the pickaxe in hand.
    pub(super) fn hasten_night_vision(&mut self, now: u64) {
        self.next_night_vision = self.next_night_vision.min(now + SECOND / 2);
    }
}

/// The item modifiers that make a pickaxe current, each short enough for one command.
/// A name or a line of lore that is too long by itself is left out.
fn modifiers(config: &Config, player: &Player) -> Vec<RconCommand> {
    let progress = player.record::<Progress>();
    let item = display::held_item(config, &progress);
    let longest_slot = rcon!("weapon.offhand");
    let fits = |modifier: &RconCommand| console::modify(player, &longest_slot, modifier).fits();

    let mut modifiers = vec![rcon!(
        "[{function:\"set_item\",item:\"$material\"},\
         {function:\"set_enchantments\",enchantments:{vanishing_curse:$curse}},\
         {function:\"set_components\",components:{item_model:\"$model\",\
         enchantment_glint_override:$glint,attribute_modifiers:[$powers]}}]",
        material = item.kind,
        curse = u8::from(config.prevent_death_drop),
        model = item.model.unwrap_or(item.kind),
        glint = item.glint,
        powers = powers(config, &progress),
    )];
    let name = player.read(item.name.unwrap_or_default());
    modifiers.push(rcon!(r#"{function:"set_name",name:$name}"#, name = name));
    modifiers.retain(fits);

    let mut lore = player.read(Text::join(item.lore, "\n")).lines();
    let mut mode = rcon!("replace_all");
    lore.retain(|line| fits(&set_lore(&mode, std::slice::from_ref(line))));
    while let Some(count) =
        (1..=lore.len()).take_while(|&n| fits(&set_lore(&mode, &lore[..n]))).last()
    {
        modifiers.push(set_lore(&mode, &lore[..count]));
        lore.drain(..count);
        mode = rcon!("append");
    }
    modifiers
}

fn set_lore(mode: &RconCommand, lines: &[Text]) -> RconCommand {
    let lines = RconCommand::list(lines);
    rcon!(r#"{function:"set_lore",mode:"$mode",lore:[$lines]}"#, mode = mode, lines = lines)
}

fn powers(config: &Config, progress: &Progress) -> RconCommand {
    let swing = Swing::certain(config, progress);
    let efficiency = swing.value_of(Enchant::Efficiency).unwrap_or(0.0);
    let walking = swing.stats.multiplier(Stat::WalkSpeed).min(*config.backend.max_walk_speed);
    let (add, multiply) = (rcon!("add_value"), rcon!("add_multiplied_total"));
    let powers = [
        (rcon!("mining_efficiency"), &add, efficiency),
        (rcon!("block_break_speed"), &multiply, swing.stats.multiplier(Stat::MiningSpeed) - 1.0),
        (rcon!("movement_speed"), &multiply, walking - 1.0),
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
