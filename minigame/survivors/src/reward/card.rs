use super::Reward;
use crate::Config;
use crate::equipment::{Equipment, Rarity};
use crate::prelude::*;
use crate::survivor::Survivor;

/// How one option of a reward screen reads.
pub(crate) struct Card {
    pub(crate) icon: Item,
    pub(crate) name: Text,
    pub(crate) description: Text,
}

impl Card {
    /// The numbers come from really giving the reward to a copy of the player,
    /// so they cannot differ from what choosing it does.
    pub(crate) fn of(reward: Reward, before: &Survivor, config: &Config) -> Self {
        let mut after = before.clone();
        reward.give(&mut after, config);
        match reward {
            Reward::Equipment(equipment, rarity, _) => {
                Self::equipment(equipment, rarity, [before, &after], config)
            }
            Reward::Healing => {
                let health = [before, &after].map(|survivor| figure(survivor.vitals.health(), 1));
                let change = change(tr!("survivors.stat.health"), health);
                Self::plain(item!("cooked_chicken"), tr!("survivors.reward.healing"), change)
            }
            Reward::Emeralds => {
                let emeralds = [before, &after].map(|survivor| survivor.emeralds.to_string());
                let change = change(tr!("survivors.stat.emeralds"), emeralds);
                Self::plain(item!("emerald"), tr!("survivors.reward.emeralds"), change)
            }
        }
    }

    fn equipment(
        equipment: Equipment,
        rarity: Rarity,
        survivors: [&Survivor; 2],
        config: &Config,
    ) -> Self {
        let name = equipment.name().color(rarity.color());
        let heading = match survivors.map(|survivor| survivor.loadout.piece(equipment).level) {
            [0, _] => tr!("survivors.reward.new"),
            [before, after] => tr!("survivors.reward.upgrade", before = before, after = after),
        };
        let heading = heading.arg("name", name.clone().bold()).arg("rarity", rarity.name());
        let about = tr!("survivors.reward.about", about = equipment.about());
        let [before, after] = survivors.map(|survivor| survivor.stat_lines(equipment, config));
        let changes = before
            .into_iter()
            .zip(after)
            .filter(|(before, after)| before.value != after.value)
            .map(|(before, after)| change(before.stat, [before.value, after.value]));
        let description = Text::join([heading, about].into_iter().chain(changes), "\n");
        let icon = Item::new(equipment.icon()).name(name.clone()).glint(rarity >= Rarity::Rare);
        Self { icon, name, description }
    }

    fn plain(icon: ItemKind, name: Text, change: Text) -> Self {
        let description = name.clone().bold() + "\n" + change;
        Self { icon: Item::new(icon).name(name.clone()), name, description }
    }
}

fn change(stat: Text, [before, after]: [String; 2]) -> Text {
    tr!("survivors.reward.change", stat = stat, before = before, after = after)
}

#[cfg(test)]
mod tests {
    use vestibule_api::testkit::Kit;

    use super::*;
    use crate::Survivors;
    use crate::equipment::Origin;
    use crate::testing::{defaults, fresh};
    use crate::weapon::Weapon;

    #[test]
    fn every_card_shows_a_change() {
        let mut kit = Kit::new::<Survivors>();
        let (reader, survivor) =
            (kit.join("Alex"), Survivor::new(Weapon::Whip, fresh(), defaults()));
        let read =
            |reward| reader.read(Card::of(reward, &survivor, defaults()).description).to_string();
        let equipment =
            Equipment::all().map(|piece| Reward::Equipment(piece, Rarity::Common, Origin::Usual));
        for card in equipment.chain([Reward::Healing, Reward::Emeralds]).map(read) {
            assert!(card.contains(" → ") && !card.contains("survivors."), "{card}");
        }
        let card =
            read(Reward::Equipment(Equipment::Weapon(Weapon::Whip), Rarity::Rare, Origin::Usual));
        assert!(card.starts_with("Whip · Rare · level 1 → 2\n"));
        assert!(card.ends_with("Damage: 5 → 8"));
    }
}
