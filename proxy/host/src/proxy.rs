//! The proxy as a whole: starting it, and stopping it with nothing lost.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use bytes::BytesMut;
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use vestibule_api::runtime::{Builder, Runtime, SessionId, Settings, Source};
use vestibule_api::{ConfigError, Module};
use vestibule_store::{Store, StoreError};
use vestibule_wire::{ClientConfig, Compression, KeyError, ServerKey, Status, Writer};

use crate::builtin::{Builtin, BuiltinConfig};
use crate::config::{Address, Config, Overrides};
use crate::directory::Directory;
use crate::door::{self, Access, Crowd, Door};
use crate::folder::Folder;
use crate::identity::SessionServer;
use crate::net::{Backend, Delivery, ServerList};
use crate::permissions::Permissions;
use crate::rcon::Rcon;
use crate::session::Common;
use crate::switchboard::Switchboard;
use crate::threads::{load_shared, module_channel, storage_channel};
use crate::throttle::LogThrottle;
use crate::worlds::{WorldSettings, Worlds};
use crate::{chores, limits, net};

/// A proxy whose configuration has been read, to which modules are added.
pub struct ProxyBuilder {
    config: Config,
    modules: Builder,
    access: Access,
    status: Status,
    folder: Folder,
}

/// A proxy that is listening.
pub struct Proxy {
    listener: TcpListener,
    folder: Folder,
    shared: Arc<Shared>,
    module_thread: JoinHandle<()>,
    store_thread: JoinHandle<()>,
}

/// What every connection uses.
pub(crate) struct Shared {
    pub(crate) config: Config,
    pub(crate) runtime: Arc<Runtime>,
    pub(crate) switchboard: Arc<Switchboard>,
    pub(crate) common: Arc<Common>,
    /// `None` in offline mode.
    pub(crate) authority: Option<Arc<Authority>>,
    pub(crate) backend: Option<Arc<Backend>>,
    pub(crate) door: Arc<Door>,
    pub(crate) crowd: Arc<Crowd>,
    pub(crate) server_list: ServerList,
    pub(crate) refusals: LogThrottle,
    pub(crate) stopping: AtomicBool,
    sessions: AtomicU64,
}

pub(crate) struct Authority {
    pub(crate) key: ServerKey,
    pub(crate) session_server: SessionServer,
}

/// Why the proxy did not start.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum StartError {
    #[error("cannot listen on {0}: {1}")]
    Listen(Address, io::Error),
    #[error("cannot open the store in {0}: {1}")]
    Store(PathBuf, StoreError),
    #[error("cannot set up encryption: {0}")]
    Key(#[from] KeyError),
    #[error("cannot set up the session server's client: {0}")]
    Http(#[from] reqwest::Error),
    #[error("cannot start a thread: {0}")]
    Thread(#[from] io::Error),
}

impl ProxyBuilder {
    /// Reads the proxy's own configuration from `folder`.
    pub fn new(folder: &Folder, overrides: Overrides) -> Result<Self, ConfigError> {
        let source = Source::Folder(folder.config());
        let config = Config::load(&source, overrides)?;
        let (access, status) = (source.read(&door::FILE)?, own_status(&config, folder)?);
        let mut modules = Builder::new(source)?;
        modules.set_has_rcon(config.rcon.0.is_some());
        modules.module_with::<Builtin>(BuiltinConfig { has_backend: config.backend.is_some() })?;
        Ok(Self { config, modules, access, status, folder: folder.clone() })
    }

    /// Adds a module, unless its file switches it off.
    pub fn module<M: Module>(&mut self) -> Result<(), ConfigError> {
        self.modules.module::<M>()
    }

    /// Opens the store and the port, and starts the modules.
    pub async fn start(self) -> Result<Proxy, StartError> {
        let Self { config, modules, access, status, folder } = self;
        let data = folder.store();
        let store = Store::open(&data).map_err(|error| StartError::Store(data.clone(), error))?;
        let listen = &config.listen;
        let listener = TcpListener::bind((listen.host.as_str(), listen.port)).await;
        let listener = listener.map_err(|error| StartError::Listen(listen.clone(), error))?;
        let authority =
            config.online_mode.then(|| Authority::new(&config).map(Arc::new)).transpose()?;

        let compression = Compression::from_threshold(*config.compression_threshold);
        let settings =
            WorldSettings { view_distance: *config.view_distance, threshold: compression };
        let world_threads =
            thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2));
        let worlds = Worlds::spawn(world_threads, settings)?;
        let ((module_post, module_inbox), (storage, storage_inbox)) =
            (module_channel(), storage_channel());
        let (admins, grants) = (config.admins.clone(), config.default_permissions.clone());
        let permissions = Arc::new(Permissions { admins, grants });
        let rcon = config.rcon.0.clone().map(Rcon::spawn);
        let switchboard =
            Arc::new(Switchboard::new(module_post, worlds, storage, permissions.clone(), rcon));

        let (runtime, modules) = modules.build(switchboard.clone(), runtime_settings(&config));
        load_shared(&store, &runtime).map_err(|error| StartError::Store(data.clone(), error))?;
        let directory = directory(&store).map_err(|error| StartError::Store(data, error))?;
        let store_thread = storage_inbox.spawn(store, runtime.clone())?;
        let module_thread = module_inbox.spawn(modules)?;
        let own_address = listener.local_addr()?;
        let shared = Arc::new(Shared {
            common: Arc::new(common(&config, &runtime, compression, directory)),
            backend: config.backend.clone().map(|at| Arc::new(Backend::new(at, own_address))),
            door: Arc::new(Door::new(access, permissions, *config.max_players)),
            crowd: Arc::new(Crowd::new(config.limits.clone())),
            server_list: ServerList::new(status),
            refusals: LogThrottle::default(),
            stopping: AtomicBool::new(false),
            sessions: AtomicU64::new(0),
            config,
            runtime,
            switchboard,
            authority,
        });
        Ok(Proxy { listener, folder, shared, module_thread, store_thread })
    }
}

impl Proxy {
    /// Where it listens.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// The server behind it, if any.
    pub fn backend(&self) -> Option<&Address> {
        self.shared.config.backend.as_ref()
    }

    /// Whether players are authenticated.
    pub fn is_online_mode(&self) -> bool {
        self.shared.config.online_mode
    }

    /// Serves players until `stop` resolves. Then tells them, ends their activities, and saves.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let Self { listener, folder, shared, module_thread, store_thread } = self;
        let mut connections = JoinSet::new();
        tokio::select! {
            () = net::accept(&listener, &shared, &mut connections) => {}
            () = chores::run(&shared, &folder) => {}
            () = stop => {}
        }
        drop(listener);
        tracing::info!("stopping");
        let switchboard = &shared.switchboard;
        shared.stopping.store(true, SeqCst);
        shared.crowd.push_out_strangers();
        switchboard.tell_all(|| Delivery::AccessChanged);
        let all_gone = async { while connections.join_next().await.is_some() {} };
        let _ = tokio::time::timeout(limits::SHUTDOWN, all_gone).await;
        connections.shutdown().await;

        // Each of these may still hand work to the next.
        switchboard.worlds.stop();
        switchboard.modules.stop();
        let modules = module_thread.join();
        switchboard.storage.stop();
        if modules.and(store_thread.join()).is_err() {
            tracing::error!("a thread had panicked, so the last progress may be lost");
        }
    }
}

impl Shared {
    pub(crate) fn next_session(&self) -> SessionId {
        SessionId(self.sessions.fetch_add(1, SeqCst))
    }
}

impl Authority {
    fn new(config: &Config) -> Result<Self, StartError> {
        let session_server = SessionServer::new(config.session_server.0.clone())?;
        Ok(Self { key: ServerKey::generate()?, session_server })
    }
}

fn own_status(config: &Config, folder: &Folder) -> Result<Status, ConfigError> {
    const ICON: &str = "server-icon.png";
    let mut status = Status::new(&config.motd, *config.max_players);
    match std::fs::read(folder.config().join(ICON)) {
        Ok(png) => {
            status.set_icon(&png).map_err(|fault| ConfigError::new(ICON, fault.to_string()))?
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(ConfigError::new(ICON, format!("it cannot be read: {error}"))),
    }
    Ok(status)
}

fn runtime_settings(config: &Config) -> Settings {
    Settings {
        has_backend: config.backend.is_some(),
        combat_lock: Duration::from_secs_f64(*config.combat_seconds),
        max_worlds: *config.limits.hosted_worlds,
        seed: RandomState::new().hash_one(()),
    }
}

fn directory(store: &Store) -> Result<Directory, StoreError> {
    let directory = Directory::default();
    for account in store.renamed()? {
        directory.note_name(&account.backend_name, &account.name);
    }
    Ok(directory)
}

fn common(
    config: &Config,
    runtime: &Runtime,
    compression: Compression,
    directory: Directory,
) -> Common {
    let registries = [false, true].map(|has_core_pack| {
        let mut frames = BytesMut::new();
        let mut writer = Writer::<ClientConfig>::new(&mut frames, compression);
        writer.registries(has_core_pack, runtime.dimensions(), runtime.biomes());
        frames.freeze()
    });
    Common {
        compression,
        backend: config.backend.clone(),
        view_distance: *config.view_distance,
        directory,
        registries,
        watched: runtime.watched(),
    }
}
