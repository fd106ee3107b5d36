// What players cost PostgreSQL, for docs/database.md. It takes two minutes: node --test soak/database.js
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join as path } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { digOre, enterMine } from '../support/games/mine.js';
import { join, runVestibule, startProxy, temporaryDirectory, writeConfig } from '../support/index.js';
import { NEEDS_POSTGRES, startDatabase } from '../support/postgres.js';

const FIXTURE = new URL('../../proxy/store/tests/fixtures/format-1/export.jsonl', import.meta.url);
const VETERAN = '00000000-0000-4000-8000-000000000001';
const [MINERS, SECONDS, ACCOUNTS, BATCH] = [8, 15, 10_000, 2500];

const TALLY = `CREATE TABLE tally (bytes int);
  CREATE FUNCTION tally() RETURNS trigger SECURITY DEFINER LANGUAGE plpgsql
    AS 'BEGIN INSERT INTO public.tally VALUES (octet_length(NEW.data)); RETURN NULL; END';
  CREATE TRIGGER tally AFTER INSERT OR UPDATE ON vestibule.records FOR EACH ROW EXECUTE FUNCTION tally();
  ALTER TABLE tally SET UNLOGGED`;
const TOTALS = `SELECT extract(epoch FROM now()), count(*), coalesce(sum(bytes), 0), pg_current_wal_lsn() - '0/0',
  pg_snapshot_xmax(pg_current_snapshot()) FROM tally`;

test('what a player writes', NEEDS_POSTGRES, async (t) => {
  const database = await startDatabase(t);
  const proxy = await startProxy(t, { env: { VESTIBULE_DATABASE_URL: database.url } });
  await database.sql(TALLY);
  const clients = [];
  for (let n = 0; n < MINERS; n++) clients.push(await join(t, proxy, { name: `Miner${n}`, viewDistance: 2 }));
  for (const client of clients) await enterMine(client);

  async function measure(what, play) {
    await sleep(2000);
    const totals = async () => (await database.sql(TOTALS)).split('|').map(Number);
    const [before, end] = [await totals(), performance.now() + SECONDS * 1000];
    await Promise.all(
      clients.map(async (client) => {
        while (performance.now() < end) await play(client);
      }),
    );
    const [seconds, ...gains] = (await totals()).map((total, index) => total - before[index]);
    const [rows, bytes, wal, commits] = gains.map((gain) => gain / seconds);
    const each = (rate) => (rate / MINERS).toFixed(2);
    t.diagnostic(`${what}, each second: ${commits.toFixed(1)} commits and ${wal.toFixed(0)} B of WAL in all`);
    t.diagnostic(`  for each player: ${each(rows)} rows, ${each(bytes)} B of JSON, ${each(wal)} B of WAL`);
  }
  await measure('idle', () => sleep(100));
  await measure('mining', (client) => digOre(client));
  const connections = `SELECT count(*) FROM pg_stat_activity WHERE application_name = 'vestibule'`;
  t.diagnostic(`connections: ${await database.sql(connections)}`);
});

test('what an account takes', NEEDS_POSTGRES, async (t) => {
  const [database, dir] = [await startDatabase(t), temporaryDirectory(t)];
  const own = readFileSync(FIXTURE, 'utf8')
    .trim()
    .split('\n')
    .map(JSON.parse)
    .filter((line) => line.kind === 'record' && line.account === VETERAN);
  const lines = Array.from({ length: ACCOUNTS }, (_, n) => {
    const [account, name] = [randomUUID(), `player${n}`];
    return [
      { kind: 'account', id: account, name, backend_name: name, claimed_names: [name] },
      { kind: 'name', name, account },
      ...own.map((line) => ({ ...line, account })),
    ];
  }).flat();
  const [file, whole] = [path(dir, 'all.jsonl'), [{ kind: 'vestibule', format: 1 }, ...lines]];
  writeFileSync(
    file,
    [...whole, { kind: 'end', entries: lines.length }].map((it) => JSON.stringify(it)).join('\n'),
  );
  writeConfig(dir, { 'vestibule.toml': { database: { url: database.url } } });
  assert.equal(runVestibule('import', '--dir', dir, file).status, 0);
  const size = `SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables`;
  const [stored, exported] = [await database.sql(size), statSync(file).size].map((it) =>
    Math.round(it / ACCOUNTS),
  );
  t.diagnostic(`an account with ${own.length} records: ${stored} B with indexes, ${exported} B in a backup`);

  // One second of a proxy on which everyone mines.
  await database.sql(`INSERT INTO vestibule.proxies VALUES ('${VETERAN}', now());
    INSERT INTO vestibule.leases (account, proxy) SELECT id, '${VETERAN}' FROM vestibule.accounts LIMIT ${BATCH};
    CREATE TABLE batch AS SELECT * FROM
      (SELECT array_agg(account) held, array_agg(token) tokens FROM vestibule.leases) l,
      (SELECT array_agg(account) a, array_agg(name) n, array_agg(version) v, array_agg(data) d
        FROM vestibule.records JOIN vestibule.leases USING (account)
        WHERE name IN ('pickaxe.progress', 'vestibule.wallet')) r; ANALYZE`);
  for (let serial = 1; serial <= 5; serial++) {
    const before = await database.sql('SELECT pg_current_wal_insert_lsn()');
    const result = await database.sql(`SELECT vestibule.write('${VETERAN}', ${serial}, held, tokens, a, n, v,
      ARRAY(SELECT it || repeat(' ', ${serial}) FROM unnest(d) it), '{}', '{}', '{}', '{}', '{}', '{}', 0),
      round(extract(epoch FROM clock_timestamp() - now()) * 1000), pg_current_wal_insert_lsn() - '${before}' FROM batch`);
    const [isWritten, milliseconds, wal] = result.split('|');
    assert.equal(isWritten, 't', result);
    t.diagnostic(`a write for ${BATCH} miners: ${milliseconds} ms, ${wal} B of WAL`);
  }
});
