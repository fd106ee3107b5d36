//! The threads beside the network's and the worlds': one for all modules, one for the store.

mod admission;
mod modules;
mod storage;
mod store_worker;

pub(crate) use admission::{Admission, Applicant};
pub(crate) use modules::{ModuleSender, module_channel};
pub(crate) use storage::{Storage, StorageError, load_shared, storage_channel};
pub(crate) use store_worker::{StoreWorker, Unsaved};
