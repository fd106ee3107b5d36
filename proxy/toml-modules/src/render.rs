//! Turns a file's dialogs, menus and displays into what a player is shown.

use std::cmp::Reverse;

use vestibule_api::{
    BarColor, BossBar, Button, Call, Click, Color, Context, Dialog, Item, Located, Menu, Outcome,
    Priority, Screen, Sidebar, TabList, Text, Waypoint,
};

use crate::files::ModuleFile;
use crate::format::{self, Condition, TextTemplate, is_in_world};
use crate::input;
use crate::scope::{Frame, Scope};

/// `on_press` is given the index of the button.
pub(crate) fn dialog<S: Send + 'static>(
    scope: Scope<'_>,
    source: &format::Dialog,
    on_press: impl Fn(&mut S, &mut Context<S>, usize, Call) -> Outcome + Clone + Send + 'static,
) -> Dialog<S> {
    let columns = source.columns.map_or(1, |it| *it);
    let mut dialog = Dialog::new(scope.text(&source.title)).columns(columns);
    dialog = texts(scope, &source.body).fold(dialog, Dialog::text);
    let fields = source.inputs.iter().map(|it| input::dialog_field(scope, it));
    dialog = fields.fold(dialog, Dialog::field);
    for (index, it) in source.buttons.iter().enumerate().filter(|it| scope.shows(&it.1.condition)) {
        let (label, on_press) = (scope.text(&it.label), on_press.clone());
        let button = Button::new(label, move |state, cx, call| on_press(state, cx, index, call));
        dialog = dialog.button(texts(scope, it.tooltip.as_slice()).fold(button, Button::tooltip));
    }
    dialog
}

/// `on_click` is given the index of the item.
pub(crate) fn menu<S: Send + 'static>(
    scope: Scope<'_>,
    source: &format::Menu,
    on_click: impl Fn(&mut S, &mut Context<S>, usize, Click) -> Outcome + Clone + Send + Sync + 'static,
) -> Menu<S> {
    let mut menu = Menu::new(scope.text(&source.title), source.rows());
    if let Some(fill) = source.fill {
        let slots = 0..usize::from(source.rows()) * 9;
        menu = slots.fold(menu, |menu, slot| menu.item(slot, Item::new(fill).name(" ")));
    }
    // Backwards, so that the first of the items that share a slot stays.
    let shown = source.items.iter().enumerate().rev().filter(|(_, it)| scope.shows(&it.condition));
    shown.fold(menu, |menu, (index, it)| {
        let item = Item::new(it.item).count(it.count.map_or(1, |it| *it)).glint(it.glint);
        let item = texts(scope, it.name.as_slice()).fold(item, Item::name);
        let (item, on_click) = (texts(scope, &it.lore).fold(item, Item::lore), on_click.clone());
        menu.button(**it.slot, item, move |state, cx, click| on_click(state, cx, index, click))
    })
}

/// States a file's bars, waypoints, sidebar and tab list afresh. The screen sends what differs.
pub(crate) fn displays<S: Send + 'static>(screen: &mut Screen<'_, S>, scope: Scope<'_>) {
    let (file, snapshot) = (&scope.frame.file, scope.snapshot);
    let is_shown = |condition| file.serves(&snapshot.player) && scope.shows(condition);
    for (name, bar) in &file.bars {
        if is_shown(&bar.condition) {
            let progress = bar.progress.as_ref().and_then(|it| scope.or_log(it.number(&scope)));
            let (text, color) = (scope.text(&bar.text), bar.color.unwrap_or(BarColor::White));
            screen.bar(name, BossBar::new(text, progress.unwrap_or(1.0) as f32, color));
        } else {
            screen.hide_bar(name);
        }
    }
    for (name, it) in &file.waypoints {
        let is_there = |place| is_in_world(place, it.world.as_ref(), &it.dimension);
        match snapshot.place.as_ref().is_some_and(is_there) && is_shown(&it.condition) {
            true => screen.waypoint(name, Waypoint::new(it.at.0, it.color.unwrap_or(Color::WHITE))),
            false => screen.hide_waypoint(name),
        };
    }
    let has_sidebar =
        || wins(scope, |file| file.sidebar.as_ref().map(|it| (it.priority, &it.condition)));
    match file.sidebar.as_ref().filter(|_| has_sidebar()) {
        Some(it) => {
            let sidebar = Sidebar::new(scope.text(&it.title)).priority(it.priority);
            screen.sidebar(texts(scope, &it.lines).fold(sidebar, Sidebar::line))
        }
        None => screen.hide_sidebar(),
    };
    let has_tab = || wins(scope, |file| file.tab.as_ref().map(|it| (it.priority, &it.condition)));
    let joined = |lines| Text::join(texts(scope, lines), "\n");
    let tab = file.tab.as_ref().filter(|_| has_tab());
    match tab.map(|it| TabList::new(joined(&it.header), joined(&it.footer)).priority(it.priority)) {
        Some(tab_list) => screen.tab_list(tab_list),
        None => screen.hide_tab_list(),
    };
}

/// Whether this file gets a display that only one can have: by priority, and then by name.
fn wins(scope: Scope<'_>, claim: fn(&ModuleFile) -> Option<(Priority, &Condition)>) -> bool {
    let Scope { snapshot, frame } = scope;
    let claims = snapshot.files.serving(&snapshot.player).filter_map(|file| {
        let ((priority, condition), frame) = (claim(file)?, Frame::of(file));
        snapshot.scope(&frame).shows(condition).then_some((Reverse(priority), &file.name))
    });
    claims.min().is_some_and(|(_, name)| *name == frame.file.name)
}

fn texts(scope: Scope<'_>, all: &[Located<TextTemplate>]) -> impl Iterator<Item = Text> {
    all.iter().map(move |template| scope.text(template))
}
