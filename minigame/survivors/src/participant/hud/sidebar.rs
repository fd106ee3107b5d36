//! The six lines at the side of the screen.

use super::changed;
use crate::field::Field;
use crate::prelude::*;
use crate::survivor::Survivor;

/// The wave level, seconds, enemies, emeralds and luck that were last shown.
#[derive(Default)]
pub(super) struct Scoreboard(Option<(u32, u32, usize, u64, f64)>);

impl Scoreboard {
    /// Returns the new sidebar, if it has changed.
    pub(super) fn refresh(&mut self, field: &Field, survivor: &Survivor) -> Option<Sidebar> {
        let (wave, seconds, luck) = (field.wave_level(), field.seconds(), survivor.stats.luck);
        let enemies = field.horde.enemies.iter().filter(|it| it.kind.attacker().is_some()).count();
        changed(&mut self.0, &(wave, seconds, enemies, survivor.emeralds, luck)).then(|| {
            let threat = tr!(format!("survivors.threat.{}", field.config.waves.threat(wave)));
            Sidebar::new(tr!("survivors.sidebar.title"))
                .line(tr!("survivors.sidebar.wave", wave = wave))
                .line(tr!("survivors.sidebar.time", time = clock(seconds)))
                .line(tr!("survivors.sidebar.enemies", enemies = enemies))
                .line(tr!("survivors.sidebar.emeralds", emeralds = survivor.emeralds))
                .line(tr!("survivors.sidebar.luck", luck = format!("{luck:.1}")))
                .line(tr!("survivors.sidebar.threat", threat = threat))
                .priority(Priority::High)
        })
    }
}
