//! How a pickaxe's progress is shown: its name, its lore and the action bar.

use vestibule_api::{Color, Item, Text, item, tr};

use crate::progress::Progress;
use crate::{ACCENT, Config};

const BAR_SEGMENTS: usize = 20;

pub(crate) fn item(config: &Config, progress: &Progress) -> Item {
    let percent = config.progression.percent(progress);
    let experience = match config.progression.requirement(progress.level) {
        Some(needed) => {
            tr!("pickaxe.item.experience", experience = progress.experience, needed = needed)
        }
        None => tr!("pickaxe.item.mastered"),
    };
    let name = config.display.name.clone().arg("level", progress.level);
    Item::new(item!("diamond_pickaxe")).name(name).lore(tr!(
        "pickaxe.item.lore",
        level = progress.level,
        max = *config.progression.max_level,
        bar = bar(percent),
        percent = percent,
        experience = experience,
        blocks = progress.blocks_mined,
    ))
}

/// `gained` is the experience since the player last rested.
pub(crate) fn action_bar(config: &Config, progress: &Progress, gained: u64) -> Text {
    let (level, percent) = (progress.level, config.progression.percent(progress));
    let resting =
        tr!("pickaxe.action-bar.resting", level = level, bar = bar(percent), percent = percent);
    match gained {
        0 => resting,
        _ => tr!("pickaxe.action-bar.mining", gained = gained, resting = resting),
    }
}

fn bar(percent: u8) -> Text {
    let full = usize::from(percent) * BAR_SEGMENTS / 100;
    let segments = |count, color| Text::plain("|".repeat(count)).color(color);
    segments(full, ACCENT) + segments(BAR_SEGMENTS - full, Color::DARK_GRAY)
}
