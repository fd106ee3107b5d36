//! What lies over a player's view: bars, the sidebar, the tab list, waypoints and titles.

use glam::IVec3;
use serde::Deserialize;

use crate::{Color, Localize, Reader, Text};

/// Who gets the sidebar, the action bar or the tab list's text when several want it.
/// Among equals, the latest does.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Priority {
    /// Gives way to the backend's.
    Low,
    /// Covers the backend's.
    #[default]
    Normal,
    /// Covers those of other modules too.
    High,
}

/// A bar at the top of the screen.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BossBar {
    /// The text above it.
    pub title: Text,
    /// How full it is, from 0 to 1.
    pub progress: f32,
    /// Its colour.
    pub color: BarColor,
}

/// The colours that a boss bar can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "colours")]
pub enum BarColor {
    Pink,
    Blue,
    Red,
    Green,
    Yellow,
    Purple,
    White,
}

impl BossBar {
    /// A bar filled to `progress`, which is kept between 0 and 1.
    pub fn new(title: impl Into<Text>, progress: f32, color: BarColor) -> Self {
        let progress = if progress.is_nan() { 0.0 } else { progress.clamp(0.0, 1.0) };
        Self { title: title.into(), progress, color }
    }
}

/// The lines at the side of the screen. The client shows the first 15.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sidebar {
    /// The heading.
    pub title: Text,
    /// The lines, from the top.
    pub lines: Vec<Text>,
    /// Its rank among other sidebars.
    pub priority: Priority,
}

impl Sidebar {
    /// A sidebar with no lines yet.
    pub fn new(title: impl Into<Text>) -> Self {
        Self { title: title.into(), lines: Vec::new(), priority: Priority::Normal }
    }

    /// Adds a line at the bottom.
    #[must_use]
    pub fn line(mut self, line: impl Into<Text>) -> Self {
        self.lines.push(line.into());
        self
    }

    /// Sets its rank.
    #[must_use]
    pub fn priority(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }
}

/// The line above the hotbar.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActionBar {
    /// What it says.
    pub text: Text,
    /// Its rank among other action bars.
    pub priority: Priority,
}

impl ActionBar {
    /// An action bar of normal priority.
    pub fn new(text: impl Into<Text>) -> Self {
        Self { text: text.into(), priority: Priority::Normal }
    }

    /// Sets its rank.
    #[must_use]
    pub fn priority(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }
}

impl From<Text> for ActionBar {
    fn from(text: Text) -> Self {
        Self::new(text)
    }
}

/// The text above and below the list of players.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TabList {
    /// Above it. It may have several lines.
    pub header: Text,
    /// Below it.
    pub footer: Text,
    /// Its rank among others.
    pub priority: Priority,
}

impl TabList {
    /// A header and a footer of normal priority. Either may be empty.
    pub fn new(header: impl Into<Text>, footer: impl Into<Text>) -> Self {
        Self { header: header.into(), footer: footer.into(), priority: Priority::Normal }
    }

    /// Sets its rank.
    #[must_use]
    pub fn priority(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }
}

/// A dot on the locator bar, which points to a block of whatever world the player is in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// The block.
    pub at: IVec3,
    /// The dot's colour.
    pub color: Color,
}

impl Waypoint {
    /// A dot that points to `at`.
    pub fn new(at: IVec3, color: Color) -> Self {
        Self { at, color }
    }
}

/// Large text in the middle of the screen.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Title {
    /// The large line.
    pub title: Text,
    /// The smaller line under it.
    pub subtitle: Text,
    /// Ticks that it takes to appear.
    pub fade_in: u16,
    /// Ticks that it stays.
    pub stay: u16,
    /// Ticks that it takes to go.
    pub fade_out: u16,
}

impl Title {
    /// A title that stays for two seconds.
    pub fn new(title: impl Into<Text>) -> Self {
        Self { title: title.into(), subtitle: Text::default(), fade_in: 5, stay: 40, fade_out: 10 }
    }

    /// Adds the smaller line.
    #[must_use]
    pub fn subtitle(self, subtitle: impl Into<Text>) -> Self {
        Self { subtitle: subtitle.into(), ..self }
    }

    /// Sets its timing, in ticks.
    #[must_use]
    pub fn timing(self, fade_in: u16, stay: u16, fade_out: u16) -> Self {
        Self { fade_in, stay, fade_out, ..self }
    }
}

impl From<Text> for Title {
    fn from(text: Text) -> Self {
        Self::new(text)
    }
}

impl Localize for BossBar {
    fn localize(&mut self, reader: &dyn Reader) {
        self.title.localize(reader);
    }
}

impl Localize for Sidebar {
    fn localize(&mut self, reader: &dyn Reader) {
        self.title.localize(reader);
        self.lines.localize(reader);
    }
}

impl Localize for ActionBar {
    fn localize(&mut self, reader: &dyn Reader) {
        self.text.localize(reader);
    }
}

impl Localize for TabList {
    fn localize(&mut self, reader: &dyn Reader) {
        self.header.localize(reader);
        self.footer.localize(reader);
    }
}

impl Localize for Title {
    fn localize(&mut self, reader: &dyn Reader) {
        self.title.localize(reader);
        self.subtitle.localize(reader);
    }
}
