use derive_more::Display;
use serde::Deserialize;
use uuid::Uuid;
use vestibule_model::Account;
use vestibule_session::is_valid_name;

/// An account, as a config file or a rule names it.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, schemars::JsonSchema, Display,
)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub enum AccountRef {
    /// By its UUID.
    Id(Uuid),
    /// In lower case: the first account to log in with this name, whoever has it now.
    Name(String),
}

impl AccountRef {
    pub(crate) fn named(name: &str) -> Self {
        Self::Name(name.to_ascii_lowercase())
    }

    /// Every way to mean this account and no other.
    pub fn all_for(account: &Account) -> impl Iterator<Item = Self> {
        let names = account.claimed_names.iter().map(|name| Self::named(name));
        [Self::Id(account.id)].into_iter().chain(names)
    }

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

impl TryFrom<String> for AccountRef {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.parse() {
            Ok(id) => Ok(Self::Id(id)),
            Err(_) if is_unmistakable_name(&text) => Ok(Self::named(&text)),
            Err(_) => Err(format!("`{text}` is neither a UUID nor a player's name")),
        }
    }
}

/// Whether it is a name, and cannot be an address or a list that was written by mistake.
pub fn is_unmistakable_name(text: &str) -> bool {
    let is_of_address = |c: char| c.is_ascii_digit() || ".:/".contains(c);
    let is_address = text.matches(['.', ':']).count() >= 2 && text.chars().all(is_of_address);
    is_valid_name(text) && !is_address && !text.contains(',')
}
