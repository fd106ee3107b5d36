//! Vouches for everyone, and gives each a signed skin of the usual size.

use anyhow::{Context, Result};
use rand::SeedableRng;
use rand::distr::{Alphanumeric, SampleString};
use rand_pcg::Pcg32;
use serde_json::json;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use crate::players::number_of;

pub(super) async fn serve(stream: TcpStream) -> Result<()> {
    let mut lines = BufReader::new(stream).lines();
    let request = lines.next_line().await?.unwrap_or_default();
    while lines.next_line().await?.is_some_and(|header| !header.is_empty()) {}

    let name = request.split(['?', '&', ' ']).find_map(|part| part.strip_prefix("username="));
    let name = name.context("no name")?;
    let number = number_of(name)?;
    let mut random = Pcg32::seed_from_u64(number as u64);
    let [value, signature] =
        [420, 684].map(|length| Alphanumeric.sample_string(&mut random, length));
    let profile = json!({
        "id": format!("00000000000040008000{number:012x}"),
        "name": name,
        "properties": [{ "name": "textures", "value": value, "signature": signature }],
    })
    .to_string();
    let response = format!(
        "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Type: application/json\r\n\
         Content-Length: {}\r\n\r\n{profile}",
        profile.len()
    );
    Ok(lines.get_mut().write_all(response.as_bytes()).await?)
}
