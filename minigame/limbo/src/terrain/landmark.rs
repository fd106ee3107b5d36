//! The trees, columns and other shapes that tell zones apart, even in grey.
//!
//! Up to a player's height, none but the cone reaches beyond the four blocks beside its foot.

use vestibule_api::glam::ivec3;

use super::Role;
use super::random::{chance, one_of};
use crate::level::{SIDES, square};
use crate::prelude::*;

/// How far a landmark may reach from its foot, horizontally.
pub(crate) const SPREAD: i32 = 4;

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Landmark {
    Tree,
    Conifer,
    Willow,
    Palm,
    Snag,
    Mushroom,
    Column,
    Arch,
    Obelisk,
    Spike,
    Crystal,
    Vent,
    Cone,
    Standard,
    Lamp,
}

impl Landmark {
    /// `foot` is its lowest block above the ground.
    pub(crate) fn draw(self, foot: IVec3, put: &mut dyn FnMut(IVec3, Role)) {
        let (extra, side) = ((chance(foot) * 3.0) as i32, *one_of(&SIDES, foot));
        let pen = &mut Pen { foot, put };
        match self {
            Self::Tree => tree(pen, 5 + extra),
            Self::Conifer => conifer(pen, 9 + extra),
            Self::Willow => willow(pen, 6 + extra / 2),
            Self::Palm => palm(pen, 6 + extra, side),
            Self::Snag => snag(pen, 5 + extra, side),
            Self::Mushroom => mushroom(pen, 4 + extra),
            Self::Column => column(pen, 3 + extra * 2),
            Self::Arch => arch(pen, side),
            Self::Obelisk => obelisk(pen, 6 + extra * 2),
            Self::Spike => taper(pen, 5 + extra * 2, Role::Trunk),
            Self::Crystal => crystal(pen, 3 + extra, side),
            Self::Vent => vent(pen, 3 + extra),
            Self::Cone => cone(pen, 7 + extra, side),
            Self::Standard => standard(pen, 6 + extra, side),
            Self::Lamp => lamp(pen),
        }
    }
}

struct Pen<'a> {
    foot: IVec3,
    put: &'a mut dyn FnMut(IVec3, Role),
}

impl Pen<'_> {
    fn dot(&mut self, offset: IVec2, y: i32, role: Role) {
        (self.put)(self.foot + ivec3(offset.x, y, offset.y), role);
    }

    fn post(&mut self, offset: IVec2, heights: impl IntoIterator<Item = i32>, role: Role) {
        heights.into_iter().for_each(|y| self.dot(offset, y, role));
    }

    /// Its rim is cut back at random by up to `fray`.
    fn disc(&mut self, y: i32, radius: f64, fray: f64, role: Role) {
        for offset in square(radius as i32) {
            if offset.as_dvec2().length() <= radius - fray * self.chance(offset, y) {
                self.dot(offset, y, role);
            }
        }
    }

    fn chance(&self, offset: IVec2, y: i32) -> f64 {
        chance(self.foot + ivec3(offset.x, y, offset.y))
    }
}

fn tree(pen: &mut Pen<'_>, height: i32) {
    for (y, radius) in (height - 1..).zip([2.8, 3.4, 2.8, 1.6]) {
        pen.disc(y, radius, 0.8, Role::Crown);
    }
    pen.post(IVec2::ZERO, 0..=height, Role::Trunk);
}

fn conifer(pen: &mut Pen<'_>, height: i32) {
    for y in 3..=height {
        let tier = if (height - y) % 2 == 0 { 0.0 } else { 0.9 };
        pen.disc(y, f64::from(height - y) * 0.3 + tier, 0.0, Role::Crown);
    }
    pen.post(IVec2::ZERO, 0..height - 2, Role::Trunk);
    pen.dot(IVec2::ZERO, height + 1, Role::Crown);
}

fn willow(pen: &mut Pen<'_>, height: i32) {
    pen.disc(height, 3.6, 0.0, Role::Crown);
    pen.disc(height + 1, 2.4, 0.6, Role::Crown);
    for offset in square(3).filter(|offset| (8..=13).contains(&offset.length_squared())) {
        let fall = (pen.chance(offset, 0) * 4.0) as i32;
        pen.post(offset, height - fall..height, Role::Crown);
    }
    pen.post(IVec2::ZERO, 0..height, Role::Trunk);
    SIDES.into_iter().for_each(|root| pen.post(root, -1..=0, Role::Trunk));
}

fn palm(pen: &mut Pen<'_>, height: i32, lean: IVec2) {
    pen.post(IVec2::ZERO, 0..=height / 2, Role::Trunk);
    pen.post(lean, height / 2..height, Role::Trunk);
    pen.dot(lean, height, Role::Crown);
    for side in SIDES {
        for (out, y) in [(1, height), (2, height), (3, height - 1)] {
            pen.dot(lean + side * out, y, Role::Crown);
        }
        pen.dot(lean + side + side.perp(), height - 1, Role::Crown);
    }
}

fn snag(pen: &mut Pen<'_>, height: i32, side: IVec2) {
    pen.post(IVec2::ZERO, 0..=height, Role::Trunk);
    for (way, y) in [(side, 3), (-side, height - 1), (side.perp(), height - 2)] {
        pen.dot(way, y, Role::Trunk);
        pen.post(way * 2, y..=y + 1, Role::Trunk);
        pen.dot(way * 2, y + 2, Role::Crown);
    }
}

fn mushroom(pen: &mut Pen<'_>, height: i32) {
    pen.disc(height - 1, 2.9, 0.0, Role::Accent);
    pen.disc(height, 2.0, 0.0, Role::Accent);
    pen.post(IVec2::ZERO, 0..height - 1, Role::Trunk);
    pen.dot(IVec2::X, height, Role::Light);
}

/// Only the tallest still have their capital.
fn column(pen: &mut Pen<'_>, height: i32) {
    pen.disc(0, 1.0, 0.0, Role::Wall);
    pen.post(IVec2::ZERO, 0..height, Role::Trunk);
    if height > 4 {
        pen.disc(height, 1.5, 0.0, Role::Wall);
        pen.dot(IVec2::ZERO, height + 1, Role::Accent);
    }
}

fn arch(pen: &mut Pen<'_>, side: IVec2) {
    pen.post(IVec2::ZERO, 0..6, Role::Trunk);
    pen.post(side, 5..=6, Role::Wall);
    pen.dot(side * 2, 6, Role::Accent);
    pen.post(side * 3, 5..=6, Role::Wall);
    pen.post(side * 4, 3..6, Role::Trunk);
    pen.dot(side * 2, 5, Role::Light);
}

fn obelisk(pen: &mut Pen<'_>, height: i32) {
    taper(pen, height, Role::Wall);
    pen.dot(IVec2::ZERO, height + 1, Role::Light);
    SIDES.into_iter().for_each(|side| pen.dot(side * 2, height - 1, Role::Accent));
}

fn taper(pen: &mut Pen<'_>, height: i32, role: Role) {
    pen.post(IVec2::ZERO, 0..height, role);
    for side in SIDES {
        let shoulder = 1 + (pen.chance(side, 0) * f64::from(height) * 0.6) as i32;
        pen.post(side, -1..shoulder, role);
    }
}

fn crystal(pen: &mut Pen<'_>, height: i32, side: IVec2) {
    taper(pen, height, Role::Accent);
    pen.post(side, 2..=height, Role::Accent);
    pen.dot(side, height + 1, Role::Light);
    pen.dot(-side * 2, 3, Role::Accent);
    pen.dot(-side, 2, Role::Light);
}

fn vent(pen: &mut Pen<'_>, height: i32) {
    SIDES.into_iter().for_each(|side| pen.post(side, -1..height, Role::Trunk));
    pen.post(IVec2::ZERO, 0..height, Role::Accent);
    pen.dot(IVec2::ZERO, height, Role::Light);
}

/// A volcano with a glowing crater, a flow down one side, and smoke.
fn cone(pen: &mut Pen<'_>, height: i32, side: IVec2) {
    for y in -3..=height {
        let radius = 4.9 - 2.6 * f64::from(y.abs()) / f64::from(height);
        pen.disc(y, radius, 0.0, Role::Rock);
        pen.dot(side * radius as i32, y, Role::Patch);
    }
    pen.disc(height, 1.5, 0.0, Role::Patch);
    pen.dot(IVec2::ZERO, height, Role::Light);
    for puff in 0..3 {
        pen.post(-side * puff, height + 2 + puff..height + 4 + puff, Role::Crown);
    }
}

fn standard(pen: &mut Pen<'_>, height: i32, side: IVec2) {
    pen.post(IVec2::ZERO, 0..=height, Role::Trunk);
    for (out, drop) in [(1, 2), (2, 2), (3, 1)] {
        pen.post(side * out, height - drop..height + 1 - out / 3, Role::Accent);
    }
    pen.dot(-side, 0, Role::Wall);
}

fn lamp(pen: &mut Pen<'_>) {
    pen.dot(IVec2::ZERO, 0, Role::Wall);
    pen.post(IVec2::ZERO, 1..3, Role::Trunk);
    pen.dot(IVec2::ZERO, 3, Role::Light);
}
