//! What a player sees of their match.
//!
//! Each part is first read as a few plain numbers. Its text is built only when those change.

mod avatar;
mod bars;
mod compass;
mod nameplate;
mod sidebar;

use self::avatar::AvatarView;
use self::bars::Bars;
use self::compass::Compass;
use self::nameplate::Nameplate;
use self::sidebar::Scoreboard;
use super::{HourglassGoal, Movement};
use crate::field::Field;
use crate::prelude::*;
use crate::survivor::Survivor;

#[derive(Default)]
pub(super) struct Hud {
    bars: Bars,
    scoreboard: Scoreboard,
    compass: Option<Compass>,
    avatar: AvatarView,
    nameplate: Nameplate,
}

impl Hud {
    /// A new scene starts with no entities.
    pub(super) fn enter_world(&mut self) {
        self.nameplate = Nameplate::default();
    }

    pub(super) fn refresh(
        &mut self,
        cx: &mut Context<impl World>,
        player: &Player,
        field: &Field,
        survivor: &Survivor,
        movement: &Movement,
        goal: Option<HourglassGoal>,
    ) {
        let reads_compass = cx.ticks().is_multiple_of(compass::REFRESH_TICKS);
        let mut screen = cx.screen(player);
        self.bars.refresh(&mut screen, field, survivor.experience, goal);
        if let Some(sidebar) = self.scoreboard.refresh(field, survivor) {
            screen.sidebar(sidebar);
        }
        let compass = reads_compass.then(|| Compass::read(field, movement));
        if let Some(compass) = compass.filter(|compass| changed(&mut self.compass, compass)) {
            match compass.draw() {
                Some(strip) => screen.action_bar(strip),
                None => screen.hide_action_bar(),
            };
        }
        let Some(avatar) = cx.stage().avatar_mut(player) else { return };
        self.avatar.refresh(avatar, survivor, &field.config);
        self.nameplate.refresh(cx.stage(), player, survivor);
    }
}

/// Returns whether `now` differs from what is `shown`, and records it as shown.
fn changed<T: Clone + PartialEq>(shown: &mut Option<T>, now: &T) -> bool {
    let differs = shown.as_ref() != Some(now);
    if differs {
        *shown = Some(now.clone());
    }
    differs
}
