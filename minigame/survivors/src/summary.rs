//! The summary of a player's last match, which is kept for `/mbs summary`.

use crate::prelude::*;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct LastMatch {
    pub(crate) summary: Option<Summary>,
}

impl Record for LastMatch {
    const NAME: &'static str = "survivors.last-match";
}

/// How a match went. Everything is named by its key in the locales.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Summary {
    /// `victory`, `death` or `quit`.
    pub outcome: String,
    pub(crate) mode: String,
    pub(crate) difficulty: String,
    /// The world that it ended in, from 1.
    pub world: u32,
    pub(crate) wave: u32,
    /// Its length, pauses aside.
    pub seconds: u32,
    pub(crate) kills: u32,
    /// The player's level.
    pub level: u32,
    /// The soul echoes that it earned.
    pub echoes: u64,
    /// The level of each piece of equipment.
    pub(crate) equipment: BTreeMap<String, u32>,
    /// The damage dealt, by weapon.
    pub dealt: BTreeMap<String, f64>,
    /// The damage taken, by enemy.
    pub taken: BTreeMap<String, f64>,
    /// The cause of death.
    pub killer: Option<String>,
}

impl Summary {
    pub(crate) fn dialog<S: 'static>(&self) -> Dialog<S> {
        let equipment = |key: &str| tr!(format!("survivors.equipment.{key}.name"));
        let enemy = |key: &str| tr!(format!("survivors.enemy.{key}"));
        let overview = tr!(
            "survivors.summary.overview",
            mode = tr!(format!("survivors.mode.{}.name", self.mode)),
            difficulty = tr!(format!("survivors.difficulty.{}.name", self.difficulty)),
            world = self.world,
            wave = self.wave,
            time = clock(self.seconds),
            kills = self.kills,
            level = self.level,
            echoes = self.echoes,
        );
        let killer =
            self.killer.as_deref().map(|key| tr!("survivors.ending.killer", enemy = enemy(key)));
        let carried = self.equipment.iter().map(|(key, &level)| {
            tr!("survivors.hotbar.item", name = equipment(key), level = level)
        });
        let paragraphs = [
            Some(overview),
            killer,
            breakdown(tr!("survivors.summary.dealt"), &self.dealt, equipment),
            breakdown(tr!("survivors.summary.taken"), &self.taken, enemy),
            Some(tr!("survivors.summary.equipment") + "\n" + Text::join(carried, "\n")),
        ];
        paragraphs.into_iter().flatten().fold(Dialog::new(headline(&self.outcome)), Dialog::text)
    }
}

pub(crate) fn headline(outcome: &str) -> Text {
    tr!(format!("survivors.ending.{outcome}"))
}

fn breakdown(
    heading: Text,
    damage: &BTreeMap<String, f64>,
    name: impl Fn(&str) -> Text,
) -> Option<Text> {
    let total: f64 = damage.values().sum();
    let mut sources: Vec<_> = damage.iter().collect();
    sources.sort_by(|a, b| b.1.total_cmp(a.1));
    let lines = sources.into_iter().map(|(key, &damage)| {
        let (damage, share) = (figure(damage, 1), percent(damage / total));
        tr!("survivors.summary.line", name = name(key), damage = damage, share = share)
    });
    (total > 0.0).then(|| Text::join([heading].into_iter().chain(lines), "\n"))
}
