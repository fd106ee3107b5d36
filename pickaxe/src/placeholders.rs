//! The `%pulseprison_pickaxe_…%` placeholders. Each is a bare whole number.

use vestibule_api::Setup;

use crate::Pickaxe;
use crate::config::Progression;
use crate::progress::Progress;

type Reading = fn(&Progression, &Progress) -> u64;

const READINGS: [(&str, Reading); 5] = [
    ("level", |_, progress| progress.level.into()),
    ("exp", |_, progress| progress.experience),
    ("exp_needed", |rules, progress| rules.requirement(progress.level).unwrap_or(0)),
    ("progress", |rules, progress| rules.percent(progress).into()),
    ("blocks_mined", |_, progress| progress.blocks_mined),
];

pub(crate) fn declare(setup: &mut Setup<'_, Pickaxe>, rules: Progression) {
    for (name, read) in READINGS {
        let name = format!("pulseprison_pickaxe_{name}");
        setup.placeholder(&name, move |player| read(&rules, &player.record()));
    }
}
