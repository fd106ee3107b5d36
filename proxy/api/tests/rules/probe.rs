//! A module and a world that do only what a test tells them, and note what happens to them.

use std::marker::PhantomData;

use serde::de::IgnoredAny;
use vestibule_api::glam::DVec3;
use vestibule_api::testkit::Kit;
use vestibule_api::{
    Biome, Chunk, Color, ConfigError, Context, Dimension, File, Input, Module, Outcome, Player,
    Scene, Setup, Sky, Text, World,
};

/// What one kind of [`Probe`] is called, and what it declares.
pub(crate) trait Script: Send + Sized + 'static {
    const NAME: &'static str;
    const FILES: &'static [File];

    fn set_up(setup: &mut Setup<'_, Probe<Self>>);
}

/// Declares a [`Script`]: its type, its name, any further files, and its set-up.
macro_rules! probe {
    ($script:ident, $name:literal) => {
        probe!($script, $name, [], |_| {});
    };
    ($script:ident, $name:literal, [$($file:expr),*], $set_up:expr) => {
        pub(crate) struct $script;

        impl $crate::probe::Script for $script {
            const NAME: &'static str = $name;
            const FILES: &'static [vestibule_api::File] =
                &[vestibule_api::File::new(concat!($name, ".toml"), ""), $($file),*];

            fn set_up(setup: &mut vestibule_api::Setup<'_, $crate::probe::Probe<Self>>) {
                let set_up: fn(&mut vestibule_api::Setup<'_, $crate::probe::Probe<Self>>) = $set_up;
                set_up(setup);
            }
        }
    };
    ($script:ident, $name:literal, $set_up:expr) => {
        probe!($script, $name, [], $set_up);
    };
}
pub(crate) use probe;

probe!(Game, "game");
probe!(Rival, "rival");
probe!(Lobby, "lobby");

pub(crate) struct Probe<S> {
    log: Vec<String>,
    scene: Scene,
    script: PhantomData<S>,
}

impl<S: Script> Module for Probe<S> {
    const NAME: &'static str = S::NAME;
    const FILES: &'static [File] = S::FILES;
    type Config = IgnoredAny;

    fn new(_: IgnoredAny, setup: &mut Setup<'_, Self>) -> Result<Self, ConfigError> {
        let dimension = setup.dimension(Dimension::new(S::NAME, 16, Sky::Day));
        let biome = setup.biome(Biome::new(S::NAME, Color::BLUE, Color::WHITE));
        S::set_up(setup);
        let scene = Scene::new(dimension, biome, |_: &mut Chunk| {}, DVec3::ZERO);
        Ok(Self { log: Vec::new(), scene, script: PhantomData })
    }

    fn on_join(&mut self, _: &mut Context<Self>, player: &Player) {
        self.log.push(format!("{} joined", player.name()));
    }

    fn on_quit(&mut self, _: &mut Context<Self>, player: &Player) {
        self.log.push(format!("{} quit", player.name()));
    }
}

impl<S> Probe<S> {
    pub(crate) fn note(&mut self, what: impl ToString) -> Outcome {
        self.log.push(what.to_string());
        Ok(())
    }

    pub(crate) fn room(&self) -> Room<S> {
        Room { scene: self.scene.clone(), confinement: None, script: PhantomData }
    }
}

/// A world that panics at the drop key.
pub(crate) struct Room<S> {
    scene: Scene,
    pub(crate) confinement: Option<Text>,
    script: PhantomData<S>,
}

impl<S: Script> World for Room<S> {
    type Module = Probe<S>;

    fn scene(&self) -> Scene {
        self.scene.clone()
    }

    fn confinement(&self) -> Option<Text> {
        self.confinement.clone()
    }

    fn on_enter(&mut self, cx: &mut Context<Self>, player: &Player) {
        let entry = format!("{} entered", player.name());
        cx.screen(player).action_bar(Text::plain(S::NAME));
        cx.tell_module(|probe, _| probe.log.push(entry));
    }

    fn on_input(&mut self, _: &mut Context<Self>, _: &Player, input: Input) {
        assert_ne!(input, Input::Drop, "this world fails on purpose");
    }

    fn on_leave(&mut self, cx: &mut Context<Self>, player: &Player) {
        let entry = format!("{} left", player.name());
        cx.tell_module(|probe, _| probe.log.push(entry));
    }
}

/// Shorter ways to drive the probes of a kit. A probe is named by its script: `Game`.
pub(crate) trait Probes {
    fn with<S: Script, T>(
        &mut self,
        script: S,
        visit: impl FnOnce(&mut Probe<S>, &mut Context<Probe<S>>) -> T,
    ) -> T;

    /// What it has noted since the last call.
    fn notes<S: Script>(&mut self, script: S) -> Vec<String> {
        self.with(script, |probe, _| std::mem::take(&mut probe.log))
    }

    fn play<S: Script>(&mut self, script: S, player: &Player) -> Outcome {
        self.with(script, |probe, cx| cx.start(player, probe.room()).map(drop))
    }

    /// The name of the probe whose world they are in, or `backend`.
    fn place(&self, player: &Player) -> String;

    fn last_message(&self, player: &Player) -> &str;
}

impl Probes for Kit {
    fn with<S: Script, T>(
        &mut self,
        _: S,
        visit: impl FnOnce(&mut Probe<S>, &mut Context<Probe<S>>) -> T,
    ) -> T {
        self.module(visit)
    }

    fn place(&self, player: &Player) -> String {
        let place = self.view(player).action_bar();
        assert_eq!(place.is_some(), self.is_hosted(player), "{place:?} is left on their screen");
        place.unwrap_or_else(|| "backend".to_owned())
    }

    fn last_message(&self, player: &Player) -> &str {
        self.view(player).messages().last().map_or("", String::as_str)
    }
}

/// `S`, [`Game`], [`Rival`], and [`Lobby`] with its hub open; and Ana, on the backend.
pub(crate) fn proxy_with<S: Script>() -> (Kit, Player) {
    let probes = Kit::builder().module::<Probe<S>>().module::<Probe<Game>>();
    let mut kit = probes.module::<Probe<Rival>>().module::<Probe<Lobby>>().start().unwrap();
    kit.with(Lobby, |lobby, cx| cx.open_hub(lobby.room()));
    let ana = kit.join("Ana");
    kit.with(Game, |game, _| game.log.clear());
    kit.module(|probe: &mut Probe<S>, _| probe.log.clear());
    (kit, ana)
}

pub(crate) fn proxy() -> (Kit, Player) {
    probe!(Bystander, "bystander");
    proxy_with::<Bystander>()
}
