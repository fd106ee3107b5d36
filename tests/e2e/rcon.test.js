import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  OVERWORLD,
  join,
  runVestibule,
  startRelay,
  startRelayWithRcon,
  temporaryDirectory,
  writeConfig,
} from '../support/index.js';

const hasPickaxe = ({ inventory }) => inventory.some((item) => item?.name.includes('Lv. 1'));

test('without RCON the log says once what it would add, and the relay asks the backend nothing', async (t) => {
  const { backend, proxy } = await startRelay(t);
  const client = await join(t, proxy);
  await client.until(() => client.onGround, 'the landing');
  assert.ok(await client.dig(client.view.position.offset(1, -1, 0)));
  client.command('pickaxe give');
  await client.untilChat('/mine');
  assert.deepEqual((await backend.player()).packets('client_command'), []);
  assert.equal(proxy.log.match(/fill in \[rcon\]/g).length, 1);
});

test('a wrong password is logged once and never shown, and play goes on', async (t) => {
  const { backend, proxy } = await startRelayWithRcon(t, { rcon: { password: 'tr0ub4dor' } });
  const client = await join(t, proxy);
  await client.untilIn(OVERWORLD);
  await backend.until(() => backend.rcon.logins >= 3, 'three attempts');
  assert.equal(proxy.log.match(/refuses the password/g).length, 1);
  assert.doesNotMatch(proxy.log, /tr0ub4dor/);
  assert.deepEqual(backend.rcon.commands, []);
});

test('what could not be done while RCON was down is done when it returns', async (t) => {
  const { backend, proxy } = await startRelayWithRcon(t);
  await proxy.untilLogged('is connected');
  await backend.rcon.stop();
  await proxy.untilLogged('cannot be reached');
  const client = await join(t, proxy);
  client.command('pickaxe give');
  await client.untilChat('as soon as it can');
  await backend.rcon.start();
  await client.until(hasPickaxe, 'the pickaxe', { timeoutMs: 30_000 });
});

test('a crowd that arrives at once shares one connection, one request at a time', async (t) => {
  const { backend, proxy } = await startRelayWithRcon(t);
  const clients = await Promise.all([1, 2, 3, 4, 5].map((n) => join(t, proxy, { name: `Miner${n}` })));
  for (const client of clients) await client.until(hasPickaxe, 'the pickaxe');
  assert.equal(backend.rcon.logins, 1);
});

test('a mistake in [rcon] stops the start, and its message keeps the password to itself', (t) => {
  const mistakes = {
    'address = "127.0.0.1:1"\npassword = 987654': /in quotes/,
    'address = "127.0.0.1:1"\npassword = "987654': /line 3/,
    'password = "987654"': /both `address` and `password`/,
    'address = "127.0.0.1"\npassword = "987654"': /rcon\.port/,
  };
  for (const [table, message] of Object.entries(mistakes)) {
    const dir = temporaryDirectory(t);
    writeConfig(dir, { 'vestibule.toml': `[rcon]\n${table}\n` });
    const { status, output } = runVestibule('run', '--dir', dir, '--offline', '--listen', '127.0.0.1:0');
    assert.notEqual(status, 0);
    assert.match(output, message);
    assert.doesNotMatch(output, /987654/);
  }
});
