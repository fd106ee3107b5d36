//! Dialogs and menus, and the dialog that a player must deal with first.

use std::sync::Arc;

use vestibule_api::{
    Button, Call, Click, Context, Dialog, Field, Item, Menu, Outcome, Player, Text,
};

use crate::TomlModules;
use crate::commands::answered;
use crate::deal::Cause;
use crate::format::{self, MenuItem, Type};
use crate::formula::{as_flag, displayed, shown};
use crate::scope::{Frame, Scope, Situation};

/// A dialog or a menu, with the values that it was opened with.
#[derive(Clone)]
pub(crate) struct Window {
    frame: Frame,
    name: String,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Dialog,
    RequiredDialog,
    Menu,
}

/// One player's.
#[derive(Default)]
pub(crate) struct Windows {
    /// It may have been closed since.
    last: Option<Window>,
    /// It waits for another file's required dialog.
    postponed: Option<Window>,
}

impl Window {
    pub(crate) fn dialog(frame: &Frame, name: &str) -> Self {
        Self { frame: frame.clone(), name: name.to_owned(), kind: Kind::Dialog }
    }

    pub(crate) fn menu(frame: &Frame, name: &str) -> Self {
        Self { kind: Kind::Menu, ..Self::dialog(frame, name) }
    }

    fn shares_file_with(&self, other: &Self) -> bool {
        self.frame.script.name == other.frame.script.name
    }

    fn is_same_dialog(&self, other: &Self) -> bool {
        self.kind != Kind::Menu && self.shares_file_with(other) && self.name == other.name
    }
}

impl TomlModules {
    pub(crate) fn open(&mut self, cx: &mut Context<Self>, player: &Player, window: Window) {
        let situation = self.situation(cx, player);
        let Some(visitor) = self.visitors.get_mut(player) else { return };
        let window = match required(&situation) {
            Some(required) if window.is_same_dialog(&required) => required,
            Some(required) if !window.shares_file_with(&required) => {
                return visitor.windows.postponed = Some(window);
            }
            _ => window,
        };
        let (scope, script, name) =
            (situation.scope(&window.frame), &window.frame.script, &*window.name);
        let mut screen = cx.screen(player);
        match (window.kind, script.menus.get(name), script.dialogs.get(name)) {
            (Kind::Menu, Some(written), _) => screen.menu(menu(scope, &window, written)),
            (_, _, Some(written)) => screen.dialog(dialog(scope, &window, written)),
            _ => return,
        };
        visitor.windows.last = Some(window);
    }

    /// Shows what has changed in the menu that they have open, if any.
    pub(crate) fn redraw_menu(&mut self, cx: &mut Context<Self>, player: &Player) {
        let last = self.visitors.get(player).and_then(|visitor| visitor.windows.last.clone());
        if let Some(menu) = last.filter(|it| it.kind == Kind::Menu && cx.screen(player).is_open()) {
            self.open(cx, player, menu);
        }
    }

    /// Opens the dialog that is required of them, or lets them out of one that no longer is.
    pub(crate) fn review_windows(&mut self, cx: &mut Context<Self>, situation: &Situation) {
        let player = &situation.player;
        let Some(visitor) = self.visitors.get_mut(player) else { return };
        let Windows { last, postponed } = &mut visitor.windows;
        last.take_if(|_| !cx.screen(player).is_open());
        let next = match (required(situation), last.as_ref()) {
            (Some(required), Some(open)) if open.kind == Kind::RequiredDialog => {
                (!open.is_same_dialog(&required)).then_some(required)
            }
            // A further page, to which one of its buttons led.
            (Some(required), Some(open)) if open.shares_file_with(&required) => {
                open.is_same_dialog(&required).then_some(required)
            }
            (Some(required), _) => Some(required),
            (None, Some(open))
                if open.kind != Kind::RequiredDialog && open.frame.script.serves(player) =>
            {
                None
            }
            (None, open) => {
                if open.is_some() {
                    cx.screen(player).close();
                }
                postponed.take().filter(|window| window.frame.script.serves(player))
            }
        };
        next.into_iter().for_each(|window| self.open(cx, player, window));
    }

    fn press(
        &mut self,
        cx: &mut Context<Self>,
        window: &Window,
        index: usize,
        call: &Call,
    ) -> Outcome {
        let (script, player) = (&window.frame.script, &call.player);
        let Some(written) = script.dialogs.get(&*window.name).filter(|_| script.serves(player))
        else {
            return Ok(());
        };
        let (frame, button) =
            (answered(window.frame.clone(), &written.inputs, call)?, &written.buttons[index]);
        self.deal(cx, script, player, Cause::Asked(player.clone()), |plan| {
            if plan.holds(&window.frame, &button.condition)? {
                plan.steps(&frame, &button.steps)?;
            }
            Ok(())
        })
    }

    /// The item's `if` is asked again, since a second click may come before the menu is redrawn.
    fn click(
        &mut self,
        cx: &mut Context<Self>,
        window: &Window,
        index: usize,
        click: &Click,
    ) -> Outcome {
        let (frame, script, player) = (&window.frame, &window.frame.script, &click.player);
        let Some(written) = script.menus.get(&*window.name).filter(|_| script.serves(player))
        else {
            return Ok(());
        };
        let item = &written.items[index];
        let steps = item.right_click.as_ref().filter(|_| click.right).unwrap_or(&item.steps);
        self.deal(cx, script, player, Cause::Asked(player.clone()), |plan| {
            if plan.holds(frame, &item.condition)? {
                plan.steps(frame, steps)?;
            }
            Ok(())
        })
    }
}

/// A condition that cannot be worked out must not lock a player in.
fn required(situation: &Situation) -> Option<Window> {
    situation.library.scripts_for(&situation.player).find_map(|script| {
        let frame = Frame::of(script);
        let scope = situation.scope(&frame);
        let (name, _) = script.dialogs.iter().find(|(_, dialog)| {
            let until = dialog.required_until.as_ref();
            until.and_then(|until| scope.logging(until.flag(&scope))) == Some(false)
        })?;
        Some(Window { kind: Kind::RequiredDialog, ..Window::dialog(&frame, name) })
    })
}

fn dialog(scope: Scope<'_>, window: &Window, written: &format::Dialog) -> Dialog<TomlModules> {
    let mut dialog =
        Dialog::new(scope.text(&written.title)).columns(written.columns.map_or(1, |it| *it));
    dialog = written.body.iter().fold(dialog, |dialog, words| dialog.text(scope.text(words)));
    dialog = written.inputs.iter().fold(dialog, |dialog, input| dialog.field(field(scope, input)));
    let window = Arc::new(window.clone());
    for (index, it) in
        written.buttons.iter().enumerate().filter(|(_, it)| scope.allows(&it.condition))
    {
        let window = Arc::clone(&window);
        let button = Button::<TomlModules>::new(scope.text(&it.label), move |modules, cx, call| {
            modules.press(cx, &window, index, &call)
        });
        dialog = dialog
            .button(it.tooltip.iter().map(|words| scope.text(words)).fold(button, Button::tooltip));
    }
    if window.kind == Kind::RequiredDialog { dialog.without_escape() } else { dialog }
}

fn field(scope: Scope<'_>, input: &format::Field) -> Field {
    let (name, initial, range) = (input.name(), input.initial(), input.range());
    let label = input.label.as_ref().map_or_else(|| name.into(), |words| scope.text(words));
    match input.kind {
        Type::Integer | Type::Decimal if input.max.is_none() => {
            let typed = input.default.as_ref().map(|_| scope.read(displayed(&initial)));
            Field::text(name, label, &typed.unwrap_or_default(), input.max_length()).even_if_muted()
        }
        Type::Integer | Type::Decimal => {
            let step =
                input.step.map_or(if input.kind == Type::Integer { 1.0 } else { 0.1 }, |it| *it);
            Field::slider(name, label, *range.start() as f32..=*range.end() as f32, step as f32)
        }
        Type::Flag => Field::flag(name, label, as_flag(&initial) == Some(true)),
        Type::Choice => {
            let mut options =
                Vec::from_iter(input.options.iter().enumerate().map(|(index, id)| {
                    (
                        id,
                        input
                            .labels
                            .get(index)
                            .map_or_else(|| Text::plain(id), |words| scope.text(words)),
                    )
                }));
            // The first is the one that is chosen at the start.
            let first = options.iter().position(|(id, _)| **id == shown(&initial));
            options.rotate_left(first.unwrap_or(0));
            Field::choice(name, label, options)
        }
        Type::Word | Type::Text | Type::Player => {
            Field::text(name, label, &shown(&initial), input.max_length()).even_if_muted()
        }
    }
}

fn menu(scope: Scope<'_>, window: &Window, written: &format::Menu) -> Menu<TomlModules> {
    let mut menu = Menu::<TomlModules>::new(scope.text(&written.title), written.rows());
    if let Some(fill) = written.fill {
        let slots = 0..usize::from(written.rows()) * 9;
        menu = slots.fold(menu, |menu, slot| menu.item(slot, Item::new(fill).name(" ")));
    }
    let window = Arc::new(window.clone());
    // Backwards, so that of those who share a slot the first stays.
    for (index, it) in
        written.items.iter().enumerate().rev().filter(|(_, it)| scope.allows(&it.condition))
    {
        let window = Arc::clone(&window);
        menu = menu.button(**it.slot, item(scope, it), move |modules, cx, click| {
            modules.click(cx, &window, index, &click)
        });
    }
    menu
}

fn item(scope: Scope<'_>, written: &MenuItem) -> Item {
    let item =
        Item::new(written.item).count(written.count.map_or(1, |it| *it)).glint(written.glint);
    let item = written.name.iter().map(|words| scope.text(words)).fold(item, Item::name);
    written.lore.iter().map(|words| scope.text(words)).fold(item, Item::lore)
}
