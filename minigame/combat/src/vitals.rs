use vestibule_api::{Attribute, Avatar};

/// Two rows of hearts. More would cover the action bar, so beyond it each heart stands for more.
const MAX_HALF_HEARTS: f64 = 40.0;

/// A player's health, and the shields that are spent before it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vitals {
    health: f64,
    max_health: f64,
    shields: f64,
    max_shields: f64,
    ticks_unhurt: u32,
}

impl Vitals {
    /// Full health and full shields.
    pub fn new(max_health: f64, max_shields: f64) -> Self {
        Self { health: max_health, max_health, shields: max_shields, max_shields, ticks_unhurt: 0 }
    }

    /// The health that is left.
    pub fn health(&self) -> f64 {
        self.health
    }

    /// The shields that are left.
    pub fn shields(&self) -> f64 {
        self.shields
    }

    /// Whether any health is left.
    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    /// Changes the limits. An increase also adds that much health or shields.
    pub fn resize(&mut self, max_health: f64, max_shields: f64) {
        self.health = (self.health + (max_health - self.max_health).max(0.0)).min(max_health);
        let surplus = (self.shields - self.max_shields).max(0.0);
        let shields = self.shields + (max_shields - self.max_shields).max(0.0);
        self.shields = shields.min(max_shields + surplus);
        (self.max_health, self.max_shields) = (max_health, max_shields);
    }

    /// Takes damage, from the shields first.
    pub fn hurt(&mut self, damage: f64) {
        let absorbed = damage.min(self.shields);
        self.shields -= absorbed;
        self.health = (self.health - (damage - absorbed)).max(0.0);
        self.ticks_unhurt = 0;
    }

    /// Takes health as a price, which shields do not pay.
    pub fn drain(&mut self, health: f64) {
        self.health = (self.health - health).max(0.0);
    }

    /// Adds shields, past the limit too. Those past it do not return once they are spent.
    pub fn overshield(&mut self, shields: f64) {
        self.shields += shields;
    }

    /// Restores health, up to the limit.
    pub fn heal(&mut self, health: f64) {
        self.health = (self.health + health).min(self.max_health);
    }

    /// Lets one tick pass. After `delay` ticks without damage, each restores `shields`.
    pub fn recharge(&mut self, delay: u32, shields: f64) {
        self.ticks_unhurt = self.ticks_unhurt.saturating_add(1);
        if self.ticks_unhurt > delay && self.shields < self.max_shields {
            self.shields = (self.shields + shields).min(self.max_shields);
        }
    }

    /// Shows the health as the avatar's hearts: half a heart for each point, while they fit.
    pub fn show(&self, avatar: &mut Avatar) {
        let (filled, halves) = self.half_hearts();
        avatar.attributes.insert(Attribute::MaxHealth, halves);
        avatar.health = filled as f32;
    }

    fn half_hearts(&self) -> (f64, f64) {
        let halves = self.max_health.ceil().clamp(1.0, MAX_HALF_HEARTS);
        let scale = (MAX_HALF_HEARTS / self.max_health).min(1.0);
        ((self.health * scale).ceil().min(halves), halves)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shields_go_first_and_return_after_a_lull() {
        let mut vitals = Vitals::new(10.0, 5.0);
        vitals.hurt(7.0);
        (0..60).for_each(|_| vitals.recharge(60, 0.25));
        assert_eq!((vitals.health(), vitals.shields()), (8.0, 0.0));
        (0..8).for_each(|_| vitals.recharge(60, 0.25));
        assert_eq!(vitals.shields(), 2.0);
    }

    #[test]
    fn growth_comes_filled_and_healing_stops_at_the_limit() {
        let mut vitals = Vitals::new(10.0, 0.0);
        vitals.hurt(4.0);
        vitals.resize(15.0, 0.0);
        assert_eq!(vitals.health(), 11.0);
        vitals.heal(100.0);
        assert_eq!(vitals.health(), 15.0);
    }

    #[test]
    fn an_overshield_lasts_until_it_is_spent_and_pays_no_price() {
        let mut vitals = Vitals::new(10.0, 5.0);
        vitals.overshield(5.0);
        vitals.drain(4.0);
        vitals.resize(10.0, 6.0);
        vitals.recharge(0, 1.0);
        assert_eq!((vitals.health(), vitals.shields()), (6.0, 11.0));
        vitals.hurt(8.0);
        (0..20).for_each(|_| vitals.recharge(0, 1.0));
        assert_eq!(vitals.shields(), 6.0);
    }

    #[test]
    fn hearts_fit_the_screen_and_the_living_have_some() {
        let mut vitals = Vitals::new(400.0, 0.0);
        vitals.hurt(399.9);
        assert_eq!(vitals.half_hearts(), (1.0, 40.0));
        assert_eq!(Vitals::new(11.0, 0.0).half_hearts(), (11.0, 11.0));
    }
}
