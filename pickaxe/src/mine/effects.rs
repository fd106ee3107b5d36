//! What enchants and abilities look and sound like in a mine.

use super::{Mine, Pit};
use crate::prelude::*;
use crate::rules::{Config, Enchant, Setting, Swing};

/// Particles around a place, and perhaps a sound.
pub(super) struct Burst {
    at: DVec3,
    particles: Vec<Particles>,
    sound: Option<Sound>,
}

impl Burst {
    /// One for each enchant of a swing that broke other blocks around `at`, where `dug` was.
    pub(super) fn of_swing(swing: &Swing, pit: &Pit, at: IVec3, dug: Block) -> Vec<Self> {
        let bursts = swing.fired.iter().filter(|(enchant, _)| enchant.changes_other_blocks());
        bursts.map(|&(enchant, value)| Self::of(enchant, value as f32, pit, at, dug)).collect()
    }

    fn of(enchant: Enchant, value: f32, pit: &Pit, at: IVec3, dug: Block) -> Self {
        // The client scatters particles by a bell curve, so a spread is half of the reach.
        let across = (pit.max.x - pit.min.x) as f32 / 4.0;
        let (spread, layer) = ((value / 2.0).min(across), Vec3::new(across, 0.3, across));
        let (here, middle) = (at.as_dvec3() + 0.5, Pit::SPAWN.with_y(f64::from(at.y) + 0.5));
        let cloud = |kind, count, spread| Particles::new(kind).cloud(count, spread);
        let rubble = |count, spread| cloud(particle!("block"), count, spread).block(dug);
        let (at, particles, sound) = match enchant {
            Enchant::Vein => (
                here,
                vec![rubble(30, Vec3::ONE), cloud(particle!("electric_spark"), 20, Vec3::ONE)],
                Sound::new(sound!("block.chain.break")).pitch(0.8),
            ),
            Enchant::Laser => {
                let beam = |axis| cloud(particle!("dust"), 70, axis * spread).color(Color::RED);
                let sound = Sound::new(sound!("block.beacon.power_select")).volume(0.6).pitch(2.0);
                (here, vec![beam(Vec3::X).size(1.6), beam(Vec3::Z).size(1.6)], sound)
            }
            Enchant::Jackhammer => (
                middle,
                vec![rubble(200, layer), cloud(particle!("cloud"), 60, layer)],
                Sound::new(sound!("item.mace.smash_ground_heavy")),
            ),
            Enchant::Nuke => (
                middle,
                vec![
                    cloud(particle!("explosion_emitter"), 6, layer),
                    cloud(particle!("campfire_cosy_smoke"), 80, layer).speed(0.05),
                ],
                Sound::new(sound!("entity.dragon_fireball.explode")).pitch(0.6),
            ),
            _ => {
                let ball = Vec3::splat(spread);
                let sound = Sound::new(sound!("entity.generic.explode")).volume(0.4).pitch(1.3);
                (here, vec![cloud(particle!("explosion"), 3, ball), rubble(40, ball)], sound)
            }
        };
        Self { at, particles, sound: Some(sound) }
    }

    /// Motes around the feet of someone whose ability is in use.
    pub(super) fn aura(feet: DVec3, color: Color) -> Self {
        let motes = Particles::new(particle!("dust")).cloud(6, Vec3::new(0.7, 0.2, 0.7));
        Self { at: feet + DVec3::Y * 0.4, particles: vec![motes.color(color)], sound: None }
    }

    /// Shows it to everyone in the mine who has not switched effects off.
    pub(super) fn show(&self, cx: &mut Context<Mine>, config: &Config) {
        let viewers = cx.stage().avatars().iter().map(|it| (it.player().clone(), it.position()));
        let viewers =
            viewers.filter(|(player, _)| config.is_on(&player.record(), Setting::Effects));
        for (player, feet) in viewers.collect::<Vec<_>>() {
            let mut screen = cx.screen(&player);
            for particles in &self.particles {
                screen.particles((self.at - feet).as_vec3(), *particles);
            }
            if let Some(sound) = self.sound {
                screen.sound(sound);
            }
        }
    }
}
