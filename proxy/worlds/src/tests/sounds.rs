use vestibule_api::glam::DVec3;
use vestibule_api::{SoundKind, sound};

use super::rig::{Client, Rig, SPAWN};
use crate::limits::REPLAY_TICKS;

const BELL: SoundKind = sound!("block.bell.use");
const CAVE: SoundKind = sound!("ambient.cave");

fn replayed(client: &Client) -> Vec<(SoundKind, f32)> {
    client.socket.replayed.lock().iter().map(|sound| (sound.kind, sound.volume)).collect()
}

#[test]
fn the_sounds_around_a_change_of_scene_wait_as_loud_as_they_were() {
    let mut rig = Rig::new();
    let ann = rig.join("Ann");
    rig.stage(|stage| {
        let mut scene = stage.scene().clone();
        scene.spawn += 100.0 * DVec3::X;
        stage.sound(SPAWN + 8.0 * DVec3::Z, BELL);
        stage.sound(SPAWN + 50.0 * DVec3::Z, sound!("entity.slime.hurt"));
        stage.set_scene(scene);
        stage.sound(stage.scene().spawn, CAVE);
    });
    assert_eq!(ann.heard().count("sound"), 0);
    assert_eq!(replayed(&ann), [(BELL, 0.5), (CAVE, 1.0)]);
}

#[test]
fn the_last_sounds_follow_a_player_who_leaves() {
    let mut rig = Rig::new();
    let ann = rig.join("Ann");
    rig.stage(|stage| stage.sound(SPAWN, CAVE));
    rig.tick(REPLAY_TICKS);
    rig.stage(|stage| stage.sound(SPAWN, BELL));
    let unplayed = sound!("entity.slime.hurt");
    rig.shard.stage(rig.world).unwrap().sound(SPAWN, unplayed);
    rig.quit(&ann);
    assert_eq!(replayed(&ann), [(BELL, 1.0), (unplayed, 1.0)]);
}
