//! Blocking calls to the database, each with a deadline.

use std::error::Error;
use std::time::Duration;

use deadpool_postgres::{ClientWrapper, Hook, HookError, Manager, Object, PoolError};
use tokio::runtime::{Builder, Runtime};
use tokio_postgres::types::ToSql;
use tokio_postgres::{Client, Config, Row, SimpleQueryMessage};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::{TIMEOUT, tls};
use crate::StoreError;
use crate::error::Result;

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
        let set_up = Hook::async_fn(|client: &mut ClientWrapper, _| {
            Box::pin(async { set_up_session(client).await.map_err(HookError::Backend) })
        });
        let connections =
            deadpool_postgres::Pool::builder(Manager::new(config, tls)).post_create(set_up);
        let mut runtime = Builder::new_multi_thread();
        Ok(Self {
            connections: connections.max_size(CONNECTIONS).build().map_err(|it| described(&it))?,
            runtime: Some(runtime.worker_threads(1).thread_name("database").enable_all().build()?),
        })
    }

    pub(super) fn wait<T>(
        &self,
        timeout: Duration,
        work: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let runtime = self.runtime.as_ref().expect("it is there until the pool is dropped");
        tokio::task::block_in_place(|| runtime.block_on(within(timeout, work)))
    }

    /// A connection that fails is closed, since it may still be busy or in a transaction.
    pub(super) fn with<T>(
        &self,
        timeout: Duration,
        work: impl AsyncFnOnce(&mut Object) -> Result<T>,
    ) -> Result<T> {
        let mut client = self.get()?;
        self.wait(timeout, work(&mut client)).inspect_err(|_| drop(Object::take(client)))
    }

    /// A pooler in transaction mode gives two idle connections the same session. Behind one,
    /// proxies would not hear each other.
    pub(super) fn require_own_sessions(&self) -> Result<()> {
        let (first, second) = (self.get()?, Object::take(self.get()?));
        let is_shared =
            self.wait(TIMEOUT, async { Ok(session(&first).await? == session(&second).await?) })?;
        let advice = "it is behind a pooler in transaction mode; \
            connect directly, or set pool_mode = session";
        if is_shared { Err(StoreError::Database(advice.to_owned())) } else { Ok(()) }
    }

    pub(super) fn get(&self) -> Result<Object> {
        self.wait(TIMEOUT, async {
            self.connections.get().await.map_err(|error| match error {
                PoolError::Backend(error)
                | PoolError::PostCreateHook(HookError::Backend(error)) => error.into(),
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

/// With `SET`, because PgBouncer refuses options in the start-up message.
pub(super) async fn set_up_session(client: &Client) -> Result<(), tokio_postgres::Error> {
    let sql = format!(
        "SET statement_timeout = {}; SET default_transaction_isolation = 'read committed'",
        TIMEOUT.as_millis()
    );
    client.batch_execute(&sql).await
}

/// What tells a session from all others, those of another server behind the same address too.
async fn session(client: &Client) -> Result<Option<String>> {
    let sql = "SELECT pg_backend_pid() || ' ' || pg_postmaster_start_time()";
    Ok(client.simple_query(sql).await?.iter().find_map(|message| match message {
        SimpleQueryMessage::Row(row) => row.get(0).map(str::to_owned),
        _ => None,
    }))
}

pub(super) async fn query(
    client: &Object,
    sql: &str,
    parameters: &Parameters<'_>,
) -> Result<Vec<Row>, tokio_postgres::Error> {
    client.query(&client.prepare_cached(sql).await?, parameters).await
}

pub(super) async fn within<T>(
    timeout: Duration,
    work: impl Future<Output = Result<T>>,
) -> Result<T> {
    let silent = |_| StoreError::Database(format!("the database did not answer in {timeout:?}"));
    tokio::time::timeout(timeout, work).await.map_err(silent)?
}

impl From<tokio_postgres::Error> for StoreError {
    fn from(error: tokio_postgres::Error) -> Self {
        match error.as_db_error() {
            Some(refusal) => Self::Database(format!("the database says: {}", refusal.message())),
            None => described(&error),
        }
    }
}

fn described(error: &(dyn Error + 'static)) -> StoreError {
    let causes = std::iter::successors(Some(error), |&error| error.source());
    let advice = causes.clone().find_map(tls::advice).map(|advice| format!("\n{advice}"));
    let causes = Vec::from_iter(causes.map(ToString::to_string)).join(": ");
    StoreError::Database(causes + &advice.unwrap_or_default())
}
