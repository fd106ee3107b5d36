//! Boss bars. Updating one that the client lacks disconnects it.

use vestibule_api::BossBar;
use vestibule_module::ActorId;

use super::Out;

#[derive(Default)]
pub(super) struct Bars {
    bars: Vec<Bar>,
    last_id: u64,
    changed: bool,
}

struct Bar {
    owner: ActorId,
    key: String,
    id: u64,
    wanted: Option<BossBar>,
    shown: Option<BossBar>,
}

impl Bars {
    pub(super) fn set(&mut self, owner: ActorId, key: String, wanted: Option<BossBar>) {
        match self.bars.iter_mut().find(|bar| bar.owner == owner && bar.key == key) {
            Some(bar) => bar.wanted = wanted,
            None => {
                self.last_id += 1;
                self.bars.push(Bar { owner, key, id: self.last_id, wanted, shown: None });
            }
        }
        self.changed = true;
    }

    pub(super) fn forget(&mut self, owner: ActorId) {
        self.bars.iter_mut().filter(|bar| bar.owner == owner).for_each(|bar| bar.wanted = None);
        self.changed = true;
    }

    pub(super) fn wiped(&mut self) {
        self.bars.iter_mut().for_each(|bar| bar.shown = None);
        self.changed = true;
    }

    pub(super) fn draw(&mut self, out: &mut Out<'_>) {
        if !std::mem::take(&mut self.changed) {
            return;
        }
        for bar in self.bars.iter_mut().filter(|bar| bar.shown != bar.wanted) {
            match (&bar.shown, &bar.wanted) {
                (None, Some(wanted)) => out.add_boss_bar(bar.id, wanted),
                (Some(shown), Some(wanted)) => out.update_boss_bar(bar.id, shown, wanted),
                (_, None) => out.remove_boss_bar(bar.id),
            }
            bar.shown.clone_from(&bar.wanted);
        }
        self.bars.retain(|bar| bar.wanted.is_some());
    }
}
