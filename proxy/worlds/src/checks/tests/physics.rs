//! How a client moves its player in one tick. It shares only the blocks' shapes with the checks.

use vestibule_api::Aabb;
use vestibule_api::glam::{DVec2, DVec3, IVec3, Vec3Swizzles};

use super::course::Course;

const HALF_WIDTH: f64 = 0.3_f32 as f64;
const STANDING: f64 = 1.8_f32 as f64;
const SNEAKING: f64 = 1.5;
const CRAWLING: f64 = 0.6_f32 as f64;
const STEP: f64 = 0.6_f32 as f64;
const GRAVITY: f64 = 0.08;
const EPSILON: f64 = 1e-7;

/// What the player holds down. Jump is tapped as fast as it works.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Keys {
    /// Where they go on the level: one block long, or zero.
    pub(super) heading: DVec2,
    /// The upward part of their gaze, which a swimmer follows.
    pub(super) gaze: f64,
    pub(super) sprint: bool,
    pub(super) jump: bool,
    pub(super) sneak: bool,
}

pub(super) struct Body<'a> {
    course: &'a Course,
    pub(super) feet: DVec3,
    pub(super) velocity: DVec3,
    /// The sideways push of flowing water.
    pub(super) current: DVec3,
    height: f64,
    /// The block that they stand on.
    support: Option<IVec3>,
    is_against_wall: bool,
    is_swimming: bool,
    /// What a cobweb or the like leaves of the next move.
    stuck: Option<DVec3>,
}

impl<'a> Body<'a> {
    pub(super) fn new(course: &'a Course, feet: DVec3) -> Self {
        Self {
            course,
            feet,
            velocity: DVec3::ZERO,
            current: DVec3::ZERO,
            height: STANDING,
            support: None,
            is_against_wall: false,
            is_swimming: false,
            stuck: None,
        }
    }

    pub(super) fn tick(&mut self, keys: Keys) {
        let fluid = self.fluid();
        let eyes = (self.feet + 0.85 * self.height * DVec3::Y).floor().as_ivec3();
        self.is_swimming = keys.sprint
            && fluid == Some("water")
            && (self.is_swimming || self.course.block(eyes).holds_fluid());
        let slowed = if self.height < STANDING && !self.is_swimming { 0.3 } else { 1.0 };
        let input = DVec3::new(keys.heading.x, 0.0, keys.heading.y) * slowed;
        match fluid {
            Some(fluid) => self.swim(keys, input, fluid),
            None => self.walk(keys, input),
        }
        self.touch_blocks();
        self.ride_geysers();
        let wanted = match (self.is_swimming, keys.sneak) {
            (true, _) => CRAWLING,
            (false, true) => SNEAKING,
            (false, false) => STANDING,
        };
        let fits = |height: &f64| self.obstacles(self.shape(*height), keys).is_empty();
        self.height = [wanted, SNEAKING, CRAWLING].into_iter().find(fits).unwrap_or(self.height);
    }

    fn walk(&mut self, keys: Keys, input: DVec3) {
        let below = self.support.map(|_| self.name_below(0.500_001));
        if keys.jump && below.is_some() {
            let strength = if below == Some("honey_block") { 0.21 } else { 0.42 };
            self.velocity.y = self.velocity.y.max(strength);
            let boost = if keys.sprint { 0.2 } else { 0.0 };
            self.velocity += DVec3::new(keys.heading.x, 0.0, keys.heading.y) * boost;
        }
        let friction: f64 = match below {
            None => 1.0,
            Some("blue_ice") => 0.989,
            Some("ice" | "packed_ice" | "frosted_ice") => 0.98,
            Some("slime_block") => 0.8,
            Some(_) => 0.6,
        };
        let acceleration = if below.is_some() { 0.0216 / friction.powi(3) } else { 0.02 };
        self.velocity += input * acceleration * if keys.sprint { 1.3 } else { 1.0 };
        if self.is_climbing() {
            let holds = keys.sneak && self.name_below(0.0) != "scaffolding";
            let least = DVec3::new(-0.15, if holds { 0.0 } else { -0.15 }, -0.15);
            self.velocity = self.velocity.clamp(least, DVec3::new(0.15, f64::MAX, 0.15));
        }
        self.advance(keys);
        if (self.is_against_wall || keys.jump) && self.is_climbing() {
            self.velocity.y = 0.2;
        }
        self.velocity.y -= GRAVITY;
        self.velocity *= DVec3::new(0.91 * friction, 0.98, 0.91 * friction);
    }

    fn swim(&mut self, keys: Keys, input: DVec3, fluid: &str) {
        self.velocity += input * 0.02 + self.current;
        self.velocity.y += 0.04 * (f64::from(keys.jump) - f64::from(keys.sneak));
        if self.is_swimming {
            self.velocity.y += (keys.gaze - self.velocity.y) * 0.06;
        }
        self.advance(keys);
        let (drag, sinking) = match (fluid, keys.sprint) {
            ("lava", _) => (DVec3::splat(0.5), GRAVITY / 4.0),
            (_, true) => (DVec3::new(0.9, 0.8, 0.9), 0.0),
            (_, false) => (DVec3::splat(0.8), GRAVITY / 16.0),
        };
        self.velocity = self.velocity * drag - sinking * DVec3::Y;
        // The hop onto a bank.
        let over_bank = self.shape(self.height).offset(self.velocity + 0.6 * DVec3::Y);
        if self.is_against_wall
            && self.obstacles(over_bank, keys).is_empty()
            && !over_bank.cells().any(|at| self.course.block(at).holds_fluid())
        {
            self.velocity.y = 0.3;
        }
    }

    /// Moves as far as the blocks allow, and stops or bounces against them.
    fn advance(&mut self, keys: Keys) {
        let wanted = match self.stuck.take() {
            Some(share) => std::mem::take(&mut self.velocity) * share,
            None => self.velocity,
        };
        let moved = self.collide(wanted, keys);
        let before = self.shape(self.height);
        self.feet += moved;
        let lands = wanted.y < 0.0 && moved.y != wanted.y;
        let soles = [self.shape(self.height), before.offset(moved.y * DVec3::Y)];
        self.support = soles.into_iter().filter(|_| lands).find_map(|it| self.carrier(it, keys));
        self.is_against_wall = moved.xz() != wanted.xz();
        let falling = -self.velocity.y;
        self.velocity = DVec3::select(moved.cmpeq(wanted), self.velocity, DVec3::ZERO);
        if lands && !keys.sneak && falling > GRAVITY {
            // From 26.2 on, the part of the tick that they fell adds to the bounce.
            let share = moved.y / wanted.y;
            let speed = (falling + share * GRAVITY) * (1.0 - 0.02 * share);
            self.velocity.y = match self.name_below(0.2) {
                "slime_block" => speed,
                name if name.ends_with("_bed") || name == "shelf_mushroom" => 0.75 * speed,
                _ => 0.0,
            };
        }
        if matches!(self.name_below(0.500_001), "soul_sand" | "honey_block") {
            self.velocity *= DVec3::new(0.4, 1.0, 0.4);
        }
    }

    fn collide(&self, wanted: DVec3, keys: Keys) -> DVec3 {
        let body = self.shape(self.height);
        let reach = body.swept(wanted.min(DVec3::ZERO), wanted.max(STEP * DVec3::Y));
        let obstacles = self.obstacles(reach, keys);
        let moved = slide(body, wanted, &obstacles);
        let lands = wanted.y < 0.0 && moved.y != wanted.y;
        if moved.xz() == wanted.xz() || !(lands || self.support.is_some()) {
            return moved;
        }
        let drop = if lands { moved.y * DVec3::Y } else { DVec3::ZERO };
        let body = body.offset(drop);
        let mut ledges: Vec<_> = obstacles.iter().map(|it| it.max.y - body.min.y).collect();
        ledges.retain(|height| (0.0..=STEP).contains(height));
        ledges.sort_by(f64::total_cmp);
        let mut steps = ledges.into_iter().map(|it| slide(body, wanted.with_y(it), &obstacles));
        steps.find(|it| it.xz().length() > moved.xz().length()).map_or(moved, |step| step + drop)
    }

    fn touch_blocks(&mut self) {
        for at in shrunk(self.shape(self.height)).cells() {
            let block = self.course.block(at);
            let upward = &mut self.velocity.y;
            match block.name() {
                "cobweb" => self.stuck = Some(DVec3::new(0.25, 0.05, 0.25)),
                "sweet_berry_bush" => self.stuck = Some(DVec3::new(0.8, 0.75, 0.8)),
                "powder_snow" => self.stuck = Some(DVec3::new(0.9, 1.5, 0.9)),
                "honey_block" if self.support.is_none() && *upward < -0.16 => *upward = -0.127,
                "bubble_column" => {
                    let is_top = self.course.block(at + IVec3::Y).is_air();
                    *upward = match (block.property("drag") == Some("true"), is_top) {
                        (true, true) => (*upward - 0.03).max(-0.9),
                        (true, false) => (*upward - 0.03).max(-0.3),
                        (false, true) => (*upward + 0.1).min(1.8),
                        (false, false) => (*upward + 0.06).min(0.7),
                    };
                }
                _ => {}
            }
        }
    }

    /// Every geyser is taken to be under four blocks of water, which is the strongest.
    fn ride_geysers(&mut self) {
        let below = self.shape(0.0).swept(-24.0 * DVec3::Y, DVec3::ZERO);
        for at in below.cells().filter(|at| at.y == -1) {
            let state = self.course.block(at).property("potent_sulfur_state");
            if state == Some("continuous") && self.velocity.y < 0.7 {
                self.velocity.y += 0.2;
            }
        }
    }

    fn is_climbing(&self) -> bool {
        let at = self.feet.floor().as_ivec3();
        let (here, below) = (self.course.block(at), self.course.block(at - IVec3::Y));
        let continues_ladder = here.property("open") == Some("true")
            && here.name().ends_with("trapdoor")
            && (below.name(), below.property("facing")) == ("ladder", here.property("facing"));
        continues_ladder
            || matches!(here.name(), "ladder" | "vine" | "scaffolding")
            || here.name().trim_end_matches("_plant").ends_with("_vines")
    }

    fn fluid(&self) -> Option<&'static str> {
        let body = shrunk(self.shape(self.height));
        body.cells().find_map(|at| {
            let (block, above) = (self.course.block(at), self.course.block(at + IVec3::Y));
            let level = if above.holds_fluid() { 1.0 } else { 8.0 / 9.0 };
            let is_in = block.holds_fluid() && body.min.y <= f64::from(at.y) + level;
            is_in.then(|| if block.name() == "lava" { "lava" } else { "water" })
        })
    }

    /// In the column of the block that they stand on.
    fn name_below(&self, depth: f64) -> &'static str {
        let at = (self.feet - depth * DVec3::Y).floor().as_ivec3();
        self.course.block(self.support.map_or(at, |it| it.with_y(at.y))).name()
    }

    fn carrier(&self, body: Aabb, keys: Keys) -> Option<IVec3> {
        let soles = Aabb::new(body.min - 1e-6 * DVec3::Y, body.max.with_y(body.min.y));
        let carries = |at: &IVec3| self.parts(*at, keys).iter().any(|it| it.intersects(soles));
        let distance = |at: &IVec3| (at.as_dvec3() + 0.5).distance(self.feet);
        soles.collision_cells().filter(carries).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    fn obstacles(&self, area: Aabb, keys: Keys) -> Vec<Aabb> {
        let parts = area.collision_cells().flat_map(|at| self.parts(at, keys));
        parts.filter(|it| it.intersects(shrunk(area))).collect()
    }

    fn parts(&self, at: IVec3, keys: Keys) -> Vec<Aabb> {
        let (block, base) = (self.course.block(at), at.as_dvec3() + DVec3::new(0.5, 0.0, 0.5));
        let is_above = self.feet.y > base.y + 1.0 - 1e-5 && !keys.sneak;
        let shape = match block.name() {
            "scaffolding" if is_above => Aabb::column(0.5, 0.875, 1.0),
            "bamboo" => Aabb::column(0.093_75, 0.0, 1.0),
            "pointed_dripstone" | "sulfur_spike" => Aabb::column(0.1875, 0.0, 0.6875),
            _ => return block.collision(at).collect(),
        };
        vec![shape.offset(base)]
    }

    fn shape(&self, height: f64) -> Aabb {
        Aabb::column(HALF_WIDTH, 0.0, height).offset(self.feet)
    }
}

/// Along y, and then along the longer of x and z first.
fn slide(body: Aabb, wanted: DVec3, obstacles: &[Aabb]) -> DVec3 {
    let order = if wanted.x.abs() < wanted.z.abs() { [1, 2, 0] } else { [1, 0, 2] };
    order.into_iter().fold(DVec3::ZERO, |mut moved, axis| {
        let (body, mut step) = (body.offset(moved), wanted[axis]);
        let path = shrunk(body).swept(-9.0 * DVec3::AXES[axis], 9.0 * DVec3::AXES[axis]);
        for obstacle in obstacles.iter().filter(|it| it.intersects(path)) {
            let (ahead, behind) =
                (obstacle.min[axis] - body.max[axis], obstacle.max[axis] - body.min[axis]);
            if step > 0.0 && ahead >= -EPSILON {
                step = step.min(ahead.max(0.0));
            } else if step < 0.0 && behind <= EPSILON {
                step = step.max(behind.min(0.0));
            }
        }
        moved[axis] = step;
        moved
    })
}

fn shrunk(area: Aabb) -> Aabb {
    Aabb::new(area.min + EPSILON, area.max - EPSILON)
}
