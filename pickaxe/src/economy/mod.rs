//! Balances, payments and top lists, which also run while the pickaxe is off.

mod commands;
pub(crate) mod staff;
mod standalone;
mod top;

pub(crate) use self::commands::{balances, declare, player_argument};
pub(crate) use self::standalone::Standalone;
pub(crate) use self::top::Top;
use crate::prelude::*;

/// The module that runs the economy: the pickaxe, or [`Standalone`] while that is off.
pub(crate) trait Bank: Module {
    fn top(&self) -> &Top;

    /// Staff have changed an account.
    fn show_change(&mut self, _: &mut Context<Self>, _: &Player) {}
}
