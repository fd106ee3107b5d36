//! From mined blocks to a level-up.
//!
//! Experience is running progress, which no store can refuse. A transaction then spends it on
//! levels, and is tried again until it is durable. So a failing store delays a level-up, and
//! loses nothing.

use vestibule_api::glam::Vec3;
use vestibule_api::{
    Call, Context, Ledger, Particles, Player, Sound, TICKS_PER_SECOND, Text, Title, particle,
    sound, tr,
};

use crate::Pickaxe;
use crate::progress::Progress;
use crate::settings::Setting;

const RETRY_TICKS: u32 = TICKS_PER_SECOND;

#[derive(Clone, Copy)]
struct Attempt {
    /// The last level that the player was told of.
    previous: u32,
    is_retry: bool,
}

/// This is the module's work and not a mine's, which may close before the store answers.
impl Pickaxe {
    pub(crate) fn level_up_if_due(&mut self, cx: &mut Context<Self>, player: &Player) {
        let progress = player.record::<Progress>();
        if self.config.progression.is_level_due(&progress) && self.levelling.insert(player.clone())
        {
            self.attempt(cx, player, Attempt { previous: progress.level, is_retry: false });
        }
    }

    fn attempt(&self, cx: &mut Context<Self>, player: &Player, attempt: Attempt) {
        let advance =
            |ledger: &mut Ledger<'_>| Ok(self.config.progression.advance(ledger.record()));
        let miner = player.clone();
        cx.transact(player, advance, move |pickaxe, cx, durable| {
            match durable {
                Ok(level) => pickaxe.announce(cx, &miner, attempt.previous, level),
                Err(_) => retry_later(cx, miner, attempt),
            }
            Ok(())
        });
    }

    fn announce(&mut self, cx: &mut Context<Self>, player: &Player, previous: u32, level: u32) {
        let mut screen = cx.screen(player);
        screen.sound(Sound::new(sound!("entity.player.levelup")).volume(0.8));
        if self.config.display.level_up_title {
            let title = Title::new(tr!("pickaxe.level-up.title", level = level));
            screen.title(title.subtitle(self.subtitle(level.saturating_sub(previous))));
        }
        for unlock in self.config.unlocks() {
            if (previous + 1..=level).contains(&unlock.level) {
                screen.message(tr!("pickaxe.level-up.unlocked", what = unlock.what));
            }
        }
        if self.config.is_on(&player.record(), Setting::Effects) {
            let sparks = Particles::new(particle!("end_rod")).cloud(30, Vec3::splat(0.7));
            screen.particles(Vec3::Y, sparks.speed(0.08));
        }
        self.refresh(cx, player);
        cx.publish("level-up", Call::new(player).with("level", level).with("previous", previous));

        // They kept mining while the store wrote.
        self.levelling.remove(player);
        self.level_up_if_due(cx, player);
    }

    fn subtitle(&self, levels: u32) -> Text {
        match u64::from(levels) * *self.config.skill_tree.points_per_pickaxe_level {
            points @ 1.. if self.config.systems.skill_tree => {
                tr!("pickaxe.level-up.points", points = points)
            }
            _ => tr!("pickaxe.level-up.subtitle"),
        }
    }
}

fn retry_later(cx: &mut Context<Pickaxe>, player: Player, attempt: Attempt) {
    if !attempt.is_retry {
        cx.screen(&player).message(tr!("pickaxe.level-up.waiting"));
    }
    cx.after(RETRY_TICKS, move |pickaxe, cx| {
        if player.is_online() {
            pickaxe.attempt(cx, &player, Attempt { is_retry: true, ..attempt });
        } else {
            pickaxe.levelling.remove(&player);
        }
    });
}
