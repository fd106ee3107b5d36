use vestibule_api::glam::{DVec2, DVec3, Vec3Swizzles};

/// A player whom mobs chase and pickups fly to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target<I> {
    /// How the game identifies them. Touches and pickups are reported with it.
    pub id: I,
    /// Where they stand.
    pub feet: DVec3,
}

impl<I> Target<I> {
    /// The target that is horizontally nearest to `place`, which is the one that a mob there
    /// chases. The first wins a tie.
    #[inline]
    pub fn nearest(targets: &[Self], place: DVec2) -> Option<&Self> {
        if let [only] = targets {
            return Some(only);
        }
        let distance = |target: &Self| target.feet.xz().distance_squared(place);
        targets.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}
