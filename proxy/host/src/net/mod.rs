//! The sockets: thin drivers around the login and session cores.

mod backend;
mod batch_encryptor;
mod connection;
mod diagnosis;
mod events;
mod greeting;
mod leg;
mod link;
mod listener;
mod presence;
mod proxy_protocol;
mod server_list;
mod threads;

pub(crate) use backend::{Backend, Backends};
pub(crate) use link::{Delivery, Link};
pub(crate) use listener::{accept, bind};
pub(crate) use presence::tell_of_move;
pub(crate) use server_list::ServerList;
pub(crate) use threads::NetThreads;
