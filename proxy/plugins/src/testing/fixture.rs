//! The plugin under test, and the module that adds it to a kit.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use vestibule_api::{ConfigError, File, Module, Setup, TextFile};

use crate::actors::Plugin;
use crate::http::{OnResponse, Request, Transport};
use crate::package::{MANIFEST, Package, PluginFolder};
use crate::resources::{Installation, Resources};
use crate::settings::{Budget, Grant};

/// So much time that only a loop runs out of it, on any machine.
const BUDGET: Budget =
    Budget { call: Duration::from_secs(2), tick: Duration::MAX, memory: 128 << 20 };

/// What outlasts a reload or a crash within one test.
pub(super) struct Fixture {
    folder: PluginFolder,
    /// The bytecode of the test's file.
    scripts: BTreeMap<String, Vec<u8>>,
    /// In place of its `config.toml`.
    pub(super) config: Mutex<Option<TextFile>>,
    /// One for each time that it was loaded.
    pub(super) loads: Mutex<Vec<Arc<Resources>>>,
    /// Those that wait for an answer, the oldest first.
    pub(super) requests: Mutex<VecDeque<(Request, OnResponse)>>,
}

/// The plugin's parent. Its context does what a test asks of other modules.
pub(super) struct Tester;

impl Fixture {
    pub(super) fn new(folder: &PluginFolder, scripts: BTreeMap<String, Vec<u8>>) -> Arc<Self> {
        let (config, loads, requests) = Default::default();
        Arc::new(Self { folder: folder.clone(), scripts, config, loads, requests })
    }

    pub(super) fn set_up(
        self: &Arc<Self>,
        setup: &mut Setup<'_, Tester>,
    ) -> Result<Tester, ConfigError> {
        let mut package = Package::read(self.folder.clone(), self.folder.manifest()?)?;
        package.scripts.extend(self.scripts.clone());
        package.config = self.config.lock().clone().or(package.config);
        let (name, transport) = (package.manifest.name.clone(), self.clone());
        let installation =
            Installation { package, grant: Grant::everything(), budget: BUDGET, transport };
        setup.submodule(&name, &self.folder.label_of(MANIFEST), |setup| {
            // A reload restarts it, as if its files had changed.
            setup.depends_on(&self.loads.lock().len());
            let plugin = Plugin::load(installation, setup)?;
            self.loads.lock().push(Arc::clone(plugin.resources()));
            Ok(plugin)
        })?;
        Ok(Tester)
    }
}

impl Transport for Fixture {
    fn send(&self, request: Request, then: OnResponse) {
        self.requests.lock().push_back((request, then));
    }
}

impl Module for Tester {
    /// No plugin can have this name.
    const NAME: &'static str = "plugin/tester";
    const FILES: &'static [File] = &[];
    type Config = ();

    fn new((): (), _: &mut Setup<'_, Self>) -> Result<Self, ConfigError> {
        Ok(Self)
    }
}
