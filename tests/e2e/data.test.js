// Backups, restores, exports, imports and erasure, as an owner does them.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join as path } from 'node:path';
import { describe, test } from 'node:test';
import { FIXTURE, FIXTURE_ALEX, STORES, refusal, run, settings } from '../support/data.js';
import { balance, money, setBalance } from '../support/games/money.js';
import {
  awaitVestibule,
  connect,
  join,
  startProxy,
  startRelay,
  startSessionServer,
  temporaryDirectory,
  until,
  writeConfig,
} from '../support/index.js';
import { NEEDS_POSTGRES, PASSWORD, startDatabase } from '../support/postgres.js';

const backups = (dir) => (existsSync(path(dir, 'backups')) ? readdirSync(path(dir, 'backups')) : []);
const entries = (text) => text.trimEnd().split('\n').slice(1, -1).sort();

function fixtureFolder(t) {
  const dir = temporaryDirectory(t);
  cpSync(path(FIXTURE, 'store'), path(dir, 'data/store'), { recursive: true });
  return dir;
}

for (const [store, needs, start] of STORES) {
  describe(store, needs, () => {
    test('is backed up live and restored, and the restore can be undone', async (t) => {
      const proxy = await startProxy(t, { config: settings(await start(t)) });
      const alex = await join(t, proxy);
      await setBalance(alex, 'Alex', 100);
      alex.command('v backup');
      await alex.untilChat('Backed up to');
      await setBalance(alex, 'Alex', 200);
      assert.match(run(proxy.dir, 'backup'), /Backed up to .*backup-.*\.jsonl/);
      await setBalance(alex, 'Alex', 300);
      assert.match(refusal(proxy.dir, 'restore'), /already running[^]*Stop every proxy/);

      const restore = async (...file) => {
        await proxy.stop();
        const output = run(proxy.dir, 'restore', ...file);
        await proxy.start();
        return [await money(await join(t, proxy)), /kept in (.*)/.exec(output)[1]];
      };
      const [restored, replaced] = await restore();
      assert.equal(restored, 200);
      assert.equal((await restore(replaced))[0], 300);
    });

    test('erases a player, online, from the boards of modules that are off too', async (t) => {
      const [dir, sessionServer] = [temporaryDirectory(t), await startSessionServer(t)];
      writeConfig(dir, { ...settings(await start(t)), 'survivors.toml': { enabled: false } });
      run(dir, 'import', path(FIXTURE, 'export.jsonl'));
      const { backend, proxy } = await startRelay(t, { dir, sessionServer });
      const client = await join(t, proxy, { account: sessionServer.account('Alexandra', FIXTURE_ALEX) });
      const traces = () => {
        const backup = readFileSync(/to (.*)/.exec(run(dir, 'backup'))[1], 'utf8');
        const isTheirs = (line) => line.includes(FIXTURE_ALEX) || line.includes('Alexandra');
        return backup.split('\n').filter((line) => isTheirs(line) && !line.includes('vestibule.credit'));
      };
      assert.ok(traces().some((line) => line.includes('survivors.top')));

      assert.match(refusal(dir, 'console', 'erase', 'Alexandra'), /add confirm/);
      // It can outlast the proxy's wait for a kicked client, which must go on reading meanwhile.
      const erased = await awaitVestibule('console', '--dir', dir, 'erase', 'Alexandra', 'confirm');
      assert.equal(erased.status, 0, erased.output);
      assert.match(erased.output, /Erased the data of Alexandra/);
      assert.match((await client.untilDisconnected()).text, /erased your data/);
      const left = { kind: 'account', id: FIXTURE_ALEX, name: 'Alex', backend_name: 'Alex' };
      const [account, ...others] = traces().map(JSON.parse);
      assert.deepEqual(account, { ...left, claimed_names: ['Alex'] });
      assert.deepEqual(
        others.map(({ key }) => key),
        [`erased/${FIXTURE_ALEX}`],
      );
      assert.match(refusal(dir, 'console', 'find', 'Alexandra'), /ever joined/);

      await join(t, proxy, { account: sessionServer.account('Alex') });
      assert.match(backend.logins.at(-1), /^Alex_\d+$/);
      const returned = await join(t, proxy, { account: sessionServer.account('Alexandra', FIXTURE_ALEX) });
      assert.deepEqual(await balance(returned), { money: 0, tokens: 0 });
    });
  });
}

test('a ban outlasts an erasure, and can still be lifted by name', async (t) => {
  const proxy = await startProxy(t, { config: settings() });
  await setBalance(await join(t, proxy), 'Alex', 100);
  run(proxy.dir, 'console', 'ban', 'Alex');
  assert.match(run(proxy.dir, 'console', 'erase', 'Alex', 'confirm'), /names are kept/);
  assert.match((await connect(t, proxy).untilDisconnected()).key, /banned/);
  run(proxy.dir, 'console', 'unban', 'Alex');
  assert.equal(await money(await join(t, proxy)), 0);
});

test('backups are made on a schedule, and the oldest go', async (t) => {
  const proxy = await startProxy(t, { config: settings({ backups: { 'every-hours': 0.0001, keep: 2 } }) });
  await join(t, proxy);
  const whole = () => backups(proxy.dir).filter((name) => name.startsWith('backup-'));
  const first = await until(() => whole()[0], 'a backup');
  await until(() => !whole().includes(first) && whole().length === 2, 'two newer ones in its place');
});

test('a damaged store names its newest backup, which mends it', async (t) => {
  const dir = fixtureFolder(t);
  const [before, [, backup]] = [run(dir, 'export'), /to (.*)/.exec(run(dir, 'backup'))];
  writeFileSync(path(dir, 'data/store/db'), 'ruined');
  for (const command of [['run', '--offline', '--listen', '127.0.0.1:0'], ['backup']]) {
    const error = refusal(dir, ...command);
    assert.ok(
      ['damaged', backup, 'vestibule restore'].every((part) => error.includes(part)),
      error,
    );
  }
  assert.match(run(dir, 'restore'), /kept in .*store\.replaced-/);
  assert.equal(run(dir, 'export'), before);
});

test('an import takes only a whole file, into an empty store', async (t) => {
  const [dir, file] = [temporaryDirectory(t), path(temporaryDirectory(t), 'export.jsonl')];
  assert.match(refusal(dir, 'export'), /no store/);
  assert.match(refusal(dir, 'restore'), /no backup/);
  const source = fixtureFolder(t);
  run(source, 'export', file);
  assert.match(refusal(source, 'export', file), /exists already/);
  const whole = readFileSync(file, 'utf8');
  writeFileSync(`${file}.cut`, whole.slice(0, whole.lastIndexOf('{')));
  assert.match(refusal(dir, 'import', `${file}.cut`), /cut off/);
  run(dir, 'import', file);
  assert.match(refusal(dir, 'import', file), /never merges/);
  assert.equal(run(dir, 'export'), whole);
  await startProxy(t, { dir });
  assert.match(refusal(dir, 'export'), /already running[^]*backup/);
});

test('a store moves to PostgreSQL and back with nothing lost', NEEDS_POSTGRES, async (t) => {
  const [first, second, third] = [fixtureFolder(t), temporaryDirectory(t), temporaryDirectory(t)];
  writeConfig(second, settings({ database: { url: (await startDatabase(t)).url } }));
  for (const [from, to] of [
    [first, second],
    [second, third],
  ]) {
    run(from, 'export', path(from, 'out.jsonl'));
    run(to, 'import', path(from, 'out.jsonl'));
  }
  assert.ok(!existsSync(path(second, 'data/store')));
  assert.deepEqual(
    entries(run(third, 'export')),
    entries(readFileSync(path(FIXTURE, 'export.jsonl'), 'utf8')),
  );
});

test('every module reads its records of format 1', async (t) => {
  const sessionServer = await startSessionServer(t);
  const proxy = await startProxy(t, { dir: fixtureFolder(t), sessionServer });
  const client = await join(t, proxy, { account: sessionServer.account('Alexandra', FIXTURE_ALEX) });
  assert.deepEqual(await balance(client), { money: 1175, tokens: 56 });
  assert.equal(await money(client, 'Alex'), 34, 'a credit that was still on its way');
  client.command('deliveries');
  await client.untilChat(/speed 300/);
  client.command('baltop');
  await client.untilChat(/1\. Alex/);
  client.command('pickaxe sales');
  await client.untilChat(/diamond/);
  client.command('mbs top');
  assert.match(JSON.stringify(await client.untilDialog('leaderboards')), /1\. Alex/);
  client.command('mbs summary');
  await client.untilDialog('Victory');
  client.command('v bans');
  await client.untilChat(/Mallory/);
});

/** A folder whose store is the fixture's export, as `edit` leaves it. */
function editedFixture(t, edit) {
  const dir = temporaryDirectory(t);
  writeFileSync(path(dir, 'edited.jsonl'), edit(readFileSync(path(FIXTURE, 'export.jsonl'), 'utf8')));
  run(dir, 'import', path(dir, 'edited.jsonl'));
  return dir;
}

test(
  "a later release's leaderboard asks for that release, and is not called damage",
  NEEDS_POSTGRES,
  async (t) => {
    const [dir, database] = [temporaryDirectory(t), await startDatabase(t)];
    writeConfig(dir, settings({ database: { url: database.url } }));
    run(dir, 'import', path(FIXTURE, 'export.jsonl'));
    await database.sql("UPDATE vestibule.shared SET version = 99 WHERE name = 'pickaxe.top'");
    const error = refusal(dir, 'run', '--offline', '--listen', '127.0.0.1:0');
    assert.match(error, /pickaxe\.top.*use a newer one/);
    assert.doesNotMatch(error, /damaged|restore/);
  },
);

test("a delivery that fell off the staff's list is back when its player joins", async (t) => {
  const dir = editedFixture(t, (text) => text.replace(/("modules\.deliveries".*?"data":).*/, '$1[]}'));
  const sessionServer = await startSessionServer(t);
  const proxy = await startProxy(t, { dir, sessionServer });
  const client = await join(t, proxy, { account: sessionServer.account('Alexandra', FIXTURE_ALEX) });
  client.command('deliveries');
  await client.untilChat(/Alexandra 1 in \?, charged/);
});

test("the database's password is shown in no error", async (t) => {
  const dir = temporaryDirectory(t);
  const url = `postgres://kim:${PASSWORD}@127.0.0.1`;
  for (const text of [
    `database = "${url}"`,
    `[database]\nulr = "${url}"`,
    `[database]\nurl = "${url}`,
    `[database]\nurl = ["${url}"]`,
    `[database]\nurl = "${url}?sslmode=yes"`,
    `[database]\nurl = "${url.replace('-', '@')}"`,
  ]) {
    writeConfig(dir, { 'vestibule.toml': text });
    for (const command of ['check', 'backup']) assert.doesNotMatch(refusal(dir, command), /sesame/);
  }
});

test('a database that refuses stops the start, with the cause', NEEDS_POSTGRES, async (t) => {
  const [dir, database] = [temporaryDirectory(t), await startDatabase(t)];
  writeConfig(dir, settings({ database: { url: database.url.replace(PASSWORD, 'shut-sesame') } }));
  const start = () => refusal(dir, 'run', '--offline', '--listen', '127.0.0.1:0');
  const wrong = start();
  await database.crash();
  const down = start();
  assert.match(wrong, /postgres:\/\/localhost:\d+\/network.*password authentication failed/);
  assert.match(down, /Connection refused/);
  assert.doesNotMatch(wrong + down, /sesame/);
});
