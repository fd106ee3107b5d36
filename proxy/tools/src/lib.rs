//! What an owner runs beside the proxy. Nothing here needs one that is running.

pub mod doctor;
mod properties;

use vestibule_limits as limits;

pub use self::properties::{Properties, PropertiesError};
