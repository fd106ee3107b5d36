//! Dots on the locator bar. Ours stand beside the backend's, under ids of their own.

use vestibule_api::Waypoint;
use vestibule_module::ActorId;

use super::Out;

#[derive(Default)]
pub(super) struct Waypoints {
    dots: Vec<Dot>,
    last_id: u64,
    changed: bool,
}

struct Dot {
    owner: ActorId,
    key: String,
    id: u64,
    wanted: Option<Waypoint>,
    shown: Option<Waypoint>,
}

impl Waypoints {
    pub(super) fn set(&mut self, owner: ActorId, key: String, wanted: Option<Waypoint>) {
        match self.dots.iter_mut().find(|dot| dot.owner == owner && dot.key == key) {
            Some(dot) => dot.wanted = wanted,
            None => {
                self.last_id += 1;
                self.dots.push(Dot { owner, key, id: self.last_id, wanted, shown: None });
            }
        }
        self.changed = true;
    }

    pub(super) fn forget(&mut self, owner: ActorId) {
        self.dots.iter_mut().filter(|dot| dot.owner == owner).for_each(|dot| dot.wanted = None);
        self.changed = true;
    }

    pub(super) fn wiped(&mut self) {
        self.dots.iter_mut().for_each(|dot| dot.shown = None);
        self.changed = true;
    }

    pub(super) fn draw(&mut self, out: &mut Out<'_>) {
        if !std::mem::take(&mut self.changed) {
            return;
        }
        for dot in self.dots.iter_mut().filter(|dot| dot.shown != dot.wanted) {
            out.waypoint(dot.id, dot.wanted);
            dot.shown = dot.wanted;
        }
        self.dots.retain(|dot| dot.wanted.is_some());
    }
}
