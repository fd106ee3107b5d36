// What a restore refuses, what outlives it, and what it says that it has undone.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join as path } from 'node:path';
import { test } from 'node:test';
import { FIXTURE, STORES, backUp, refusal, run, settings } from '../support/data.js';
import {
  join,
  startRelay,
  startSessionServer,
  temporaryDirectory,
  until,
  writeConfig,
} from '../support/index.js';
import { order } from '../support/staff.js';

const RELEASED = readFileSync(path(FIXTURE, 'export.jsonl'), 'utf8');
const STEVE = '00000000-0000-4000-8000-00000000000a';

function fileOf(dir, text) {
  writeFileSync(path(dir, 'file.jsonl'), text);
  return path(dir, 'file.jsonl');
}

for (const [store, needs, start] of STORES) {
  test(`${store} takes no backup that has changed, unless its owner says so`, needs, async (t) => {
    const dir = temporaryDirectory(t);
    writeConfig(dir, settings(await start(t)));
    assert.match(run(dir, 'restore', fileOf(dir, RELEASED)), /older than checksums/);
    const whole = readFileSync(backUp(dir), 'utf8');
    const richer = fileOf(dir, whole.replace('"money":1175', '"money":9175'));
    assert.match(refusal(dir, 'restore', richer), /do not match its checksum[^]*--edited/);
    assert.equal(run(dir, 'export'), whole);
    run(dir, 'restore', '--edited', richer);
    assert.match(run(dir, 'export'), /"money":9175/);
  });

  test(`on ${store} names outlive a restore, which lists what it undoes`, needs, async (t) => {
    const sessionServer = await startSessionServer(t);
    const config = settings({ ...(await start(t)), admins: ['Steve'] });
    const { backend, proxy } = await startRelay(t, { sessionServer, config });
    const visit = async (...account) =>
      (await join(t, proxy, { account: sessionServer.account(...account) })).quit();
    for (const name of ['Helper', 'Gone']) await visit(name);
    ['permissions Helper join admin', 'ban Forgiven Lava'].forEach((line) => order(proxy, line));
    backUp(proxy.dir);

    await visit('Steve', STEVE);
    const later = ['ban Pest Griefing', 'mute Helper 7d', 'unban Forgiven', 'permissions Helper leave admin'];
    [...later, 'whitelist add Steve', 'erase Gone confirm'].forEach((line) => order(proxy, line));
    await proxy.stop();
    const report = run(proxy.dir, 'restore');
    for (const line of [
      /keep their names: 1/,
      /ban of Pest is lifted: for ever, by .*Griefing/,
      /mute of Helper is lifted: until /,
      /ban of Forgiven is back/,
      /rank of Helper .* goes from none to admin/,
      /Steve .* is no longer on the whitelist/,
      /erased data of Gone .* is back/,
    ]) {
      assert.match(report, line);
    }

    await proxy.start();
    await visit('Renamed', STEVE);
    assert.equal(backend.logins.at(-1), 'Steve');
    const stranger = await join(t, proxy, { account: sessionServer.account('Steve') });
    assert.match(backend.logins.at(-1), /^Steve_\d+$/);
    stranger.command('v status');
    await stranger.untilChat(/not allowed|permission|may not/i);
  });
}

test('names outlive the loss of the whole data folder', async (t) => {
  const sessionServer = await startSessionServer(t);
  const { backend, proxy } = await startRelay(t, { sessionServer, config: settings() });
  await join(t, proxy, { account: sessionServer.account('Alex') });
  backUp(proxy.dir);
  await join(t, proxy, { account: sessionServer.account('Steve', STEVE) });
  const names = path(proxy.dir, 'backups/names');
  const isNoted = (file) => readFileSync(path(names, file), 'utf8').includes(STEVE);
  await until(() => existsSync(names) && readdirSync(names).some(isNoted), 'his names to be noted');
  await proxy.kill();
  rmSync(path(proxy.dir, 'data'), { recursive: true });
  assert.match(run(proxy.dir, 'restore'), /keep their names: 1[^]*audit\.log/);
  await proxy.start();
  await join(t, proxy, { account: sessionServer.account('Steve') });
  assert.match(backend.logins.at(-1), /^Steve_\d+$/);
});

test('a slip in a file is named with its line, even in the records of modules that are off', (t) => {
  const dir = temporaryDirectory(t);
  writeConfig(dir, { 'survivors.toml': { enabled: false }, 'limbo.toml': 'not even TOML' });
  const lines = RELEASED.split('\n');
  const lineOf = (part) => lines.findIndex((line) => line.includes(part));
  const check = (index, line, cause) => {
    const error = refusal(dir, 'restore', '--edited', fileOf(dir, lines.with(index, line).join('\n')));
    assert.match(error, new RegExp(`line ${index + 1}: .*${cause}`));
  };
  for (const [part, slip, cause] of [
    ['"backend_name"', '"backendname"', 'unknown field `backendname`'],
    ['"blocks_mined"', '"blocks_minde"', 'blocks_mined'],
    ['"vestibule.wallet"', '"vestibule.walet"', 'did you mean `vestibule.wallet`'],
    ['"until":4953871072', '"untill":4953871072', 'no key "untill"'],
    ['"ban/mallory"', '"bna/mallory"', 'no such rule'],
    ['"by":"[console]"', '"by":7', 'the rule'],
    ['"pickaxe.top","version":1', '"pickaxe.top","version":99', 'a newer Vestibule wrote it'],
    ['"name":"alex","account":"0', '"name":"alex","account":"1', 'no line has the account'],
  ]) {
    check(lineOf(part), lines[lineOf(part)].replace(part, slip), cause);
  }
  const records = lines.filter(
    (line) => /"kind":"record"/.test(line) && !/top\.(endless|.*(easy|hard))/.test(line),
  );
  for (const line of records)
    check(lines.indexOf(line), line.replace(/"data":.*/, '"data":true}'), 'cannot be read');
  assert.ok(!existsSync(path(dir, 'data/store')));
});
