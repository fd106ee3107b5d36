//! Who gets in and what they may do: the owner's files, the staff's rules, and the limits that
//! keep one visitor from spoiling it for all.

mod access;
mod crowd;
mod network;
mod places;
mod rulebook;

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use arc_swap::ArcSwap;
use jiff::Timestamp;
use vestibule_api::Permission;
use vestibule_api::runtime::Account;
use vestibule_wire::Reason;

pub(crate) use self::access::{Access, FILE, parse_date};
pub(crate) use self::crowd::{Crowd, CrowdLimits, Crowded, Visitor};
pub(crate) use self::network::Network;
pub(crate) use self::places::Place;
use self::places::Places;
pub(crate) use self::rulebook::{Rule, Rulebook, Sanction};
use crate::permissions::Policy;

/// Passes the whitelist and the player cap.
pub(crate) const ALWAYS_JOIN: Permission = Permission::staff("vestibule.always-join");

/// Passes the bans on addresses, so that none shuts out those who could lift it.
const BAN: Permission = Permission::staff("vestibule.ban");

pub(crate) struct Door {
    pub(crate) access: ArcSwap<Access>,
    pub(crate) policy: ArcSwap<Policy>,
    pub(crate) rules: ArcSwap<Rulebook>,
    pub(crate) max_players: AtomicUsize,
    places: Arc<Places>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Barred {
    #[error("it is banned")]
    Banned(Reason),
    #[error("it is not on the whitelist")]
    NotAllowed,
    #[error("the proxy is full")]
    Full,
}

impl Door {
    pub(crate) fn new(access: Access, policy: Policy, rules: Rulebook, max_players: usize) -> Self {
        Self {
            access: ArcSwap::from_pointee(access),
            policy: ArcSwap::from_pointee(policy),
            rules: ArcSwap::from_pointee(rules),
            max_players: max_players.into(),
            places: Arc::default(),
        }
    }

    pub(crate) fn permits(&self, account: &Account, on: Option<&str>, what: Permission) -> bool {
        let rules = self.rules.load();
        let rank = rules.rank_of(account).map(|(_, rank)| rank);
        self.policy.load().powers(account, rank, on).hold(what)
    }

    pub(crate) fn check_account_at(&self, account: &Account, at: IpAddr) -> Result<(), Barred> {
        if !self.permits(account, None, BAN) {
            self.check_address(at)?;
        }
        self.check_account(account)
    }

    pub(crate) fn check_address(&self, address: IpAddr) -> Result<(), Barred> {
        self.rules.load().ban_at(address).map_or(Ok(()), |ban| Err(Barred::from(ban)))?;
        self.access.load().check_address(address, Timestamp::now())
    }

    pub(crate) fn check_account(&self, account: &Account) -> Result<(), Barred> {
        let (rules, access) = (self.rules.load(), self.access.load());
        rules.ban_of(account).map_or(Ok(()), |ban| Err(Barred::from(ban)))?;
        access.check_account(account, Timestamp::now())?;
        let is_open = !access.whitelist && !rules.whitelist;
        let is_listed = || access.allows(account) || rules.allows(account);
        let is_allowed = is_open || is_listed() || self.permits(account, None, ALWAYS_JOIN);
        if is_allowed { Ok(()) } else { Err(Barred::NotAllowed) }
    }

    /// Holds a place for an account that may join.
    pub(crate) fn let_in(&self, account: &Account, at: IpAddr) -> Result<Place, Barred> {
        self.check_account_at(account, at)?;
        let always = self.permits(account, None, ALWAYS_JOIN);
        let room = if always { usize::MAX } else { self.max_players.load(Relaxed) };
        self.places.take(account.id, room).ok_or(Barred::Full)
    }
}

impl Barred {
    fn banned(reason: Option<&str>, until: Option<Timestamp>) -> Self {
        Self::Banned(Reason::banned(reason, until.map(readable).as_deref()))
    }
}

impl From<&Sanction> for Barred {
    fn from(ban: &Sanction) -> Self {
        Self::banned(ban.reason.as_deref(), ban.end())
    }
}

pub(crate) fn readable(time: Timestamp) -> String {
    time.strftime("%Y-%m-%d %H:%M UTC").to_string()
}
