//! Has the modules whose enchants fired on a block do what those do.

use vestibule_api::glam::IVec3;
use vestibule_api::{Block, Call, Context, Player};

use crate::rules::{AddedEnchant, Config, Enchant, Swing};

/// Returns whether any fired.
pub(crate) fn run<S: Send + 'static>(
    cx: &mut Context<S>,
    config: &Config,
    player: &Player,
    swing: &Swing,
    (at, block): (IVec3, Block),
) -> bool {
    let mut any = false;
    for &(enchant, value) in &swing.fired {
        let Enchant::Added(id) = enchant else { continue };
        let call = Call::new(player)
            .with("level", config.enchant_level(&player.record(), enchant))
            .with("value", value)
            .with("block", block.name())
            .with("x", at.x)
            .with("y", at.y)
            .with("z", at.z)
            .with("in_mine", player.backend().is_none());
        cx.run_extension(AddedEnchant::POINT, &id, call);
        any = true;
    }
    any
}
