//! The peer and phase that a [`Writer`](crate::Writer) writes for.

/// The phase in which a client fills in its server list.
#[derive(Debug)]
pub enum ClientStatus {}

/// The phase in which a client proves who it is.
#[derive(Debug)]
pub enum ClientLogin {}

/// The phase in which a client learns the registries of the world that it is about to enter.
#[derive(Debug)]
pub enum ClientConfig {}

/// The phase in which a client is in a world, the backend's or a hosted one.
#[derive(Debug)]
pub enum ClientPlay {}

/// The handshake and the request for a server list entry.
#[derive(Debug)]
pub enum BackendStatus {}

/// The handshake and the login that follows it.
#[derive(Debug)]
pub enum BackendLogin {}

/// The phase in which a backend sends its registries, which pass through to the client.
#[derive(Debug)]
pub enum BackendConfig {}

/// The phase in which the player is in the backend's world.
#[derive(Debug)]
pub enum BackendPlay {}
