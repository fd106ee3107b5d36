//! What is wrong with a file beyond its form.

use strum::VariantArray;
use vestibule_api::glam::IVec3;
use vestibule_api::{Aabb, ConfigError, Module, Offers, Setup, did_you_mean, fold_name};

use crate::config::{Action, HUB_GATE, Id, Kind, Scalar, Summary, WORLD_ACTION};
use crate::site::{BODY, Site};

/// Of each kind in one world. Every player's tick goes through them all.
const MAX_THINGS: usize = 256;
const TELEPORT_ACTION: &str = "hub.teleport";

/// The modules that run others. While one is off, nobody knows the names of those.
const PARENT_MODULES: [&str; 2] = ["modules", "plugins"];

/// Has the names of actions and exhibits checked once every module has declared its own.
pub(crate) fn declare(setup: &mut Setup<'_, impl Module>, sites: &[Site]) {
    // Without their builds, which a reload may find that it has already.
    let file = |site: &Site| (site.path.clone(), site.config.clone(), site.worlds.clone());
    let files = Vec::from_iter(sites.iter().map(file));
    setup.check_offers(move |offers| {
        ConfigError::all(files.iter().flat_map(|(path, config, worlds)| {
            config.things().filter_map(move |thing| {
                let (key, cause) = match &thing.action {
                    Some(action) => (thing.key() + ".run", action_fault(action, offers, worlds)?),
                    None if thing.kind == Kind::Exhibit => {
                        (thing.key(), exhibit_fault(thing.id, offers)?)
                    }
                    None => return None,
                };
                Some(ConfigError::at_key(path, &key, cause))
            })
        }))
    });
}

fn action_fault(action: &Action, offers: &Offers, worlds: &[Id]) -> Option<String> {
    let name = &action.name;
    if !offers.actions.contains(name) {
        let module = name.split_once('.').map(|(module, _)| module);
        let is_off = module.is_some_and(|module| may_be_off(offers, |other| other == module));
        let hint = || did_you_mean(name, &offers.actions);
        return (!is_off).then(|| format!("there is no action `{name}`{}", hint()));
    }
    if name != WORLD_ACTION {
        return None;
    }
    let Some(world) = action.text("world") else {
        return Some(format!(r#"`{name}` needs `with = {{ world = "NAME" }}`"#));
    };
    let hint = || did_you_mean(world, worlds.iter().map(Id::as_str));
    let is_known = Id::new(world).is_some_and(|world| worlds.contains(&world));
    (!is_known).then(|| format!("there is no world `{world}`{}", hint()))
}

fn exhibit_fault(name: &Id, offers: &Offers) -> Option<String> {
    let name = name.as_str();
    let is_off =
        || may_be_off(offers, |module| name.starts_with(&format!("{}-", fold_name(module))));
    let is_known = offers.exhibits.contains(name) || name == HUB_GATE || is_off();
    (!is_known)
        .then(|| format!("there is no exhibit `{name}`{}", did_you_mean(name, &offers.exhibits)))
}

/// Whether the module that `owns` a name is switched off, as far as can be told.
fn may_be_off(offers: &Offers, owns: impl Fn(&str) -> bool) -> bool {
    let has_hidden_modules = PARENT_MODULES.iter().any(|it| offers.modules_off.contains(*it));
    offers.modules_off.iter().any(|module| owns(module))
        || has_hidden_modules && !offers.modules.iter().any(|module| owns(module))
}

/// Those that need no other module to tell.
pub(crate) fn faults(site: &Site) -> Result<(), ConfigError> {
    let config = &site.config;
    let mut faults = Vec::new();
    let mut fault =
        |key: &str, cause: String| faults.push(ConfigError::at_key(&site.path, key, cause));
    if let Some((key, cause)) = spawn_fault(site) {
        fault(key, cause);
    }
    if site.is_hub() && config.public == Some(false) {
        fault("public", "the hub is open to everyone; only a further world can be closed".into());
    }
    for kind in Kind::VARIANTS.iter().filter(|kind| config.names(**kind).count() > MAX_THINGS) {
        fault(&kind.table(), format!("a world may have {MAX_THINGS} {}", kind.table()));
    }
    let mut slots: [Option<String>; 10] = Default::default();
    for thing in config.things() {
        let key = thing.key();
        if let Some(slot) = thing.slot
            && let Some(other) = slots[slot].replace(key.clone())
        {
            fault(&format!("{key}.slot"), format!("`{other}` has slot {slot} already"));
        }
        let mut values = thing.action.iter().flat_map(|action| action.values.values());
        if values.any(|value| matches!(value, Scalar::Number(number) if !number.is_finite())) {
            fault(&format!("{key}.with"), "a number must be finite".into());
        }
        if let Some(action) = thing.action.as_ref().filter(|it| it.name == TELEPORT_ACTION)
            && !["x", "y", "z"].into_iter().all(|axis| action.values.contains_key(axis))
        {
            let cause = format!("`{TELEPORT_ACTION}` needs the values `x`, `y` and `z`");
            fault(&format!("{key}.run"), cause);
        }
    }
    for (id, npc) in &config.npcs {
        match npc.mob {
            Some(mob) if !mob.is_living() => {
                fault(&format!("npcs.{id}.mob"), format!("`{}` is not a mob", mob.name()));
            }
            Some(mob) if npc.skin.is_some() && !matches!(mob.name(), "player" | "mannequin") => {
                fault(&format!("npcs.{id}.skin"), "only a player has a skin; remove `mob`".into());
            }
            _ => {}
        }
    }
    ConfigError::all(faults)
}

/// A player who appeared there would be stuck, or would fall for ever.
fn spawn_fault(site: &Site) -> Option<(&'static str, String)> {
    let (build, spawn, fall_y) = (&site.build, site.spawn(), site.fall_y());
    if spawn.y <= fall_y && site.config.fall_y.is_some() {
        return Some(("fall-y", format!("`fall-y` must be below the spawn, at y = {}", spawn.y)));
    }
    let collides =
        |space: Aabb, at: IVec3| build.block(at).collision(at).any(|part| part.intersects(space));
    let body = BODY.offset(spawn);
    let under = Aabb::new(body.min.with_y(fall_y), body.max.with_y(body.min.y));
    let is_floor = |at| collides(under, at) || build.block(at).has_dynamic_shape();
    let has_floor = site.covers(spawn) && under.collision_cells().any(is_floor);
    if site.config.spawn.is_none() {
        let cause = "no place to stand was found in this build; give it a floor, or name a `spawn`";
        return (!has_floor).then(|| ("build", cause.to_owned()));
    }
    let cause = if body.collision_cells().any(|at| collides(body, at)) {
        "the spawn is inside a block; give the y of a player's feet".to_owned()
    } else if !has_floor {
        format!("there is nothing to stand on under the spawn; {}", extent(site))
    } else {
        return None;
    };
    Some(("spawn", cause))
}

/// Coordinates are easily copied from the world that a schematic was made in.
pub(crate) fn warnings(site: &Site) -> Vec<ConfigError> {
    let is_outside = |thing: &Summary<'_>| thing.at.is_some_and(|at| !site.covers(at.position()));
    let warning = |thing: Summary<'_>| {
        let cause = format!("`{}` is far outside the build; {}", thing.key(), extent(site));
        ConfigError::at_key(&site.path, &thing.key(), cause)
    };
    site.config.things().filter(is_outside).map(warning).collect()
}

fn extent(site: &Site) -> String {
    format!("the build lies from {} to {}", site.build.min(), site.build.max())
}
