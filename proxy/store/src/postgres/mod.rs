//! The store that several proxies share. `migrations/1.sql` has the schema.

mod exchange;
mod leases;
mod pool;
mod schema;
mod tls;
mod transfer;
mod url;
mod write;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::Duration;

use deadpool_postgres::Object;
use tokio_postgres::Row;
use tokio_postgres::error::SqlState;
use uuid::Uuid;
use vestibule_api::runtime::{Account, SERVER_ACCOUNT, StoredRecord, Writes};

pub use self::exchange::{Exchange, Heard, Line};
use self::pool::{Parameters, Pool, query};
pub use self::url::DatabaseUrl;
use crate::engine::{Engine, Result};
use crate::{Claim, News, Snapshot, StoreError, Token, Written};

/// How long a proxy keeps its leases after its last sign of life, by the database's clock.
pub const LEASE_TERM: Duration = Duration::from_secs(10);

/// For a connection or a statement. Half a term, so that one hung call costs no lease.
const PATIENCE: Duration = Duration::from_secs(5);

/// For a migration, and for each step of a backup or a restore.
const LONG_PATIENCE: Duration = Duration::from_secs(600);

pub(crate) struct Postgres {
    pool: Arc<Pool>,
    exchange: Exchange,
    /// This run of this proxy.
    id: Uuid,
    /// Whether it has a row among the proxies. A tool that only reads or admits never has.
    is_enlisted: bool,
    /// Why it is away. Until it is back, calls fail at once, so that none waits behind another.
    failure: RefCell<Option<String>>,
    leases: BTreeMap<Uuid, Token>,
    /// The number of the last write whose outcome is known.
    serial: i64,
    /// Of each shared record, as this proxy last saw it.
    revisions: BTreeMap<String, i64>,
    rules_seen: Option<i64>,
}

impl Postgres {
    pub(crate) fn connect(url: &DatabaseUrl) -> Result<Self> {
        let tls = url.trust.connector()?;
        let pool = Pool::new((*url.config).clone(), tls.clone())?;
        pool.with(LONG_PATIENCE, schema::migrate)?;
        let id = Uuid::from_u64_pair(random(), random());
        Ok(Self {
            pool: Arc::new(pool),
            exchange: Exchange::new(url.config.clone(), tls, id),
            id,
            is_enlisted: false,
            failure: RefCell::default(),
            leases: BTreeMap::new(),
            serial: 0,
            revisions: BTreeMap::new(),
            rules_seen: None,
        })
    }

    fn with<T>(&self, work: impl AsyncFnOnce(&mut Object) -> Result<T>) -> Result<T> {
        self.failure.borrow().clone().map_or(Ok(()), |it| Err(StoreError::Database(it)))?;
        let result = self.pool.with(PATIENCE, work);
        result.inspect_err(|error| *self.failure.borrow_mut() = Some(error.to_string()))
    }

    fn query(&self, sql: &str, parameters: &Parameters<'_>) -> Result<Vec<Row>> {
        self.with(async |client| Ok(query(client, sql, parameters).await?))
    }
}

impl Engine for Postgres {
    fn recover(&mut self) -> Result<()> {
        match self.failure.take() {
            Some(_) if self.is_enlisted => self.renew(),
            Some(_) => self.query("SELECT", &[]).map(drop),
            None => Ok(()),
        }
    }

    fn account(&self, id: Uuid) -> Result<Option<Account>> {
        let rows = self.query("SELECT * FROM vestibule.accounts WHERE id = $1", &[&id])?;
        rows.first().map(account).transpose()
    }

    fn holder_of(&self, name: &str) -> Result<Option<Uuid>> {
        let sql = "SELECT account FROM vestibule.names WHERE name = $1";
        // No name has one, and the database would refuse it.
        let rows = self.query(sql, &[&name.to_ascii_lowercase().replace('\0', " ")])?;
        Ok(rows.first().map(|row| row.try_get(0)).transpose()?)
    }

    fn has_backend_name(&self, name: &str) -> Result<bool> {
        let sql = r#"SELECT FROM vestibule.accounts WHERE lower(backend_name COLLATE "C") = $1"#;
        Ok(!self.query(sql, &[&name.to_ascii_lowercase()])?.is_empty())
    }

    fn renamed(&self) -> Result<Vec<Account>> {
        let sql = r#"SELECT a.* FROM vestibule.accounts a
            JOIN vestibule.names n ON (n.name, n.account) = (lower(a.name COLLATE "C"), a.id)
            WHERE a.name <> a.backend_name"#;
        self.query(sql, &[])?.iter().map(account).collect()
    }

    /// Whoever inserts the name's row is the first to have had it: `xmax` is 0 in a new row.
    fn admit(
        &mut self,
        Account { id, name, backend_name, .. }: Account,
    ) -> Result<Option<Account>> {
        let sql = "WITH claim AS (
                INSERT INTO vestibule.names VALUES ($4, $1)
                ON CONFLICT (name) DO UPDATE SET account = $1 RETURNING xmax = 0 AS is_first
            )
            INSERT INTO vestibule.accounts AS a
            SELECT $1, $2::text, $3, CASE WHEN is_first THEN ARRAY[$2::text] ELSE '{}' END FROM claim
            ON CONFLICT (id) DO UPDATE
            SET name = excluded.name, claimed_names = a.claimed_names || excluded.claimed_names
            RETURNING *";
        let key = name.to_ascii_lowercase();
        self.with(async |client| {
            match query(client, sql, &[&id, &name, &backend_name, &key]).await {
                Err(error) if error.code() == Some(&SqlState::UNIQUE_VIOLATION) => Ok(None),
                rows => rows?.first().map(account).transpose(),
            }
        })
    }

    fn forget_names(&mut self, Account { id, name, claimed_names, .. }: &Account) -> Result<()> {
        let sql = "WITH orphans AS (UPDATE vestibule.names SET account = $4 WHERE account = $1)
            UPDATE vestibule.accounts SET name = $2, claimed_names = $3 WHERE id = $1";
        self.query(sql, &[id, name, claimed_names, &Uuid::nil()]).map(drop)
    }

    fn records(&self, account: Uuid) -> Result<Vec<StoredRecord>> {
        let rows = match account {
            SERVER_ACCOUNT => self.query("SELECT * FROM vestibule.shared ORDER BY name", &[]),
            _ => {
                let sql = "SELECT * FROM vestibule.records WHERE account = $1 ORDER BY name";
                self.query(sql, &[&account])
            }
        };
        rows?.iter().map(record).collect()
    }

    fn write(&mut self, writes: &Writes) -> Result<Written> {
        self.write_fenced(writes)
    }

    fn erase_records(&mut self, account: Uuid) -> Result<Written> {
        let sql = "WITH fence AS (
                SELECT account FROM vestibule.leases WHERE (account, token) = ($1, $2) FOR SHARE
            ), erased AS (DELETE FROM vestibule.records WHERE account = (SELECT account FROM fence))
            SELECT FROM fence";
        let rows = self.query(sql, &[&account, &self.token_of(account)])?;
        Ok(if rows.is_empty() { Written::Overtaken } else { Written::Done })
    }

    fn rules(&self) -> Result<Vec<(String, Vec<u8>)>> {
        let rows = self.query("SELECT key, data FROM vestibule.rules ORDER BY key", &[])?;
        rows.iter().map(|row| Ok((row.try_get(0)?, row.try_get::<_, &str>(1)?.into()))).collect()
    }

    fn set_rule(&mut self, key: &str, json: Option<&[u8]>) -> Result<()> {
        let sql = "WITH removed AS (
                DELETE FROM vestibule.rules WHERE key = $1 AND $2::text IS NULL
            ), added AS (
                INSERT INTO vestibule.rules SELECT $1, $2 WHERE $2 IS NOT NULL
                ON CONFLICT (key) DO UPDATE SET data = excluded.data
            )
            UPDATE vestibule.meta SET rules = rules + 1 RETURNING pg_notify('vestibule_news', '')";
        self.query(sql, &[&key, &json.map(String::from_utf8_lossy)]).map(drop)
    }

    fn snapshot(&mut self) -> Result<Snapshot> {
        transfer::snapshot(self.pool.clone())
    }

    fn lease(&mut self, account: Uuid, claim: Claim) -> Result<Option<Token>> {
        self.take_lease(account, claim)
    }

    fn release(&mut self, accounts: &[Uuid]) {
        let held = accounts.iter().filter_map(|it| Some((*it, self.leases.remove(it)?.0)));
        let held = Vec::from_iter(held);
        let _the_next_news_tries_again = self.drop_leases(&held);
    }

    fn news(&mut self) -> Result<News> {
        self.gather_news()
    }

    fn exchange(&self) -> Option<Exchange> {
        Some(self.exchange.clone())
    }
}

fn account(row: &Row) -> Result<Account> {
    Ok(Account {
        id: row.try_get("id")?,
        name: row.try_get("name")?,
        backend_name: row.try_get("backend_name")?,
        claimed_names: row.try_get("claimed_names")?,
    })
}

fn record(row: &Row) -> Result<StoredRecord> {
    let (name, json) = (row.try_get("name")?, row.try_get::<_, &str>("data")?.into());
    let version = u32::try_from(row.try_get::<_, i64>("version")?);
    let version = version.map_err(|_| StoreError::Damaged(format!("the version of `{name}`")))?;
    Ok(StoredRecord { name, version, json })
}

fn random() -> u64 {
    RandomState::new().hash_one(())
}
