//! The sockets: thin drivers around the login and session cores.

mod connection;
mod events;
mod greeting;
mod leg;
mod link;
mod listener;

pub(crate) use link::{Delivery, Link};
pub(crate) use listener::accept;
