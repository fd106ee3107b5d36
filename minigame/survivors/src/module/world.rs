//! Connects a [`Run`] to the world server.

use super::Survivors;
use crate::prelude::*;
use crate::run::Run;

impl World for Run {
    type Module = Survivors;

    fn scene(&self) -> Scene {
        self.field.scene()
    }

    fn confinement(&self) -> Option<Text> {
        Some(tr!("survivors.refusal.confined"))
    }

    fn on_enter(&mut self, cx: &mut Context<Self>, player: &Player) {
        self.enter(cx, player);
    }

    fn on_input(&mut self, cx: &mut Context<Self>, player: &Player, input: Input) {
        self.input(cx, player, input);
    }

    fn tick(&mut self, cx: &mut Context<Self>) {
        self.advance(cx);
    }

    fn on_leave(&mut self, cx: &mut Context<Self>, player: &Player) {
        self.leave(cx, player);
    }
}
