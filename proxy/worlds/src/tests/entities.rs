use vestibule_api::glam::DVec3;
use vestibule_api::{
    Animation, Entity, EntityId, Input, Language, Shape, Stage, entity, particle, sound, tr,
};
use vestibule_module::PlayerExt;
use vestibule_wire::FromClientPlay;

use super::rig::{Client, Rig, SPAWN};

const SLIME: Shape = Shape::Mob(entity!("slime"));

fn slime(stage: &mut Stage, blocks_away: f64) -> EntityId {
    stage.spawn(Entity::new(SLIME, SPAWN + blocks_away * DVec3::X))
}

/// The ids are small enough to be the packets' first bytes.
fn added(client: &Client) -> Vec<u8> {
    client.heard().bodies("add_entity").iter().map(|body| body[0]).collect()
}

#[test]
fn only_differences_are_sent() {
    let mut rig = Rig::new();
    let ann = rig.join("Ann");
    let id = rig.stage(|stage| slime(stage, 2.0));
    assert_eq!(
        ann.heard().names(),
        ["bundle_delimiter", "add_entity", "set_entity_data", "bundle_delimiter"]
    );
    rig.tick(3);
    assert_eq!(ann.heard().names(), ["move_entity_pos"], "it is told that it stands on the ground");
    let mut after = |change: fn(&mut Entity)| {
        rig.stage(move |stage| change(stage.entity_mut(id).unwrap()));
        rig.tick(2);
        ann.heard().names()
    };
    assert!(after(|slime| slime.appearance_mut().glowing = false).is_empty());
    assert_eq!(after(|slime| slime.position.x += 0.5), ["move_entity_pos"]);
    assert_eq!(after(|slime| slime.yaw = 90.0), ["move_entity_rot", "rotate_head"]);
    assert_eq!(after(|slime| slime.appearance_mut().glowing = true), ["set_entity_data"]);
    let replaced = after(|slime| slime.appearance_mut().shape = Shape::Mob(entity!("pig")));
    assert_eq!(replaced[..3], ["remove_entities", "bundle_delimiter", "add_entity"]);
    assert_eq!(after(|slime| slime.position.x += 100.0), ["remove_entities"]);
    assert_eq!(after(|slime| slime.position = SPAWN)[1], "add_entity");
}

#[test]
fn a_mob_steps_every_third_tick_and_loses_no_ground() {
    let mut rig = Rig::new();
    let ann = rig.join("Ann");
    // The steps that are sent, in eighths of a block, for a move in each of eight ticks.
    let mut steps = |shape: Shape, eighths: f64| {
        let id = rig.stage(|stage| stage.spawn(Entity::new(shape, SPAWN)));
        rig.tick(4);
        ann.heard();
        for _ in 0..8 {
            rig.stage(move |stage| stage.entity_mut(id).unwrap().position.x += eighths / 8.0);
        }
        rig.tick(2);
        let step = |body: &[u8]| i16::from_be_bytes([body[2], body[3]]) / 512;
        ann.heard().bodies("move_entity_pos").into_iter().map(step).collect::<Vec<_>>()
    };
    assert_eq!(steps(SLIME, 2.0), [2, 6, 6, 2]);
    assert_eq!(steps(SLIME, 16.0), [16; 8]);
    assert_eq!(steps(Shape::Text("a display".into()), 2.0), [2; 8]);
}

#[test]
fn entities_go_wherever_they_are_in_the_list_and_their_ids_with_them() {
    let mut rig = Rig::new();
    let ann = rig.join("Ann");
    let slimes = rig.stage(|stage| [2.0; 5].map(|away| slime(stage, away)));
    let ids = added(&ann);
    rig.stage(move |stage| {
        [0, 4, 2].into_iter().for_each(|index| _ = stage.remove(slimes[index]));
        slime(stage, 2.0);
    });
    let heard = ann.heard();
    assert_eq!(heard.bodies("remove_entities"), [[3, ids[0], ids[2], ids[4]]]);
    assert!(!ids.contains(&heard.bodies("add_entity")[0][0]));
}

#[test]
fn no_landing_of_a_slime_falls_between_two_steps() {
    let mut rig = Rig::new();
    let ann = rig.join("Ann");
    let id = rig.stage(|stage| slime(stage, 2.0));
    rig.tick(4);
    ann.heard();
    for height in [0.3, 0.0, 0.3, 0.4, 0.4, 0.3, 0.0] {
        rig.stage(move |stage| stage.entity_mut(id).unwrap().position.y = SPAWN.y + height);
    }
    let on_ground: Vec<_> = ann.heard().bodies("move_entity_pos").iter().map(|it| it[1]).collect();
    assert_eq!(on_ground, [0, 1, 0, 1]);
}

#[test]
fn viewers_see_their_own_versions() {
    let mut rig = Rig::new();
    let (ann, bob) = (rig.join("Ann"), rig.join("Bob"));
    ann.heard();
    let only = ann.player.clone();
    let id = rig.stage(move |stage| stage.spawn(Entity::new(SLIME, SPAWN).only_for(&only)));
    assert_eq!((added(&ann).len(), added(&bob).len()), (1, 0));
    let only = ann.player.clone();
    rig.stage(move |stage| stage.entity_mut(id).unwrap().hide_from(&only));
    assert_eq!(ann.heard().names(), ["remove_entities"]);
}

#[test]
fn a_text_follows_the_language_within_a_second() {
    let mut rig = Rig::new();
    let ann = rig.join("Ann");
    rig.stage(|stage| stage.spawn(Entity::new(Shape::Text(tr!("vestibule.failed")), SPAWN)));
    ann.heard();
    rig.tick(20);
    ann.player.set_language(Language::Spanish);
    rig.tick(20);
    assert_eq!(ann.heard().names(), ["set_entity_data"]);
}

#[test]
fn clicks_need_reach_and_count_once() {
    let mut rig = Rig::new();
    let ann = rig.join("Ann");
    let [near, _far] = rig.stage(|stage| [2.0, 12.0].map(|away| slime(stage, away)));
    for entity in added(&ann).into_iter().map(i32::from).chain([-1, 9999]) {
        rig.say(&ann, FromClientPlay::Attack { entity });
        rig.say(&ann, FromClientPlay::Interact { entity, main_hand: true });
        rig.say(&ann, FromClientPlay::Interact { entity, main_hand: false });
    }
    assert_eq!(rig.inputs(), [Input::Attack(near), Input::Interact(near)]);
}

#[test]
fn cues_reach_those_nearby() {
    let mut rig = Rig::new();
    let ann = rig.join("Ann");
    let slimes = rig.stage(|stage| [2.0, 200.0].map(|away| slime(stage, away)));
    rig.tick(1);
    ann.heard();
    rig.stage(move |stage| {
        for id in slimes {
            let at = stage.entity(id).unwrap().position;
            stage.sound(at, sound!("entity.slime.hurt"));
            stage.particles(at, particle!("crit"));
            stage.animate(id, Animation::Hurt);
        }
    });
    assert_eq!(ann.heard().names(), ["sound", "level_particles", "hurt_animation"]);
}
