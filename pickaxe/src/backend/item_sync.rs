//! Makes the real item show and do what the record says.

use super::{Commands, Host, SECOND, Stay, commands, modifier};
use crate::display;
use crate::prelude::*;
use crate::rules::{Config, Enchant, Progress, Stat, Swing};

const NIGHT_VISION_RENEWAL: u64 = 8 * SECOND;

#[derive(Default)]
pub(super) struct ItemSync {
    /// Whether to start a sync as soon as no other task runs.
    pub(super) is_due: bool,
    /// Stays false after a sync that could not reach the item, as on the cursor.
    is_current: bool,
    /// The modifiers of the latest sync, and how many of them the item has been given.
    modifiers: Vec<RconCommand>,
    applied: usize,
    next_night_vision: u64,
}

impl ItemSync {
    pub(super) fn invalidate(&mut self) {
        (self.is_current, self.is_due) = (false, true);
    }

    /// For an item of which nothing is known.
    pub(super) fn start_over(&mut self) {
        self.applied = 0;
        self.invalidate();
    }

    /// The inventory has changed, so the item may be within reach again.
    pub(super) fn retry(&mut self) {
        self.is_due = !self.is_current;
    }

    /// Works out the modifiers that the record calls for, and returns whether the item needs them.
    pub(super) fn plan(&mut self, stay: &Stay) -> bool {
        let wanted = modifiers(&stay.config, &stay.player);
        if self.modifiers[..self.applied] == wanted {
            self.is_current = true;
            return false;
        }
        (self.modifiers, self.applied) = (wanted, 0);
        true
    }

    /// `None` ends the sync.
    pub(super) fn next_modifier(&mut self) -> Option<&RconCommand> {
        if self.applied == self.modifiers.len() {
            // The record may have changed again meanwhile.
            self.is_current = !self.is_due;
        }
        self.modifiers.get(self.applied)
    }

    pub(super) fn confirm_modifier(&mut self) {
        self.applied += 1;
    }

    pub(super) fn renew_night_vision(&mut self, cx: &mut Context<impl Host>, stay: &Stay) {
        if cx.ticks() >= self.next_night_vision
            && stay.config.enchant_level(&stay.player.record(), Enchant::NightVision) > 0
        {
            self.next_night_vision = cx.ticks() + NIGHT_VISION_RENEWAL;
            cx.rcon(stay.commands().night_vision(), |_, _, _| {});
        }
    }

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
    let (commands, longest_slot) = (Commands::of(player), commands::off_hand());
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
