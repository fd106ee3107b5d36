//! What the tests share.

use std::sync::Arc;

use vestibule_api::testkit::{Kit, KitBuilder};
use vestibule_api::{Appearance, Module, Player, Shape};

use crate::Limbo;
use crate::content::Content;
use crate::dungeon::Snapshot;
use crate::journey::Journey;
use crate::simulation::Bot;

/// Nothing can kill the player, and nearly everything dies at a stroke.
pub(crate) const MIGHTY: (&str, &str) = ("limbo.toml", "hero.health = 9999\nstrike.damage = 200");

pub(crate) fn builder(files: &[(&str, &str)]) -> KitBuilder {
    let builder = Kit::builder().module::<Limbo>().without_backend();
    files.iter().fold(builder, |builder, (path, contents)| builder.file(path, contents))
}

/// Ana stands in the hub, having cleared those zones once.
pub(crate) fn start(files: &[(&str, &str)], cleared: &[&str]) -> (Kit, Player) {
    let mut kit = builder(files).start().unwrap_or_else(|error| panic!("{error}"));
    let ana = kit.join("Ana");
    for zone in cleared {
        change(&ana, |journey| journey.zones.entry((*zone).to_owned()).or_default().clears = 1);
    }
    (kit, ana)
}

pub(crate) fn change<T>(player: &Player, change: impl FnOnce(&mut Journey) -> T) -> T {
    player.update(|ledger| change(ledger.record()))
}

pub(crate) fn content(kit: &mut Kit) -> Arc<Content> {
    kit.module(|limbo: &mut Limbo, _| Arc::clone(&limbo.content))
}

pub(crate) fn default_file(path: &str) -> &'static str {
    Limbo::FILES.iter().find(|file| file.path() == path).unwrap().default_contents()
}

pub(crate) fn clear(kit: &mut Kit, player: &Player, zone: &str) {
    kit.command(player, &format!("limbo enter {zone}"));
    assert!(Bot::new(0).play(kit, player).won, "{zone} was not cleared");
}

/// Lets the scripted player play until it sees something.
pub(crate) fn play_until(
    kit: &mut Kit,
    player: &Player,
    mut has_happened: impl FnMut(&mut Kit, &Snapshot) -> bool,
) -> Snapshot {
    let mut bot = Bot::new(0);
    for _ in 0..20_000 {
        let seen = bot.step(kit, player).expect("the level ended first");
        if has_happened(kit, &seen) {
            return seen;
        }
    }
    panic!("it never happened");
}

/// The mobs that a player sees, by their kinds.
pub(crate) fn mobs(kit: &mut Kit, player: &Player) -> Vec<(&'static str, Appearance)> {
    let seen = kit.stage(player).entities().filter_map(|(_, entity)| entity.seen_by(player));
    let mobs = seen.filter_map(|look| match look.shape {
        Shape::Mob(kind) => Some((kind.name(), look.clone())),
        _ => None,
    });
    mobs.collect()
}
