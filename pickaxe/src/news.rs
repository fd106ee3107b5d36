//! Telling a player what a swing turned up, wherever they mine.

use vestibule_api::glam::Vec3;
use vestibule_api::{Context, Particles, Player, Sound, Text, particle, sound, tr};

use crate::Config;
use crate::economy::Currency;
use crate::enchant::Enchant;
use crate::progress::Progress;
use crate::reward::{Reward, Swing};
use crate::settings::Setting;

pub(crate) fn tell<S: Send + 'static>(
    cx: &mut Context<S>,
    config: &Config,
    player: &Player,
    swing: &Swing,
    reward: &Reward,
) {
    let progress = player.record::<Progress>();
    let mut screen = cx.screen(player);
    let mut news = |message: Option<Text>, sound, particle| {
        if let Some(message) = message {
            screen.message(message);
        }
        if config.is_on(&progress, Setting::Effects) {
            let puff = Particles::new(particle).cloud(12, Vec3::splat(0.6)).speed(0.05);
            screen.sound(Sound::new(sound).volume(0.7)).particles(Vec3::Y, puff);
        }
    };
    if swing.value_of(Enchant::TokenFinder).is_some() {
        news(None, sound!("entity.experience_orb.pickup"), particle!("wax_on"));
    }
    if let Some(crystal) = &reward.crystal {
        let found = tr!("pickaxe.crystals.found", crystal = crystal.name());
        news(Some(found), sound!("block.amethyst_cluster.break"), particle!("witch"));
    }
    for &(enchant, rank) in &reward.ranks {
        let ranked = tr!("pickaxe.masteries.ranked", enchant = enchant.name(), rank = rank);
        news(Some(ranked), sound!("block.enchantment_table.use"), particle!("enchant"));
    }
    if let Some((pet, level)) = reward.pet.clone() {
        let grown = tr!("pickaxe.pets.grown", pet = pet, level = level);
        news(Some(grown), sound!("entity.allay.item_given"), particle!("heart"));
    }
    if reward.overflowed {
        screen.notice(tr!("pickaxe.backpack.full"));
    }
    if config.is_on(&progress, Setting::EnchantMessages) {
        let is_announced = |enchant| config.enchants.get(enchant).is_some_and(|it| it.announce);
        for (enchant, _) in swing.fired.iter().filter(|(enchant, _)| is_announced(enchant)) {
            screen.message(tr!("pickaxe.enchants.fired", enchant = enchant.name()) + gains(reward));
        }
    }
}

fn gains(reward: &Reward) -> Text {
    let sums = [(Currency::Money, reward.money), (Currency::Tokens, reward.tokens)];
    let sums = sums.into_iter().filter(|(_, amount)| *amount > 0);
    Text::join(sums.map(|(it, amount)| tr!("pickaxe.enchants.gain", sum = it.sum(amount))), "")
}
