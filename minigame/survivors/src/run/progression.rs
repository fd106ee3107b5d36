//! From one world to the next: the portal's scorpion, and at last the angel.

use super::{Cx, Participant, loot};
use crate::enemy::{angel, scorpion};
use crate::field::{Field, PortalEvent, PortalState};
use crate::prelude::*;
use crate::world::{MIDDLE, Realm};

pub(super) fn announce_goal(cx: &mut Cx, field: &Field, player: &Player) {
    cx.screen(player).message(tr!("survivors.countdown.goal", sacrifices = field.portal.required));
}

pub(super) fn advance(cx: &mut Cx, field: &mut Field, party: &mut [Participant]) {
    match field.portal.advance(cx.stage()) {
        None => {}
        Some(PortalEvent::SpawnBoss(at)) => {
            let (strength, bosses) = (field.enemy_strength(), &field.config.bosses);
            let grade = bosses.scorpion.roll(&mut field.rng);
            scorpion::spawn(cx.stage(), &mut field.horde.enemies, bosses, strength, grade, at);
            cx.stage().particles(at + DVec3::Y, particle!("explosion_emitter"));
            for who in party {
                cx.screen(&who.player).sound(Sound::new(sound!("entity.wither.spawn")).volume(0.6));
            }
        }
        Some(PortalEvent::NextWorld) => {
            // The leader gets what has not flown in yet. A chest among it drops more.
            while field.pickups.iter().next().is_some() {
                for (loot, value) in field.pickups.take_all(cx.stage()) {
                    loot::pick_up(cx, field, &mut party[0], loot, value);
                }
            }
            enter_world(cx, field, party, field.number + 1);
        }
    }
}

pub(super) fn reward_cleared_world(cx: &mut Cx, number: u32, who: &mut Participant) {
    who.gain_level(cx);
    cx.publish("world-cleared", Call::new(&who.player).with("world", number));
    let title = Title::new(tr!("survivors.portal.cleared"));
    cx.screen(&who.player)
        .title(title.subtitle(tr!("survivors.portal.cleared-hint")))
        .sound(sound!("block.beacon.activate"));
}

pub(super) fn enter_world(cx: &mut Cx, field: &mut Field, party: &mut [Participant], number: u32) {
    field.enter_world(cx.stage(), number);
    let realm = field.land.realm;
    let tributes: u32 = party.iter().map(|who| who.survivor.tributes).sum();
    if realm == Realm::Arena {
        let (strength, at) = (field.enemy_strength(), field.land.point(MIDDLE));
        let crowds = (&mut field.horde.enemies, &mut field.horde.orbs);
        angel::spawn(cx.stage(), crowds, &field.config.bosses, strength, tributes, at);
        field.portal.state = PortalState::Fighting;
    }
    for who in party {
        who.enter_world();
        let title = Title::new(tr!("survivors.portal.next-world", world = number));
        cx.screen(&who.player).title(title.subtitle(realm.name()));
        if realm == Realm::Arena {
            cx.screen(&who.player)
                .message(tr!("survivors.angel.goal", tributes = tributes))
                .sound(Sound::new(sound!("entity.wither.spawn")).pitch(0.6));
        } else {
            announce_goal(cx, field, &who.player);
        }
    }
}
