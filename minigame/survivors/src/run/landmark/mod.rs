//! What each structure does when the player comes to it.

mod blood_altar;
mod chest;
mod hourglass;
mod nearby;
mod point;
mod portal;
mod props;
mod shrine;
mod time_shrine;
mod vase;

use vestibule_api::{Context, Outcome, Stage, Text, sound, tr};
use vestibule_combat::Ground;

pub(crate) use self::blood_altar::AltarRules;
pub(crate) use self::chest::ChestRules;
pub(super) use self::hourglass::Vigil;
pub(super) use self::nearby::Landmarks;
pub(super) use self::portal::Encounter;
pub(crate) use self::shrine::ShrineRules;
pub(crate) use self::time_shrine::TimeShrineRules;
pub(crate) use self::vase::VaseRules;
use super::Run;
use crate::drops::Loot;
use crate::world::{Site, Structure};

/// How near the player comes to touch a shrine.
const TOUCH_DISTANCE: f64 = 2.0;

impl Run {
    pub(super) fn survey_landmarks(&mut self, stage: &mut Stage) {
        if self.field.landmarks.survey(stage, &self.field.land, self.field.feet) {
            self.stock_vases(stage);
            self.relabel(stage);
        }
    }

    pub(super) fn touch_landmarks(&mut self, cx: &mut Context<Self>) {
        let touched = self.field.landmarks.sites().find(|site| {
            matches!(site.structure, Structure::MagnetShrine | Structure::TimeShrine)
                && self.distance_to(*site) <= TOUCH_DISTANCE
        });
        let Some(site) = touched else { return };
        self.field.landmarks.spend(cx.stage(), site);
        if site.structure == Structure::TimeShrine {
            self.stop_time(cx);
        } else {
            self.drop_loot(cx.stage(), Loot::Magnet, 1, site.place());
        }
    }

    pub(super) fn click_landmark(&mut self, cx: &mut Context<Self>, site: Site) {
        if let Err(refusal) = self.use_landmark(cx, site) {
            cx.screen(&self.player).notice(refusal).sound(sound!("block.respawn_anchor.deplete"));
        }
    }

    fn use_landmark(&mut self, cx: &mut Context<Self>, site: Site) -> Outcome {
        match site.structure {
            Structure::Portal => self.open_portal(cx, site)?,
            Structure::LootChest(tier) => {
                self.field.landmarks.spend(cx.stage(), site);
                self.open_loot_chest(cx, tier, site.place());
            }
            _ if self.field.has_boss() => return Err(tr!("survivors.landmark.boss").into()),
            Structure::Chest => self.buy_chest(cx, site)?,
            Structure::Shrine => self.pray(cx, site)?,
            Structure::BloodAltar => self.offer_blood(cx, site)?,
            Structure::Point(point) => {
                self.field.landmarks.spend(cx.stage(), site);
                self.claim(cx, point);
            }
            _ => {}
        }
        self.relabel(cx.stage());
        Ok(())
    }

    /// Pays at a chest or a shrine, which makes the next of either dearer.
    fn pay(&mut self, price: u64) -> Outcome {
        let emeralds = self.survivor.emeralds;
        let short = || tr!("survivors.landmark.short", missing = price - emeralds);
        self.survivor.emeralds = emeralds.checked_sub(price).ok_or_else(short)?;
        self.survivor.purchases += 1;
        Ok(())
    }

    fn relabel(&self, stage: &mut Stage) {
        self.field.landmarks.relabel(stage, |site| self.label(site));
    }

    fn label(&self, site: Site) -> Text {
        let (rules, purchases) = (&self.config.structures, self.survivor.purchases);
        match site.structure {
            Structure::Portal => tr!("survivors.portal.label"),
            Structure::Hourglass => tr!("survivors.hourglass.label"),
            Structure::Chest => {
                tr!("survivors.landmark.chest", price = rules.chest.price.at(purchases))
            }
            Structure::Shrine => {
                tr!("survivors.landmark.shrine", price = rules.shrine.price.at(purchases))
            }
            Structure::BloodAltar => rules.blood_altar.label(self.field.landmarks.uses(site)),
            Structure::MagnetShrine => tr!("survivors.landmark.magnet-shrine"),
            Structure::TimeShrine => tr!("survivors.landmark.time-shrine"),
            Structure::LootChest(tier) => {
                tr!("survivors.landmark.loot-chest", tier = chest::tier_name(tier))
            }
            Structure::Point(point) => point.name().bold() + "\n" + point.about(),
            Structure::Tree | Structure::Wall | Structure::Tower | Structure::Vase => {
                Text::default()
            }
        }
    }

    fn distance_to(&self, site: Site) -> f64 {
        self.field.land.point(site.place()).distance(self.field.feet)
    }
}
