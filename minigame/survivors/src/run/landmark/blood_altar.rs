//! The blood altar, which turns health into shards three times, each dearer than the last.

use serde::Deserialize;
use vestibule_api::{Animation, Context, Outcome, Text, sound, tr};

use crate::config::{Factor, Share};
use crate::drops::Loot;
use crate::equipment::percent;
use crate::run::{Phase, Run};
use crate::world::{CellChunks, Site, Structure};

/// How near `/mbs sacrifice` finds one.
const COMMAND_RANGE: f64 = 8.0;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct AltarRules {
    pub(crate) cell_chunks: CellChunks,
    stages: [Share; 3],
    shards_per_health: Factor,
    least_health: Share,
}

impl AltarRules {
    pub(super) fn label(&self, stage: usize) -> Text {
        let (share, stages) = (percent(self.share(stage)), self.stages.len());
        tr!("survivors.altar.label", share = share, stage = stage + 1, stages = stages)
    }

    fn share(&self, stage: usize) -> f64 {
        self.stages.get(stage).map_or(1.0, |share| **share)
    }
}

impl Run {
    pub(crate) fn sacrifice_nearby(&mut self, cx: &mut Context<Self>) -> Outcome {
        if self.phase != Phase::Playing {
            return Err(tr!("survivors.refusal.not-now").into());
        }
        let altar = self.field.landmarks.sites().find(|&site| {
            site.structure == Structure::BloodAltar && self.distance_to(site) <= COMMAND_RANGE
        });
        self.use_landmark(cx, altar.ok_or_else(|| tr!("survivors.altar.none"))?)
    }

    pub(super) fn offer_blood(&mut self, cx: &mut Context<Self>, site: Site) -> Outcome {
        let (rules, stage) = (&self.config.structures.blood_altar, self.field.landmarks.uses(site));
        let health = self.survivor.vitals.health();
        let price = health * rules.share(stage);
        if price >= health || health - price < self.survivor.stats.max_health * *rules.least_health
        {
            return Err(tr!("survivors.altar.too-weak").into());
        }
        self.survivor.vitals.drain(price);
        self.field.landmarks.note_use(site);
        if stage + 1 == rules.stages.len() {
            self.field.landmarks.spend(cx.stage(), site);
        }
        let shards = (price * *rules.shards_per_health).round().max(1.0) as u64;
        self.drop_loot(cx.stage(), Loot::Shard, shards, site.place());
        cx.stage().animate_player(&self.player, Animation::Hurt);
        let news = tr!("survivors.altar.paid", shards = shards);
        cx.screen(&self.player).notice(news).sound(sound!("entity.warden.heartbeat"));
        Ok(())
    }
}
