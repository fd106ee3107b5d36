use std::time::Duration;

use super::kit;
use crate::{Milestone, MilestoneKind, Pickaxe};

fn forecast(config: &str, limit: Duration) -> Vec<Milestone> {
    kit(config).start().unwrap().module(|pickaxe: &mut Pickaxe, _| pickaxe.forecast(limit, 0))
}

#[test]
fn the_defaults_sell_something_in_two_minutes_and_unlock_something_every_ten() {
    let span = Duration::from_hours(2);
    let milestones = forecast("", span);
    let purchase = milestones.iter().find(|it| it.kind == MilestoneKind::FirstPurchase).unwrap();
    assert!(purchase.after <= Duration::from_mins(2));
    let wait = MilestoneKind::Unlock.longest_wait(&milestones, span);
    assert!(wait <= Duration::from_mins(10), "{wait:?}");
}

#[test]
fn it_follows_the_config_and_the_game_s_digging_times() {
    // Stone takes a diamond pickaxe 6 ticks, and the client 5 more; a fifth of the time is idle.
    let config = super::stone_pit(9, 5) + "progression = { max-level = 2, base-requirement = 160 }";
    let cap = forecast(&config, Duration::from_hours(1)).pop().unwrap();
    assert_eq!((cap.level, cap.after), (2, Duration::from_secs(11)));
}
