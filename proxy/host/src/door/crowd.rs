//! Limits on connections, before anything is known about them but their address.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;
use std::time::Duration;

use arc_swap::ArcSwap;
use parking_lot::Mutex;
use serde::Deserialize;
use tokio::sync::Notify;
use vestibule_api::Within;

use super::network::Network;
use crate::budget::{Budget, Rate};
use crate::limits;

/// The `[limits]` of `vestibule.toml`.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct CrowdLimits {
    connections_per_address: Within<usize, 1, 1_000_000>,
    logins_per_address_per_minute: Within<u32, 1, 1_000_000>,
    unauthenticated_connections: Within<usize, 1, 1_000_000>,
    trusted_addresses: Vec<Network>,
    pub(crate) hosted_worlds: Within<usize, 0, 1_000_000>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Crowded {
    #[error("its address has too many connections")]
    Connections,
    #[error("its address logs in too often")]
    Logins,
}

pub(crate) struct Crowd {
    limits: ArcSwap<CrowdLimits>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    households: HashMap<IpAddr, Household>,
    /// The connections that have not logged in, oldest first.
    strangers: BTreeMap<u64, Arc<Notify>>,
    admitted: u64,
}

#[derive(Default)]
struct Household {
    connections: usize,
    /// Those past its limit, which stay only to be told so.
    surplus: usize,
    /// Its connections that have not logged in, oldest first.
    strangers: BTreeSet<u64>,
    logins: Budget,
}

/// One connection's share of the limits, given back when dropped.
pub(crate) struct Visitor {
    crowd: Arc<Crowd>,
    /// `None` for a trusted address.
    household: Option<IpAddr>,
    is_surplus: bool,
    number: u64,
    pushed_out: Arc<Notify>,
}

impl Crowd {
    pub(crate) fn new(limits: CrowdLimits) -> Self {
        Self { limits: ArcSwap::from_pointee(limits), state: Mutex::default() }
    }

    pub(crate) fn set_limits(&self, limits: CrowdLimits) {
        self.limits.store(Arc::new(limits));
    }

    /// With no address, for a load balancer that has yet to say whose connection it is.
    pub(crate) fn admit(self: &Arc<Self>, address: Option<IpAddr>) -> Result<Visitor, Crowded> {
        let limits = self.limits.load();
        let is_trusted = |address| limits.trusted_addresses.iter().any(|it| it.contains(address));
        let household = address.filter(|&address| !is_trusted(address)).map(household_of);
        let State { households, strangers, admitted } = &mut *self.state.lock();
        let mut home = household.map(|address| households.entry(address).or_default());
        let is_surplus =
            home.as_ref().is_some_and(|home| home.connections >= *limits.connections_per_address);
        match &mut home {
            Some(home) if !is_surplus => home.connections += 1,
            Some(home) if home.surplus < limits::SURPLUS_CONNECTIONS => home.surplus += 1,
            Some(_) => return Err(Crowded::Connections),
            None => {}
        }
        // To refuse the newest would let a few idle addresses keep everyone out.
        if strangers.len() >= *limits.unauthenticated_connections {
            let busy = home.as_mut().filter(|home| home.strangers.len() >= limits::BUSY_ADDRESS);
            let own = busy.and_then(|home| strangers.remove(&home.strangers.pop_first()?));
            own.or_else(|| Some(strangers.pop_first()?.1)).inspect(|oldest| oldest.notify_one());
        }
        *admitted += 1;
        let (number, pushed_out) = (*admitted, Arc::<Notify>::default());
        strangers.insert(number, Arc::clone(&pushed_out));
        if let Some(home) = home {
            home.strangers.insert(number);
        }
        Ok(Visitor { crowd: Arc::clone(self), household, is_surplus, number, pushed_out })
    }

    pub(crate) fn push_out_strangers(&self) {
        self.state.lock().strangers.values().for_each(|stranger| stranger.notify_one());
    }

    /// Forgets the addresses that have nothing open and owe nothing.
    pub(crate) fn tidy(&self, now: Duration) {
        let households = &mut self.state.lock().households;
        households.retain(|_, home| {
            home.connections + home.surplus > 0 || !home.logins.is_full(self.login_rate(), now)
        });
        households.shrink_to(households.len() * 2);
    }

    fn login_rate(&self) -> Rate {
        let per_minute = f64::from(*self.limits.load().logins_per_address_per_minute);
        Rate { per_second: per_minute / 60.0, burst: per_minute }
    }
}

impl Visitor {
    pub(crate) fn begin_login(&self, now: Duration) -> Result<(), Crowded> {
        if self.is_surplus {
            return Err(Crowded::Connections);
        }
        let mut state = self.crowd.state.lock();
        let household = self.household.and_then(|address| state.households.get_mut(&address));
        let allowed =
            household.is_none_or(|home| home.logins.spend(self.crowd.login_rate(), 1, now));
        if allowed { Ok(()) } else { Err(Crowded::Logins) }
    }

    /// Resolves when the connection must make room.
    pub(crate) async fn pushed_out(&self) {
        self.pushed_out.notified().await;
    }

    pub(crate) fn authenticate(&self) {
        let mut state = self.crowd.state.lock();
        state.strangers.remove(&self.number);
        if let Some(home) = self.household.and_then(|address| state.households.get_mut(&address)) {
            home.strangers.remove(&self.number);
        }
    }
}

impl Drop for Visitor {
    fn drop(&mut self) {
        self.authenticate();
        let mut state = self.crowd.state.lock();
        if let Some(home) = self.household.and_then(|address| state.households.get_mut(&address)) {
            *(if self.is_surplus { &mut home.surplus } else { &mut home.connections }) -= 1;
        }
    }
}

/// One IPv6 customer has a whole /64.
fn household_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(v6) => Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into(),
        v4 => v4,
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;
    use std::task::{Context, Waker};

    use super::*;

    fn crowd() -> Arc<Crowd> {
        let limits = "connections-per-address = 2\nlogins-per-address-per-minute = 1\n\
            unauthenticated-connections = 3\ntrusted-addresses = [\"127.0.0.0/8\"]\nhosted-worlds = 1";
        Arc::new(Crowd::new(toml::from_str(limits).unwrap()))
    }

    fn admit(crowd: &Arc<Crowd>, address: &str) -> Result<Visitor, Crowded> {
        crowd.admit(address.parse().ok())
    }

    #[test]
    fn one_household_fills_only_its_own_share() {
        let crowd = crowd();
        let held = [admit(&crowd, "2001:db8::1"), admit(&crowd, "2001:db8::2")];
        let log_in = |address| admit(&crowd, address)?.begin_login(Duration::ZERO);
        assert_eq!(log_in("2001:db8::3"), Err(Crowded::Connections));
        assert_eq!(log_in("2001:db8:0:1::1"), Ok(()));
        drop(held);
        assert_eq!(log_in("2001:db8::3"), Ok(()));
    }

    #[test]
    fn only_so_many_stay_to_be_told() {
        let crowd = crowd();
        let held = Vec::from_iter((0..1000).filter_map(|_| admit(&crowd, "192.0.2.1").ok()));
        assert_eq!(held.len(), 2 + limits::SURPLUS_CONNECTIONS);
    }

    #[test]
    fn a_busy_address_pushes_out_its_own() {
        let crowd = crowd();
        let mut roomy = CrowdLimits::clone(&crowd.limits.load());
        roomy.unauthenticated_connections = serde_json::from_str("40").unwrap();
        crowd.set_limits(roomy);
        let other = admit(&crowd, "192.0.2.9").unwrap();
        let busy = [(); 50].map(|()| admit(&crowd, "192.0.2.1").unwrap());
        assert!(!must_go(&other) && must_go(&busy[0]));
    }

    fn must_go(visitor: &Visitor) -> bool {
        pin!(visitor.pushed_out()).poll(&mut Context::from_waker(Waker::noop())).is_ready()
    }

    #[test]
    fn the_oldest_stranger_makes_room_and_a_player_never_does() {
        let crowd = crowd();
        let player = admit(&crowd, "127.0.0.1").unwrap();
        player.authenticate();
        let strangers = [(); 4].map(|()| admit(&crowd, "127.0.0.1").unwrap());
        assert!(!must_go(&player));
        assert_eq!(strangers.each_ref().map(must_go), [true, false, false, false]);
    }

    #[test]
    fn an_address_is_remembered_only_while_it_owes_logins() {
        let crowd = crowd();
        let log_in =
            |second| admit(&crowd, "192.0.2.1").unwrap().begin_login(Duration::from_secs(second));
        assert_eq!(log_in(0), Ok(()));
        crowd.tidy(Duration::from_secs(59));
        assert_eq!(log_in(59), Err(Crowded::Logins));
        crowd.tidy(Duration::from_secs(61));
        assert!(crowd.state.lock().households.is_empty());
    }
}
