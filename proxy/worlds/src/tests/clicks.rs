use vestibule_api::glam::{DVec3, IVec3};
use vestibule_api::{Entity, Input, Shape, entity};
use vestibule_wire::FromClientPlay::{self, Attack, Interact, TickEnd, UseBlock, UseItem};

use super::rig::{Rig, SPAWN};

const SWING: FromClientPlay = FromClientPlay::Swing { main_hand: true };

fn swings_in(packets: impl IntoIterator<Item = FromClientPlay>) -> usize {
    let mut rig = Rig::new();
    let ann = rig.join("Ann");
    packets.into_iter().for_each(|packet| rig.say(&ann, packet));
    rig.inputs().iter().filter(|input| **input == Input::Swing).count()
}

#[test]
fn the_swing_of_a_right_click_is_no_left_click_and_swallows_none() {
    let (main_hand, sequence) = (true, 1);
    for click in [
        Interact { entity: 2, main_hand },
        UseBlock { at: IVec3::new(8, 3, 8), face: IVec3::Y, main_hand, sequence },
        UseItem { main_hand, sequence },
    ] {
        assert_eq!(swings_in([click.clone(), SWING, TickEnd]), 0);
        assert_eq!(swings_in([SWING, click.clone(), SWING, TickEnd, SWING]), 2);
        assert_eq!(swings_in([click.clone(), TickEnd, SWING]), 1);
        assert_eq!(swings_in([click, Attack { entity: 2 }, SWING]), 1);
    }
}

#[test]
fn a_right_click_with_either_hand_puts_right_what_a_mob_holds() {
    for (kind, resent) in [(entity!("allay"), 2), (entity!("arrow"), 0)] {
        let mut rig = Rig::new();
        let ann = rig.join("Ann");
        rig.stage(move |stage| stage.spawn(Entity::new(Shape::Mob(kind), SPAWN + DVec3::X)));
        let id = ann.heard().bodies("add_entity")[0][0];
        for main_hand in [true, false] {
            rig.say(&ann, Interact { entity: id.into(), main_hand });
        }
        rig.tick(1);
        assert_eq!(ann.heard().bodies("set_equipment"), vec![&[id, 0, 0][..]; resent]);
    }
}
