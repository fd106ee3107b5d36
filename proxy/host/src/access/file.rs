//! `access.toml`: the whitelist and the bans.

use std::net::IpAddr;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;
use serde::Deserialize;
use vestibule_api::File;
use vestibule_model::Account;

use super::Denied;
use crate::config::{AccountRef, Network};

pub(crate) const FILE: File =
    File::new("access.toml", include_str!("../../../../config/access.toml"));

/// `access.toml`
#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AccessFile {
    /// Whether only those on a whitelist may join.
    pub whitelist: bool,
    allowed: Vec<AccountRef>,
    #[serde(default)]
    bans: Vec<Ban>,
}

#[derive(Clone, Debug, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "WrittenBan")]
#[schemars(with = "WrittenBan")]
struct Ban(WrittenBan);

#[derive(Clone, Debug, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
struct WrittenBan {
    account: Option<AccountRef>,
    address: Option<Network>,
    reason: Option<String>,
    until: Option<Until>,
}

#[derive(Clone, Copy, Debug, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "toml::Value")]
#[schemars(with = "serde_json::Value")]
struct Until(Timestamp);

impl AccessFile {
    /// Fails if the address is banned.
    pub fn check_address(&self, address: IpAddr, now: Timestamp) -> Result<(), Denied> {
        self.check_bans(now, |ban| ban.address.is_some_and(|banned| banned.contains(address)))
    }

    /// Fails if the account is banned.
    pub fn check_account(&self, account: &Account, now: Timestamp) -> Result<(), Denied> {
        self.check_bans(now, |ban| {
            ban.account.as_ref().is_some_and(|banned| banned.is_or_goes_by(account))
        })
    }

    /// Whether it is on the whitelist.
    pub fn allows(&self, account: &Account) -> bool {
        self.allowed.iter().any(|one| one.is(account))
    }

    fn check_bans(
        &self,
        now: Timestamp,
        applies: impl Fn(&WrittenBan) -> bool,
    ) -> Result<(), Denied> {
        let in_force =
            |Ban(ban): &&Ban| applies(ban) && ban.until.is_none_or(|Until(end)| now < end);
        self.bans.iter().find(in_force).map_or(Ok(()), |Ban(ban)| {
            Err(Denied::banned(ban.reason.as_deref(), ban.until.map(|Until(end)| end)))
        })
    }
}

impl TryFrom<WrittenBan> for Ban {
    type Error = &'static str;

    fn try_from(ban: WrittenBan) -> Result<Self, Self::Error> {
        let bans_someone = ban.account.is_some() || ban.address.is_some();
        bans_someone.then_some(Self(ban)).ok_or("a ban needs an `account` or an `address`")
    }
}

impl TryFrom<toml::Value> for Until {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        parse_date(&text).map(Self).ok_or_else(|| {
            format!("`{text}` is not a date like 2030-01-31, or a time like 2030-01-31T18:00:00Z")
        })
    }
}

/// A date, with or without a time of day. It is in UTC unless it has an offset.
pub fn parse_date(text: &str) -> Option<Timestamp> {
    let text = text.trim().trim_end_matches(" UTC");
    text.parse().or_else(|_| Offset::UTC.to_timestamp(text.parse::<DateTime>()?)).ok()
}

#[cfg(test)]
mod tests {
    use uuid::Uuid;
    use vestibule_config::Source;

    use super::*;

    fn read(text: &str) -> Result<AccessFile, String> {
        let source = Source::Memory([(FILE.path().to_owned(), text.into())].into());
        source.read(&FILE).map_err(|error| error.to_string())
    }

    fn account(name: &str, claimed: &str) -> Account {
        Account { name: name.to_owned(), ..Account::new(Uuid::max(), claimed) }
    }

    #[test]
    fn a_ban_follows_a_rename_and_ends_on_time_however_that_is_written() {
        for until in ["2030-01-31", "\"2030-01-31 00:00 UTC\"", "2030-01-31T01:00:00+01:00"] {
            let access = read(&format!("[[bans]]\naccount = \"alex\"\nuntil = {until}")).unwrap();
            let may_join = |now: &str| {
                access.check_account(&account("New", "Alex"), now.parse().unwrap()).is_ok()
            };
            assert!(
                !may_join("2030-01-30T23:59:59Z") && may_join("2030-01-31T00:00:00Z"),
                "{until}"
            );
        }
    }

    #[test]
    fn a_banned_range_covers_its_addresses_in_either_notation() {
        let access = read("[[bans]]\naddress = \"203.0.113.0/24\"").unwrap();
        let may_join = |ip: &str| access.check_address(ip.parse().unwrap(), Timestamp::MIN).is_ok();
        assert!(
            !may_join("203.0.113.9") && !may_join("::ffff:203.0.113.9") && may_join("203.0.114.9")
        );
    }

    #[test]
    fn taking_a_whitelisted_name_does_not_get_one_in() {
        let access = read("whitelist = true\nallowed = [\"Alex\"]").unwrap();
        assert!(access.allows(&account("Alex", "Alex")));
        assert!(!access.allows(&account("Alex", "Newcomer")));
    }

    #[test]
    fn a_ban_that_makes_no_sense_is_refused_with_its_line() {
        let error = |text| read(text).err().unwrap();
        assert!(error("\n[[bans]]\nreason = \"x\"").contains("line 2: a ban needs"));
        assert!(
            error("[[bans]]\naccount = \"A\"\nuntil = \"soon\"")
                .contains("line 3: `soon` is not a date")
        );
    }
}
