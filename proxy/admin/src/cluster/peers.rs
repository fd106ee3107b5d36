//! Acting on what the other proxies say.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use uuid::Uuid;
use vestibule_api::runtime::{Platform, Speaker};
use vestibule_api::tr;
use vestibule_store::LEASE_TERM;

use super::{Message, chat_line};
use crate::directory::{Entry, Whereabouts};
use crate::proxy::Shared;
use crate::{limits, net, staff};

/// A proxy's players are dropped when its leases lapse. Silence is counted in our own beats, so
/// that a proxy which was frozen does not blame the others.
const SILENT_BEATS: u64 = LEASE_TERM.as_secs() / limits::PEER_BEAT.as_secs();

pub(super) struct Peers {
    me: Uuid,
    shared: Arc<Shared>,
    peers: BTreeMap<Uuid, Peer>,
}

#[derive(Default)]
struct Peer {
    silent_beats: u64,
    /// Whether we have heard all that it said since the start of a roll call.
    is_in_step: bool,
    /// The accounts that its roll call has named so far.
    called: Option<BTreeSet<Uuid>>,
}

impl Peers {
    pub(super) fn new(me: Uuid, shared: Arc<Shared>) -> Self {
        Self { me, shared, peers: BTreeMap::new() }
    }

    pub(super) fn connected(&mut self, others: Vec<Uuid>) {
        self.peers.values_mut().for_each(|peer| *peer = Peer::default());
        others.into_iter().for_each(|proxy| _ = self.meet(proxy));
    }

    pub(super) fn beat(&mut self) {
        self.peers.values_mut().for_each(|peer| peer.silent_beats += 1);
        let silent = self.peers.iter().filter(|(_, peer)| peer.silent_beats > SILENT_BEATS);
        for proxy in Vec::from_iter(silent.map(|(proxy, _)| *proxy)) {
            tracing::warn!(%proxy, "another proxy has gone silent");
            self.forget(proxy);
        }
        let Shared { cluster, common, .. } = &*self.shared;
        cluster.players_elsewhere.store(common.directory.elsewhere().len(), SeqCst);
        cluster.tell(|| Message::Beat);
    }

    pub(super) fn hear(&mut self, proxy: Uuid, message: Message) {
        let shared = &self.shared.clone();
        let Shared { cluster, runtime, common, .. } = &**shared;
        let (me, peer) = (self.me, self.meet(proxy));
        peer.silent_beats = 0;
        match message {
            Message::Beat if peer.is_in_step => {}
            Message::Beat => _ = cluster.tell(|| Message::WhoIsThere(proxy)),
            Message::WhoIsThere(asked) if asked == me => cluster.owes_roll_call.store(true, SeqCst),
            Message::RollCall => (peer.is_in_step, peer.called) = (true, Some(BTreeSet::new())),
            Message::EndOfRollCall => {
                peer.called.take().into_iter().for_each(|called| self.drop_players(proxy, &called));
            }
            Message::Farewell => self.forget(proxy),
            Message::Coming(serial, entry) => {
                let entry = Entry { proxy: Some(proxy), ..entry };
                common.directory.expect(entry, shared.platform.uptime());
                cluster.tell(|| Message::Noted(proxy, serial));
            }
            Message::Noted(asker, serial) if asker == me => {
                let last = cluster.introductions.remove_if_mut(&serial, |_, (waiting, _)| {
                    waiting.remove(&proxy) && waiting.is_empty()
                });
                let _they_may_have_given_up = last.map(|(_, (_, answered))| answered.send(()));
            }
            Message::WhoIsThere(_) | Message::Noted(..) => {}
            Message::Moved { entry, is_news } => {
                peer.called.iter_mut().for_each(|called| called.extend([entry.profile.id]));
                self.moved(Entry { proxy: Some(proxy), ..entry }, is_news);
            }
            Message::Chat { name, text, backend, placeholders } => {
                let speaker = Speaker::Elsewhere(&placeholders);
                runtime.announce(speaker, &chat_line(&name, &text), backend.as_deref());
            }
            Message::Broadcast(text, placeholders) => {
                staff::broadcast_here(shared, Speaker::Elsewhere(&placeholders), &text);
            }
            Message::Kick { account, reason } => {
                runtime.online(account).inspect(|player| staff::kick_here(shared, player, &reason));
            }
            Message::Erase(account) => {
                runtime
                    .online(account)
                    .inspect(|it| runtime.kick(it, tr!("vestibule.kick.erased")));
            }
            Message::Send { account, place } => {
                runtime.online(account).inspect(|it| _ = staff::send_here(shared, it, &place));
            }
        }
    }

    fn meet(&mut self, proxy: Uuid) -> &mut Peer {
        let cluster = &self.shared.cluster;
        self.peers.entry(proxy).or_insert_with(|| {
            tracing::info!(%proxy, "in touch with another proxy");
            cluster.living.lock().insert(proxy);
            // It has not heard of our players either, and need not wait for a beat to ask.
            cluster.owes_roll_call.store(true, SeqCst);
            cluster.tell(|| Message::Beat);
            Peer::default()
        })
    }

    fn forget(&mut self, proxy: Uuid) {
        self.peers.remove(&proxy);
        self.shared.cluster.living.lock().remove(&proxy);
        self.drop_players(proxy, &BTreeSet::new());
    }

    fn drop_players(&self, proxy: Uuid, but: &BTreeSet<Uuid>) {
        for entry in self.shared.common.directory.elsewhere() {
            if entry.proxy == Some(proxy) && !but.contains(&entry.profile.id) {
                self.moved(
                    Entry { whereabouts: Whereabouts::Gone(Default::default()), ..entry },
                    false,
                );
            }
        }
    }

    fn moved(&self, mut entry: Entry, is_news: bool) {
        entry.is_unlisted = !self.shared.common.directory.has_room_for(&entry);
        // Each proxy has a clock of its own.
        if let Whereabouts::Gone(since) = &mut entry.whereabouts {
            *since = self.shared.platform.uptime();
        }
        if let Some(before) = self.shared.common.directory.update(entry.clone()) {
            net::tell_of_move(&self.shared, None, &entry, &before, is_news);
        }
    }
}
