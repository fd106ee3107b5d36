// A store that is damaged, gone or the wrong one, and backups that fail.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join as path } from 'node:path';
import { test } from 'node:test';
import { FIXTURE, backUp, refusal, refusedStart, run, settings } from '../support/data.js';
import { money, setBalance } from '../support/games/money.js';
import {
  connect,
  join,
  offlineUuid,
  runVestibule,
  startProxy,
  temporaryDirectory,
  until,
  writeConfig,
} from '../support/index.js';
import { NEEDS_POSTGRES, startDatabase } from '../support/postgres.js';

const METRICS = { metrics: { listen: '127.0.0.1:0' } };

function copyOf(t, dir) {
  const copy = temporaryDirectory(t);
  for (const part of ['data/store', 'backups'])
    cpSync(path(dir, part), path(copy, part), { recursive: true });
  return copy;
}

function rewrite(file, change) {
  writeFileSync(file, change(readFileSync(file)));
}

const flip = (where) => (bytes) => {
  bytes[where(bytes)] ^= 4;
  return bytes;
};

/** The log ends in padding. */
const share = (part) => (bytes) => Math.floor(bytes.findLastIndex((byte) => byte !== 0) * part);

async function monitor(proxy) {
  const said = /metrics are at (http:\/\/127\.0\.0\.1:\d+)/;
  await proxy.untilLogged(said);
  const get = (page) => fetch(`${said.exec(proxy.log)[1]}/${page}`);
  return {
    health: async () => {
      const response = await get('health');
      return `${response.status} ${await response.text()}`;
    },
    metric: async (name) => {
      const lines = (await (await get('metrics')).text()).split('\n');
      return Number(lines.find((line) => line.startsWith(`vestibule_${name} `)).split(' ')[1]);
    },
  };
}

test('after a stop or a crash, a damaged store has all 40 confirmed writes or names its backup', async (t) => {
  const proxy = await startProxy(t, { config: settings() });
  await join(t, proxy);
  const backup = backUp(proxy.dir).slice(proxy.dir.length);
  // So that sled has a snapshot file too.
  await proxy.restart();
  const alex = await join(t, proxy);
  for (let balance = 101; balance <= 140; balance++) {
    alex.command(`pickaxe admin balance Alex money ${balance}`);
    await alex.untilChat(new RegExp(`now .*${balance}`));
    // Within the limit on commands.
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  await proxy.kill();
  const crashed = copyOf(t, proxy.dir);
  await proxy.start();
  await proxy.stop();

  let refusals = 0;
  for (const original of [crashed, proxy.dir]) {
    const snapshot = readdirSync(path(original, 'data/store')).find((name) => name.startsWith('snap.'));
    const harms = [
      ...[0, 0.2, 0.4, 0.6, 0.8, 0.99].map((part) => ['db', flip(share(part))]),
      ...[0.001, 0.5].map((part) => ['db', (bytes) => bytes.subarray(0, share(part)(bytes))]),
      ...[snapshot, 'conf', 'confirmed'].flatMap((file) => [[file, flip(share(0.25))], [file]]),
    ];
    for (const [file, harm] of harms) {
      const dir = copyOf(t, original);
      if (harm) rewrite(path(dir, 'data/store', file), harm);
      else rmSync(path(dir, 'data/store', file));
      const { status, output } = runVestibule('export', '--dir', dir);
      const expected = status === 0 ? ['"money":140'] : ['damaged', backup, 'vestibule restore'];
      expected.forEach((part) => assert.ok(output.includes(part), `${file}: ${output}`));
      refusals += status;
    }
  }
  assert.ok(refusals > 0);

  rewrite(
    path(crashed, 'data/store/db'),
    flip((bytes) => bytes.lastIndexOf('"money":139')),
  );
  assert.match(
    refusedStart(crashed),
    /lacks the last \d+ of its writes[^]*vestibule restore[^]*vestibule recover/,
  );
  run(crashed, 'recover');
  const left = await money(await join(t, await startProxy(t, { dir: crashed })));
  assert.ok([138, 139].includes(left), String(left));
});

test('failed backups, and then damage, show in health, status and the metrics', async (t) => {
  const proxy = await startProxy(t, { config: settings(METRICS) });
  const { health, metric } = await monitor(proxy);
  const alex = await join(t, proxy);
  await setBalance(alex, 'Alex', 100);
  const status = () => run(proxy.dir, 'console', 'status');

  writeFileSync(path(proxy.dir, 'backups'), 'not a folder');
  refusal(proxy.dir, 'backup');
  assert.match(await health(), /^200 degraded\nthe last backup failed: .+/);
  assert.match(status(), /No backup was made/);
  assert.deepEqual([await metric('backup_failing'), await metric('backups_total{outcome="failed"}')], [1, 1]);
  rmSync(path(proxy.dir, 'backups'));
  backUp(proxy.dir);
  assert.deepEqual([await health(), await metric('backup_failing')], ['200 ok\n', 0]);

  rmSync(path(proxy.dir, 'data/store/db'));
  await connect(t, proxy, { name: 'Newcomer' }).untilDisconnected();
  await until(async () => /^503 [^]*needs a restore: it is damaged/.test(await health()), 'damage to show');
  assert.match(status(), /Store: .*damaged/);
  assert.equal(await metric('store_damaged'), 1);
  backUp(proxy.dir);
  await proxy.kill();
  run(proxy.dir, 'restore');
  await proxy.start();
  assert.equal(await money(await join(t, proxy)), 100);
});

test('a record that keeps its player out shows too', NEEDS_POSTGRES, async (t) => {
  const database = await startDatabase(t);
  const proxy = await startProxy(t, { config: settings({ ...METRICS, database: { url: database.url } }) });
  const { health, metric } = await monitor(proxy);
  await database.sql(
    `INSERT INTO vestibule.records VALUES ('${offlineUuid('Sam')}', 'vestibule.wallet', 1, '7')`,
  );
  await connect(t, proxy, { name: 'Sam' }).untilDisconnected();
  assert.match(await health(), /^200 degraded\nSam cannot join.*vestibule\.wallet/);
  assert.match(run(proxy.dir, 'console', 'status'), /Sam cannot join/);
  assert.equal(await metric('unreadable_records_total'), 1);
});

test('with backups, a missing store is refused until it is restored or reset', async (t) => {
  const dir = temporaryDirectory(t);
  run(dir, 'import', path(FIXTURE, 'export.jsonl'));
  const [before, backup] = [run(dir, 'export'), backUp(dir)];
  assert.match(refusal(dir, 'reset'), /holds accounts/);

  rmSync(path(dir, 'data'), { recursive: true });
  for (const error of [refusedStart(dir), refusal(dir, 'backup'), refusedStart(dir)]) {
    const parts = ['missing', backup, `vestibule restore --dir ${dir}`, `vestibule reset --dir ${dir}`];
    parts.forEach((part) => assert.ok(error.includes(part), error));
  }
  run(dir, 'restore');
  assert.equal(run(dir, 'export'), before);

  const store = path(dir, 'data/store');
  readdirSync(store).forEach((name) => rmSync(path(store, name), { recursive: true }));
  assert.match(refusedStart(dir), /no accounts, though its backups have/);
  const [, kept] = /kept in (.*before-reset.*)/.exec(run(dir, 'reset'));
  assert.deepEqual([existsSync(backup), readdirSync(kept).length], [false, 1]);
  assert.equal(await money(await join(t, await startProxy(t, { dir }))), 0);
});

test('a URL that is set or lost never starts the proxy on the wrong store', NEEDS_POSTGRES, async (t) => {
  const [dir, database] = [temporaryDirectory(t), await startDatabase(t)];
  const use = (it) => writeConfig(dir, settings(it ? { database: { url: it.url } } : {}));
  const [first, second, third] = [1, 2, 3].map((number) => path(dir, `${number}.jsonl`));
  run(dir, 'import', path(FIXTURE, 'export.jsonl'));
  run(dir, 'export', first);

  use(database);
  assert.match(refusedStart(dir), /has not been moved into it[^]*vestibule export[^]*vestibule reset/);
  run(dir, 'restore', first);
  const proxy = await startProxy(t, { dir });
  await join(t, proxy, { name: 'Later' });
  await proxy.stop();
  run(dir, 'export', second);

  const backup = backUp(dir);
  use(await database.another());
  assert.ok(refusedStart(dir).includes(`The newest backup is ${backup}`));

  use(undefined);
  assert.match(refusedStart(dir), /last ran on PostgreSQL[^]*VESTIBULE_DATABASE_URL[^]*vestibule recover/);
  assert.match(refusal(dir, 'backup'), /last ran on PostgreSQL/);
  rmSync(path(dir, 'data/store'), { recursive: true });
  assert.match(refusedStart(dir), /last ran on PostgreSQL/);
  run(dir, 'restore', second);
  await proxy.start();
  assert.match(run(dir, 'console', 'find', 'Later'), /offline/);
  await join(t, proxy, { name: 'Latest' });
  await proxy.stop();
  run(dir, 'export', third);

  use(database);
  assert.match(refusedStart(dir), /database is not up to date[^]*vestibule export[^]*vestibule recover/);
  for (const command of ['backup', 'reset']) assert.match(refusal(dir, command), /not up to date/);
  run(dir, 'recover');
  assert.doesNotMatch(run(dir, 'export'), /Latest/);

  use(undefined);
  run(dir, 'recover');
  use(database);
  run(dir, 'restore', third);
  assert.match(run(dir, 'export'), /Latest/);
});
