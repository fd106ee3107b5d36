//! The threads beside the network's and the worlds': one for all modules, one for the store.

mod admission;
mod keeper;
mod modules;
mod storage;

pub(crate) use admission::{Admission, Applicant};
pub(crate) use keeper::{Keeper, Unsaved};
pub(crate) use modules::{ModulePost, module_channel};
pub(crate) use storage::{AdmissionError, Storage, load_shared, storage_channel};
