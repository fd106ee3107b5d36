//! What can be shown over any world, the backend's or a hosted one.

mod dialog;
mod effect;
mod hud;
mod item;
mod menu;
mod tab_list;

mod waypoint;

#[cfg(test)]
mod tests;

pub(crate) use dialog::ACTION_PREFIX;
pub(crate) use hud::SIDEBAR_SLOT;
pub use hud::{SIDEBAR_LINES, SIDEBAR_OBJECTIVE};
pub(crate) use item::put_item;
pub use tab_list::BackendTabList;
