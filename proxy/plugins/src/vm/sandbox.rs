//! Makes a VM that can reach nothing but its bindings and its own plugin's scripts.

use std::sync::{Arc, LazyLock};

use mlua::chunk::{ChunkMode, Compiler};
use mlua::{Function, Lua, Table, Value};

use super::failure::{located, scripts_on_stack};
use crate::error::{Result, fault};
use crate::package::Package;
use crate::resources::Resources;

/// They would load code, or reach into other functions' environments.
const REMOVED: [&str; 3] = ["loadstring", "getfenv", "setfenv"];

static PRELUDE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    Compiler::new().compile(include_str!("prelude.luau")).expect("the prelude compiles")
});

/// Returns the function that makes a binding wait. Add the bindings, and then sandbox the VM.
pub(super) fn prepare(lua: &Lua, plugin: &Arc<Resources>) -> Result<Function> {
    let globals = lua.globals();
    REMOVED.into_iter().try_for_each(|name| globals.raw_remove(name))?;

    let (plugin, loaded) = (Arc::clone(plugin), lua.create_table()?);
    let require = move |lua: &Lua, path: String| {
        require(lua, &plugin.package, &loaded, &path).map_err(|error| located(lua, error))
    };
    globals.raw_set("require", lua.create_function(require)?)?;
    lua.load(&**PRELUDE).set_name("=prelude").set_mode(ChunkMode::Binary).call(())
}

/// A script of the plugin's, by its path without `.luau`.
pub(super) fn load(lua: &Lua, package: &Package, script: &str) -> Result<Function> {
    let Some(bytecode) = package.scripts.get(script) else {
        let hint = vestibule_api::did_you_mean(script, package.scripts.keys());
        return Err(fault(format!("the plugin has no script `{script}`{hint}")));
    };
    let name = format!("={}.luau", package.folder.label_of(script));
    lua.load(&**bytecode).set_name(name).set_mode(ChunkMode::Binary).into_function()
}

/// `loaded` holds each script's result in a list, and `false` for one that is being loaded.
fn require(lua: &Lua, package: &Package, loaded: &Table, path: &str) -> Result<Value> {
    let caller = scripts_on_stack(lua).next().map(|(file, _)| file).unwrap_or_default();
    let caller = caller.strip_prefix(&package.folder.label_of("")).unwrap_or_default();
    let script = resolve(caller, path).ok_or_else(|| fault("that is outside the plugin"))?;
    match loaded.raw_get(&*script)? {
        Value::Table(result) => return result.raw_get(1),
        Value::Nil => loaded.raw_set(&*script, false)?,
        _ => return Err(fault(format!("`{script}` requires itself, perhaps through others"))),
    }
    let result = load(lua, package, &script).and_then(|script| script.call::<Value>(()));
    let kept = result.as_ref().ok().map(|it| lua.create_sequence_from([it])).transpose()?;
    loaded.raw_set(script, kept).and(result)
}

/// A path is relative to the script that requires it.
fn resolve(caller: &str, path: &str) -> Option<String> {
    let path = path.get(..path.len().min(256))?.to_lowercase();
    let mut parts = Vec::from_iter(caller.split('/'));
    parts.pop();
    for part in path.trim_end_matches(".luau").split(['/', '\\']) {
        match part {
            "" => return None,
            "." => {}
            ".." => drop(parts.pop()?),
            part => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
