//! Who may do what.

use serde::Deserialize;
use uuid::Uuid;
use vestibule_api::Permission;
use vestibule_api::runtime::Account;

pub(crate) struct Permissions {
    pub(crate) admins: Vec<Somebody>,
    pub(crate) grants: Vec<Grant>,
}

/// An account, as a config file names it.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) enum Somebody {
    Id(Uuid),
    /// The first account to log in with this name, whoever has it now.
    Name(String),
}

/// `node`, `-node`, or either with a final `*`.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "String")]
pub(crate) struct Grant {
    pattern: String,
    allows: bool,
}

impl Permissions {
    pub(crate) fn permits(&self, account: &Account, permission: Permission) -> bool {
        let grant = self.grants.iter().rfind(|grant| grant.covers(permission.node()));
        self.is_admin(account) || grant.map_or(permission.is_default(), |grant| grant.allows)
    }

    pub(crate) fn is_admin(&self, account: &Account) -> bool {
        self.admins.iter().any(|admin| admin.is(account))
    }
}

impl Somebody {
    pub(crate) fn is(&self, account: &Account) -> bool {
        match self {
            Self::Id(id) => *id == account.id,
            Self::Name(name) => {
                account.claimed_names.iter().any(|own| own.eq_ignore_ascii_case(name))
            }
        }
    }

    pub(crate) fn is_or_goes_by(&self, account: &Account) -> bool {
        self.is(account)
            || matches!(self, Self::Name(name) if name.eq_ignore_ascii_case(&account.name))
    }
}

impl TryFrom<String> for Somebody {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.parse() {
            Ok(id) => Ok(Self::Id(id)),
            Err(_) if crate::identity::is_valid_name(&text) => Ok(Self::Name(text)),
            Err(_) => Err(format!("`{text}` is neither a UUID nor a player's name")),
        }
    }
}

impl Grant {
    fn covers(&self, node: &str) -> bool {
        self.pattern.strip_suffix('*').map_or(self.pattern == node, |stem| node.starts_with(stem))
    }
}

impl From<String> for Grant {
    fn from(text: String) -> Self {
        let denied = text.strip_prefix('-');
        Self { pattern: denied.unwrap_or(&text).to_lowercase(), allows: denied.is_none() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAY: Permission = Permission::everyone("game.play");
    const CHEAT: Permission = Permission::staff("game.cheat");

    fn account(name: &str, claimed: &str) -> Account {
        Account { name: name.to_owned(), ..Account::new(Uuid::nil(), claimed) }
    }

    #[test]
    fn the_last_matching_grant_wins() {
        let permits = |grants: &[&str], permission| {
            let grants = grants.iter().map(|&grant| grant.to_owned().into()).collect();
            Permissions { admins: Vec::new(), grants }.permits(&account("A", "A"), permission)
        };
        assert!(permits(&[], PLAY) && !permits(&[], CHEAT));
        assert!(permits(&["game.*"], CHEAT));
        assert!(!permits(&["game.*", "-game.cheat"], CHEAT));
        assert!(!permits(&["-*"], PLAY));
    }

    #[test]
    fn an_admins_name_stays_with_the_account_that_had_it_first() {
        let permissions =
            Permissions { admins: vec![Somebody::Name("alex".into())], grants: vec![] };
        assert!(permissions.permits(&account("Renamed", "Alex"), CHEAT));
        assert!(!permissions.permits(&account("Alex", "Newcomer"), CHEAT));
    }
}
