//! What a test can see of a player. Texts are plain, and in that player's language.

use vestibule_api::glam::{DVec3, IVec3};
use vestibule_api::testkit::View;
use vestibule_api::{Appearance, Avatar, GameMode, Item, Player, Shape, SoundKind, Text};

use super::fixture::Tester;
use super::harness::{Bot, Harness, drive};
use crate::bindings::Location;
use crate::convert::{Returns, table};
use crate::error::fault;
use crate::records::Entries;
use crate::vm::Api;

table! {
    /// An item that a bot has, or is shown.
    output SeenItem {
        slot: usize,
        kind: &'static str,
        count: u32,
        name: Option<String>,
        lore: Vec<String>,
    }
}

table! {
    /// An entity that a bot is shown. It has what its `Look` has.
    #[derive(Default)]
    output SeenEntity {
        id: usize,
        position: DVec3,
        mob: Option<&'static str>,
        text: Option<String>,
        block: Option<&'static str>,
        /// Of a display or a drop.
        item: Option<&'static str>,
        name: Option<String>,
    }
}

table! {
    /// A boss bar that a bot is shown.
    output SeenBar {
        title: String,
        progress: f32,
    }
}

pub(super) fn add(api: &mut Api<Harness>) {
    api.topic("Tests: what a bot sees");
    api.pure("Bot.name", "As `Player.name`.", |_, Bot(player): Bot| Ok(player.name().to_owned()));
    api.pure("Bot.id", "As `Player.id`.", |_, Bot(player): Bot| Ok(player.id().to_string()));
    add_screen(api);
    api.pure(
        "Bot:read(text)",
        "As `Player:read`. `text(\"%parkour_times%\")` shows a placeholder or a leaderboard.",
        |_, (Bot(player), text): (Bot, Text)| Ok(player.read(text).to_string()),
    );
    api.pure(
        "Bot:balance(currency)",
        "As `Player:balance`.",
        |_, (bot, currency): (Bot, String)| Ok(bot.0.balance(&currency)),
    );
    api.pure("Bot:stored(key)", "What `Player:get` gives.", |env, (bot, key): (Bot, String)| {
        Ok(bot.0.record_named::<Entries>(&env.plugin.record_name).get(&key))
    });
    api.pure("Bot:location()", "As `Player:location`, until they leave.", |env, bot: Bot| {
        drive(env, |harness| {
            let player = harness.online(&bot)?;
            let location = harness.kit.module::<Tester, _>(|_, cx| cx.location(player));
            location.map(Location::from).ok_or_else(|| fault("they are between worlds"))
        })
    });
    add_world(api);
}

fn add_screen(api: &mut Api<Harness>) {
    view(api, "Bot:messages()", "Every line of their chat so far.", |it| it.messages().to_vec());
    view(api, "Bot:last_message()", "The last of those.", |it| it.messages().last().cloned());
    view(api, "Bot:notices()", "Every notice so far.", |it| it.notices().to_vec());
    view(api, "Bot:titles()", "Every title so far, with its subtitle on a second line.", |it| {
        Vec::from_iter(it.titles().iter().map(|title| title.trim_end().to_owned()))
    });
    view(api, "Bot:action_bar()", "The line above the hotbar, notices aside.", View::action_bar);
    view(api, "Bot:sidebar()", "The sidebar's lines.", View::sidebar);
    view(api, "Bot:bars()", "The boss bars, from the top.", |it| {
        Vec::from_iter(it.bars().into_iter().map(|(title, progress)| SeenBar { title, progress }))
    });
    view(api, "Bot:tab_list()", "The tab list's header and footer.", |it| it.tab_list().unzip());
    view(api, "Bot:waypoints()", "How many dots the locator bar has.", |it| it.waypoints().len());
    view(api, "Bot:dialog()", "The open dialog's title and body, a line each.", View::dialog);
    view(api, "Bot:buttons()", "The labels of its buttons.", View::buttons);
    view(api, "Bot:menu()", "The items of the open menu.", |it| {
        it.menu().map(|slots| items(slots, Text::to_string))
    });
    view(api, "Bot:kick_reason()", "Why they were kicked, if they were.", |it| {
        it.disconnection().map(str::to_owned)
    });
    api.pure(
        "Bot:heard(sound)",
        "Whether it has played.",
        |env, (bot, sound): (Bot, SoundKind)| {
            drive(env, |harness| Ok(harness.kit.view(harness.known(&bot)?).heard(sound)))
        },
    );
}

fn add_world(api: &mut Api<Harness>) {
    avatar(api, "Bot:position()", "Where their feet are, in a world.", Avatar::position);
    avatar(api, "Bot:mode()", "Their game mode there.", |it| match it.mode {
        GameMode::Survival => "survival",
        GameMode::Spectator => "spectator",
        _ => "adventure",
    });
    avatar(api, "Bot:items()", "What they carry there, in the slots of `Player:set_item`.", |it| {
        let all = &it.inventory;
        let slots = all.hotbar.iter().chain(&all.storage).chain(all.armor.iter().rev());
        items(slots.chain([&all.offhand]), |text| read(it.player(), text))
    });
    api.pure(
        "Bot:block(at)",
        "As `world.block`, in their world.",
        |env, (bot, at): (Bot, IVec3)| {
            drive(env, |harness| Ok(harness.stage(&bot)?.block(at).name()))
        },
    );
    api.pure("Bot:entities()", "Those of their world that they can see.", |env, bot: Bot| {
        drive(env, |harness| {
            let seen = harness.stage(&bot)?.entities().filter_map(|(id, entity)| {
                Some((id, SeenEntity::new(&bot.0, entity.seen_by(&bot.0)?, entity.position)))
            });
            let seen = Vec::from_iter(seen).into_iter().map(|(entity, seen)| {
                let known = &mut harness.entities;
                let id = known.iter().position(|it| *it == entity).unwrap_or(known.len());
                known.extend((id == known.len()).then_some(entity));
                SeenEntity { id, ..seen }
            });
            Ok(Vec::from_iter(seen))
        })
    });
}

fn view<R: Returns>(
    api: &mut Api<Harness>,
    signature: &'static str,
    doc: &'static str,
    get: fn(&View) -> R,
) {
    api.pure(signature, doc, move |env, bot: Bot| {
        drive(env, |harness| Ok(get(harness.kit.view(harness.known(&bot)?))))
    });
}

fn avatar<R: Returns>(
    api: &mut Api<Harness>,
    signature: &'static str,
    doc: &'static str,
    get: fn(&Avatar) -> R,
) {
    api.pure(signature, doc, move |env, bot: Bot| {
        drive(env, |harness| Ok(get(harness.avatar(&bot)?)))
    });
}

fn items<'a>(
    slots: impl IntoIterator<Item = &'a Option<Item>>,
    read: impl Fn(&Text) -> String,
) -> Vec<SeenItem> {
    let seen = |slot, item: &Item| SeenItem {
        slot,
        kind: item.kind.name(),
        count: item.count.into(),
        name: item.name.as_ref().map(&read),
        lore: item.lore.iter().map(&read).collect(),
    };
    slots.into_iter().enumerate().filter_map(|(slot, it)| Some(seen(slot, it.as_ref()?))).collect()
}

fn read(player: &Player, text: &Text) -> String {
    player.read(text.clone()).to_string()
}

impl SeenEntity {
    fn new(viewer: &Player, look: &Appearance, position: DVec3) -> Self {
        let name = look.name.as_ref().map(|name| read(viewer, name));
        let seen = Self { position, name, ..Self::default() };
        match &look.shape {
            Shape::Mob(kind) => Self { mob: Some(kind.name()), ..seen },
            Shape::Text(text) => Self { text: Some(read(viewer, text)), ..seen },
            Shape::Block(block) => Self { block: Some(block.name()), ..seen },
            Shape::Item(item) | Shape::Drop(item) => Self { item: Some(item.kind.name()), ..seen },
            _ => seen,
        }
    }
}
