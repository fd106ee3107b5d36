//! What each point of interest gives.

use vestibule_api::rand::Rng as _;
use vestibule_api::rand::seq::IteratorRandom;
use vestibule_api::{Context, Text, Title, sound, tr};

use crate::equipment::{Equipment, Passive, percent};
use crate::reward::{Origin, Rarity, Reward};
use crate::run::Run;
use crate::world::Point;

const SEALED: [Passive; 4] =
    [Passive::Luck, Passive::ShadowStep, Passive::ShadowJump, Passive::EbonyHeart];

impl Run {
    pub(in crate::run) fn claim(&mut self, cx: &mut Context<Self>, point: Point) {
        let rules = &self.config.points;
        let mut detail = None;
        match point {
            Point::EchoCache => self.bank_echoes(cx, *rules.echoes),
            Point::OneUp => self.survivor.perks.lives += 1,
            Point::Geyser => self.gain_experience(cx, *rules.experience),
            Point::SealedShard => detail = self.find_charm(&SEALED),
            Point::LostPassive => detail = self.find_lost_passive(),
            Point::Feast => {
                self.survivor.vitals.heal(self.survivor.stats.max_health);
                self.survivor.vitals.overshield(self.survivor.stats.max_shields);
            }
            Point::ArcaneShard => detail = Some(self.learn_arcanum()),
            Point::Bomb => self.detonate(cx, f64::INFINITY),
            Point::WeaponStone => detail = Some(self.whet(true, &[Rarity::Common])),
            Point::PassiveStone => detail = Some(self.whet(false, &Rarity::ALL)),
            Point::Banner => self.detonate(cx, *rules.banner_radius),
            Point::Tribute => self.survivor.tributes += 1,
        }
        let detail = detail.unwrap_or_else(|| point.about());
        cx.screen(&self.player)
            .title(Title::new(point.name()))
            .message(point.name() + " " + detail)
            .sound(sound!("ui.toast.challenge_complete"));
    }

    /// Any passive that is in no slot. There are always more of them than slots.
    fn find_lost_passive(&mut self) -> Option<Text> {
        let all = Passive::ALL.into_iter().chain([Passive::TwilightCoin]);
        let is_lost = |&passive: &Passive| {
            self.survivor.loadout.piece(Equipment::Passive(passive)).level == 0
        };
        self.find_charm(&all.filter(is_lost).collect::<Vec<_>>())
    }

    fn find_charm(&mut self, pool: &[Passive]) -> Option<Text> {
        let &passive = pool.iter().choose(&mut self.rng)?;
        let bonus = *self.config.passives[&passive].base;
        self.survivor.refit(&self.config, |loadout| loadout.add_charm(passive, bonus));
        Some(tr!("survivors.stats.charm", name = Equipment::Passive(passive).name()))
    }

    fn learn_arcanum(&mut self) -> Text {
        let bonus = *self.config.points.arcana;
        let (stat, passive) = match self.rng.random_range(0..3) {
            0 => (tr!("survivors.stat.area"), None),
            1 => (tr!("survivors.stat.attack-speed"), Some(Passive::AttackSpeed)),
            _ => (tr!("survivors.stat.critical"), Some(Passive::CriticalChance)),
        };
        self.survivor.refit(&self.config, |loadout| match passive {
            Some(passive) => loadout.add_charm(passive, bonus),
            None => loadout.area += bonus,
        });
        tr!("survivors.point.arcanum", stat = stat, bonus = percent(bonus))
    }

    /// Gives one weapon or passive several levels, of the `rarities` by turns.
    fn whet(&mut self, weapon: bool, rarities: &[Rarity]) -> Text {
        let carried = self.survivor.loadout.pieces().map(|(equipment, _)| equipment);
        let chosen = carried.filter(|piece| piece.is_weapon() == weapon).choose(&mut self.rng);
        let Some(equipment) = chosen else { return tr!("survivors.point.nothing-to-whet") };
        let levels = *self.config.points.stone_levels;
        for &rarity in rarities.iter().cycle().take(levels) {
            self.survivor.take(Reward::Equipment(equipment, rarity, Origin::Usual), &self.config);
        }
        tr!("survivors.point.whetted", name = equipment.name(), levels = levels)
    }
}
