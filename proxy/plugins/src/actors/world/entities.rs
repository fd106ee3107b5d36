//! A world's entities. Whatever is done to one that was removed does nothing.

use std::collections::HashMap;

use mlua::{AnyUserData, Lua, Value};
use vestibule_api::glam::DVec3;
use vestibule_api::{Animation, Appearance, Context, Entity, EntityId, Player, Uuid};

use super::PluginWorld;
use crate::convert::{IntoLuau, choice, class};
use crate::error::{Result, fault};
use crate::limits::{self, require_room};
use crate::vm::{Api, Env};

/// One for each entity that the script has spawned, so that it can be a key.
#[derive(Default)]
pub(super) struct Objects {
    all: HashMap<EntityId, Spawned>,
    look_bytes: usize,
}

struct Spawned {
    object: AnyUserData,
    /// For everyone, and for each viewer who has a look of their own.
    look_bytes: HashMap<Option<Uuid>, usize>,
}

class! {
    /// Something in a world that is neither a block nor a player. It has no physics, and can be a
    /// key of a table.
    EntityId as "Entity"
}

choice! {
    /// A moment of movement that the client plays by itself.
    Animation {
        "hurt" => Hurt,
        "swing" => Swing,
        "death" => Death,
    }
}

/// One that is not the script's, such as a companion, is `nil`.
impl IntoLuau for EntityId {
    fn into_luau(self, lua: &Lua) -> Result<Value> {
        let object =
            lua.app_data_ref::<Objects>().and_then(|it| Some(it.all.get(&self)?.object.clone()));
        Ok(object.map_or(Value::Nil, Value::UserData))
    }
}

pub(super) fn add(api: &mut Api<PluginWorld>) {
    api.topic("Entities");
    api.class::<EntityId>();
    api.call(
        "world.spawn(look, at, viewer)",
        "Adds an entity, for everyone or for one viewer.",
        |env, cx, (look, at, viewer): (Appearance, DVec3, Option<Player>)| {
            env.charge_stage(0)?;
            with_objects(env, |objects| {
                require_room(objects.all.len(), limits::ENTITIES, "entities")?;
                objects.require_room_for(env.cost)
            })?;
            let id = cx.stage().spawn(viewer.iter().fold(Entity::new(look, at), Entity::only_for));
            let object =
                env.lua.create_any_userdata(id).inspect_err(|_| drop(cx.stage().remove(id)))?;
            with_objects(env, |objects| {
                objects.all.insert(id, Spawned { object, look_bytes: HashMap::new() });
                objects.count_look(id, None, env.cost)
            })?;
            Ok(id)
        },
    );
    api.call("Entity:remove()", "Takes it out of the world.", |env, cx, id: EntityId| {
        with_objects(env, |objects| objects.remove(id));
        cx.stage().remove(id);
        Ok(())
    });
    api.call("Entity:position()", "Where it is, until it is removed.", |_, cx, id: EntityId| {
        Ok(cx.stage().entity(id).map(|entity| entity.position))
    });
    api.call(
        "Entity:move(to, yaw, pitch)",
        "Viewers see it glide there.",
        |_, cx, (id, to, yaw, pitch): (EntityId, DVec3, Option<f32>, Option<f32>)| {
            if let Some(it) = cx.stage().entity_mut(id) {
                (it.position, it.yaw, it.pitch) =
                    (to, yaw.unwrap_or(it.yaw), pitch.unwrap_or(it.pitch));
            }
            Ok(())
        },
    );
    api.call(
        "Entity:set_look(look, viewer)",
        "Changes how it looks, to everyone or to one viewer.",
        |env, cx, (id, look, viewer): (EntityId, Appearance, Option<Player>)| {
            let account = viewer.as_ref().map(Player::id);
            with_objects(env, |objects| objects.count_look(id, account, env.cost))?;
            change(env, cx, id, viewer.as_ref(), |entity| match &viewer {
                Some(viewer) => entity.show_as(viewer, look),
                None => *entity.appearance_mut() = look,
            })
        },
    );
    api.call(
        "Entity:hide_from(viewer)",
        "Hides it from one viewer, until `set_look` names them.",
        |env, cx, (id, viewer): (EntityId, Player)| {
            change(env, cx, id, Some(&viewer), |entity| entity.hide_from(&viewer))
        },
    );
    api.call(
        "Entity:animate(animation)",
        "Animates a mob.",
        |env, cx, (id, animation): (EntityId, Animation)| {
            env.charge_stage(0).map(|()| cx.stage().animate(id, animation))
        },
    );
}

fn change(
    env: &Env<'_>,
    cx: &mut Context<PluginWorld>,
    id: EntityId,
    viewer: Option<&Player>,
    change: impl FnOnce(&mut Entity),
) -> Result<()> {
    viewer.map_or_else(|| env.charge_stage(0), |viewer| env.charge_screen(viewer))?;
    if viewer.is_none_or(|viewer| cx.stage().avatar(viewer).is_some()) {
        cx.stage().entity_mut(id).map(change);
    }
    Ok(())
}

fn with_objects<T>(env: &Env<'_>, run: impl FnOnce(&mut Objects) -> T) -> T {
    run(&mut env.lua.app_data_mut::<Objects>().expect("every world's VM has them"))
}

impl Objects {
    fn require_room_for(&self, bytes: usize) -> Result<()> {
        if self.look_bytes + bytes > limits::LOOK_BYTES {
            let most = limits::LOOK_BYTES >> 20;
            return Err(fault(format!("the looks of a world's entities may have {most} MiB")));
        }
        Ok(())
    }

    /// In place of the look that the entity had for that viewer.
    fn count_look(&mut self, id: EntityId, viewer: Option<Uuid>, bytes: usize) -> Result<()> {
        let Some(spawned) = self.all.get(&id) else { return Ok(()) };
        let before = spawned.look_bytes.get(&viewer).copied().unwrap_or_default();
        self.require_room_for(bytes.saturating_sub(before))?;
        self.look_bytes = self.look_bytes - before + bytes;
        self.all.entry(id).and_modify(|it| _ = it.look_bytes.insert(viewer, bytes));
        Ok(())
    }

    fn remove(&mut self, id: EntityId) {
        let removed = self.all.remove(&id).into_iter().flat_map(|it| it.look_bytes.into_values());
        self.look_bytes -= removed.sum::<usize>();
    }
}
