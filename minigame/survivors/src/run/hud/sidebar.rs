//! The six lines at the side of the screen.

use vestibule_api::{Priority, Sidebar, tr};

use crate::run::Run;
use crate::time::clock;

#[derive(Clone, PartialEq)]
pub(super) struct Scoreboard {
    wave: u32,
    seconds: u32,
    enemies: usize,
    emeralds: u64,
    luck: f64,
    threat: &'static str,
}

impl Scoreboard {
    pub(super) fn read(run: &Run) -> Self {
        let wave = run.wave_level();
        Self {
            wave,
            seconds: run.seconds(),
            enemies: run.field.enemies.iter().filter(|mob| mob.kind.foe().is_some()).count(),
            emeralds: run.survivor.emeralds,
            luck: run.survivor.stats.luck,
            threat: run.config.waves.threat(wave),
        }
    }

    pub(super) fn draw(&self) -> Sidebar {
        let threat = tr!(format!("survivors.threat.{}", self.threat));
        Sidebar::new(tr!("survivors.sidebar.title"))
            .line(tr!("survivors.sidebar.wave", wave = self.wave))
            .line(tr!("survivors.sidebar.time", time = clock(self.seconds)))
            .line(tr!("survivors.sidebar.enemies", enemies = self.enemies))
            .line(tr!("survivors.sidebar.emeralds", emeralds = self.emeralds))
            .line(tr!("survivors.sidebar.luck", luck = format!("{:.1}", self.luck)))
            .line(tr!("survivors.sidebar.threat", threat = threat))
            .priority(Priority::High)
    }
}
