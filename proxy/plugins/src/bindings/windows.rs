//! Dialogs and chest menus.

use vestibule_api::{Button, Call, Context, Dialog, Field, Item, Menu, Player, Text, tr};

use super::screen::show;
use crate::convert::{Handler, Name, Values, choice, table};
use crate::error::{Result, fault};
use crate::limits::{DIALOG_PARTS, require_room};
use crate::vm::{Api, Callback, Env, Host, SharedWaiter, Waiter};

/// As long as a line of chat.
const LONGEST_ANSWER: u16 = 256;

table! {
    /// A screen of text, fields and buttons.
    input DialogOptions {
        title: Text,
        /// Its paragraphs.
        body: Option<Vec<Text>>,
        /// Icons, each with text beside it.
        items: Option<Vec<DialogItem>>,
        fields: Option<Vec<DialogField>>,
        buttons: Option<Vec<DialogButton>>,
        /// How many buttons stand side by side.
        columns: Option<u8>,
        /// With `false`, only its buttons close it.
        escapable: Option<bool>,
    }
}

table! {
    /// An icon in a dialog.
    input DialogItem {
        item: Item,
        text: Text,
    }
}

table! {
    /// A button of a dialog.
    input DialogButton {
        /// What `dialog` returns for it.
        id: String,
        label: Text,
        tooltip: Option<Text>,
    }
}

enum FieldKind {
    Text,
    Flag,
    Choice,
    Slider,
}

choice! {
    /// What a dialog's field takes.
    FieldKind {
        "text" => Text,
        "flag" => Flag,
        "choice" => Choice,
        "slider" => Slider,
    }
}

table! {
    /// Something to fill in. A muted player may not change a `text`.
    input DialogField {
        /// What its answer is called.
        name: Name,
        kind: FieldKind,
        label: Text,
        /// What a `text` starts with.
        text: Option<String>,
        /// Whether a `flag` starts ticked.
        ticked: Option<bool>,
        /// Those of a `choice`, whose answer is an `id`.
        options: Option<Vec<DialogOption>>,
        /// The lowest of a `slider`, or else 0.
        min: Option<f32>,
        /// The highest of a `slider`, or the most letters of a `text`.
        max: Option<f32>,
        /// Of a `slider`, or else 1.
        step: Option<f32>,
    }
}

table! {
    /// One option of a dialog's choice.
    input DialogOption {
        id: String,
        label: Text,
    }
}

table! {
    /// A chest whose items cannot be taken out.
    input MenuOptions {
        title: Text,
        /// From 1 to 6, or else as many as its items need.
        rows: Option<u8>,
        items: Vec<MenuItem>,
    }
}

table! {
    /// An item of a menu.
    input MenuItem {
        /// From 0, at the top left.
        slot: u8,
        item: Item,
        on_click: Option<Handler<(Player, Click)>>,
    }
}

table! {
    /// How a menu's item was clicked.
    output Click {
        right: bool,
        shift: bool,
    }
}

type Answer = (Option<String>, Option<Values>);

pub(super) fn add<S: Host>(api: &mut Api<S>) {
    api.topic("Dialogs and menus");
    api.wait(
        "Player:dialog(options)",
        "Shows a dialog. Returns the `id` of the button that was pressed and the fields' answers, \
         or nothing if it was closed.",
        |env, cx, (player, options): (Player, DialogOptions), waiter: Waiter<Answer>| {
            let dialog = dialog(options, waiter)?;
            show(env, cx, &player, |screen| screen.dialog(dialog))
        },
    );
    api.call(
        "Player:menu(options)",
        "Shows a chest, which stays open after a click. Show it again to redraw it.",
        |env, cx, (player, options): (Player, MenuOptions)| {
            let menu = menu(env, options)?;
            show(env, cx, &player, |screen| screen.menu(menu))
        },
    );
    api.call("Player:close()", "Closes the script's dialog or menu.", |env, cx, player: Player| {
        show(env, cx, &player, |screen| screen.close())
    });
}

fn dialog<S: Host>(options: DialogOptions, waiter: Waiter<Answer>) -> Result<Dialog<S>> {
    let DialogOptions { title, body, items, fields, buttons, columns, escapable } = options;
    let (body, items) = (body.unwrap_or_default(), items.unwrap_or_default());
    let (fields, buttons) = (fields.unwrap_or_default(), buttons.unwrap_or_default());
    let parts = body.len() + items.len() + fields.len() + buttons.len();
    require_room(parts.saturating_sub(1), DIALOG_PARTS, "parts in a dialog")?;

    let mut dialog = body.into_iter().fold(Dialog::new(title), Dialog::text);
    dialog = items.into_iter().fold(dialog, |dialog, it| dialog.item(it.item, it.text));
    for field in fields {
        dialog = dialog.field(field.try_into()?);
    }
    let waiter = SharedWaiter::new(waiter);
    let button = |label: Text, id: Option<String>| {
        let waiter = waiter.clone();
        Button::new(label, move |host: &mut S, cx: &mut Context<S>, call: Call| {
            if let Some(waiter) = waiter.take() {
                let answers = id.is_some().then(|| Values::of(&call));
                waiter.resume(host, cx, (id, answers));
            }
            Ok(())
        })
    };
    dialog = match escapable == Some(false) && !buttons.is_empty() {
        true => dialog.without_escape(),
        false => dialog.exit(button(tr!("vestibule.dialog.close"), None)),
    };
    for DialogButton { id, label, tooltip } in buttons {
        dialog = dialog.button(tooltip.into_iter().fold(button(label, Some(id)), Button::tooltip));
    }
    Ok(dialog.columns(columns.unwrap_or(1)))
}

impl TryFrom<DialogField> for Field {
    type Error = mlua::Error;

    fn try_from(field: DialogField) -> Result<Self> {
        let DialogField { name: Name(name), kind, label, text, ticked, options, min, max, step } =
            field;
        let (min, step) = (min.unwrap_or_default(), step.unwrap_or(1.0));
        match (kind, options.filter(|it| !it.is_empty()), max) {
            (FieldKind::Text, _, max) => {
                let longest = max.map_or(LONGEST_ANSWER, |max| max as u16);
                Ok(Self::text(&name, label, &text.unwrap_or_default(), longest))
            }
            (FieldKind::Flag, ..) => Ok(Self::flag(&name, label, ticked.unwrap_or_default())),
            (FieldKind::Choice, Some(options), _) => {
                Ok(Self::choice(&name, label, options.into_iter().map(|it| (it.id, it.label))))
            }
            (FieldKind::Choice, None, _) => Err(fault(format!("`{name}` needs `options`"))),
            (FieldKind::Slider, _, Some(max)) if min < max && step > 0.0 => {
                Ok(Self::slider(&name, label, min..=max, step))
            }
            (FieldKind::Slider, ..) => {
                Err(fault(format!("`{name}` needs a `max` above its `min`, and a `step` above 0")))
            }
        }
    }
}

fn menu<S: Host>(
    env: &Env<'_>,
    MenuOptions { title, rows, items }: MenuOptions,
) -> Result<Menu<S>> {
    let needed = items.iter().map(|it| it.slot / 9 + 1).max().unwrap_or(1);
    let rows = rows.unwrap_or(needed);
    if !(needed..=6).contains(&rows) {
        return Err(fault("a menu has 1 to 6 rows of 9 slots, which are counted from 0"));
    }
    Ok(items.into_iter().fold(Menu::new(title, rows), |menu, MenuItem { slot, item, on_click }| {
        let Some(on_click) = on_click.map(|it| Callback::new(env.state, it)) else {
            return menu.item(slot.into(), item);
        };
        menu.button(slot.into(), item, move |host, cx, click| {
            let how = Click { right: click.right, shift: click.shift };
            on_click.call(host, cx, click.player.clone(), (click.player, how));
            Ok(())
        })
    }))
}
