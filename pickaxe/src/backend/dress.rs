//! Making the real item show and do what the record says.

use std::collections::VecDeque;

use vestibule_api::{Context, Player, RconCommand, RconStatus, Text};

use super::{Commands, SECOND, Visitor, console, modifier};
use crate::enchant::Enchant;
use crate::progress::Progress;
use crate::reward::Swing;
use crate::stats::Stat;
use crate::{Config, Pickaxe, display};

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
        self.step(cx, player, Commands::of(player).find_slot(), |pickaxe, cx, player, report| {
            let slot = console::found_slot(report).map_or_else(console::off_hand, console::slot);
            cx.rcon(Commands::of(player).make_unenchantable(&slot), |_, _, _| {});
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
        let command = Commands::of(player).modify(&slot, &modifier);
        self.step(cx, player, command, |pickaxe, cx, player, report| {
            match pickaxe.backend.visitors.get_mut(player) {
                Some(visitor) if matches!(report.status, RconStatus::Succeeded(_)) => {
                    visitor.worn.push(modifier);
                    pickaxe.apply(cx, player, slot, modifiers);
                }
                _ => pickaxe.puzzle_over(cx, player, report),
            }
        });
    }

    pub(super) fn renew_night_vision(&mut self, cx: &mut Context<Self>, player: &Player) {
        let Some(visitor) = self.backend.visitors.get_mut(player) else { return };
        if cx.ticks() >= visitor.next_night_vision
            && self.config.enchant_level(&player.record(), Enchant::NightVision) > 0
        {
            visitor.next_night_vision = cx.ticks() + NIGHT_VISION_RENEWAL;
            cx.rcon(Commands::of(player).night_vision(), |_, _, _| {});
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
/// A name or a line of lore that is too long by itself is [shortened](fitted).
fn modifiers(config: &Config, player: &Player) -> Vec<RconCommand> {
    let progress = player.record::<Progress>();
    let item = display::held_item(config, &progress);
    let (commands, longest_slot) = (Commands::of(player), console::off_hand());
    let fits = |modifier: &RconCommand| commands.modify(&longest_slot, modifier).fits();

    let (model, powers) = (item.model.unwrap_or(item.kind), powers(config, &progress));
    let name = player.read(item.name.unwrap_or_default());
    let mut modifiers = vec![
        modifier::body(model, item.glint, &powers),
        modifier::tool(item.kind),
        modifier::name(&fitted(name, |name| fits(&modifier::name(name)))),
    ];
    modifiers.retain(fits);

    let fits_alone = |line: &Text| fits(&modifier::lore(true, std::slice::from_ref(line)));
    let lore = player.read(Text::join(item.lore, "\n")).lines();
    let mut lore = Vec::from_iter(lore.into_iter().map(|line| fitted(line, fits_alone)));
    let mut is_first = true;
    while let Some(count) =
        (1..=lore.len()).take_while(|&n| fits(&modifier::lore(is_first, &lore[..n]))).last()
    {
        modifiers.push(modifier::lore(is_first, &lore[..count]));
        lore.drain(..count);
        is_first = false;
    }
    modifiers
}

/// A gradient takes dozens of bytes for each letter, so a text first loses all colours but one,
/// and only then its end.
fn fitted(text: Text, fits: impl Fn(&Text) -> bool) -> Text {
    if fits(&text) {
        return text;
    }
    let color = text.spans().find_map(|(_, style)| style.color);
    let mut letters: String = text.spans().map(|(letters, _)| letters).collect();
    letters.truncate(letters.floor_char_boundary(RconCommand::MAX_BYTES));
    loop {
        let plain = color.into_iter().fold(Text::plain(letters.clone()), Text::color);
        if fits(&plain) || letters.pop().is_none() {
            return plain;
        }
    }
}

fn powers(config: &Config, progress: &Progress) -> RconCommand {
    let swing = Swing::certain(config, progress);
    modifier::powers(
        swing.value_of(Enchant::Efficiency).unwrap_or(0.0),
        swing.stats.multiplier(Stat::MiningSpeed),
        swing.stats.multiplier(Stat::WalkSpeed).min(*config.backend.max_walk_speed),
    )
}

#[cfg(test)]
mod tests {
    use vestibule_api::Color;

    use super::*;

    #[test]
    fn a_text_that_is_too_long_loses_its_colours_and_then_its_end() {
        let fit = |text| fitted(text, |text| modifier::name(text).fits());
        let stripes = |pairs| Text::markup(&"&ca&9ñ".repeat(pairs));
        assert_eq!(fit(stripes(2)), stripes(2));
        assert_eq!(fit(stripes(40)), Text::plain("añ".repeat(40)).color(Color::RED));
        let cut: String = fit(stripes(4000)).spans().map(|(letters, _)| letters).collect();
        assert!(cut.starts_with(&"añ".repeat(40)) && cut.len() < RconCommand::MAX_BYTES);
    }
}
