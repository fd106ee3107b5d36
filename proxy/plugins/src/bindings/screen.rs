//! What a player sees and hears, on a backend or in a hosted world.

use std::collections::BTreeSet;

use vestibule_api::glam::{IVec3, Vec3};
use vestibule_api::{
    Appearance, BarColor, BossBar, Color, Context, Particles, Player, Screen, Sidebar, Sound,
    TabList, Text, Title, Waypoint,
};

use crate::convert::{Name, choice, table};
use crate::error::{Result, fault};
use crate::limits::{self, require_room};
use crate::state::Viewer;
use crate::vm::{Api, Env, Host};

/// All that a client shows.
const SIDEBAR_LINES: usize = 15;

choice! {
    /// The colours that a boss bar can have.
    BarColor {
        "pink" => Pink,
        "blue" => Blue,
        "red" => Red,
        "green" => Green,
        "yellow" => Yellow,
        "purple" => Purple,
        "white" => White,
    }
}

table! {
    /// A bar at the top of the screen.
    input Bar {
        title: Text,
        /// From 0 to 1. It is full otherwise.
        progress: Option<f32>,
        color: Option<BarColor>,
    }
}

pub(super) fn add<S: Host>(api: &mut Api<S>) {
    api.topic("The screen");
    api.call(
        "Player:message(text)",
        "Writes in their chat.",
        |env, cx, (player, text): (Player, Text)| message(env, cx, &player, text),
    );
    api.call(
        "vestibule.broadcast(text)",
        "Writes in the chat of everyone on this proxy. One whose budget is used up misses it.",
        |env, cx, text: Text| {
            // Nothing interrupts this, and it is read anew for each player.
            if env.cost > limits::TEXT_BYTES {
                return Err(fault(format!("it may come to {} KiB", limits::TEXT_BYTES >> 10)));
            }
            let players = cx.players();
            let sent = players.iter().map(|player| message(env, cx, player, text.clone()));
            sent.reduce(Result::or).unwrap_or(Ok(()))
        },
    );
    api.call(
        "Player:title(title, subtitle, ticks)",
        "Shows large text, for 40 ticks unless told otherwise.",
        |env, cx, (player, title, subtitle, ticks): (Player, Text, Option<Text>, Option<u16>)| {
            let mut title = Title::new(title).subtitle(subtitle.unwrap_or_default());
            title.stay = ticks.unwrap_or(title.stay);
            show(env, cx, &player, |screen| screen.title(title))
        },
    );
    api.call(
        "Player:notice(text)",
        "Shows a line above the hotbar for three seconds.",
        |env, cx, (player, text): (Player, Text)| show(env, cx, &player, |it| it.notice(text)),
    );
    api.call(
        "Player:sound(sound)",
        "Plays a sound to them alone.",
        |env, cx, (player, sound): (Player, Sound)| show(env, cx, &player, |it| it.sound(sound)),
    );
    api.call(
        "Player:particles(particles, offset)",
        "Shows particles to them alone, at an offset from their feet.",
        |env, cx, (player, particles, offset): (Player, Particles, Option<Vec3>)| {
            show(env, cx, &player, |screen| screen.particles(offset.unwrap_or_default(), particles))
        },
    );
    add_hud(api);
    add_pushed(api);
}

fn add_hud<S: Host>(api: &mut Api<S>) {
    api.topic("The HUD");
    api.call(
        "Player:action_bar(text)",
        "Keeps a line above the hotbar. `nil` takes it down, as it does each of those below. Only \
         what changes is sent.",
        |env, cx, (player, text): (Player, Option<Text>)| {
            show(env, cx, &player, |screen| match text {
                Some(text) => screen.action_bar(text),
                None => screen.hide_action_bar(),
            })
        },
    );
    api.call(
        "Player:sidebar(title, lines)",
        "Shows up to 15 lines at the side.",
        |env, cx, (player, title, lines): (Player, Option<Text>, Option<Vec<Text>>)| {
            let lines = lines.into_iter().flatten().take(SIDEBAR_LINES);
            show(env, cx, &player, |screen| match title {
                Some(title) => screen.sidebar(lines.fold(Sidebar::new(title), Sidebar::line)),
                None => screen.hide_sidebar(),
            })
        },
    );
    api.call(
        "Player:bar(key, bar)",
        "Shows the boss bar that the script calls `key`.",
        |env, cx, (player, Name(key), bar): (Player, Name, Option<Bar>)| {
            count_key(env, &player, |viewer| &mut viewer.bars, &key, bar.is_some())?;
            show(env, cx, &player, |screen| match bar {
                Some(Bar { title, progress, color }) => {
                    let color = color.unwrap_or(BarColor::White);
                    screen.bar(&key, BossBar::new(title, progress.unwrap_or(1.0), color))
                }
                None => screen.hide_bar(&key),
            })
        },
    );
    api.call(
        "Player:tab_list(header, footer)",
        "Shows text above and below the list of players.",
        |env, cx, (player, header, footer): (Player, Option<Text>, Option<Text>)| {
            show(env, cx, &player, |screen| match (header, footer) {
                (None, None) => screen.hide_tab_list(),
                (above, below) => screen
                    .tab_list(TabList::new(above.unwrap_or_default(), below.unwrap_or_default())),
            })
        },
    );
    api.call(
        "Player:waypoint(key, at, color)",
        "Shows a dot on the locator bar, in a colour such as `\"#7ee8fa\"`.",
        |env, cx, (player, Name(key), at, color): (Player, Name, Option<IVec3>, Option<Color>)| {
            count_key(env, &player, |viewer| &mut viewer.waypoints, &key, at.is_some())?;
            show(env, cx, &player, |screen| match at {
                Some(at) => screen.waypoint(&key, Waypoint::new(at, color.unwrap_or(Color::WHITE))),
                None => screen.hide_waypoint(&key),
            })
        },
    );
}

/// What other threads show, and so is pushed to them.
fn add_pushed<S: Host>(api: &mut Api<S>) {
    api.topic("The hub, and other modules' texts");
    api.pure(
        "vestibule.set_placeholder(name, value, player)",
        "Sets a declared placeholder, for one player until they leave, or for everyone else.",
        |env, (Name(name), value, player): (Name, Text, Option<Player>)| {
            let mut placeholders = env.plugin.placeholders.lock();
            let placeholder = placeholders.get_mut(&name);
            let placeholder =
                placeholder.ok_or_else(|| fault(format!("`{name}` is not declared")))?;
            let (size, room) = (env.cost, placeholder.room);
            if size > room {
                return Err(fault(format!(
                    "this comes to {size} bytes, and `{name}` is declared with {room}"
                )));
            }
            match player {
                Some(player) if player.is_online() => {
                    drop(placeholder.by_player.insert(player, value))
                }
                Some(_) => {}
                None => placeholder.default = value,
            }
            Ok(())
        },
    );
    api.pure(
        "Player:set_companion(look)",
        "Has something float beside them in the hub, after `vestibule.use_companions`.",
        |env, (player, look): (Player, Option<Appearance>)| {
            env.charge_screen(&player)?;
            let mut companions = env.plugin.companions.lock();
            match look.filter(|_| player.is_online()) {
                Some(look) => companions.insert(player, look),
                None => companions.remove(&player),
            };
            Ok(())
        },
    );
}

/// Changes a player's screen, within their budget.
pub(super) fn show<'a, S: Host>(
    env: &Env<'_>,
    cx: &'a mut Context<S>,
    player: &Player,
    change: impl for<'s> FnOnce(&'s mut Screen<'a, S>) -> &'s mut Screen<'a, S>,
) -> Result<()> {
    env.charge_screen(player)?;
    change(&mut cx.screen(player));
    Ok(())
}

/// No message replaces another, so each counts for all that its placeholders come to.
fn message<S: Host>(env: &Env<'_>, cx: &mut Context<S>, player: &Player, text: Text) -> Result<()> {
    let text = player.read(text);
    let cost = text.size(limits::SCREEN.burst);
    show(&Env { cost: env.cost.max(cost), ..*env }, cx, player, |screen| screen.message(text))
}

fn count_key(
    env: &Env<'_>,
    player: &Player,
    keys: fn(&mut Viewer) -> &mut BTreeSet<String>,
    key: &str,
    is_shown: bool,
) -> Result<()> {
    let mut local = env.state.local();
    let keys = keys(local.viewer(player));
    keys.remove(key);
    if is_shown {
        require_room(keys.len(), limits::HUD_KEYS, "of these for one player")?;
        keys.insert(key.to_owned());
    }
    Ok(())
}
