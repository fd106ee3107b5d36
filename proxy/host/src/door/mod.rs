//! Who gets in: the owner's rules, and the limits that keep one visitor from spoiling it for all.

mod access;
mod crowd;
mod network;
mod places;

use std::net::IpAddr;
use std::sync::Arc;

use jiff::Timestamp;
use parking_lot::RwLock;
use vestibule_api::runtime::Account;

pub(crate) use self::access::{Access, Ban, FILE};
pub(crate) use self::crowd::{Crowd, CrowdLimits, Crowded, Visitor};
pub(crate) use self::places::Place;
use self::places::Places;
use crate::permissions::Permissions;

pub(crate) struct Door {
    access: RwLock<Access>,
    permissions: Arc<Permissions>,
    places: Arc<Places>,
    max_players: usize,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Barred {
    #[error("it is banned")]
    Banned(Ban),
    #[error("it is not on the whitelist")]
    NotAllowed,
    #[error("the proxy is full")]
    Full,
}

impl Door {
    pub(crate) fn new(access: Access, permissions: Arc<Permissions>, max_players: usize) -> Self {
        Self { access: RwLock::new(access), permissions, places: Arc::default(), max_players }
    }

    pub(crate) fn set_access(&self, access: Access) {
        *self.access.write() = access;
    }

    pub(crate) fn check_address(&self, address: IpAddr) -> Result<(), Barred> {
        self.access.read().check_address(address, Timestamp::now())
    }

    pub(crate) fn check_account(&self, account: &Account) -> Result<(), Barred> {
        let is_admin = self.permissions.is_admin(account);
        self.access.read().check_account(account, is_admin, Timestamp::now())
    }

    /// Holds a place for an account that may join. Admins always find one.
    pub(crate) fn let_in(&self, account: &Account) -> Result<Place, Barred> {
        self.check_account(account)?;
        let room = if self.permissions.is_admin(account) { usize::MAX } else { self.max_players };
        self.places.take(account.id, room).ok_or(Barred::Full)
    }
}
