use super::*;
use crate::tools::{Difficulty, Mode, Scenario, Simulation, Weapon};

/// Every tick is played. Few enemies are let in, and few ghosts, only to make them quick.
#[test]
fn nothing_piles_up_in_two_hours_of_endless() {
    let config = "waves.max-alive = 6\nghost-army.max-alive = 2\n\
        structures.portal.sacrifices = [20, 30, 40]";
    let (mode, difficulty, weapon) = (Mode::Endless, Difficulty::Medium, Weapon::Crossbow);
    let scenario = Scenario { mode, difficulty, weapon, shrine: 4, minutes: 120, seed: 1 };
    let mut game =
        Simulation::begin(scenario, Kit::builder().file("survivors.toml", config)).unwrap();
    game.kit.world(&game.player, |run: &mut Run, _| run.party[0].survivor.immortal = true);
    let (mut ticks, mut most) = (0, [0; 5]);
    while game.advance() {
        ticks += 1;
        let sizes = game.kit.world(&game.player, |run: &mut Run, cx| {
            let (field, who) = (&run.field, &run.party[0]);
            let (drops, sites) = (field.pickups.iter().count(), field.landmarks.entries());
            let (entities, enemies) = (cx.stage().entities().len(), field.horde.enemies.len());
            [entities, enemies, drops, sites, who.rewards.pending.len()]
        });
        most = std::array::from_fn(|index| most[index].max(sizes[index]));
    }
    let (wave, world) =
        game.kit.world(&game.player, |run: &mut Run, _| (run.field.wave_level(), run.field.number));
    assert!(
        ticks == 144_000 && wave > 190 && world > 6,
        "{ticks} ticks, wave {wave}, world {world}"
    );
    let bounds = [200, 20, 48, 100, 4];
    assert!(most.iter().zip(bounds).all(|(&most, bound)| most <= bound), "{most:?}");
}
