//! A world's blocks, sounds and particles.

use std::collections::HashSet;
use std::sync::Arc;

use vestibule_api::glam::{DVec3, IVec3};
use vestibule_api::{Avatar, Block, Particles, Player, Sound, Stage};

use super::PluginWorld;
use crate::actors::plugin::{WorldKind, positions};
use crate::error::{Result, fault};
use crate::limits::{self, require_room};
use crate::vm::{Api, Env};

/// The cubes of 16 blocks that a script has changed.
#[derive(Default)]
pub(super) struct EditedSections(HashSet<IVec3>);

pub(super) fn add(api: &mut Api<PluginWorld>) {
    api.topic("Blocks");
    api.call(
        "world.block(at)",
        "The name of the block that a position is in, such as `\"air\"`.",
        |_, cx, at: IVec3| Ok(cx.stage().block(at).name()),
    );
    api.call(
        "world.property(at, name)",
        "One of that block's properties, such as `\"facing\"`.",
        |_, cx, (at, name): (IVec3, String)| Ok(cx.stage().block(at).property(&name)),
    );
    api.pure(
        "world.find_blocks(block)",
        "Where the build and the fills have this kind of block, whatever its properties, in the order \
         of `x`, `y` and `z`. Changes since the world opened do not count.",
        |env, block: Block| {
            if block.is_air() {
                return Err(fault("air is everywhere"));
            }
            let kind = env.lua.app_data_ref::<Arc<WorldKind>>().expect("every world's VM has it");
            kind.place().1.find(block)
        },
    );
    api.call(
        "world.block_under(player)",
        "Where the block is that they stand on, be it a carpet or the very edge of a cube. In \
         mid-air there is none.",
        |_, cx, player: Player| {
            let feet = cx.stage().avatar(&player).map(Avatar::position);
            Ok(feet.and_then(|feet| cx.stage().block_under(feet)).map(|(at, _)| at))
        },
    );
    api.call(
        "world.blocks_around(player)",
        "Where the blocks are that their body reaches into, such as water or a ladder.",
        |_, cx, player: Player| {
            let stage = cx.stage();
            Ok(match stage.avatar(&player).map(Avatar::position) {
                Some(feet) => stage.blocks_around(feet).map(|(at, _)| at).collect(),
                None => Vec::new(),
            })
        },
    );
    api.call(
        "world.set_block(at, block)",
        "Changes a block.",
        |env, cx, (at, block): (IVec3, Block)| fill(env, cx.stage(), at, at, block),
    );
    api.call(
        "world.fill(from, to, block)",
        "Changes a box of blocks, with both of its corners.",
        |env, cx, (from, to, block): (IVec3, IVec3, Block)| {
            fill(env, cx.stage(), from.min(to), from.max(to), block)
        },
    );
    api.call(
        "world.sound(at, sound)",
        "Plays a sound for everyone near.",
        |env, cx, (at, sound): (DVec3, Sound)| {
            env.charge_stage(0).map(|()| cx.stage().sound(at, sound))
        },
    );
    api.call(
        "world.particles(at, particles)",
        "Shows particles to everyone near.",
        |env, cx, (at, particles): (DVec3, Particles)| {
            env.charge_stage(particles.count.into()).map(|()| cx.stage().particles(at, particles))
        },
    );
}

fn fill(env: &Env<'_>, stage: &mut Stage, min: IVec3, max: IVec3, block: Block) -> Result<()> {
    let blocks = (max - min + 1).as_dvec3().element_product() as usize;
    Env { cost: 0, ..*env }.charge_stage(blocks.saturating_mul(limits::BLOCK_COST))?;
    let mut edited = env.lua.app_data_mut::<EditedSections>().expect("every world's VM has them");
    for section in positions(min >> 4, max >> 4) {
        if !edited.0.contains(&section) {
            require_room(edited.0.len(), limits::EDITED_SECTIONS, "changed cubes of 16 blocks")?;
            edited.0.insert(section);
        }
    }
    positions(min, max).for_each(|at| stage.set_block(at, block));
    Ok(())
}
