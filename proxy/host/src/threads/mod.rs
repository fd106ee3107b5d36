//! The threads beside the network's and the worlds': one for all modules, one for the store.

mod keeper;
mod modules;
mod storage;

pub(crate) use keeper::Keeper;
pub(crate) use modules::{ModulePost, module_channel};
pub(crate) use storage::{Admission, AdmissionError, Storage, load_shared, storage_channel};
