//! The store's own connection, and whether the database is away.

use std::cell::RefCell;
use std::sync::Arc;

use deadpool_postgres::Object;
use tokio_postgres::Row;

use super::TIMEOUT;
use super::pool::{Parameters, Pool, query};
use crate::StoreError;
use crate::error::Result;

pub(super) struct Link {
    pub(super) pool: Arc<Pool>,
    /// Why it is away. Until it is back, calls fail at once, so that none waits behind another.
    failure: RefCell<Option<String>>,
}

impl Link {
    pub(super) fn new(pool: Pool) -> Self {
        Self { pool: Arc::new(pool), failure: RefCell::default() }
    }

    pub(super) fn with<T>(&self, work: impl AsyncFnOnce(&mut Object) -> Result<T>) -> Result<T> {
        self.failure.borrow().clone().map_or(Ok(()), |it| Err(StoreError::Database(it)))?;
        let result = self.pool.with(TIMEOUT, work);
        result.inspect_err(|error| *self.failure.borrow_mut() = Some(error.to_string()))
    }

    pub(super) fn query(&self, sql: &str, parameters: &Parameters<'_>) -> Result<Vec<Row>> {
        self.with(async |client| Ok(query(client, sql, parameters).await?))
    }

    /// Lets the next call try the database. Returns whether it was away.
    pub(super) fn forget_failure(&self) -> bool {
        self.failure.take().is_some()
    }
}
