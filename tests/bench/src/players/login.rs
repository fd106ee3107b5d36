//! From connecting to being in a world.

use std::net::SocketAddr;

use anyhow::{Result, bail};
use rsa::pkcs8::DecodePublicKey;
use rsa::rand_core::{OsRng, RngCore};
use rsa::{Pkcs1v15Encrypt, RsaPublicKey};
use tokio::net::TcpStream;
use vestibule_wire::id::{
    clientbound_config, clientbound_login, clientbound_play, serverbound_config,
    serverbound_handshake, serverbound_login, serverbound_play,
};
use vestibule_wire::offline_uuid;

use crate::channel::Channel;
use crate::packet::{Fields, Packet};

const PROTOCOL: usize = 775;
const INTENT_TO_LOG_IN: usize = 2;

pub(super) async fn log_in(proxy: SocketAddr, name: String, view_distance: u8) -> Result<Channel> {
    let mut channel = Channel::new(TcpStream::connect(proxy).await?)?;
    let handshake = Packet::new(serverbound_handshake::INTENTION).varint(PROTOCOL);
    let handshake = handshake.prefixed("localhost").raw(proxy.port().to_be_bytes());
    channel.queue(handshake.varint(INTENT_TO_LOG_IN));
    channel.queue(Packet::new(serverbound_login::HELLO).prefixed(&name).raw(offline_uuid(&name)));
    loop {
        match channel.next_packet().await? {
            (clientbound_login::HELLO, request) => exchange_keys(&mut channel, &request).await?,
            (clientbound_login::LOGIN_COMPRESSION, _) => channel.compress(),
            (clientbound_login::LOGIN_FINISHED, _) => break,
            (_, reason) => bail!("refused: {}", String::from_utf8_lossy(&reason)),
        }
    }
    channel.queue(Packet::new(serverbound_login::LOGIN_ACKNOWLEDGED));
    let settings = Packet::new(serverbound_config::CLIENT_INFORMATION).prefixed("en_us");
    channel.queue(settings.raw([view_distance, 0, 1, 0x7f, 1, 0, 1, 0]));
    configure(&mut channel).await?;
    Ok(channel)
}

async fn exchange_keys(channel: &mut Channel, request: &[u8]) -> Result<()> {
    let mut fields = Fields(request);
    let (_server_id, key, token) = (fields.prefixed()?, fields.prefixed()?, fields.prefixed()?);
    let key = RsaPublicKey::from_public_key_der(key)?;
    let seal = |bytes: &[u8]| key.encrypt(&mut OsRng, Pkcs1v15Encrypt, bytes);
    let mut secret = [0; 16];
    OsRng.fill_bytes(&mut secret);
    channel
        .queue(Packet::new(serverbound_login::KEY).prefixed(seal(&secret)?).prefixed(seal(token)?));
    channel.flush().await?;
    channel.encrypt(&secret.into());
    Ok(())
}

/// Follows a configuration, and returns once the world that comes after it has let them in.
pub(super) async fn configure(channel: &mut Channel) -> Result<()> {
    loop {
        let (id, body) = channel.next_packet().await?;
        let echo_as = match id {
            clientbound_config::SELECT_KNOWN_PACKS => serverbound_config::SELECT_KNOWN_PACKS,
            clientbound_config::KEEP_ALIVE => serverbound_config::KEEP_ALIVE,
            clientbound_config::FINISH_CONFIGURATION => break,
            clientbound_config::DISCONNECT => bail!("kicked: {}", String::from_utf8_lossy(&body)),
            _ => continue,
        };
        channel.queue(Packet::new(echo_as).raw(body));
    }
    channel.queue(Packet::new(serverbound_config::FINISH_CONFIGURATION));
    channel.expect(clientbound_play::LOGIN).await?;
    channel.queue(Packet::new(serverbound_play::PLAYER_LOADED));
    channel.flush().await
}
