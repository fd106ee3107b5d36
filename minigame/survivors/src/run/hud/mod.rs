//! What the player sees of their match.
//!
//! Each part is first read as a few plain numbers. Its text is built only when those change,
//! so most ticks allocate nothing.

mod bars;
mod body;
mod compass;
mod hotbar;
mod nameplate;
mod sidebar;

use vestibule_api::Context;

use self::bars::{GhostBar, HourglassBar, LevelBar, PortalBar};
use self::compass::Compass;
use self::nameplate::Nameplate;
use self::sidebar::Scoreboard;
use super::Run;
use crate::equipment::Loadout;

/// What each part last showed.
#[derive(Default)]
pub(super) struct Hud {
    level: Option<LevelBar>,
    portal: Option<PortalBar>,
    ghosts: Option<GhostBar>,
    hourglass: Option<Option<HourglassBar>>,
    scoreboard: Option<Scoreboard>,
    compass: Option<Compass>,
    nameplate: Option<Nameplate>,
    shields: Option<u32>,
    loadout: Option<Loadout>,
}

impl Run {
    pub(super) fn refresh_hud(&mut self, cx: &mut Context<Self>) {
        let mut hud = std::mem::take(&mut self.hud);
        hud.refresh_screen(self, cx);
        hud.refresh_avatar(self, cx);
        Nameplate::refresh(&mut hud.nameplate, self, cx.stage());
        self.hud = hud;
    }
}

impl Hud {
    fn refresh_screen(&mut self, run: &Run, cx: &mut Context<Run>) {
        let reads_compass = cx.ticks().is_multiple_of(compass::REFRESH_TICKS);
        let mut screen = cx.screen(&run.player);
        if let Some(level) = changed(&mut self.level, &LevelBar::read(run)) {
            screen.bar("level", level.draw());
        }
        if let Some(portal) = changed(&mut self.portal, &PortalBar::read(run)) {
            screen.bar("portal", portal.draw());
        }
        if let Some(ghosts) = changed(&mut self.ghosts, &GhostBar::read(run)) {
            screen.bar("ghosts", ghosts.draw());
        }
        if let Some(hourglass) = changed(&mut self.hourglass, &HourglassBar::read(run)) {
            match hourglass {
                Some(hourglass) => screen.bar("hourglass", hourglass.draw()),
                None => screen.hide_bar("hourglass"),
            };
        }
        if let Some(scoreboard) = changed(&mut self.scoreboard, &Scoreboard::read(run)) {
            screen.sidebar(scoreboard.draw());
        }
        if reads_compass && let Some(compass) = changed(&mut self.compass, &Compass::read(run)) {
            match compass.draw() {
                Some(strip) => screen.action_bar(strip),
                None => screen.hide_action_bar(),
            };
        }
    }

    fn refresh_avatar(&mut self, run: &Run, cx: &mut Context<Run>) {
        let Some(avatar) = cx.stage().avatar_mut(&run.player) else { return };
        let survivor = &run.survivor;
        survivor.vitals.show(avatar);
        (avatar.level, avatar.experience) = LevelBar::read(run).level_and_progress();
        if let Some(&shields) =
            changed(&mut self.shields, &(survivor.vitals.shields().ceil() as u32))
        {
            avatar.inventory.offhand = body::shield_token(shields);
        }
        if changed(&mut self.loadout, &survivor.loadout).is_some() {
            avatar.inventory.hotbar = hotbar::draw(survivor, &run.config);
            avatar.inventory.armor = body::armor(&survivor.loadout);
            body::set_movement(avatar, &survivor.stats);
        }
    }
}

/// Returns `now`, and remembers it, unless it is what is shown already.
fn changed<'a, T: Clone + PartialEq>(shown: &'a mut Option<T>, now: &T) -> Option<&'a T> {
    (shown.as_ref() != Some(now)).then(|| &*shown.insert(now.clone()))
}
