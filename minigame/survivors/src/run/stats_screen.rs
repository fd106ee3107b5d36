//! `/mbs stats`: the player's numbers and equipment, with the match paused.

use vestibule_api::{Button, Context, Dialog, Outcome, Text, tr};
use vestibule_combat::figure;

use super::{Phase, Run};
use crate::equipment::{Equipment, Reading, percent};

impl Run {
    pub(crate) fn show_stats(&mut self, cx: &mut Context<Self>) -> Outcome {
        if self.phase != Phase::Playing {
            return Err(tr!("survivors.refusal.not-now").into());
        }
        let close =
            Button::new(tr!("survivors.stats.close"), |run: &mut Self, cx, _| run.resume(cx));
        let dialog = Dialog::new(tr!("survivors.stats.title")).exit(close);
        let dialog = self.stat_sections().into_iter().fold(dialog, Dialog::text);
        let loadout = &self.survivor.loadout;
        let slotted = loadout.pieces().map(|(equipment, piece)| {
            (equipment, tr!("survivors.hotbar.item", name = equipment.name(), level = piece.level))
        });
        let charms = loadout.charms().map(Equipment::Passive);
        let charms = charms.map(|charm| (charm, tr!("survivors.stats.charm", name = charm.name())));
        let dialog = slotted.chain(charms).fold(dialog, |dialog, (equipment, heading)| {
            let readings = equipment.readings(&self.survivor, &self.config).into_iter().map(line);
            dialog.item(equipment.icon(), Text::join([heading].into_iter().chain(readings), "\n"))
        });
        self.pause();
        cx.screen(&self.player).dialog(dialog);
        Ok(())
    }

    /// A reward that is waiting must be chosen first, so that is shown again instead.
    pub(crate) fn resume(&mut self, cx: &mut Context<Self>) -> Outcome {
        match self.phase {
            Phase::Paused { .. } if self.offer.is_some() => self.show_offer(cx),
            Phase::Paused { .. } => {
                (self.phase, self.covered) = (Phase::Playing, false);
                cx.screen(&self.player).close();
            }
            _ => return Err(tr!("survivors.stats.not-paused").into()),
        }
        Ok(())
    }

    /// A row is left out while it has its usual value.
    fn stat_sections(&self) -> [Text; 4] {
        let (survivor, stats) = (&self.survivor, &self.survivor.stats);
        let out_of = |part, whole| Some(format!("{}/{}", figure(part, 1), figure(whole, 1)));
        let unless = |usual: f64, share: f64| (share != usual).then(|| percent(share));
        let count = |count: u32| (count > 0).then(|| count.to_string());
        let shielded = |_: &String| stats.max_shields > 0.0;
        let recharge = figure(*self.config.player.shields.recharge_per_second, 1);
        let vitals = [
            ("health", out_of(survivor.vitals.health(), stats.max_health)),
            ("shields", out_of(survivor.vitals.shields(), stats.max_shields).filter(shielded)),
            ("recharge", Some(recharge).filter(shielded)),
            ("lives", count(survivor.perks.lives)),
        ];
        let combat = [
            ("attack-speed", Some(percent(stats.attack_speed))),
            ("area", unless(1.0, stats.area)),
            ("vampirism", unless(0.0, stats.vampirism)),
            ("critical", unless(0.0, stats.critical_chance)),
            ("dodge", unless(0.0, stats.dodge_chance)),
        ];
        let movement = [
            ("speed", Some(percent(stats.speed))),
            ("jump", unless(1.0, stats.jump)),
            ("gravity", unless(1.0, stats.gravity)),
        ];
        let other = [
            ("level", count(survivor.experience.level)),
            ("luck", Some(figure(stats.luck, 1))),
            ("experience", unless(1.0, stats.experience)),
            ("tributes", count(survivor.tributes)),
        ];
        [
            section("vitals", vitals),
            section("combat", combat),
            section("movement", movement),
            section("other", other),
        ]
    }
}

fn section<const N: usize>(heading: &str, rows: [(&str, Option<String>); N]) -> Text {
    let rows = rows.into_iter().filter_map(|(stat, value)| {
        Some(line(Reading { stat: tr!(format!("survivors.stat.{stat}")), value: value? }))
    });
    Text::join([tr!(format!("survivors.stats.{heading}"))].into_iter().chain(rows), "\n")
}

fn line(Reading { stat, value }: Reading) -> Text {
    tr!("survivors.hotbar.stat", stat = stat, value = value)
}
