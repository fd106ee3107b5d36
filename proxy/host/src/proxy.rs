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

use crate::blueprint::{Blueprint, ModuleKind, Recipe};
use crate::cluster::Cluster;
use crate::config::{Address, Config, Overrides};
use crate::console::Console;
use crate::directory::Directory;
use crate::door::{Crowd, Door, Rulebook};
use crate::folder::Folder;
use crate::identity::SessionServer;
use crate::net::{Backends, NetThreads, ServerList};
use crate::scenery::Scenery;
use crate::session::Common;
use crate::staff::AuditLog;
use crate::stop::{StopError, Workers, stop};
use crate::switchboard::Switchboard;
use crate::threads::{load_shared, module_channel, storage_channel};
use crate::throttle::LogThrottle;
use crate::vault::{NameLog, Vault, VaultError};
use crate::versions::VersionError;
use crate::worlds::{WorldSettings, Worlds};
use crate::{backups, chores, console, metrics, net};

/// A proxy whose whole configuration has been read and checked.
pub struct ProxyBuilder {
    pub(crate) recipe: Recipe,
    pub(crate) blueprint: Blueprint,
}

/// A proxy that is listening.
pub struct Proxy {
    listener: TcpListener,
    shared: Arc<Shared>,
    workers: Workers,
}

/// What every connection uses.
pub(crate) struct Shared {
    pub(crate) recipe: Recipe,
    pub(crate) config: ArcSwap<Config>,
    pub(crate) started_with: Arc<Config>,
    pub(crate) address: SocketAddr,
    pub(crate) versions: Versions,
    pub(crate) runtime: Arc<Runtime>,
    pub(crate) switchboard: Arc<Switchboard>,
    pub(crate) common: Arc<Common>,
    /// `None` in offline mode.
    pub(crate) authority: Option<Arc<Authority>>,
    pub(crate) cluster: Cluster,
    pub(crate) door: Arc<Door>,
    pub(crate) crowd: Arc<Crowd>,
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
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error(transparent)]
    Store(#[from] VaultError),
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
        let recipe =
            Recipe { folder: folder.clone(), overrides, modules, handle: Handle::default() };
        Ok(Self { blueprint: recipe.read(None)?, recipe })
    }

    /// The files and texts that nothing reads.
    pub fn warnings(&self) -> &[String] {
        &self.blueprint.warnings
    }

    /// How many days of the log to keep in files.
    pub fn log_days(&self) -> usize {
        *self.blueprint.config.log_days
    }

    /// Opens the store and the port, and starts the modules.
    pub async fn start(self) -> Result<Proxy, StartError> {
        let Self {
            recipe,
            blueprint: Blueprint { config, access, policy, status, modules, warnings },
        } = self;
        warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        let versions = recipe.folder.versions()?;
        for protocol in versions.added().filter(|protocol| !protocol.is_verified()) {
            tracing::warn!(
                "{protocol:?} is unverified: its packets are laid out as in its previews"
            );
        }
        let vault = Vault::new(&recipe.folder, &config.database, &config.backups)?;
        let (store, of_store) = (vault.start()?, |error| vault.explain(error));
        let listen = &config.listen;
        let listener = net::bind(listen).await;
        let listener = listener.map_err(|error| StartError::Listen(listen.clone(), error))?;
        let authority =
            config.online_mode.then(|| Authority::new(&config).map(Arc::new)).transpose()?;

        let compression = Compression::from_threshold(*config.compression_threshold);
        let settings =
            WorldSettings { view_distance: *config.view_distance, threshold: compression };
        let world_threads =
            thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2));
        let net_threads = NetThreads::spawn()?;
        let worlds = Worlds::spawn(world_threads, settings)?;
        let ((module_post, module_inbox), (storage, storage_inbox)) =
            (module_channel(), storage_channel());
        let rules = store.rules().and_then(|it| Rulebook::decode(&it).map_err(StoreError::Damaged));
        let door =
            Arc::new(Door::new(access, policy, rules.map_err(of_store)?, *config.max_players));
        let address = listener.local_addr()?;
        let backends = Backends::default().updated(&config, address);
        let audit_log = AuditLog::new(&recipe.folder);
        let switchboard =
            Switchboard::new(module_post, worlds, storage, door.clone(), backends, audit_log);
        let switchboard = Arc::new(switchboard);

        let scenery = Scenery::of(&modules);
        let (runtime, modules) = modules.build(switchboard.clone(), config.runtime_settings());
        load_shared(&store, &runtime).map_err(of_store)?;
        let common = Common {
            compression,
            online_mode: config.online_mode,
            view_distance: *config.view_distance,
            directory: directory(&store).map_err(of_store)?,
            scenery: ArcSwap::from_pointee(scenery),
            watched: ArcSwap::from_pointee(runtime.watched()),
        };
        let (exchange, (cluster, outbox)) = (store.exchange(), Cluster::new());
        let store_thread = storage_inbox.spawn(store, runtime.clone())?;
        let module_thread = module_inbox.spawn(modules)?;
        let config = Arc::new(config);
        let shared = Arc::new(Shared {
            common: Arc::new(common),
            crowd: Arc::new(Crowd::new(config.limits.clone())),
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
            recipe,
            address,
            versions,
            cluster,
            door,
            runtime,
            switchboard,
            authority,
        });
        shared.recipe.handle.0.get_or_init(|| Arc::downgrade(&shared));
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
        self.shared.authority.is_some()
    }

    /// Whether anyone has been made an admin, or given any rank.
    pub fn has_staff(&self) -> bool {
        let door = &self.shared.door;
        door.policy.load().has_admins() || !door.rules.load().ranks.is_empty()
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
        let (for_chores, for_backups) = (shared.clone(), shared.clone());
        let chores = tokio::spawn(async move { chores::run(&for_chores).await });
        tokio::spawn(async move { backups::keep_schedule(&for_backups).await });
        let mut connections = JoinSet::new();
        tokio::select! {
            () = net::accept(&listener, &shared, &workers.net, &mut connections) => {}
            () = shared.asked_to_stop.notified() => {}
            () = asked => {}
        }
        drop(listener);
        chores.abort();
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
        self.switchboard.backends.load_full()
    }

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

fn directory(store: &Store) -> Result<Directory, StoreError> {
    let directory = Directory::default();
    for account in store.renamed()? {
        directory.note_name(&account.backend_name, &account.name);
    }
    Ok(directory)
}
