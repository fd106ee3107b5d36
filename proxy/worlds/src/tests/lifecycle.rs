use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use vestibule_api::{Chunk, Input, Player, Refusal, Scene, Stage};
use vestibule_module::{Actor, Mail, StageExt, WorldActor, WorldId};
use vestibule_wire::FromClientPlay;

use super::rig::{Rig, SETTINGS, SPAWN};
use crate::Worlds;
use crate::inbox::Message;
use crate::limits::TIMEOUT_TICKS;

const ARRIVAL: [&str; 5] = [
    "player_abilities",
    "container_set_content",
    "player_position",
    "game_event",
    "set_chunk_cache_center",
];

#[test]
fn a_newcomer_gets_what_a_client_needs_and_then_silence() {
    let mut rig = Rig::new();
    let ann = rig.connect("Ann");
    rig.tick(2);
    let heard = ann.heard();
    assert!(heard.in_order(&ARRIVAL), "{:?}", heard.names());
    assert!(heard.in_order(&["player_info_update", "set_health", "level_chunk_with_light"]));
    assert_eq!((heard.count("respawn"), ann.socket.sends.load(Relaxed)), (0, 2));

    let bob = rig.join("Bob");
    rig.tick(50);
    assert!(bob.heard().names().is_empty());
}

#[test]
fn each_new_scene_is_a_respawn_under_a_new_name() {
    let mut rig = Rig::new();
    let ann = rig.join("Ann");
    let respawns = [(); 2].map(|()| {
        rig.stage(|stage| stage.set_scene(stage.scene().clone()));
        for _ in 0..5 {
            rig.say(&ann, FromClientPlay::ChunkBatchReceived { chunks_per_tick: 64.0 });
            rig.tick(1);
        }
        rig.say(&ann, FromClientPlay::Loaded);
        let heard = ann.heard();
        assert_eq!(heard.names()[..3], ["respawn", "update_attributes", "clear_titles"]);
        assert!(heard.in_order(&ARRIVAL));
        assert_eq!(heard.count("level_chunk_with_light"), 49);
        heard.bodies("respawn").concat()
    });
    assert_ne!(respawns[0], respawns[1]);
    assert_eq!(ann.socket.respawns.load(Relaxed), 2);
}

#[test]
fn a_terrain_that_panics_closes_its_world() {
    let mut rig = Rig::new();
    rig.join("Ann");
    rig.stage(|stage| {
        let Scene { dimension, biome, .. } = *stage.scene();
        stage.set_scene(Scene::new(dimension, biome, |_: &mut Chunk| panic!("a bug"), SPAWN));
    });
    rig.tick(1);
    assert!(rig.shard.is_empty());
}

#[test]
fn a_viewer_is_let_go_when_it_leaves_or_never_enters() {
    let mut rig = Rig::new();
    let ann = rig.join("Ann");
    rig.quit(&ann);
    assert_eq!(Arc::strong_count(&ann.socket), 1);
    rig.say(&ann, FromClientPlay::SwapHands);
    assert_eq!(rig.inputs(), []);

    let (bob, viewer) = rig.log_in("Bob");
    rig.shard.deliver(rig.now, rig.world, Message::Attach(Box::new(viewer)));
    rig.tick(TIMEOUT_TICKS);
    assert_eq!(Arc::strong_count(&bob.socket), 1);
}

/// Counts its mail, and closes at the hundredth letter to any that share the count.
struct Mailbox(Stage, Arc<Mutex<usize>>);

impl Actor for Mailbox {
    fn deliver(&mut self, _: Mail) {
        *self.1.lock() += 1;
    }

    fn tick(&mut self) {}

    fn cell(&mut self) -> &mut dyn std::any::Any {
        self
    }
}

impl WorldActor for Mailbox {
    fn stage(&mut self) -> &mut Stage {
        &mut self.0
    }

    fn input(&mut self, _: &Player, _: Input) {}

    fn fail(&mut self) {}

    fn is_closed(&self) -> bool {
        *self.1.lock() >= 100
    }
}

#[test]
fn stopping_delivers_the_mail_first() {
    let scene = Rig::new().stage(|stage| stage.scene().clone());
    let (worlds, delivered) = (Worlds::spawn(2, SETTINGS).unwrap(), Arc::default());
    for id in (0..10).map(WorldId) {
        worlds.run(id, Box::new(Mailbox(Stage::new(scene.clone()), Arc::clone(&delivered))));
        (0..10).for_each(|_| worlds.post(id, Mail::Start));
    }
    worlds.stop();
    assert_eq!(*delivered.lock(), 100);
}

#[test]
fn worlds_go_to_the_least_loaded_thread_until_all_are_full() {
    let scene = Rig::new().stage(|stage| stage.scene().clone());
    let (worlds, delivered) = (Worlds::spawn(2, SETTINGS).unwrap(), Arc::default());
    let overload = |thread: usize| {
        let mut gauge = worlds.shards[thread].gauge.lock();
        (0..1000).for_each(|_| gauge.open());
    };
    overload(0);
    for id in (0..10).map(WorldId) {
        assert!(worlds.has_headroom());
        worlds.run(id, Box::new(Mailbox(Stage::new(scene.clone()), Arc::clone(&delivered))));
    }
    assert!(worlds.placements.iter().all(|home| Arc::ptr_eq(&home, &worlds.shards[1])));
    overload(1);
    assert!(!worlds.has_headroom());

    // Worlds that close are forgotten, and their ticks were measured.
    *delivered.lock() = 100;
    let deadline = Instant::now() + Duration::from_secs(60);
    while !worlds.placements.is_empty() {
        assert!(Instant::now() < deadline);
        std::thread::sleep(Duration::from_millis(10));
    }
    assert!(worlds.load().busiest > 0.0);
}

#[test]
fn no_world_starts_while_the_threads_have_no_room() {
    let mut rig = Rig::new();
    let alex = rig.join("Alex");
    rig.platform.is_full.store(true, Relaxed);
    assert_eq!(rig.start_world(&alex), Err(Refusal::Full));
    rig.platform.is_full.store(false, Relaxed);
    assert_eq!(rig.start_world(&alex), Ok(()));
}
