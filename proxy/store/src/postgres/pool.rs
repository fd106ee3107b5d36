//! Blocking calls to the database, each with a deadline.

use std::error::Error;
use std::time::Duration;

use deadpool_postgres::{Manager, Object};
use tokio::runtime::{Builder, Runtime};
use tokio_postgres::types::ToSql;
use tokio_postgres::{Config, Row};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::PATIENCE;
use crate::StoreError;
use crate::engine::Result;

/// One for the store's thread, and one for a backup to begin on.
const CONNECTIONS: usize = 2;

pub(super) struct Pool {
    connections: deadpool_postgres::Pool,
    /// Its one thread drives the connections, and so notices at once when one is closed.
    runtime: Option<Runtime>,
}

pub(super) type Parameters<'a> = [&'a (dyn ToSql + Sync)];

impl Pool {
    pub(super) fn new(config: Config, tls: MakeRustlsConnect) -> Result<Self> {
        let connections = deadpool_postgres::Pool::builder(Manager::new(config, tls));
        let mut runtime = Builder::new_multi_thread();
        Ok(Self {
            connections: connections.max_size(CONNECTIONS).build().map_err(|it| described(&it))?,
            runtime: Some(runtime.worker_threads(1).thread_name("database").enable_all().build()?),
        })
    }

    pub(super) fn wait<T>(
        &self,
        patience: Duration,
        work: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let runtime = self.runtime.as_ref().expect("it is there until the pool is dropped");
        tokio::task::block_in_place(|| runtime.block_on(within(patience, work)))
    }

    /// A connection that fails is closed, since it may still be busy or in a transaction.
    pub(super) fn with<T>(
        &self,
        patience: Duration,
        work: impl AsyncFnOnce(&mut Object) -> Result<T>,
    ) -> Result<T> {
        let mut client = self.get()?;
        self.wait(patience, work(&mut client)).inspect_err(|_| drop(Object::take(client)))
    }

    pub(super) fn get(&self) -> Result<Object> {
        self.wait(PATIENCE, async {
            self.connections.get().await.map_err(|error| match error {
                deadpool_postgres::PoolError::Backend(error) => error.into(),
                other => described(&other),
            })
        })
    }
}

/// A runtime must not wait for its threads where another runtime is running.
impl Drop for Pool {
    fn drop(&mut self) {
        self.runtime.take().into_iter().for_each(Runtime::shutdown_background);
    }
}

pub(super) async fn query(
    client: &Object,
    sql: &str,
    parameters: &Parameters<'_>,
) -> std::result::Result<Vec<Row>, tokio_postgres::Error> {
    client.query(&client.prepare_cached(sql).await?, parameters).await
}

pub(super) async fn within<T>(
    patience: Duration,
    work: impl Future<Output = Result<T>>,
) -> Result<T> {
    let silent = |_| StoreError::Database(format!("the database did not answer in {patience:?}"));
    tokio::time::timeout(patience, work).await.map_err(silent)?
}

impl From<tokio_postgres::Error> for StoreError {
    fn from(error: tokio_postgres::Error) -> Self {
        match error.as_db_error() {
            Some(refusal) => Self::Database(format!("the database says: {}", refusal.message())),
            None => described(&error),
        }
    }
}

fn described(error: &dyn Error) -> StoreError {
    let causes = std::iter::successors(Some(error), |&error| error.source());
    StoreError::Database(Vec::from_iter(causes.map(ToString::to_string)).join(": "))
}
