//! Runs a plugin's own tests, its `*.test.luau` files, on the test kit.
//!
//! A test has a VM of its own, whose bindings drive the kit. Nothing but the kit joins it to the
//! plugin's VMs.

mod actions;
mod expect;
mod fixture;
mod fuel;
mod harness;
mod proxy;
mod remote;
mod views;

use std::sync::LazyLock;

use vestibule_api::testkit::KitBuilder;
use vestibule_api::{ConfigError, Context};

use self::expect::Declared;
use self::fixture::Fixture;
use self::fuel::Fuel;
use crate::bindings;
use crate::limits;
use crate::package::{PluginFolder, compile};
use crate::vm::{Api, Host, Vm};

pub(crate) use harness::Harness;

const SUFFIX: &str = ".test.luau";

/// How one test went.
pub struct TestResult {
    /// Such as `plugins/spleef/main.test.luau`.
    pub file: String,
    /// `None` if the file failed before it came to its tests.
    pub name: Option<String>,
    /// With its file and line.
    pub failure: Option<String>,
}

/// Runs the tests of a plugin, on or off, each on a fresh `kit` that the plugin is
/// added to. Fails if the plugin does not load.
pub fn run_tests(
    folder: &PluginFolder,
    kit: &KitBuilder,
    mut report: impl FnMut(TestResult),
) -> Result<(), ConfigError> {
    let files = folder.files()?.into_iter().filter(|it| it.to_lowercase().ends_with(SUFFIX));
    let files = Vec::from_iter(files);
    if files.is_empty() {
        Harness::start(kit, Fixture::new(folder, Default::default()))?;
    }
    for path in files {
        let (file, script) = (folder.label_of(&path), &path[..path.len() - ".luau".len()]);
        let mut report = |name, failure| report(TestResult { file: file.clone(), name, failure });
        let source = folder.read(&path, &mut { limits::SOURCE_BYTES });
        let scripts = match source.and_then(|it| compile(vec![(script.to_owned(), it)])) {
            Ok(scripts) => scripts,
            Err(fault) => {
                report(None, Some(fault.to_string()));
                continue;
            }
        };
        for index in 0.. {
            let harness = Harness::start(kit, Fixture::new(folder, scripts.clone()))?;
            let (names, failure) = run_one(harness, script, index);
            report(names.get(index).cloned(), failure);
            if index + 1 >= names.len() {
                break;
            }
        }
    }
    Ok(())
}

/// Runs a file, and then one of the tests that it declares. Returns the names of them all.
fn run_one(harness: Harness, script: &str, index: usize) -> (Vec<String>, Option<String>) {
    let vm = match Vm::new::<Harness>(&harness.plugin()) {
        Ok(vm) => vm,
        Err(error) => return (Vec::new(), Some(error.to_string())),
    };
    let fuel = Fuel::install(&vm.lua);
    vm.lua.set_app_data(harness);
    vm.lua.set_app_data(Declared::default());

    let loaded = vm.load(script).map_err(|failure| failure.description);
    let Declared(tests) = vm.lua.remove_app_data().filter(|_| loaded.is_ok()).unwrap_or_default();
    let ran = loaded.and_then(|()| {
        let (_, test) = tests.get(index).ok_or("it never calls `test`")?;
        vm.run_to_end(|| Ok(test.clone())).map_err(|failure| failure.description)
    });
    // Neither of these two is the test's to catch.
    let ran = ran.and_then(|()| fuel.burn(0).map_err(|error| error.to_string()));
    let of_plugin = vm.lua.remove_app_data::<Harness>().and_then(|mut it| it.plugin_error());
    let failures = Vec::from_iter(ran.err().into_iter().chain(of_plugin));
    let names = tests.into_iter().map(|(name, _)| name).collect();
    (names, (!failures.is_empty()).then(|| failures.join("\n")))
}

impl Host for Harness {
    const ENDS_ON_ERROR: bool = true;

    fn api() -> &'static Api<Self> {
        static API: LazyLock<Api<Harness>> = LazyLock::new(|| {
            let mut api = Api::new();
            bindings::standalone(&mut api);
            expect::add(&mut api);
            proxy::add(&mut api);
            remote::add(&mut api);
            actions::add(&mut api);
            views::add(&mut api);
            api
        });
        &API
    }

    /// No call of a test's waits.
    fn run_queued(&mut self, _: &mut Context<Self>) {}
}
