use super::*;
use crate::tools::{Difficulty, Flight, Mode, Trial, Weapon};

/// Every tick is played. Few enemies are let in, and few ghosts, only to make them quick.
#[test]
fn nothing_piles_up_in_two_hours_of_endless() {
    let config = "waves.max-alive = 6\nghost-army.max-alive = 2\n\
        structures.portal.sacrifices = [20, 30, 40]";
    let (mode, difficulty, weapon) = (Mode::Endless, Difficulty::Medium, Weapon::Crossbow);
    let trial = Trial { mode, difficulty, weapon, shrine: 4, minutes: 120, seed: 1 };
    let mut flight = Flight::begin(trial, Kit::builder().file("survivors.toml", config)).unwrap();
    flight.kit.world(&flight.player, |run: &mut Run, _| run.survivor.immortal = true);
    let (mut ticks, mut most) = (0, [0; 5]);
    while flight.advance() {
        ticks += 1;
        let sizes = flight.kit.world(&flight.player, |run: &mut Run, cx| {
            let field = &run.field;
            let (drops, sites) = (field.pickups.iter().count(), field.landmarks.remembered());
            [cx.stage().entities().len(), field.enemies.len(), drops, sites, run.owed.len()]
        });
        most = std::array::from_fn(|index| most[index].max(sizes[index]));
    }
    let (wave, world) =
        flight.kit.world(&flight.player, |run: &mut Run, _| (run.wave_level(), run.field.number));
    assert!(
        ticks == 144_000 && wave > 190 && world > 6,
        "{ticks} ticks, wave {wave}, world {world}"
    );
    let bounds = [200, 20, 48, 100, 4];
    assert!(most.iter().zip(bounds).all(|(&most, bound)| most <= bound), "{most:?}");
}
