//! The proxy as a whole, and starting it.

use std::io;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, OnceLock, Weak};
use std::thread;

use arc_swap::ArcSwap;
use tokio::net::TcpListener;
use tokio::sync::{Mutex, Notify};
use tokio::task::JoinSet;
use vestibule_api::ConfigError;
use vestibule_api::runtime::{Runtime, SessionId};
use vestibule_store::{Store, StoreError};
use vestibule_wire::{Compression, KeyError, ServerKey, Versions};

use crate::access::{AccessControl, ConnectionLimiter, ModerationRules};
use crate::cluster::Cluster;
use crate::config::{Address, Config, Overrides};
use crate::console::Console;
use crate::directory::Directory;
use crate::folder::Folder;
use crate::identity::SessionServer;
use crate::loader::{ConfigLoader, LoadedConfig, ModuleKind};
use crate::net::{Backends, NetThreads, ServerList};
use crate::platform::HostPlatform;
use crate::registries::HostedRegistries;
use crate::session::Common;
use crate::staff::AuditLog;
use crate::stop::{StopError, Workers, stop};
use crate::store_location::{NameLog, StoreLocation, StoreLocationError};
use crate::threads::{load_shared, module_channel, storage_channel};
use crate::throttle::LogThrottle;
use crate::versions::VersionError;
use crate::worlds::{WorldSettings, Worlds};
use crate::{backups, console, metrics, net, periodic_tasks};

/// A proxy whose whole configuration has been read and checked.
pub struct ProxyBuilder {
    pub(crate) loader: ConfigLoader,
    pub(crate) loaded: LoadedConfig,
}

/// A proxy that is listening.
pub struct Proxy {
    listener: TcpListener,
    shared: Arc<Shared>,
    workers: Workers,
}

/// What every connection uses.
pub(crate) struct Shared {
    pub(crate) loader: ConfigLoader,
    pub(crate) config: ArcSwap<Config>,
    pub(crate) started_with: Arc<Config>,
    pub(crate) address: SocketAddr,
    pub(crate) versions: Versions,
    pub(crate) runtime: Arc<Runtime>,
    pub(crate) platform: Arc<HostPlatform>,
    pub(crate) common: Arc<Common>,
    /// `None` in offline mode.
    pub(crate) authenticator: Option<Arc<Authenticator>>,
    pub(crate) cluster: Cluster,
    pub(crate) access: Arc<AccessControl>,
    pub(crate) limiter: Arc<ConnectionLimiter>,
    pub(crate) server_list: ServerList,
    pub(crate) refusals: LogThrottle,
    /// Held by whoever reloads or changes a rule, so that each builds on the last.
    pub(crate) staff_turn: Mutex<()>,
    pub(crate) backup_turn: Mutex<()>,
    pub(crate) name_log: NameLog,
    pub(crate) tokio: tokio::runtime::Handle,
    pub(crate) asked_to_stop: Notify,
    pub(crate) stopping: AtomicBool,
    /// Whether the store worked when the stop began.
    pub(crate) is_saving_at_stop: AtomicBool,
    sessions: AtomicU64,
}

/// The way to the running proxy, for the host's own module, which is set up before there is one.
#[derive(Clone, Default)]
pub(crate) struct Handle(Arc<OnceLock<Weak<Shared>>>);

pub(crate) struct Authenticator {
    pub(crate) key: ServerKey,
    pub(crate) session_server: SessionServer,
}

/// Why the proxy did not start.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum StartError {
    #[error("cannot listen on {0}: {1}")]
    Listen(Address, io::Error),
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error(transparent)]
    Store(#[from] StoreLocationError),
    #[error(transparent)]
    Version(#[from] VersionError),
    #[error("cannot set up encryption: {0}")]
    Key(#[from] KeyError),
    #[error("cannot set up the session server's client: {0}")]
    Http(#[from] reqwest::Error),
    #[error("cannot start a thread: {0}")]
    Thread(#[from] io::Error),
}

impl ProxyBuilder {
    /// Reads `folder`, and reports every fault in it at once.
    pub fn new(
        folder: &Folder,
        overrides: Overrides,
        modules: Vec<ModuleKind>,
    ) -> Result<Self, ConfigError> {
        let loader =
            ConfigLoader { folder: folder.clone(), overrides, modules, handle: Handle::default() };
        Ok(Self { loaded: loader.read(None)?, loader })
    }

    /// The files and texts that nothing reads.
    pub fn warnings(&self) -> &[String] {
        &self.loaded.warnings
    }

    /// How many days of the log to keep in files.
    pub fn log_days(&self) -> usize {
        *self.loaded.config.log_days
    }

    /// Opens the store and the port, and starts the modules.
    pub async fn start(self) -> Result<Proxy, StartError> {
        let Self {
            loader,
            loaded: LoadedConfig { config, access, policy, status, modules, warnings },
        } = self;
        warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        let versions = loader.folder.versions()?;
        for protocol in versions.added().filter(|protocol| !protocol.is_verified()) {
            tracing::warn!(
                "{protocol:?} is unverified: its packets are laid out as in its previews"
            );
        }
        let location = StoreLocation::new(&loader.folder, &config.database, &config.backups)?;
        let (store, of_store) = (location.start()?, |error| location.explain(error));
        let listen = &config.listen;
        let listener = net::bind(listen).await;
        let listener = listener.map_err(|error| StartError::Listen(listen.clone(), error))?;
        let authenticator =
            config.online_mode.then(|| Authenticator::new(&config).map(Arc::new)).transpose()?;

        let compression = Compression::from_threshold(*config.compression_threshold);
        let settings =
            WorldSettings { view_distance: *config.view_distance, threshold: compression };
        let world_threads =
            thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2));
        let net_threads = NetThreads::spawn()?;
        let worlds = Worlds::spawn(world_threads, settings)?;
        let ((module_sender, module_inbox), (storage, storage_inbox)) =
            (module_channel(), storage_channel());
        let rules =
            store.rules().and_then(|it| ModerationRules::decode(&it).map_err(StoreError::Damaged));
        let access = Arc::new(AccessControl::new(
            access,
            policy,
            rules.map_err(of_store)?,
            *config.max_players,
        ));
        let address = listener.local_addr()?;
        let backends = Backends::default().updated(&config, address);
        let audit_log = AuditLog::new(&loader.folder);
        let platform =
            HostPlatform::new(module_sender, worlds, storage, access.clone(), backends, audit_log);
        let platform = Arc::new(platform);

        let registries = HostedRegistries::of(&modules);
        let (runtime, modules) = modules.build(platform.clone(), config.runtime_settings());
        load_shared(&store, &runtime).map_err(of_store)?;
        let common = Common {
            compression,
            online_mode: config.online_mode,
            view_distance: *config.view_distance,
            directory: directory(&store).map_err(of_store)?,
            registries: ArcSwap::from_pointee(registries),
            watched: ArcSwap::from_pointee(runtime.watched()),
        };
        let (exchange, (cluster, outbox)) = (store.exchange(), Cluster::new());
        let store_thread = storage_inbox.spawn(store, runtime.clone())?;
        let module_thread = module_inbox.spawn(modules)?;
        let config = Arc::new(config);
        let shared = Arc::new(Shared {
            common: Arc::new(common),
            limiter: Arc::new(ConnectionLimiter::new(config.limits.clone())),
            server_list: ServerList::new(status),
            refusals: LogThrottle::default(),
            staff_turn: Mutex::default(),
            backup_turn: Mutex::default(),
            name_log: NameLog::spawn()?,
            tokio: tokio::runtime::Handle::current(),
            asked_to_stop: Notify::new(),
            stopping: AtomicBool::new(false),
            is_saving_at_stop: AtomicBool::new(false),
            sessions: AtomicU64::new(0),
            config: ArcSwap::new(config.clone()),
            started_with: config,
            loader,
            address,
            versions,
            cluster,
            access,
            runtime,
            platform,
            authenticator,
        });
        shared.loader.handle.0.get_or_init(|| Arc::downgrade(&shared));
        console::listen(&shared);
        let cluster_task = match exchange {
            Some(exchange) => Some(outbox.spawn(exchange, shared.clone()).await),
            None => None,
        };
        let workers = Workers {
            net: net_threads,
            modules: module_thread,
            store: store_thread,
            cluster: cluster_task,
        };
        Ok(Proxy { listener, shared, workers })
    }
}

impl Proxy {
    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.shared.address
    }

    /// The versions of the game that it speaks, as players know them.
    pub fn versions(&self) -> String {
        self.shared.versions.names()
    }

    /// The server that players are sent to first, if any.
    pub fn backend(&self) -> Option<&Address> {
        let config = &self.shared.started_with;
        config.backends.get(config.fallback.first()?).map(|backend| &backend.address)
    }

    /// Whether players are authenticated.
    pub fn is_online_mode(&self) -> bool {
        self.shared.authenticator.is_some()
    }

    /// Whether anyone has been made an admin, or given any rank.
    pub fn has_staff(&self) -> bool {
        let access = &self.shared.access;
        access.policy.load().has_admins() || !access.rules.load().ranks.is_empty()
    }

    /// Its console.
    pub fn console(&self) -> Console {
        Console::new(self.shared.clone())
    }

    /// Serves players until `asked` resolves. Then tells them, ends their activities, and saves.
    pub async fn run(self, asked: impl Future<Output = ()>) -> Result<(), StopError> {
        let Self { listener, shared, workers } = self;
        let _answers_until_the_end = metrics::serve(&shared);
        // Tasks of their own, so that one that hangs on a disk delays neither logins nor a stop.
        let (for_tasks, for_backups) = (shared.clone(), shared.clone());
        let periodic_tasks = tokio::spawn(async move { periodic_tasks::run(&for_tasks).await });
        tokio::spawn(async move { backups::keep_schedule(&for_backups).await });
        let mut connections = JoinSet::new();
        tokio::select! {
            () = net::accept(&listener, &shared, &workers.net, &mut connections) => {}
            () = shared.asked_to_stop.notified() => {}
            () = asked => {}
        }
        drop(listener);
        periodic_tasks.abort();
        stop(&shared, connections, workers).await
    }
}

impl Handle {
    pub(crate) fn get(&self) -> Option<Arc<Shared>> {
        self.0.get()?.upgrade()
    }
}

impl Shared {
    pub(crate) fn config(&self) -> Arc<Config> {
        self.config.load_full()
    }

    pub(crate) fn backends(&self) -> Arc<Backends> {
        self.platform.backends.load_full()
    }

    pub(crate) fn next_session(&self) -> SessionId {
        SessionId(self.sessions.fetch_add(1, SeqCst))
    }
}

impl Authenticator {
    fn new(config: &Config) -> Result<Self, StartError> {
        let session_server = SessionServer::new(config.session_server.0.clone())?;
        Ok(Self { key: ServerKey::generate()?, session_server })
    }
}

fn directory(store: &Store) -> Result<Directory, StoreError> {
    let directory = Directory::default();
    for account in store.renamed()? {
        directory.note_name(&account.backend_name, &account.name);
    }
    Ok(directory)
}
