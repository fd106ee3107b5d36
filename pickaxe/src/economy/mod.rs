//! Money, which comes from selling, and tokens, which come from mining.

mod commands;
mod selling;
mod standalone;
mod top;

use serde::{Deserialize, Serialize};
use vestibule_api::{Context, Module, Player, Text, tr};

pub(crate) use self::commands::{balances, declare, sell_command, staff_command};
pub(crate) use self::selling::{Economy, Items};
pub(crate) use self::standalone::Money;
pub(crate) use self::top::Top;
use crate::number;

/// The module that runs the economy: the pickaxe, or [`Money`] while that is off.
pub(crate) trait Bank: Module {
    fn top(&self) -> &Top;

    /// Staff have changed an account.
    fn show_change(&mut self, cx: &mut Context<Self>, player: &Player);
}

named! {
    #[derive(Serialize, Deserialize)]
    pub(crate) enum Currency {
        Money = "money",
        Tokens = "tokens",
    }
}

impl Currency {
    pub(crate) fn name(self) -> Text {
        tr!(format!("pickaxe.{}.name", self.id()))
    }

    /// An amount of it, with its sign or name.
    pub(crate) fn sum(self, amount: u64) -> Text {
        tr!(format!("pickaxe.{}.sum", self.id()), amount = number::whole(amount))
    }
}
