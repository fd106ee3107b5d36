//! Leases. A proxy renews all of its own at once, by moving the expiry in its one row. A lease
//! that has lapsed stays good until another proxy takes it.

use std::collections::BTreeMap;

use futures_util::future::try_join_all;
use tokio_postgres::Row;
use uuid::Uuid;
use vestibule_model::StoredRecord;

use super::journal::Journal;
use super::link::Link;
use super::pool::query;
use super::write::Writer;
use super::{LEASE_TERM, Postgres, record};
use crate::error::Result;
use crate::{Claim, News, Token};

const RENEW: &str =
    "INSERT INTO vestibule.proxies AS p VALUES ($1, now() + make_interval(secs => $2))
    ON CONFLICT (id) DO UPDATE SET expires = excluded.expires,
        returned = CASE WHEN p.expires < now() THEN now() ELSE p.returned END";

/// In one order, so that two proxies never wait for each other.
const TAKE_FREE: &str = "INSERT INTO vestibule.leases (account, proxy)
    SELECT account, $1 FROM unnest($2::uuid[]) AS account ORDER BY account
    ON CONFLICT DO NOTHING RETURNING account, token";

const TAKE_CONTESTED: &str = "SELECT $2::uuid, token
    FROM vestibule.lease($1, $2, $3, make_interval(secs => $4)) AS token WHERE token IS NOT NULL";

/// The sum of the tokens tells cheaply whether the leases are those that we think we have.
const SUMMARY: &str = "SELECT (SELECT rules FROM vestibule.meta),
        coalesce(sum(token), 0)::bigint, coalesce(array_agg(account) FILTER (WHERE wanted), '{}')
    FROM vestibule.leases WHERE proxy = $1";

const CREDITS: &str = "SELECT r.* FROM vestibule.records r JOIN vestibule.leases USING (account)
    WHERE proxy = $1 AND name LIKE 'vestibule.credit/%'";

const CHANGED: &str = "SELECT * FROM vestibule.shared
    WHERE (name, revision) NOT IN (SELECT * FROM unnest($1::text[], $2::bigint[]))";

/// Removes this proxy, and those that died too long ago to come back.
const RETIRE: &str = "WITH gone AS (
        DELETE FROM vestibule.proxies WHERE id = $1 OR expires < now() - interval '30 days'
        RETURNING id
    )
    DELETE FROM vestibule.leases WHERE proxy IN (SELECT id FROM gone)";

impl Postgres {
    pub(super) fn renew(&mut self) -> Result<()> {
        self.link.query(RENEW, &[&self.writer.id, &LEASE_TERM.as_secs_f64()])?;
        self.is_enlisted = true;
        Ok(())
    }

    pub(super) fn enlist(&mut self) -> Result<()> {
        if self.is_enlisted { Ok(()) } else { self.renew() }
    }

    pub(super) fn take_leases(
        &mut self,
        accounts: &[Uuid],
        claim: Claim,
    ) -> Result<Vec<(Uuid, Token)>> {
        let lacking = |leases: &BTreeMap<Uuid, Token>| {
            Vec::from_iter(accounts.iter().copied().filter(|it| !leases.contains_key(it)))
        };
        let taken = self.take_free(&lacking(&self.writer.leases))?;
        self.writer.leases.extend(taken);
        let taken = self.take_contested(&lacking(&self.writer.leases), claim)?;
        self.writer.leases.extend(taken);
        Ok(accounts.iter().filter_map(|it| Some((*it, *self.writer.leases.get(it)?))).collect())
    }

    fn take_free(&mut self, accounts: &[Uuid]) -> Result<Vec<(Uuid, Token)>> {
        if accounts.is_empty() {
            return Ok(Vec::new());
        }
        self.enlist()?;
        self.link.query(TAKE_FREE, &[&self.writer.id, &accounts])?.iter().map(lease).collect()
    }

    /// They are sent together, but each is a statement of its own: one that locked several of
    /// another proxy's leases could deadlock with that proxy's write.
    fn take_contested(&self, accounts: &[Uuid], claim: Claim) -> Result<Vec<(Uuid, Token)>> {
        if accounts.is_empty() {
            return Ok(Vec::new());
        }
        let (me, insist, term) = (self.writer.id, claim == Claim::Insist, LEASE_TERM.as_secs_f64());
        let rows = self.link.with(async |client| {
            let (statement, client) = (&client.prepare_cached(TAKE_CONTESTED).await?, &*client);
            let take = |account: Uuid| async move {
                client.query(statement, &[&me, &account, &insist, &term]).await
            };
            Ok(try_join_all(accounts.iter().copied().map(take)).await?)
        })?;
        rows.iter().flatten().map(lease).collect()
    }

    pub(super) fn drop_leases(&self, leases: &[(Uuid, i64)]) -> Result<()> {
        if leases.is_empty() {
            return Ok(());
        }
        let (accounts, tokens): (Vec<_>, Vec<_>) = leases.iter().copied().unzip();
        let sql = "DELETE FROM vestibule.leases
            WHERE (account, token) IN (SELECT * FROM unnest($1::uuid[], $2::bigint[]))";
        self.link.query(sql, &[&accounts, &tokens]).map(drop)
    }

    /// Nothing is noted as seen until all has been read, so a failure loses no news.
    pub(super) fn gather_news(&mut self) -> Result<News> {
        self.renew()?;
        let (names, revisions): (Vec<_>, Vec<&i64>) = self.writer.revisions.iter().unzip();
        let (summary, credits, changed) = self.link.with(async |client| {
            let (me, seen) = ([&self.writer.id as _], [&names as _, &revisions as _]);
            let (summary, credits) = (query(client, SUMMARY, &me), query(client, CREDITS, &me));
            Ok(tokio::try_join!(summary, credits, query(client, CHANGED, &seen))?)
        })?;
        let Some(summary) = summary.first() else { return Ok(News::default()) };
        let (rules, sum): (i64, i64) = (summary.try_get(0)?, summary.try_get(1)?);
        let leases_match = sum == self.writer.leases.values().map(|token| token.0).sum::<i64>();
        let credit = |row: &Row| Ok((row.try_get("account")?, record(row)?));
        let revision = |row: &Row| Ok((row.try_get("name")?, row.try_get("revision")?));
        let revisions = changed.iter().map(revision).collect::<Result<Vec<(String, i64)>>>()?;
        let news = News {
            wanted: summary.try_get(2)?,
            credits: credits.iter().map(credit).collect::<Result<_>>()?,
            shared: changed.iter().map(record).collect::<Result<_>>()?,
            has_new_rules: self.rules_seen != Some(rules),
            lost: if leases_match { Vec::new() } else { self.reconcile()? },
        };
        self.rules_seen = Some(rules);
        self.writer.revisions.extend(revisions);
        Ok(news)
    }

    /// Gives up the leases that we did not know we had, and returns those that we have lost.
    fn reconcile(&mut self) -> Result<Vec<Uuid>> {
        let stored = leases_of(&self.link, self.writer.id)?;
        let own = &self.writer.leases;
        let unknown = stored.iter().filter(|(account, token)| own.get(account) != Some(token));
        self.drop_leases(&Vec::from_iter(unknown.map(|(account, token)| (*account, token.0))))?;
        let is_lost = |account: &Uuid, token: &mut Token| stored.get(account) != Some(&*token);
        Ok(self.writer.leases.extract_if(.., is_lost).map(|(account, _)| account).collect())
    }
}

/// Releases the leases, so that players need not wait for them to lapse. They are kept if there is
/// a journal, whose replay needs them.
impl Drop for Postgres {
    fn drop(&mut self) {
        if self.is_enlisted && !self.journal.as_ref().is_some_and(Journal::is_in_use) {
            let _they_lapse_anyway = retire(&self.link, self.writer.id);
        }
    }
}

pub(super) fn leases_of(link: &Link, proxy: Uuid) -> Result<BTreeMap<Uuid, Token>> {
    let sql = "SELECT account, token FROM vestibule.leases WHERE proxy = $1";
    link.query(sql, &[&proxy])?.iter().map(lease).collect()
}

/// The shared records that are not as `writer` last saw them.
pub(super) fn changed_shared(link: &Link, writer: &Writer) -> Result<Vec<StoredRecord>> {
    let (names, revisions): (Vec<_>, Vec<&i64>) = writer.revisions.iter().unzip();
    link.query(CHANGED, &[&names, &revisions])?.iter().map(record).collect()
}

pub(super) fn retire(link: &Link, proxy: Uuid) -> Result<()> {
    link.query(RETIRE, &[&proxy]).map(drop)
}

fn lease(row: &Row) -> Result<(Uuid, Token)> {
    Ok((row.try_get(0)?, Token(row.try_get(1)?)))
}
