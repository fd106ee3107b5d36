use vestibule_api::glam::{DVec3, IVec3};
use vestibule_api::{Appearance, Attribute, Avatar, Shape};

/// What the game allows beyond the attributes, for a target or a player that moved meanwhile.
const BLOCK_SLACK: f64 = 1.0;
const ENTITY_SLACK: f64 = 3.0;

/// What a player can touch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach {
    eyes: DVec3,
    blocks: f64,
    entities: f64,
}

impl Reach {
    pub(crate) fn of(avatar: &Avatar) -> Self {
        let eye_height = if avatar.is_sneaking() { 1.27 } else { 1.62 };
        Self {
            eyes: avatar.position() + eye_height * DVec3::Y,
            blocks: avatar.attribute(Attribute::BlockReach),
            entities: avatar.attribute(Attribute::EntityReach),
        }
    }

    pub(crate) fn block(self, at: IVec3) -> bool {
        self.distance_to(at.as_dvec3(), at.as_dvec3() + 1.0) < self.blocks + BLOCK_SLACK
    }

    pub(crate) fn entity(self, feet: DVec3, appearance: &Appearance) -> bool {
        hitbox(appearance).is_some_and(|(width, height)| {
            let half = DVec3::new(width / 2.0, 0.0, width / 2.0);
            self.distance_to(feet - half, feet + half.with_y(height)) < self.entities + ENTITY_SLACK
        })
    }

    fn distance_to(self, min: DVec3, max: DVec3) -> f64 {
        self.eyes.distance(self.eyes.max(min).min(max))
    }
}

/// The width and height of what can be clicked. Displays and dropped items cannot.
fn hitbox(appearance: &Appearance) -> Option<(f64, f64)> {
    let (width, height) = match appearance.shape {
        Shape::Hitbox { width, height } => (width, height),
        _ => appearance.mob_size()?,
    };
    Some((width.into(), height.into()))
}

#[cfg(test)]
mod tests {
    use vestibule_api::{block, entity};

    use super::*;

    const REACH: Reach = Reach { eyes: DVec3::new(0.0, 0.5, 0.5), blocks: 4.5, entities: 3.0 };

    #[test]
    fn a_block_is_measured_to_its_nearest_face() {
        assert!(REACH.block(IVec3::new(5, 0, 0)));
        assert!(REACH.block(IVec3::new(-6, 0, 0)));
        assert!(!REACH.block(IVec3::new(6, 0, 0)));
        assert!(!REACH.block(IVec3::MAX));
    }

    #[test]
    fn a_bigger_slime_is_reached_from_further_away() {
        let (slime, feet) =
            (Appearance::new(Shape::Mob(entity!("slime"))), DVec3::new(7.0, 0.0, 0.5));
        assert!(!REACH.entity(feet, &slime));
        assert!(REACH.entity(feet, &slime.with(|slime| slime.slime_size = 8)));
    }

    #[test]
    fn a_display_cannot_be_clicked() {
        assert!(!REACH.entity(DVec3::ZERO, &Shape::Block(block!("stone")).into()));
    }
}
