use crate::{Text, tr};

/// What a handler returns. The player is told about a refusal, in their language.
pub type Outcome = Result<(), Refusal>;

/// Why something that a player asked for did not happen.
#[derive(Clone, Debug, PartialEq, derive_more::From)]
#[non_exhaustive]
pub enum Refusal {
    /// They are in another activity.
    Busy,
    /// They were hurt on the backend, and may not leave it yet.
    InFight {
        /// How long they must still wait.
        seconds: u64,
    },
    /// The player, world or action is not there, or no longer.
    Gone,
    /// The proxy hosts as many worlds as it may.
    Full,
    /// No backend is configured.
    NoBackend,
    /// The balance is too low.
    Funds {
        /// The currency's name.
        currency: Text,
        /// How much more it would take.
        missing: u64,
    },
    /// The balance cannot hold that much more.
    Overflow,
    /// No module provides that currency.
    UnknownCurrency,
    /// The store cannot be written, so nothing was changed.
    StoreUnavailable,
    /// The change was made, but the store failed before it was durable. It is written whole
    /// when the store returns, or else lost whole.
    Unconfirmed,
    /// Another proxy holds the account, so nothing but a deposit can be made here.
    Elsewhere,
    /// A module's own reason.
    #[from]
    Because(Text),
}

impl From<Refusal> for Text {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Busy => tr!("vestibule.refusal.busy"),
            Refusal::InFight { seconds } => tr!("vestibule.refusal.in-fight", seconds = seconds),
            Refusal::Gone => tr!("vestibule.refusal.gone"),
            Refusal::Full => tr!("vestibule.refusal.full"),
            Refusal::NoBackend => tr!("vestibule.refusal.no-backend"),
            Refusal::Funds { currency, missing } => {
                tr!("vestibule.refusal.funds", currency = currency, missing = missing)
            }
            Refusal::Overflow => tr!("vestibule.refusal.overflow"),
            Refusal::UnknownCurrency => tr!("vestibule.refusal.unknown-currency"),
            Refusal::StoreUnavailable => tr!("vestibule.refusal.store-unavailable"),
            Refusal::Unconfirmed => tr!("vestibule.refusal.unconfirmed"),
            Refusal::Elsewhere => tr!("vestibule.refusal.elsewhere"),
            Refusal::Because(reason) => reason,
        }
    }
}
