//! `menus/pickaxe.toml`: where things are on each page.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use vestibule_api::{ConfigError, File, ItemKind, Setup, Within};

use crate::Pickaxe;

pub(crate) const FILE: File =
    File::new("menus/pickaxe.toml", include_str!("../../../config/menus/pickaxe.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Layout {
    pub(super) filler: ItemKind,
    pub(super) locked: ItemKind,
    pub(super) pages: BTreeMap<Page, Sheet>,
}

named! {
    #[derive(Deserialize)]
    pub(super) enum Page {
        Main = "main",
        Enchant = "enchant",
        Skins = "skins",
        Crystals = "crystals",
        Masteries = "masteries",
        Abilities = "abilities",
        SkillTree = "skill-tree",
        Pets = "pets",
        Armour = "armour",
        Stats = "stats",
        Settings = "settings",
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Button {
    Pickaxe,
    Mine,
    Wallet,
    Backpack,
    AutoSell,
    ResetSkills,
    Back,
    Close,
    Previous,
    Next,
    Skins,
    Crystals,
    Masteries,
    Abilities,
    SkillTree,
    Pets,
    Armour,
    Stats,
    Settings,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Sheet {
    pub(super) rows: Within<u8, 1, 6>,
    grid: Vec<Vec<Within<usize, 0, 53>>>,
    buttons: BTreeMap<Button, Spot>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Spot {
    slot: Within<i32, -1, 53>,
    icon: Option<ItemKind>,
}

impl Layout {
    pub(crate) fn read(setup: &Setup<'_, Pickaxe>) -> Result<Self, ConfigError> {
        let layout: Self = setup.read(&FILE)?;
        ConfigError::all(Page::ALL.into_iter().filter_map(|page| {
            let checked = layout.pages.get(&page).ok_or("is missing".into()).and_then(Sheet::check);
            let (key, cause) = (format!("pages.{}", page.id()), checked.err()?);
            Some(ConfigError::at_key(FILE.path(), &key, format!("`{key}` {cause}")))
        }))?;
        Ok(layout)
    }
}

impl Sheet {
    pub(super) fn size(&self) -> usize {
        usize::from(*self.rows) * 9
    }

    /// Those that are not hidden, with their slots and icons.
    pub(super) fn buttons(&self) -> impl Iterator<Item = (Button, usize, Option<ItemKind>)> {
        let buttons = self.buttons.iter();
        buttons
            .filter_map(|(&button, spot)| Some((button, (*spot.slot).try_into().ok()?, spot.icon)))
    }

    /// Deals groups of things into the grid, and returns the slots of as many leaves as it takes.
    pub(super) fn deal<T>(&self, groups: Vec<Vec<T>>) -> Vec<Vec<(usize, T)>> {
        let mut leaves = vec![Vec::new()];
        let mut lines = self.grid.iter().cycle().enumerate();
        for group in groups {
            let mut things = group.into_iter().peekable();
            while things.peek().is_some()
                && let Some((number, line)) = lines.next()
            {
                let leaf = number / self.grid.len();
                leaves.resize_with(leaf + 1, Vec::new);
                leaves[leaf].extend(line.iter().map(|slot| **slot).zip(&mut things));
            }
        }
        leaves
    }

    fn check(&self) -> Result<(), String> {
        if self.grid.is_empty() || self.grid.iter().any(Vec::is_empty) {
            return Err("needs a `grid` with a slot in every line".to_owned());
        }
        let mut taken = BTreeSet::new();
        let grid = self.grid.iter().flatten().map(|slot| **slot);
        for slot in grid.chain(self.buttons().map(|(_, slot, _)| slot)) {
            if slot >= self.size() {
                return Err(format!("has {} rows, so it has no slot {slot}", *self.rows));
            }
            if !taken.insert(slot) {
                return Err(format!("uses slot {slot} twice"));
            }
        }
        Ok(())
    }
}
