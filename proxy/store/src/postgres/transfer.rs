//! Reading all that the database holds, and replacing it. Each has a connection of its own.

use std::sync::Arc;
use std::time::Duration;

use deadpool_postgres::{ClientWrapper, Object};
use tokio_postgres::Row;
use vestibule_model::SERVER_ACCOUNT;

use super::pool::{Parameters, Pool};
use super::write::Columns;
use super::{LONG_TIMEOUT, Postgres, TIMEOUT, account, random, record};
use crate::dump::Entry;
use crate::error::Result;
use crate::{Snapshot, StoreError};

const PAGE: usize = 1000;

type Parser = fn(&Row) -> Result<Entry>;

const TABLES: [(&str, Parser); 5] = [
    ("vestibule.accounts", |row| account(row).map(Entry::Account)),
    ("vestibule.names", |row| Ok(Entry::Name(row.try_get(0)?, row.try_get(1)?))),
    ("vestibule.shared", |row| Ok(Entry::Record(SERVER_ACCOUNT, record(row)?))),
    ("vestibule.records", |row| Ok(Entry::Record(row.try_get(0)?, record(row)?))),
    ("vestibule.rules", |row| Ok(Entry::Rule(row.try_get(0)?, row.try_get::<_, &str>(1)?.into()))),
];

/// A connection that is in a transaction, which ends with it unless it is committed.
struct Session {
    client: ClientWrapper,
    pool: Arc<Pool>,
}

impl Session {
    fn begin(pool: Arc<Pool>, sql: &str, timeout: Duration) -> Result<Self> {
        let (client, sql) =
            (Object::take(pool.get()?), format!("SET statement_timeout = 0; {sql}"));
        pool.wait(timeout, async { Ok(client.batch_execute(&sql).await?) })?;
        Ok(Self { client, pool })
    }

    fn run(&self, sql: &str) -> Result<()> {
        self.pool.wait(LONG_TIMEOUT, async { Ok(self.client.batch_execute(sql).await?) })
    }

    fn query(&self, sql: &str, parameters: &Parameters<'_>) -> Result<Vec<Row>> {
        self.pool.wait(LONG_TIMEOUT, async { Ok(self.client.query(sql, parameters).await?) })
    }
}

pub(super) fn snapshot(pool: Arc<Pool>) -> Result<Snapshot> {
    let cursors = TABLES.iter().enumerate();
    let cursors = cursors.map(|(n, (table, _))| format!("DECLARE c{n} CURSOR FOR TABLE {table};"));
    let begin =
        format!("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {}", String::from_iter(cursors));
    // The short timeout, because this step blocks the thread that renews the leases.
    let (session, mut table) = (Session::begin(pool, &begin, TIMEOUT)?, 0);
    Ok(Snapshot::of_pages(move || {
        let Some((_, parse)) = TABLES.get(table) else { return Ok(None) };
        let rows = session.query(&format!("FETCH {PAGE} FROM c{table}"), &[])?;
        table += usize::from(rows.len() < PAGE);
        rows.iter().map(parse).collect::<Result<_>>().map(Some)
    }))
}

/// The database, locked against every writer.
pub(crate) struct Replacement(Session);

impl Postgres {
    pub(crate) fn begin_replacement(&self) -> Result<Replacement> {
        let living = "SELECT FROM vestibule.proxies WHERE expires > now()";
        let alone = |rows: Vec<Row>| if rows.is_empty() { Ok(()) } else { Err(StoreError::InUse) };
        // Checked before locking as well, since the lock would stall any proxy that is running.
        alone(self.link.query(living, &[])?)?;
        let lock = "BEGIN; LOCK vestibule.proxies, vestibule.leases, vestibule.names,
            vestibule.accounts, vestibule.shared, vestibule.records, vestibule.rules IN EXCLUSIVE MODE";
        let session = Session::begin(self.link.pool.clone(), lock, LONG_TIMEOUT)?;
        alone(session.query(living, &[])?).map(|()| Replacement(session))
    }
}

impl Replacement {
    /// The leases go too, so that a proxy which was only frozen cannot write over it.
    pub(crate) fn complete(self, mut entries: impl Iterator<Item = Result<Entry>>) -> Result<()> {
        let tables = TABLES.iter().map(|(table, _)| *table).chain(["vestibule.leases"]);
        self.0.run(&String::from_iter(tables.map(|table| format!("DELETE FROM {table};"))))?;
        loop {
            let page = entries.by_ref().take(PAGE).collect::<Result<Vec<_>>>()?;
            if page.is_empty() {
                self.0.run("UPDATE vestibule.meta SET rules = rules + 1")?;
                return self.0.run("COMMIT").map_err(|it| StoreError::OutcomeUnknown(it.into()));
            }
            self.insert(page)?;
        }
    }

    fn insert(&self, page: Vec<Entry>) -> Result<()> {
        let (mut accounts, mut records) = (Vec::new(), Vec::new());
        let (mut names, mut rules) = ((Vec::new(), Vec::new()), (Vec::new(), Vec::new()));
        for entry in page {
            match entry {
                Entry::Account(account) => accounts.push(account),
                Entry::Name(name, holder) => names.extend([(name, holder)]),
                Entry::Record(account, record) => records.push((account, record)),
                Entry::Rule(key, json) => {
                    rules.extend([(key, String::from_utf8_lossy(&json).into_owned())]);
                }
            }
        }
        let accounts = serde_json::json!(accounts).to_string();
        let ((own, shared), revision) = (Columns::of(records.iter()), random().cast_signed());
        let inserts: [(&str, &Parameters<'_>); 5] = [
            (
                "accounts SELECT * FROM json_populate_recordset(NULL::vestibule.accounts, $1::text::json)",
                &[&accounts],
            ),
            ("names SELECT * FROM unnest($1::text[], $2::uuid[])", &[&names.0, &names.1]),
            ("rules SELECT * FROM unnest($1::text[], $2::text[])", &[&rules.0, &rules.1]),
            (
                "records SELECT * FROM unnest($1::uuid[], $2::text[], $3::bigint[], $4::text[])",
                &[&own.accounts, &own.names, &own.versions, &own.data],
            ),
            (
                "shared SELECT *, $4::bigint FROM unnest($1::text[], $2::bigint[], $3::text[])",
                &[&shared.names, &shared.versions, &shared.data, &revision],
            ),
        ];
        inserts.into_iter().try_for_each(|(sql, parameters)| {
            self.0.query(&format!("INSERT INTO vestibule.{sql}"), parameters).map(drop)
        })
    }
}
