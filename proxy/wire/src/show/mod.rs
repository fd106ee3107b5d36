//! What can be shown over any world, the backend's or a hosted one.

mod click;
mod dialog;
mod effect;
mod hud;
mod item;
mod menu;
mod text;

#[cfg(test)]
mod tests;

pub use dialog::DialogPress;
pub(crate) use hud::SIDEBAR_SLOT;
pub use hud::{SIDEBAR_LINES, SIDEBAR_OBJECTIVE};
pub(crate) use item::put_item;
pub(crate) use text::put_text;
