//! Leases. A proxy renews all of its own at once, by moving the expiry in its one row. A lease
//! that has lapsed stays good until another proxy takes it.

use std::collections::BTreeMap;

use tokio_postgres::Row;
use uuid::Uuid;

use super::pool::query;
use super::{LEASE_TERM, Postgres, record};
use crate::engine::Result;
use crate::{Claim, News, Token};

const RENEW: &str =
    "INSERT INTO vestibule.proxies AS p VALUES ($1, now() + make_interval(secs => $2))
    ON CONFLICT (id) DO UPDATE SET expires = excluded.expires,
        returned = CASE WHEN p.expires < now() THEN now() ELSE p.returned END";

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
        self.query(RENEW, &[&self.id, &LEASE_TERM.as_secs_f64()])?;
        self.is_enlisted = true;
        Ok(())
    }

    pub(super) fn enlist(&mut self) -> Result<()> {
        if self.is_enlisted { Ok(()) } else { self.renew() }
    }

    /// No lease has the token 0.
    pub(super) fn token_of(&self, account: Uuid) -> i64 {
        self.leases.get(&account).map_or(0, |token| token.0)
    }

    pub(super) fn take_lease(&mut self, account: Uuid, claim: Claim) -> Result<Option<Token>> {
        if let Some(token) = self.leases.get(&account) {
            return Ok(Some(*token));
        }
        self.enlist()?;
        let sql = "SELECT vestibule.lease($1, $2, $3, make_interval(secs => $4))";
        let (insist, term) = (claim == Claim::Insist, LEASE_TERM.as_secs_f64());
        let rows = self.query(sql, &[&self.id, &account, &insist, &term])?;
        let token = rows.first().map_or(Ok(None), |row| row.try_get(0))?.map(Token);
        self.leases.extend(token.map(|token| (account, token)));
        Ok(token)
    }

    pub(super) fn drop_leases(&self, leases: &[(Uuid, i64)]) -> Result<()> {
        if leases.is_empty() {
            return Ok(());
        }
        let (accounts, tokens): (Vec<_>, Vec<_>) = leases.iter().copied().unzip();
        let sql = "DELETE FROM vestibule.leases
            WHERE (account, token) IN (SELECT * FROM unnest($1::uuid[], $2::bigint[]))";
        self.query(sql, &[&accounts, &tokens]).map(drop)
    }

    /// Nothing is noted as seen until all has been read, so a failure loses no news.
    pub(super) fn gather_news(&mut self) -> Result<News> {
        self.renew()?;
        let (names, revisions): (Vec<_>, Vec<&i64>) = self.revisions.iter().unzip();
        let (summary, credits, changed) = self.with(async |client| {
            let (me, seen) = ([&self.id as _], [&names as _, &revisions as _]);
            let (summary, credits) = (query(client, SUMMARY, &me), query(client, CREDITS, &me));
            Ok(tokio::try_join!(summary, credits, query(client, CHANGED, &seen))?)
        })?;
        let Some(summary) = summary.first() else { return Ok(News::default()) };
        let (rules, sum): (i64, i64) = (summary.try_get(0)?, summary.try_get(1)?);
        let is_as_we_think = sum == self.leases.values().map(|token| token.0).sum::<i64>();
        let credit = |row: &Row| Ok((row.try_get("account")?, record(row)?));
        let revision = |row: &Row| Ok((row.try_get("name")?, row.try_get("revision")?));
        let revisions = changed.iter().map(revision).collect::<Result<Vec<(String, i64)>>>()?;
        let news = News {
            wanted: summary.try_get(2)?,
            credits: credits.iter().map(credit).collect::<Result<_>>()?,
            shared: changed.iter().map(record).collect::<Result<_>>()?,
            has_new_rules: self.rules_seen != Some(rules),
            lost: if is_as_we_think { Vec::new() } else { self.reconcile()? },
        };
        self.rules_seen = Some(rules);
        self.revisions.extend(revisions);
        Ok(news)
    }

    /// Gives up the leases that we did not know we had, and returns those that we have lost.
    fn reconcile(&mut self) -> Result<Vec<Uuid>> {
        let sql = "SELECT account, token FROM vestibule.leases WHERE proxy = $1";
        let lease = |row: &Row| Ok((row.try_get(0)?, row.try_get(1)?));
        let rows = self.query(sql, &[&self.id])?;
        let stored = rows.iter().map(lease).collect::<Result<BTreeMap<Uuid, i64>>>()?;
        let unknown = stored.iter().filter(|(account, token)| self.token_of(**account) != **token);
        self.drop_leases(&Vec::from_iter(unknown.map(|(account, token)| (*account, *token))))?;
        let lost =
            self.leases.extract_if(.., |account, token| stored.get(account) != Some(&token.0));
        Ok(lost.map(|(account, _)| account).collect())
    }
}

/// Its players need not wait for its leases to lapse.
impl Drop for Postgres {
    fn drop(&mut self) {
        if self.is_enlisted {
            let _they_lapse_anyway = self.query(RETIRE, &[&self.id]);
        }
    }
}
