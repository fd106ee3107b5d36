//! The pickaxe on the backend, where it is a real item that only RCON can reach.
//!
//! Each player there is a [`Miner`]. Events only note what their [`item`] needs. It then runs one
//! task at a time, and a task that fails is due again, so RCON may drop at any moment.

mod commands;
mod hotbar;
mod item;
mod item_ownership;
mod item_sync;
mod loot;
mod miner;
mod modifier;
mod placed;
mod selling;
mod unresolved_sales;

use self::commands::Commands;
use self::item_ownership::Cooldowns;
use self::miner::{Miner, Miners, Stay};
use self::placed::Placed;
use self::selling::Sale;
pub(crate) use self::selling::price_sale;
pub(crate) use self::unresolved_sales::{FormerSales, command as sales_command};
use crate::prelude::*;
use crate::rules::{Config, WorldPosition};

const GIVE: Permission = Permission::everyone("pickaxe.give");

const SECOND: u64 = TICKS_PER_SECOND as u64;
const POLL_TICKS: u32 = 4;

/// How long a dig that has begun is taken to go on. Obsidian takes about this.
const LONGEST_DIG: u64 = 10 * SECOND;

/// A client that places a torch from the off hand uses the main hand first. The backend has this
/// long to report the torch, in which case the click was not meant for the pickaxe.
const OFF_HAND_TICKS: u32 = 4;

/// The module that owns the [`Backend`]. Replies and timers come back through it.
pub(crate) trait Host: Module {
    fn backend(&mut self) -> &mut Backend;

    /// A player has right-clicked with their pickaxe.
    fn on_right_click(&mut self, cx: &mut Context<Self>, player: &Player);

    /// A block has earned a player experience.
    fn on_earned(&mut self, cx: &mut Context<Self>, player: &Player);
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct BackendRecord {
    /// The serial number of the player's current pickaxe. Copies with any other are void.
    serial: u32,
    /// Those that the first release left unresolved, until they are imported as deliveries.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    sales: BTreeMap<u32, Sale>,
}

impl Record for BackendRecord {
    const NAME: &'static str = "pickaxe.backend";
}

pub(crate) struct Backend {
    config: Arc<Config>,
    miners: Miners,
    /// How many stays have begun.
    stays: u64,
    /// `None` if the pickaxe works in `/mine` only.
    placed: Option<Placed>,
    cooldowns: Cooldowns,
    pub(crate) former_sales: FormerSales,
}

impl Backend {
    pub(crate) fn declare<M: Host>(setup: &mut Setup<'_, M>, config: &Arc<Config>) -> Self {
        setup.record::<BackendRecord>();
        let is_active = setup.has_rcon() && config.backend.enabled;
        if config.backend.enabled {
            setup.rcon_effect(
                "every player is given a pickaxe there, as strong as one of diamond and never \
                 wearing out. For it to stay in /mine, set enabled = false under [backend] in \
                 pickaxe.toml.",
            );
        }
        if is_active {
            setup.watch(&[Watch::Presence, Watch::Blocks, Watch::Items], on_event);
            Commands::examples().into_iter().for_each(|example| setup.rcon_form(example));
        }
        Self {
            config: Arc::clone(config),
            miners: Miners::new(),
            stays: 0,
            placed: is_active.then(|| Placed::declare(setup)),
            cooldowns: Cooldowns::new(),
            former_sales: FormerSales::declare(setup),
        }
    }

    /// Miners are not kept, because each arrives again after a reload.
    pub(crate) fn take_over(&mut self, previous: Self) {
        (self.stays, self.cooldowns) = (previous.stays, previous.cooldowns);
    }

    pub(crate) fn start(&mut self, cx: &mut Context<impl Host>) {
        self.former_sales.import_all(cx);
        if let Some(placed) = &self.placed {
            placed.choose_salt(cx.rng());
            self.poll(cx);
        } else if self.config.backend.enabled {
            tracing::info!(
                "the pickaxe works in /mine only; fill in [rcon] in vestibule.toml, and players \
                 also get it as a real item on the backend, and earn with it there"
            );
        }
    }

    /// Shows a change to a player's record on their real item.
    pub(crate) fn refresh(&mut self, cx: &mut Context<impl Host>, player: &Player) {
        if let Some(miner) = self.miners.get_mut(player) {
            miner.refresh(cx);
        }
    }

    pub(crate) fn leave(&mut self, cx: &mut Context<impl Host>, player: &Player) {
        if self.miners.remove(player).is_some() {
            cx.screen(player).hide_action_bar();
        }
    }

    fn admit(&mut self, player: &Player) {
        self.stays += 1;
        let (config, number) = (Arc::clone(&self.config), self.stays);
        let miner = Miner::new(Stay { player: player.clone(), config, number });
        self.miners.insert(player.clone(), miner);
    }

    fn poll<M: Host>(&mut self, cx: &mut Context<M>) {
        cx.after(POLL_TICKS, |host: &mut M, cx| host.backend().poll(cx));
        self.cooldowns.retain(|_, until| *until > cx.ticks());
        self.miners.values_mut().for_each(|miner| miner.poll(cx));
    }
}

pub(crate) fn give_command<M: Host>() -> Command<M> {
    Command::new("give").requires(GIVE).run(give)
}

fn give<M: Host>(host: &mut M, cx: &mut Context<M>, Call { player, .. }: Call) -> Outcome {
    let Backend { miners, cooldowns, .. } = host.backend();
    let miner = miners.get_mut(&player).ok_or_else(|| tr!("pickaxe.backend.not-here"))?;
    let until = cooldowns.get(&player.id()).copied().unwrap_or(0);
    if let ticks @ 1.. = until.saturating_sub(cx.ticks()) {
        return Err(tr!("pickaxe.backend.cooldown", seconds = ticks.div_ceil(SECOND)).into());
    }
    miner.item.request(cx);
    Ok(())
}

fn on_event<M: Host>(
    host: &mut M,
    cx: &mut Context<M>,
    player: &Player,
    event: BackendEvent,
) -> Outcome {
    let (backend, now) = (host.backend(), cx.ticks());
    if event == BackendEvent::Arrived {
        backend.admit(player);
    }
    let Some(miner) = backend.miners.get_mut(player) else { return Ok(()) };
    match event {
        BackendEvent::Left => backend.leave(cx, player),
        BackendEvent::StartedDigging => miner.streak.keep_busy(now + LONGEST_DIG),
        BackendEvent::StoppedDigging => miner.streak.keep_busy(now),
        BackendEvent::Broke { at, block, slot } => {
            miner.streak.keep_busy(now);
            let (stay, at) = (miner.stay.clone(), WorldPosition::on_backend_of(player, at));
            let was_placed = || backend.placed.as_ref().is_some_and(|it| it.remove(&at, block));
            if can_earn(block) && !was_placed() && stay.config.backend.earns_at(&at) {
                hotbar::if_pickaxe(host, cx, stay, slot, move |host, cx, stay| {
                    if let Some(miner) = stay.miner(host) {
                        miner.earn(cx, &at, block);
                        host.on_earned(cx, &stay.player);
                    }
                });
            }
        }
        BackendEvent::PlacedAs { at, block } => {
            miner.blocks_placed += 1;
            // Outside the regions too: a piston may push it in, and regions may change.
            if let Some(placed) = backend.placed.as_ref().filter(|_| can_earn(block)) {
                placed.insert(&WorldPosition::on_backend_of(player, at), block);
            }
        }
        BackendEvent::PickedUp { item, count } => miner.seller.loot.picked_up(item, count.into()),
        BackendEvent::Dropped { item, count } => miner.seller.loot.threw(item, count.into(), now),
        BackendEvent::Used { slot } => {
            let (stay, placed_before) = (miner.stay.clone(), miner.blocks_placed);
            cx.after(OFF_HAND_TICKS, move |host: &mut M, cx| {
                if stay.miner(host).is_some_and(|miner| miner.blocks_placed == placed_before) {
                    hotbar::if_pickaxe(host, cx, stay, slot, |host, cx, stay| {
                        host.on_right_click(cx, &stay.player);
                    });
                }
            });
        }
        event => miner.item.on_event(cx, event),
    }
    Ok(())
}

/// Only one half of a bed or a door is known as placed, so the other would earn without end.
fn can_earn(block: Block) -> bool {
    let has_halves = ["_bed", "_door"].iter().any(|kind| block.name().ends_with(kind));
    !has_halves && block.hardness().is_some_and(|hardness| hardness > 0.0)
}
