use std::net::IpAddr;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use bytes::Bytes;
use tokio::sync::mpsc;
use uuid::Uuid;
use vestibule_api::Sound;
use vestibule_api::runtime::{Order, Trip, Visit};

use crate::limits;
use crate::session::BackendError;
use crate::worlds::{Outlet, SceneNews};

/// How other threads reach one connection. They never wait for it.
pub(crate) struct Link {
    /// The client's.
    pub(crate) address: IpAddr,
    mailbox: mpsc::Sender<Delivery>,
    backlog: AtomicUsize,
    overflowed: AtomicBool,
}

pub(crate) enum Delivery {
    /// Boxed, because an idle mailbox keeps room for dozens of the largest delivery.
    Order(Box<Order>),
    Frames {
        visit: Visit,
        frames: Bytes,
        news: Option<SceneNews>,
    },
    /// A world's sounds that a change of world or scene cuts off.
    Replay(Vec<Sound>),
    /// The directory has changed for the player with this backend UUID.
    Listing(Uuid),
    /// Someone has joined, or left.
    Announcement(String, bool),
    /// Why a backend did not keep the player, now that it has been asked.
    Diagnosis(Box<(Trip, BackendError)>),
    /// Who may stay, or what they may do, has changed; or the proxy is stopping.
    NewRules,
}

impl Link {
    pub(super) fn new(address: IpAddr) -> (Self, mpsc::Receiver<Delivery>) {
        let (mailbox, receiver) = mpsc::channel(limits::MAILBOX);
        (
            Self {
                address,
                mailbox,
                backlog: AtomicUsize::new(0),
                overflowed: AtomicBool::new(false),
            },
            receiver,
        )
    }

    pub(crate) fn deliver(&self, delivery: Delivery) {
        if self.mailbox.try_send(delivery).is_err() {
            self.overflowed.store(true, Relaxed);
        }
    }

    /// After a lost delivery the client's picture is wrong for good, so it must be dropped.
    pub(super) fn has_overflowed(&self) -> bool {
        self.overflowed.load(Relaxed)
    }

    pub(super) fn set_backlog(&self, bytes: usize) {
        self.backlog.store(bytes, Relaxed);
    }
}

impl Outlet for Link {
    fn send(&self, visit: Visit, frames: Bytes, news: Option<SceneNews>) {
        self.deliver(Delivery::Frames { visit, frames, news });
    }

    fn replay(&self, sounds: Vec<Sound>) {
        self.deliver(Delivery::Replay(sounds));
    }

    fn backlog(&self) -> usize {
        self.backlog.load(Relaxed)
    }
}
