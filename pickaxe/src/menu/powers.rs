//! The pages of abilities, skills and pets.

use std::iter::once;

use super::{Painter, Tile};
use crate::display;
use crate::prelude::*;
use crate::rules::{Change, Skill};

impl Painter<'_> {
    pub(super) fn abilities(&self) -> Vec<Tile> {
        let tiles = self.config.abilities.iter().enumerate().map(|(index, ability)| {
            let (seconds, cooldown) = (*ability.seconds, *ability.cooldown_seconds);
            let tile = Tile::new(ability.icon, ability.name())
                .bonus(&ability.bonus, 1.0)
                .line(tr!("pickaxe.abilities.timing", seconds = seconds, cooldown = cooldown));
            self.unlocked(ability.level, tile, |tile| {
                if self.progress.abilities.is_favourite(ability) {
                    tile.glint(true).footer(tr!("pickaxe.abilities.favourite"))
                } else {
                    tile.footer(tr!("pickaxe.abilities.favour")).changes(Change::Ability(index))
                }
            })
        });
        tiles.collect()
    }

    pub(super) fn skill_tree(&self) -> Vec<Vec<Tile>> {
        let branches = self.config.skill_tree.branches.iter().map(|branch| {
            let name = tr!(format!("pickaxe.skills.branches.{}", branch.id));
            let skills = branch.skills.iter().map(|skill| self.skill(skill));
            once(self.points(Tile::new(branch.icon, name))).chain(skills).collect()
        });
        branches.collect()
    }

    /// Adds the skill points that the player has to spend.
    pub(super) fn points(&self, tile: Tile) -> Tile {
        let points = self.config.skill_tree.free_points(&self.progress);
        tile.line(tr!("pickaxe.skills.points", points = points)).count(points).glint(points > 0)
    }

    fn skill(&self, skill: &Skill) -> Tile {
        let (rank, missing) = (skill.rank(&self.progress), skill.missing(&self.progress));
        let icon = if missing.is_some() { self.locked } else { skill.icon };
        let footer = match missing {
            Some(missing) => tr!("pickaxe.skills.requires", skills = missing),
            None if rank == *skill.ranks => tr!("pickaxe.skills.is-maxed"),
            None => tr!("pickaxe.skills.learn", cost = *skill.cost),
        };
        Tile::new(icon, Skill::name_of(&skill.id))
            .count(rank.into())
            .glint(rank > 0)
            .line(tr!("pickaxe.skills.rank", rank = rank, max = *skill.ranks))
            .bonus(&skill.bonus, 1.0)
            .footer(footer)
            .changes(Change::Learn(skill.id.clone()))
    }

    pub(super) fn pets(&self) -> Vec<Tile> {
        let pets = &self.config.pets;
        let tiles = pets.kinds.iter().enumerate().map(|(index, pet)| {
            let level = pets.level_of(&self.progress, pet);
            let is_out = pets.active(&self.progress).is_some_and(|out| out.id == pet.id);
            let next_step = pets.requirement(level).map(|needed| {
                display::meter("pickaxe.pets.progress", self.progress.pets.blocks_with(pet), needed)
            });
            let tile = Tile::new(pet.icon, pet.tag(level)).bonus(&pet.bonus, level.into());
            self.unlocked(pet.level, tile, |tile| {
                tile.lines(next_step).choice(is_out, Change::Pet(index))
            })
        });
        tiles.collect()
    }
}
