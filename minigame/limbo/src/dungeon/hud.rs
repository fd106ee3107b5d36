//! The hearts, the hotbar, the bars and the sidebar.

use vestibule_api::{
    Attribute, Avatar, BarColor, BossBar, Context, Effect, Item, Sidebar, TICKS_PER_SECOND, item,
    tr,
};
use vestibule_combat::figure;

use super::foe::Rank;
use super::{Dungeon, Phase};
use crate::level::Purpose;

/// Texts need not be stated in every tick to look alive.
const REFRESH_TICKS: u64 = 4;

impl Dungeon {
    pub(super) fn show(&self, cx: &mut Context<Self>) {
        let is_due = cx.ticks().is_multiple_of(REFRESH_TICKS);
        let Some(avatar) = cx.stage().avatar_mut(&self.player) else { return };
        self.show_body(avatar);
        if !is_due {
            return;
        }
        self.show_hotbar(avatar);
        let mut screen = cx.screen(&self.player);
        screen.sidebar(self.sidebar());
        match self.bar() {
            Some(bar) => screen.bar("fight", bar),
            None => screen.hide_bar("fight"),
        };
        let homework = self.encounter().and_then(|fight| fight.homework.as_ref());
        match (&self.phase, homework) {
            (_, Some(homework)) => screen.action_bar(homework.reminder()),
            (Phase::Won { exit: Some(_) }, _) => screen.action_bar(tr!("limbo.dungeon.exit-hint")),
            (Phase::Exploring, _) if self.fights_won() == 0 => {
                screen.action_bar(tr!("limbo.dungeon.follow"))
            }
            _ => screen.hide_action_bar(),
        };
    }

    fn show_body(&self, avatar: &mut Avatar) {
        let ailments = &self.hero.ailments;
        self.hero.vitals.show(avatar);
        let pace = if ailments.slowed > 0 { *self.config.effects.slow } else { 1.0 };
        avatar.attributes.insert(Attribute::MovementSpeed, Attribute::MovementSpeed.base() * pace);
        match ailments.blinded {
            0 => avatar.effects.remove(&Effect::Blindness),
            _ => avatar.effects.insert(Effect::Blindness, 1),
        };
        avatar.experience =
            1.0 - self.hero.winded as f32 / self.config.strike.seconds.ticks() as f32;
    }

    /// A card that is cooling turns grey, and counts its seconds down.
    fn show_hotbar(&self, avatar: &mut Avatar) {
        let damage = figure(*self.config.strike.damage * self.hero.might, 1);
        let blade = Item::new(item!("iron_sword")).name(tr!("limbo.blade.name"));
        let blade = blade.lore(tr!("limbo.blade.lore", damage = damage));
        let hand = &self.hero.hand;
        let cards = hand.cards.iter().zip(hand.cooldowns).map(|((card, rank), cooldown)| {
            // Whatever its picture, it is paper: the client must not try to eat, wear or throw it.
            let mut face = card.face(*rank, &self.config.cards);
            face.kind = item!("paper");
            let picture = if cooldown == 0 { card.item } else { item!("gray_dye") };
            face.model(picture).glint(cooldown == 0).count(cooldown.div_ceil(TICKS_PER_SECOND))
        });
        let mut items = [blade].into_iter().chain(cards);
        avatar.inventory.hotbar = std::array::from_fn(|_| items.next());
    }

    fn bar(&self) -> Option<BossBar> {
        let fight = self.encounter()?;
        if let Some(leader) = self.foes.iter().find(|foe| foe.kind.rank > Rank::Common) {
            let health = (leader.health() / leader.max_health()) as f32;
            return Some(BossBar::new(leader.kind.enemy.name(), health, BarColor::Red));
        }
        if let Some(whole) = self.trip.zone.hold_out.filter(|_| fight.siege > 0) {
            let title = tr!("limbo.hud.hold-out", seconds = fight.siege.div_ceil(TICKS_PER_SECOND));
            let left = fight.siege as f32 / whole.ticks() as f32;
            return Some(BossBar::new(title, left, BarColor::Yellow));
        }
        let (waves, foes) = (fight.all_waves, self.foes.len());
        let wave = (waves - fight.waves.len()).max(1);
        let title = tr!("limbo.hud.wave", wave = wave, waves = waves, foes = foes);
        let left = foes as f32 / *self.trip.zone.layout.wave_size as f32;
        Some(BossBar::new(title, left, BarColor::White))
    }

    fn sidebar(&self) -> Sidebar {
        let zone = &self.trip.zone;
        let name = if self.in_colour { zone.name().color(zone.color) } else { zone.name() };
        let rooms = self.trip.level().rooms.iter().zip(&self.visited);
        let fights =
            rooms.filter(|(room, _)| !matches!(room.purpose, Purpose::Start | Purpose::Memory));
        let (won, all) =
            fights.fold((0, 0), |(won, all), (_, done)| (won + u32::from(*done), all + 1));
        let haul = self.haul.iter().map(|(enemy, count)| {
            tr!(
                "limbo.hud.haul",
                material = self.atlas.enemy(enemy).material_name(),
                count = *count
            )
        });
        let sidebar = Sidebar::new(name.bold()).line(self.trip.caption());
        let sidebar = sidebar.line(tr!("limbo.hud.rooms", won = won, rooms = all));
        haul.fold(sidebar, Sidebar::line).line("").line(tr!("limbo.hud.leave"))
    }
}
