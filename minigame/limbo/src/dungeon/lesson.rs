//! The tutorial: a room that stays shut until the player has done what it teaches.

use vestibule_api::{Context, Text, Title, sound, tr};

use super::Dungeon;
use super::mark::Mark;
use crate::content::{Hazard, Lesson};
use crate::level::Room;

pub(super) struct Homework {
    lesson: Lesson,
    /// How many more times they must do it.
    left: u32,
}

impl Homework {
    /// Whether the room's enemies wait for it.
    pub(super) fn comes_first(&self) -> bool {
        self.lesson == Lesson::Dodge
    }

    pub(super) fn reminder(&self) -> Text {
        text(self.lesson, "hint").arg("left", self.left)
    }
}

impl Dungeon {
    pub(super) fn teach(&self, cx: &mut Context<Self>, lesson: Lesson) -> Homework {
        let title = Title::new(text(lesson, "title")).subtitle(text(lesson, "subtitle"));
        cx.screen(&self.player).title(title.timing(5, 60, 10)).message(text(lesson, "message"));
        Homework { lesson, left: if lesson == Lesson::Dodge { 2 } else { 1 } }
    }

    /// Keeps a mark on the ground for whoever is learning to dodge: the zone's trap, or else the
    /// first attack of its boss.
    pub(super) fn drill(&mut self, room: &Room) {
        let Some(fight) = self.encounter() else { return };
        let is_learning = fight.homework.as_ref().is_some_and(Homework::comes_first);
        if !is_learning || !self.marks.is_empty() || !fight.age.is_multiple_of(40) {
            return;
        }
        let attack = match self.trip.zone.hazard {
            Hazard::Traps(trap) => Some(trap),
            _ => self.atlas.enemy(&self.trip.zone.boss).attacks.first().copied(),
        };
        match attack {
            Some(attack) => {
                self.marks.push(Mark::new(attack, None, room.centre(), self.hero.place()))
            }
            None => drop(self.encounter_mut().and_then(|fight| fight.homework.take())),
        }
    }

    /// The player has done something that a lesson may ask for.
    pub(super) fn note_lesson(&mut self, cx: &mut Context<Self>, done: Lesson) {
        let Some(fight) = self.encounter_mut() else { return };
        let Some(homework) = fight.homework.as_mut().filter(|set| set.lesson == done) else {
            return;
        };
        homework.left -= 1;
        if fight.homework.take_if(|homework| homework.left == 0).is_some() {
            cx.screen(&self.player).notice(tr!("limbo.lesson.learnt"));
        }
        cx.screen(&self.player).sound(sound!("block.note_block.chime"));
    }
}

fn text(lesson: Lesson, part: &str) -> Text {
    let name = match lesson {
        Lesson::Strike => "strike",
        Lesson::Dodge => "dodge",
        Lesson::Card => "card",
    };
    Text::key(format!("limbo.lesson.{name}.{part}"))
}
