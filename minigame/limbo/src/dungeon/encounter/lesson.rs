use crate::content::{Attack, Hazard, Lesson};
use crate::dungeon::{Cx, Scenario};
use crate::prelude::*;

/// What a tutorial room teaches, and how many more times it must be done.
pub(super) struct LessonProgress {
    pub(super) lesson: Lesson,
    left: u32,
}

impl LessonProgress {
    pub(super) fn new(lesson: Lesson) -> Self {
        Self { lesson, left: if lesson == Lesson::Dodge { 2 } else { 1 } }
    }

    pub(super) fn introduction(&self) -> (Title, Text) {
        let title = Title::new(self.text("title")).subtitle(self.text("subtitle"));
        (title.timing(5, 60, 10), self.text("message"))
    }

    pub(super) fn hint(&self) -> Text {
        self.text("hint").arg("left", self.left)
    }

    /// Returns whether that completed it.
    pub(super) fn practise(&mut self, cx: &mut Cx, player: &Player, done: Lesson) -> bool {
        if done == self.lesson {
            self.left -= 1;
            if self.left == 0 {
                cx.screen(player).notice(tr!("limbo.lesson.learnt"));
            }
            cx.screen(player).sound(sound!("block.note_block.chime"));
        }
        self.left == 0
    }

    fn text(&self, part: &str) -> Text {
        Text::key(format!("limbo.lesson.{}.{part}", self.lesson))
    }
}

/// What a player learns to dodge on: the zone's trap, or else the first attack of its boss.
pub(super) fn practice_attack(Scenario { zone, content, .. }: &Scenario) -> Option<Attack> {
    match zone.hazard {
        Hazard::Traps(trap) => Some(trap),
        _ => content.enemy(&zone.boss).attacks.first().copied(),
    }
}
