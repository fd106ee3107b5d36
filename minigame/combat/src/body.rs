//! How one mob moves.

use vestibule_api::glam::{DVec2, DVec3, IVec2, Vec3Swizzles};

use crate::ground::column_of;
use crate::{Ground, horizontal};

/// How far beyond its own side a mob reaches the middle of a player.
pub const TOUCH_REACH: f64 = 0.7;

/// Half a player's width.
pub const PLAYER_RADIUS: f64 = 0.3;

const PLAYER_HEIGHT: f64 = 1.8;
const CLIMB_SPEED: f64 = 0.35;
/// Higher than a plain jump, so that only a perch or a great leap draws mobs upwards.
const PERCH_HEIGHT: f64 = 1.5;
const HOP_TICKS: u8 = 12;
const HOP_HEIGHT: f64 = 0.7;
/// How a mob goes while another is in its way: the shares of its speed ahead and aside.
const DETOUR: DVec2 = DVec2::new(0.3, 0.6);
/// The share of a knockback that is left after each tick.
const KNOCKBACK_DECAY: f64 = 0.6;

/// The size and movement that all mobs of one kind share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyType {
    /// Half its width.
    pub radius: f64,
    /// From its feet to its top.
    pub height: f64,
    /// How it moves.
    pub gait: Gait,
    /// Whether neither hits nor other mobs can move it.
    pub immovable: bool,
}

/// How a mob moves over the terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    /// Follows the ground, and climbs anything.
    Walk,
    /// The same, in hops.
    Hop,
    /// Goes straight through the terrain.
    Fly,
}

/// Where a mob wants to go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    /// To its target.
    Chase,
    /// Nowhere.
    Hold,
    /// Nowhere, but it keeps facing its target.
    Watch,
    /// This far each tick, whatever its top speed.
    Dash(DVec2),
}

/// A mob's place and movement.
#[derive(Clone, Debug)]
pub struct Body {
    /// Its size and gait.
    pub kind: BodyType,
    /// Where it wants to go.
    pub intent: Intent,
    /// How much its velocity may change in a tick.
    pub acceleration: f64,
    /// The furthest that it chases in a tick.
    pub top_speed: f64,
    pub(crate) place: DVec2,
    /// The feet of the target that it goes for in this tick.
    pub(crate) target: DVec3,
    pub(crate) hop_phase: u8,
    elevation: f64,
    velocity: DVec2,
    knockback: DVec2,
    /// Where the mob that is in its way stands.
    obstacle: Option<DVec2>,
    /// The column that it was last in, and the floor there.
    floor_cache: (IVec2, f64),
}

impl Body {
    /// A body that stands at `position` and starts to chase.
    pub fn new(kind: BodyType, position: DVec3, acceleration: f64, top_speed: f64) -> Self {
        Self {
            kind,
            intent: Intent::Chase,
            acceleration,
            top_speed,
            place: position.xz(),
            target: position,
            hop_phase: 0,
            elevation: position.y,
            velocity: DVec2::ZERO,
            knockback: DVec2::ZERO,
            obstacle: None,
            floor_cache: (column_of(position.xz()), position.y),
        }
    }

    /// Its `(x, z)`.
    pub fn place(&self) -> DVec2 {
        self.place
    }

    /// Where its feet are.
    #[inline]
    pub fn position(&self) -> DVec3 {
        let along = f64::from(self.hop_phase % HOP_TICKS) / f64::from(HOP_TICKS);
        let hop = if self.kind.gait == Gait::Hop { 4.0 * along * (1.0 - along) } else { 0.0 };
        horizontal(self.place).with_y(self.elevation + hop * HOP_HEIGHT)
    }

    /// The middle of it, to aim at.
    pub fn centre(&self) -> DVec3 {
        self.position() + DVec3::Y * self.kind.height / 2.0
    }

    /// Puts it somewhere else at once.
    pub fn relocate(&mut self, position: DVec3) {
        *self = Self::new(self.kind, position, self.acceleration, self.top_speed);
    }

    /// Whether it touches a player whose feet are at `feet`.
    #[inline]
    pub fn touches(&self, feet: DVec3) -> bool {
        self.place.distance_squared(feet.xz()) <= (self.kind.radius + TOUCH_REACH).powi(2)
            && (-PLAYER_HEIGHT..=self.kind.height).contains(&(feet.y - self.position().y))
    }

    /// Sends it `distance` blocks away from `source`, over the next few ticks.
    pub(crate) fn knock_back(&mut self, source: DVec2, distance: f64) {
        if !self.kind.immovable {
            let away = (self.place - source).normalize_or_zero();
            self.knockback = away * distance * (1.0 - KNOCKBACK_DECAY);
        }
    }

    /// Steps back towards standing `distance` from `other`, and tries to go round it.
    #[inline]
    pub(crate) fn give_way(&mut self, other: DVec2, distance: f64) {
        if !self.kind.immovable {
            let clear = other + (self.place - other).normalize_or(DVec2::X) * distance;
            self.place = self.place.midpoint(clear);
            self.obstacle = Some(other);
        }
    }

    /// Moves it by one tick, and returns the direction that it should face.
    pub(crate) fn advance(&mut self, ground: &impl Ground) -> DVec2 {
        let towards = self.target.xz() - self.place;
        let distance = towards.length();
        let gap = (distance - self.kind.radius - PLAYER_RADIUS).max(0.0);
        let obstacle = self.obstacle.take();
        self.velocity = match self.intent {
            Intent::Chase if gap > 0.0 => {
                let ahead = towards / distance;
                let urged = obstacle.map_or(self.velocity + ahead * self.acceleration, |at| {
                    let side = ahead.perp_dot(self.place - at).signum();
                    ahead.rotate(DETOUR * DVec2::new(1.0, side)) * self.top_speed
                });
                urged.clamp_length_max(self.top_speed.min(gap))
            }
            Intent::Chase | Intent::Hold | Intent::Watch => DVec2::ZERO,
            Intent::Dash(velocity) => velocity,
        };
        self.place += self.velocity + self.knockback;
        self.knockback *= KNOCKBACK_DECAY;
        self.hop_phase = self.hop_phase % HOP_TICKS + 1;
        self.rise_or_sink(ground, self.target.y, gap);
        match self.intent {
            Intent::Chase | Intent::Watch => towards,
            Intent::Hold | Intent::Dash(_) => self.velocity,
        }
    }

    fn rise_or_sink(&mut self, ground: &impl Ground, target_elevation: f64, gap: f64) {
        if self.kind.gait == Gait::Fly {
            let share = self.top_speed / gap.max(self.top_speed).max(f64::EPSILON);
            self.elevation += (target_elevation - self.elevation) * share;
            return;
        }
        let column = column_of(self.place);
        if column != self.floor_cache.0 {
            self.floor_cache = (column, ground.floor(column).into());
        }
        let floor = self.floor_cache.1;
        let perched = gap <= TOUCH_REACH && target_elevation > floor + PERCH_HEIGHT;
        let wanted = if perched { target_elevation } else { floor };
        self.elevation += (wanted - self.elevation).clamp(-CLIMB_SPEED, CLIMB_SPEED);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Flat, Ramp, walker};

    fn chase(body: &mut Body, ground: &impl Ground, target: DVec3, ticks: u32) {
        body.target = target;
        for _ in 0..ticks {
            body.advance(ground);
        }
    }

    #[test]
    fn a_walker_keeps_to_its_top_speed_and_to_the_ground() {
        let mut body = walker(DVec2::ZERO);
        chase(&mut body, &Ramp, DVec3::new(100.0, 25.0, 0.0), 100);
        assert!((21.9..=22.0).contains(&body.place().x), "{body:?}");
        assert_eq!(body.position().y, 5.0);
    }

    #[test]
    fn no_perch_is_safe() {
        let (mut body, perch) = (walker(DVec2::ZERO), DVec3::new(3.0, 9.0, 0.0));
        chase(&mut body, &Flat, perch, 15);
        assert!(!body.touches(perch));
        chase(&mut body, &Flat, perch, 40);
        assert!(body.touches(perch));
    }

    #[test]
    fn a_flier_goes_straight_and_never_overshoots() {
        let (mut body, target) = (walker(DVec2::ZERO), DVec3::new(40.0, -20.0, 0.0));
        body.kind.gait = Gait::Fly;
        chase(&mut body, &Ramp, target, 90);
        assert!((body.position().y / body.position().x + 0.5).abs() < 0.05, "{body:?}");
        (body.acceleration, body.top_speed) = (1e6, 1e6);
        chase(&mut body, &Ramp, target, 1);
        assert!(body.touches(target));
    }

    #[test]
    fn knockback_carries_as_far_as_it_says() {
        let mut body = walker(DVec2::X);
        body.intent = Intent::Hold;
        body.knock_back(DVec2::ZERO, 2.0);
        chase(&mut body, &Flat, DVec3::ZERO, 30);
        assert!(body.place().abs_diff_eq(DVec2::new(3.0, 0.0), 1e-3));
    }
}
