//! Money, which comes from selling, and tokens, which come from mining.

mod commands;
mod selling;
mod top;

use serde::{Deserialize, Serialize};
use vestibule_api::{Text, tr};

pub(crate) use self::commands::{balances, declare};
pub(crate) use self::selling::{Economy, Items};
pub(crate) use self::top::Top;
use crate::number;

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
