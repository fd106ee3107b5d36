//! The measurements. Each starts its own proxy, stand-ins and players.

mod flood;
mod instructions;
mod matches;
mod memory;
mod pace;
mod plugins;

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::ValueEnum;

use crate::players::{Match, PlayerGroup};
use crate::proxies::{Mode, Program, Running};
use crate::report::Figure;
use crate::stand_ins::StandIns;
use crate::traffic::Traffic;
use crate::usage::{self, CpuTime};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Row {
    /// CPU per GB, with 16 plain connections.
    PlainFlood,
    /// CPU per GB, with 16 encrypted connections.
    EncryptedFlood,
    /// CPU and added latency for 500 encrypted players, without and with 50 matches.
    Pace,
    /// Memory for each of 1,000 idle players.
    Memory,
    /// Memory for each match, and CPU with ten times the matches.
    Matches,
    /// How many matches hold 20 ticks a second.
    Capacity,
    /// 50 rounds of spleef, a plugin that loops, and memory for each idle plugin.
    Plugins,
    /// Instructions for a match's tick and for a chunk. Needs valgrind.
    Instructions,
}

pub(crate) struct Bench {
    pub(crate) vestibule: Program,
    pub(crate) peers: Vec<Program>,
    pub(crate) traffic: &'static Traffic,
    pub(crate) is_quick: bool,
}

impl Bench {
    pub(crate) async fn measure(&self, row: Row) -> Result<Vec<Figure>> {
        match row {
            Row::PlainFlood => flood::measure(self, Mode::Plain).await,
            Row::EncryptedFlood => flood::measure(self, Mode::Encrypted).await,
            Row::Pace => pace::measure(self).await,
            Row::Memory => memory::measure(self).await,
            Row::Matches => matches::cost(self).await,
            Row::Capacity => matches::capacity(self).await,
            Row::Plugins => plugins::measure(self).await,
            Row::Instructions => instructions::measure(),
        }
    }

    fn programs(&self) -> impl Iterator<Item = &Program> {
        [&self.vestibule].into_iter().chain(&self.peers)
    }

    /// How long to measure for, if a full run takes `seconds`.
    fn window(&self, seconds: u64) -> Duration {
        Duration::from_secs(if self.is_quick { (seconds / 4).max(3) } else { seconds })
    }

    /// Runs `script` against a fresh proxy, or with none against the backend itself.
    async fn with_rig<T>(
        &self,
        proxy: Option<(&Program, Mode)>,
        script: impl AsyncFnOnce(&mut Rig) -> Result<T>,
    ) -> Result<T> {
        self.run(proxy, &|_| Ok(()), script).await
    }

    /// The same with Vestibule, once `install` has added to its folder.
    async fn with_plugins<T>(
        &self,
        install: &dyn Fn(&Path) -> Result<()>,
        script: impl AsyncFnOnce(&mut Rig) -> Result<T>,
    ) -> Result<T> {
        self.run(Some((&self.vestibule, Mode::Encrypted)), install, script).await
    }

    async fn run<T>(
        &self,
        proxy: Option<(&Program, Mode)>,
        install: &dyn Fn(&Path) -> Result<()>,
        script: impl AsyncFnOnce(&mut Rig) -> Result<T>,
    ) -> Result<T> {
        let stand_ins = StandIns::start(self.traffic)?;
        let running = match proxy {
            Some((program, mode)) => Some(program.start(mode, &stand_ins, install).await?),
            None => None,
        };
        let address = running.as_ref().map_or(stand_ins.backend, |proxy| proxy.address);
        let mut rig =
            Rig { proxy: running, group: PlayerGroup::new(address, self.traffic), stand_ins };
        script(&mut rig).await.with_context(|| match proxy.zip(rig.proxy.as_ref()) {
            Some(((program, _), running)) => {
                format!("with {}, whose log ends:\n{}", program.kind.name(), running.end_of_log())
            }
            None => "with no proxy".to_owned(),
        })
    }
}

struct Rig {
    proxy: Option<Running>,
    group: PlayerGroup,
    stand_ins: StandIns,
}

/// What passed while the group was watched. The rest is in its tally.
struct Window {
    seconds: f64,
    cpu_seconds: f64,
}

impl Rig {
    /// Starts the tally afresh, and lets the group play for a time.
    async fn watch(&mut self, time: Duration) -> Result<Window> {
        {
            let mut tally = self.group.tally();
            (tally.bytes, tally.audited_packets) = (0, 0);
            tally.delays.clear();
            tally.matches.iter_mut().for_each(Match::reset);
        }
        let (start, before) = (Instant::now(), self.cpu_time()?);
        self.group.play_for(time).await?;
        let cpu_seconds = self.cpu_time()?.seconds_since(&before);
        Ok(Window { seconds: start.elapsed().as_secs_f64(), cpu_seconds })
    }

    fn cpu_time(&self) -> Result<CpuTime> {
        self.proxy.as_ref().map_or(Ok(CpuTime::default()), |proxy| CpuTime::of(proxy.process()))
    }

    fn resident_kib(&self) -> Result<f64> {
        self.proxy.as_ref().map_or(Ok(0.0), |proxy| usage::resident_kib(proxy.process()))
    }
}

impl Window {
    fn percent_of_a_core(&self) -> f64 {
        100.0 * self.cpu_seconds / self.seconds
    }
}
