//! An immortal Mystic in an Endless match, who sprints without a stop and takes the first of
//! every reward. Their moves go through the same checks as anyone's.

use anyhow::{Context, Result};
use vestibule_api::glam::{DVec2, DVec3, IVec3, Vec3Swizzles};
use vestibule_api::{Chunk, Shape, Stage};
use vestibule_config::Source;
use vestibule_runtime::Builder;
use vestibule_survivors::Survivors;
use vestibule_wire::packet::ClientboundPlay;
use vestibule_wire::{Compression, Format, Frames, FromClientPlay, Limits, Movement, Protocol};
use vestibule_worlds::BenchHarness;

/// More than the match's fog lets through.
const VIEW_DISTANCE: u8 = 12;
/// In blocks a tick.
const SPRINT: f64 = 0.28;

pub(crate) struct Player {
    pub(crate) harness: BenchHarness,
    heading: DVec2,
    /// What they will say before the next tick.
    packets: Vec<FromClientPlay>,
    teleports: u32,
    /// Their own copy, so that looking ahead does none of the runner's work for it.
    ground: Option<Chunk>,
}

fn format() -> Format {
    Format { protocol: Protocol::newest(), compression: Compression::from_threshold(256) }
}

impl Player {
    /// `config` is what an owner would write in `survivors.toml`.
    pub(crate) fn start(config: &str) -> Result<Self> {
        let files = [("survivors.toml".to_owned(), config.into())];
        let mut builder = Builder::new(Source::Memory(files.into()))?;
        builder.module::<Survivors>()?;
        let mut harness = BenchHarness::new(builder, VIEW_DISTANCE, format())?;
        harness.command("mbs start");
        // Endless, Medium and the Mystic are each the second button.
        (0..3).for_each(|_| harness.press(1));
        harness.command("mbs cheat god");
        Ok(Self { harness, heading: DVec2::X, packets: Vec::new(), teleports: 0, ground: None })
    }

    /// Takes one step, turning by `radians`, and more if something is in the way.
    pub(crate) fn step(&mut self, radians: f64) -> Result<()> {
        self.harness.press(0);
        let feet = self.stage()?.avatars().first().context("no avatar")?.position();
        self.heading = DVec2::from_angle(radians).rotate(self.heading);
        let Some(to) = self.ground_at(feet, feet.xz() + self.heading * SPRINT)? else {
            self.heading = self.heading.perp();
            return Ok(());
        };
        let yaw = (-self.heading.x).atan2(self.heading.y).to_degrees() as f32;
        let step = Movement { position: Some(to), look: Some((yaw, 0.0)), on_ground: true };
        self.packets.push(FromClientPlay::Move(step));
        Ok(())
    }

    /// The runner's part of a tick, chunks aside.
    pub(crate) fn tick(&mut self) {
        self.packets.drain(..).for_each(|packet| self.harness.say(packet));
        self.harness.tick();
    }

    /// Answers what they were sent, shows `on_chunk` each chunk, and returns the bytes in all.
    pub(crate) fn listen(&mut self, mut on_chunk: impl FnMut(&[u8])) -> Result<usize> {
        let bytes = self.harness.take_frames();
        let mut frames = Frames::new(&bytes, format(), Limits::PROTOCOL);
        while let Some(frame) = frames.next_frame()? {
            match frame.kind() {
                ClientboundPlay::LevelChunkWithLight => on_chunk(&frame.body()?),
                ClientboundPlay::ChunkBatchFinished => {
                    self.packets.push(FromClientPlay::ChunkBatchReceived { chunks_per_tick: 64.0 });
                }
                ClientboundPlay::PlayerPosition => {
                    self.teleports += 1;
                    self.packets.push(FromClientPlay::TeleportAccepted(self.teleports));
                    self.packets.push(FromClientPlay::Loaded);
                    self.heading = DVec2::from_angle(1.0).rotate(self.heading);
                }
                ClientboundPlay::Respawn => self.ground = None,
                _ => {}
            }
        }
        Ok(bytes.len())
    }

    /// The mobs on the stage, those that are falling dead among them.
    pub(crate) fn mobs(&mut self) -> Result<usize> {
        let shapes = self.stage()?.entities().map(|(_, entity)| &entity.appearance().shape);
        Ok(shapes.filter(|shape| matches!(shape, Shape::Mob(_))).count())
    }

    pub(crate) fn stage(&mut self) -> Result<&mut Stage> {
        self.harness.stage().context("the match has ended")
    }

    /// Where they would stand at `place`, unless that is more than a step up or down.
    fn ground_at(&mut self, feet: DVec3, place: DVec2) -> Result<Option<DVec3>> {
        let level = DVec3::new(place.x, feet.y, place.y);
        let at = level.floor().as_ivec3();
        let position = Chunk::containing(at);
        let chunk = match self.ground.take().filter(|chunk| chunk.position() == position) {
            Some(chunk) => chunk,
            None => self.stage()?.scene().generate(position),
        };
        let is_solid = |rise| chunk.get(at + IVec3::Y * rise).is_solid();
        let rise =
            (-1..=1).find(|&rise| is_solid(rise - 1) && !is_solid(rise) && !is_solid(rise + 1));
        self.ground = Some(chunk);
        Ok(rise.map(|rise| level + DVec3::Y * f64::from(rise)))
    }
}
