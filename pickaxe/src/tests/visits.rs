use vestibule_api::glam::ivec3;
use vestibule_api::{Input, Player, block};

use super::Shift;
use crate::mine::Pit;

fn visited(config: &str) -> (Shift, Player) {
    let mut shift = Shift::new(config);
    shift.browse(&["Settings", "Visitors"]);
    let bea = shift.kit.join("Bea");
    shift.kit.command(&bea, "mine visit Ana");
    assert!(shift.was_told("Bea is visiting"));
    (shift, bea)
}

#[test]
fn a_visit_needs_an_owner_who_allows_it_is_there_and_has_room() {
    let (mut shift, _) = visited("mine.max-visitors = 1");
    let cleo = shift.kit.join("Cleo");
    shift.kit.command(&cleo, "mine visit Bea");
    shift.kit.command(&cleo, "mine visit Ana");
    shift.command("mine leave");
    shift.kit.command(&cleo, "mine visit Ana");
    for reason in ["Bea does not allow", "no room", "Ana is not in their mine"] {
        assert!(shift.kit.view(&cleo).was_told(reason), "{reason}");
    }
    assert!(!shift.kit.is_hosted(&cleo));
}

#[test]
fn a_visitor_digs_the_same_ore_for_their_own_pickaxe_if_the_config_lets_them() {
    for may_dig in [true, false] {
        let config =
            format!("mine.visitors-dig = {may_dig}\nprogression.experience-per-block = 1e6");
        let (mut shift, bea) = visited(&config);
        shift.kit.input(&bea, Input::Dig(ivec3(1, Pit::TOP, 1), block!("stone")));
        assert_eq!((bea.balance("tokens"), shift.balances().1), (may_dig.into(), 0));
        // Their levels do not grow it.
        assert_eq!(shift.ore().len(), 405 - usize::from(may_dig));
    }
}

#[test]
fn visitors_go_when_the_owner_does_or_closes_the_mine() {
    let endings: [fn(&mut Shift); 3] = [
        |shift| shift.command("mine leave"),
        |shift| shift.kit.quit(&shift.player),
        |shift| shift.browse(&["Settings", "Visitors"]),
    ];
    for end in endings {
        let (mut shift, bea) = visited("");
        end(&mut shift);
        assert!(!shift.kit.is_hosted(&bea) && shift.kit.view(&bea).was_told("closed to visitors"));
    }
}

#[test]
fn a_visitor_who_goes_to_their_own_mine_stays_there() {
    let (mut shift, bea) = visited("");
    shift.kit.command(&bea, "mine");
    shift.command("mine leave");
    assert_eq!(shift.kit.stage(&bea).avatars().len(), 1);
}
