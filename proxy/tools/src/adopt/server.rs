//! The server's folder, and the settings that change when it goes behind the proxy.

use std::fs::File;
use std::net::IpAddr;
use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::lock;
use crate::properties::Properties;

pub(super) struct Server {
    pub(super) folder: PathBuf,
    pub(super) world: PathBuf,
    pub(super) properties: Properties,
    _lock: Option<File>,
}

impl Server {
    /// Fails while the server is running.
    pub(super) fn open(folder: &Path) -> anyhow::Result<Self> {
        let folder = std::path::absolute(folder)?;
        let properties = Properties::read(&folder.join("server.properties"))?;
        let world = folder.join(properties.get("level-name").unwrap_or("world"));
        ensure!(
            world.join("level.dat").is_file(),
            "there is no world to adopt: level-name leads to {}, which has no level.dat",
            world.display()
        );
        Ok(Self { _lock: lock::take(&world)?, folder, world, properties })
    }

    /// The world, and the folders beside it in which Paper kept its other dimensions before 26.1.
    pub(super) fn world_folders(&self) -> Vec<PathBuf> {
        let name = self.world.file_name().unwrap_or_default().to_string_lossy();
        let beside = ["nether", "the_end"].map(|it| self.folder.join(format!("{name}_{it}")));
        let beside = beside.into_iter().filter(|folder| folder.join("level.dat").is_file());
        beside.chain([self.world.clone()]).collect()
    }

    pub(super) fn has_whitelist(&self) -> bool {
        self.properties.flag("white-list", false)
    }

    /// Offline mode is never switched on without closing the port to other machines. Once it is
    /// on, the address is the owner's choice.
    pub(super) fn new_settings(&self, proxy_port: u16) -> Vec<(&'static str, String)> {
        let file = &self.properties;
        let is_online = file.flag("online-mode", true);
        let ip = file.get("server-ip").and_then(|ip| ip.parse::<IpAddr>().ok());
        let is_open = !ip.is_some_and(|ip| ip.is_loopback());
        let is_in_the_way = file.port() == i32::from(proxy_port);
        let next_port = proxy_port.checked_add(1).unwrap_or(25566).to_string();
        let settings = [
            (is_online, "online-mode", "false"),
            (is_online && is_open, "server-ip", "127.0.0.1"),
            (is_online && is_in_the_way, "server-port", &next_port),
            (file.flag("enforce-secure-profile", true), "enforce-secure-profile", "false"),
            (self.has_whitelist(), "white-list", "false"),
            (file.flag("enforce-whitelist", false), "enforce-whitelist", "false"),
        ];
        let needed = settings.into_iter().filter(|(is_needed, ..)| *is_needed);
        needed.map(|(_, key, value)| (key, value.to_owned())).collect()
    }
}
