//! Declaring, opening and reaching a plugin's worlds.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use mlua::{Lua, Value};
use vestibule_api::glam::{DVec3, IVec3};
use vestibule_api::{
    Biome, Block, Chunk, Color, Context, Dimension, Doors, Player, Refusal, Scene, Sky, Text,
    WorldHandle, did_you_mean,
};

use super::Plugin;
use crate::actors::PluginWorld;
use crate::bindings::travel;
use crate::convert::{Data, Handler, IntoLuau, Name, choice, class, new_object, table};
use crate::error::{Result, fault};
use crate::limits::{self, require_room};
use crate::state::{Hook, State};
use crate::vm::{Api, Env};

/// Room above the highest block, to stand and jump in.
const HEADROOM: i32 = 16;
const HIGHEST: i32 = 511;

choice! {
    /// What a world has overhead.
    Sky {
        "day" => Day,
        "night" => Night,
        "end" => End,
        "fog" => Fog,
    }
}

choice! {
    /// What a click does to a door, a trapdoor or a gate: nothing; it moves for that player and
    /// goes back behind them, as suits a lobby; or it moves for everyone and stays.
    Doors {
        "fixed" => Fixed,
        "personal" => Personal,
        "shared" => Shared,
    }
}

table! {
    /// A kind of world.
    input WorldOptions {
        /// The script that runs in each such world: `"arena"` for `arena.luau`.
        script: String,
        /// Boxes of blocks, each drawn over those before it. `y` goes from 0 up.
        fills: Option<Vec<Fill>>,
        /// Where players appear.
        spawn: DVec3,
        /// Where they face, in degrees: 0 is towards +z and 90 towards -x.
        yaw: Option<f32>,
        /// How high blocks can be, up to 512. Otherwise it is a little over the terrain's.
        height: Option<u16>,
        sky: Option<Sky>,
        sky_color: Option<Color>,
        fog_color: Option<Color>,
        /// How much shows where no light falls, from 0 to 1.
        ambient_light: Option<f32>,
        /// In chunks. A small world is cheaper with a small one.
        view_distance: Option<u8>,
        /// Otherwise they are fixed.
        doors: Option<Doors>,
        /// What `/hub` and `/play` answer, in place of letting a player go.
        confinement: Option<Text>,
        /// Whether players bring their companions.
        companions: Option<bool>,
    }
}

table! {
    /// A box of one block, with both of its corners.
    input Fill {
        from: IVec3,
        to: IVec3,
        /// Such as `"snow_block"` or `"oak_stairs[facing=east]"`.
        block: Block,
    }
}

/// A kind of world, as its plugin declared it.
pub(crate) struct WorldKind {
    pub(crate) script: String,
    /// Set once the plugin has loaded.
    pub(crate) scene: OnceLock<Scene>,
    pub(crate) confinement: Option<Text>,
    pub(crate) admits_companions: bool,
}

/// What a world and its plugin both know of it.
#[derive(Default)]
pub(crate) struct Link {
    handle: OnceLock<WorldHandle<PluginWorld>>,
    pub(crate) is_closed: AtomicBool,
}

type Kind = Arc<WorldKind>;
type World = Arc<Link>;

class! {
    /// A kind of world, from `vestibule.world`.
    Kind as "WorldKind"
}
new_object!(Kind);

class! {
    /// One world, as its plugin sees it. It can be a key of a table.
    World as "World"
}

impl IntoLuau for World {
    fn into_luau(self, lua: &Lua) -> Result<Value> {
        // The object keeps the link alive, so no other has its address meanwhile.
        let key = format!("{:p}", Self::as_ptr(&self));
        State::of(lua).object(lua, &*key, self).map(Value::UserData)
    }
}

pub(super) fn add(api: &mut Api<Plugin>) {
    api.topic("Opening worlds");
    api.pure("vestibule.world(options)", "Declares a kind of world.", declare);
    api.class::<Kind>();
    api.call(
        "WorldKind:start(players, data)",
        "Opens a world and sends players there. Its script gets a copy of `data`. Those who cannot \
         go are told why; if that is all of them, it returns nothing. It closes when the last leaves.",
        |env, cx, (kind, players, data): (Kind, Vec<Player>, Option<Data>)| {
            env.charge_request(limits::REMOTE_COST)?;
            let link = World::default();
            for player in &players {
                travel(env, cx, player, |cx| {
                    let went = match link.handle.get() {
                        Some(world) => cx.join(player, *world),
                        None => open(env, cx, player, &kind, &link, data.clone().unwrap_or_default()),
                    };
                    went.inspect_err(|refusal| cx.refuse(player, refusal.clone()))
                })?;
            }
            Ok(link.handle.get().is_some().then(|| Arc::clone(&link)))
        },
    );
    api.class::<World>();
    api.pure("World.is_open", "False once its last player has left.", |_, world: World| {
        Ok(!world.is_closed.load(Ordering::Relaxed))
    });
    api.call(
        "World:join(player)",
        "Sends a further player there.",
        |env, cx, (world, player): (World, Player)| {
            travel(env, cx, &player, |cx| {
                cx.join(&player, *world.handle.get().ok_or(Refusal::Gone)?)
            })
        },
    );
    api.call(
        "World:send(name, data)",
        "Gives a copy of `data` to its script's `world.on_message`, unless it has closed.",
        |env, cx, (world, Name(name), data): (World, Name, Data)| {
            env.charge_request(0)?;
            if let Some(handle) = world.handle.get() {
                cx.tell(*handle, move |world, cx| world.notify(cx, &Hook::Message(name), data));
            }
            Ok(())
        },
    );
    api.pure(
        "vestibule.on_message(name, handler)",
        "One of the plugin's worlds has called `world.send`.",
        |env, (Name(name), handler): (Name, Handler<(Data, World)>)| {
            env.listen(Hook::Message(name), handler)
        },
    );
}

fn open(
    env: &Env<'_>,
    cx: &mut Context<Plugin>,
    player: &Player,
    kind: &Kind,
    link: &World,
    data: Data,
) -> vestibule_api::Outcome {
    if !env.plugin.usage.has_room_for_vm() {
        return Err(Refusal::Full);
    }
    let handle = cx.start(player, PluginWorld::new(env.plugin, kind, link, data))?;
    link.handle.get_or_init(|| handle);
    Ok(())
}

fn declare(env: &Env<'_>, options: WorldOptions) -> Result<Kind> {
    let number = env.count("kinds of world", 1, limits::FEATURES)?;
    let scripts = &env.plugin.package.scripts;
    let script = options.script.trim_start_matches("./").trim_end_matches(".luau").to_lowercase();
    if !scripts.contains_key(&script) {
        let script = &script[..script.floor_char_boundary(100)];
        let hint = did_you_mean(script, scripts.keys());
        return Err(fault(format!("the plugin has no script `{script}`{hint}")));
    }
    let fills = checked(options.fills.unwrap_or_default())?;
    let top = fills.iter().map(|fill| fill.to.y).fold(options.spawn.y as i32, i32::max);
    let height = (top + HEADROOM).clamp(0, HIGHEST) as u16;

    let name = format!("plugin_{}_{number}", env.plugin.name().replace('-', "__"));
    let sky = options.sky.unwrap_or(Sky::Day);
    let mut dimension = Dimension::new(&name, height.max(options.height.unwrap_or(0)), sky);
    dimension.ambient_light =
        options.ambient_light.unwrap_or(dimension.ambient_light).clamp(0.0, 1.0);
    let (sky_color, fog_color) = match sky {
        Sky::Day => (Color::hex(0x78a7ff), Color::hex(0xc0d8ff)),
        _ => (Color::hex(0x05060f), Color::hex(0x0b0d1a)),
    };
    let biome = Biome::new(
        &name,
        options.sky_color.unwrap_or(sky_color),
        options.fog_color.unwrap_or(fog_color),
    );

    let kind = Arc::new(WorldKind {
        script,
        scene: OnceLock::new(),
        confinement: options.confinement,
        admits_companions: options.companions == Some(true),
    });
    let declared = Arc::clone(&kind);
    env.declare(move |setup| {
        let terrain = move |chunk: &mut Chunk| {
            fills.iter().for_each(|fill| chunk.fill(fill.from, fill.to, fill.block));
        };
        let scene =
            Scene::new(setup.dimension(dimension), setup.biome(biome), terrain, options.spawn)
                .facing(options.yaw.unwrap_or_default())
                .doors(options.doors.unwrap_or_default())
                .view_distance(options.view_distance.unwrap_or(u8::MAX));
        declared.scene.get_or_init(|| scene);
    })?;
    Ok(kind)
}

/// With each one's lowest corner first.
fn checked(mut fills: Vec<Fill>) -> Result<Vec<Fill>> {
    require_room(fills.len().saturating_sub(1), limits::FILLS, "fills")?;
    let mut blocks = 0u64;
    for fill in &mut fills {
        (fill.from, fill.to) = (fill.from.min(fill.to), fill.from.max(fill.to));
        if fill.from.y < 0 || fill.to.y > HIGHEST {
            return Err(fault(format!("a world's blocks have a `y` from 0 to {HIGHEST}")));
        }
        // No chunk is drawn more of it than this.
        let size = (fill.to - fill.from + 1).min(IVec3::new(16, HIGHEST + 1, 16));
        blocks += size.as_u64vec3().element_product();
    }
    if blocks > limits::FILLED_BLOCKS {
        return Err(fault("its fills are too many and too large; join those that overlap"));
    }
    Ok(fills)
}
