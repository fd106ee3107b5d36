use vestibule_api::Block;
use vestibule_api::glam::{DVec3, IVec3};

/// What is at a player's feet, from the least that it lets them do to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Surface {
    Air,
    /// Any other block. Without their shapes, a ladder, water and a flower all count.
    Ground,
    Ice,
    Springy,
}

impl Surface {
    const HALF_WIDTH: f64 = 0.301;
    /// A fence stands half a block above its own.
    const DEPTH: f64 = 0.55;

    pub(super) fn at(feet: DVec3, mut block: impl FnMut(IVec3) -> Block) -> Self {
        let min = (feet - DVec3::new(Self::HALF_WIDTH, Self::DEPTH, Self::HALF_WIDTH)).floor();
        let max = (feet + DVec3::new(Self::HALF_WIDTH, 0.0, Self::HALF_WIDTH)).floor();
        let (min, max) = (min.as_ivec3(), max.as_ivec3());
        let columns = (min.x..=max.x).flat_map(|x| (min.z..=max.z).map(move |z| (x, z)));
        let cells = columns.flat_map(|(x, z)| (min.y..=max.y).map(move |y| IVec3::new(x, y, z)));
        cells.map(|at| Self::on(block(at))).fold(Self::Air, Self::max)
    }

    fn on(block: Block) -> Self {
        match block.name() {
            _ if block.is_air() => Self::Air,
            "ice" | "packed_ice" | "blue_ice" | "frosted_ice" => Self::Ice,
            name if name == "slime_block" || name.ends_with("_bed") => Self::Springy,
            _ => Self::Ground,
        }
    }
}

#[cfg(test)]
mod tests {
    use vestibule_api::block;

    use super::*;

    fn near(only: Block, feet: [f64; 3]) -> Surface {
        Surface::at(feet.into(), |at| if at == IVec3::ZERO { only } else { Block::AIR })
    }

    #[test]
    fn the_very_edge_of_a_block_holds() {
        assert_eq!(near(block!("stone"), [1.299, 1.0, -0.299]), Surface::Ground);
        assert_eq!(near(block!("stone"), [1.31, 1.0, 0.5]), Surface::Air);
    }

    #[test]
    fn the_top_of_a_fence_holds() {
        assert_eq!(near(block!("oak_fence"), [0.5, 1.5, 0.5]), Surface::Ground);
        assert_eq!(near(block!("oak_fence"), [0.5, 1.6, 0.5]), Surface::Air);
    }

    #[test]
    fn ice_and_slime_are_told_apart() {
        assert_eq!(near(block!("blue_ice"), [0.5, 1.0, 0.5]), Surface::Ice);
        assert_eq!(near(block!("slime_block"), [0.5, 1.0, 0.5]), Surface::Springy);
    }
}
