//! Bars, waypoints, the sidebar and the tab list. They are stated afresh about once a second, and
//! the screen sends what differs.

use std::cmp::Reverse;

use vestibule_api::{
    BarColor, BossBar, Color, Context, Located, Player, Screen, Sidebar, TabList, Text, Waypoint,
};

use crate::TomlModules;
use crate::format::{self, Words, is_in_world};
use crate::scope::{Frame, Scope, Situation};

impl TomlModules {
    /// Brings all that a player is shown up to date, unless they are between worlds.
    pub(crate) fn refresh(&mut self, cx: &mut Context<Self>, player: &Player) {
        if self.library.scripts().next().is_none() {
            return;
        }
        let situation = self.situation(cx, player);
        if situation.place.is_some() {
            draw(&mut cx.screen(player), &situation);
            self.review_windows(cx, &situation);
        }
    }
}

fn draw(screen: &mut Screen<'_, TomlModules>, situation: &Situation) {
    let (mut sidebars, mut tab_lists) = (Vec::new(), Vec::new());
    for script in situation.library.scripts() {
        let frame = Frame::of(script);
        let (scope, serves) = (situation.scope(&frame), script.serves(&situation.player));
        let is_shown = |condition| serves && scope.allows(condition);
        for (name, written) in &script.bars {
            match is_shown(&written.condition) {
                true => screen.bar(&script.qualify(name), bar(scope, written)),
                false => screen.hide_bar(&script.qualify(name)),
            };
        }
        for (name, written) in &script.waypoints {
            let is_there = |place| is_in_world(place, written.world.as_ref(), &written.dimension);
            match situation.place.as_ref().is_some_and(is_there) && is_shown(&written.condition) {
                true => screen.waypoint(&script.qualify(name), waypoint(written)),
                false => screen.hide_waypoint(&script.qualify(name)),
            };
        }
        sidebars.extend(
            script.sidebar.iter().filter(|it| is_shown(&it.condition)).map(|it| sidebar(scope, it)),
        );
        tab_lists.extend(
            script.tab.iter().filter(|it| is_shown(&it.condition)).map(|it| tab_list(scope, it)),
        );
    }
    match sidebars.into_iter().min_by_key(|sidebar| Reverse(sidebar.priority)) {
        Some(sidebar) => screen.sidebar(sidebar),
        None => screen.hide_sidebar(),
    };
    match tab_lists.into_iter().min_by_key(|tab_list| Reverse(tab_list.priority)) {
        Some(tab_list) => screen.tab_list(tab_list),
        None => screen.hide_tab_list(),
    };
}

fn bar(scope: Scope<'_>, written: &format::Bar) -> BossBar {
    let progress = written.progress.as_ref().and_then(|it| scope.logging(it.number(&scope)));
    let color = written.color.unwrap_or(BarColor::White);
    BossBar::new(scope.text(&written.text), progress.unwrap_or(1.0) as f32, color)
}

fn waypoint(written: &format::Waypoint) -> Waypoint {
    Waypoint::new(written.at.0, written.color.unwrap_or(Color::WHITE))
}

fn sidebar(scope: Scope<'_>, written: &format::Sidebar) -> Sidebar {
    let sidebar = Sidebar::new(scope.text(&written.title)).priority(written.priority);
    written.lines.iter().map(|words| scope.text(words)).fold(sidebar, Sidebar::line)
}

fn tab_list(scope: Scope<'_>, written: &format::Tab) -> TabList {
    let joined = |lines: &[Located<Words>]| Text::join(lines.iter().map(|it| scope.text(it)), "\n");
    TabList::new(joined(&written.header), joined(&written.footer)).priority(written.priority)
}
