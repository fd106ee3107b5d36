//! Has a VM's interrupt run every few instructions. Luau itself runs it only at calls, returns and
//! loops, and a long stretch with none of those can spend minutes on huge strings.

#![expect(unsafe_code, reason = "mlua has no hook for Luau's instructions")]

use std::cell::Cell;

use mlua::{Lua, ffi};

use crate::error::Result;

/// The costliest reads a string of many MiB as a number, in some tens of milliseconds.
const INSTRUCTIONS: u8 = 16;

/// Tells an interrupt that the garbage collector is not its caller, so that it may throw.
const NOT_COLLECTING: i32 = -1;

thread_local! {
    static STEPS: Cell<u8> = const { Cell::new(0) };
}

/// Call it before any coroutine is made, since each takes the setting from its maker.
pub(super) fn install(lua: &Lua) -> Result<()> {
    // SAFETY: the state is valid and runs no script, and its stack is left as it is.
    unsafe {
        lua.exec_raw((), |state| {
            (*ffi::lua_callbacks(state)).debugstep = Some(step);
            ffi::lua_singlestep(state, 1);
        })
    }
}

unsafe extern "C-unwind" fn step(state: *mut ffi::lua_State, _: *mut ffi::lua_Debug) {
    let steps = STEPS.get().wrapping_add(1);
    STEPS.set(steps);
    if steps.is_multiple_of(INSTRUCTIONS) {
        // SAFETY: Luau passes the running state, which a hook may use and throw in, as an
        // interrupt may. Nothing here needs dropping.
        unsafe {
            if let Some(interrupt) = (*ffi::lua_callbacks(state)).interrupt {
                interrupt(state, NOT_COLLECTING);
            }
        }
    }
}
