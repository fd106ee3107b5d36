use std::ops::BitOr;

/// What a list of actions may do that bears on whether it can succeed or fail as one.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stakes {
    pub(crate) charges: bool,
    pub(crate) pays: bool,
    /// It hands the player to another world or module, and never hears how that went.
    pub(crate) hands_over: bool,
    pub(crate) commands: bool,
    pub(crate) pays_another: bool,
    /// It takes from a variable.
    pub(crate) spends: bool,
    /// Why the backend could not confirm one of its commands.
    pub(crate) unconfirmable: Option<&'static str>,
    /// It always cancels the list.
    pub(crate) refuses: bool,
}

impl Stakes {
    /// Why the two cannot be in one list, if they cannot.
    pub(crate) fn clash(self, other: Self) -> Option<&'static str> {
        if self.charges && other.hands_over {
            Some(
                "a `charge` cannot go with `send` or a game's action, since it could not be refunded if that failed",
            )
        } else if (self.pays || self.commands) && other.hands_over {
            Some(
                "`pay`, `give` and `rcon` cannot go with `send` or a game's action, since they could not be taken back if that failed",
            )
        } else if self.commands && other.pays_another {
            Some("paying another player cannot go with `give` or `rcon`")
        } else if self.charges || self.pays || self.spends {
            other.unconfirmable
        } else {
            None
        }
    }
}

impl BitOr for Stakes {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            charges: self.charges || other.charges,
            pays: self.pays || other.pays,
            hands_over: self.hands_over || other.hands_over,
            commands: self.commands || other.commands,
            pays_another: self.pays_another || other.pays_another,
            spends: self.spends || other.spends,
            unconfirmable: self.unconfirmable.or(other.unconfirmable),
            refuses: self.refuses || other.refuses,
        }
    }
}
