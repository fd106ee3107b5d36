// The whitelist, bans and the player cap, all at the proxy.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { connect, join, startRelay, startSessionServer, writeConfig } from '../support/index.js';
import { order, reloadWith } from '../support/staff.js';

const BANNED = /^multiplayer\.disconnect\.banned/;

async function start(t, config) {
  const sessionServer = await startSessionServer(t);
  const relay = await startRelay(t, { sessionServer, config });
  const refusal = (account) => connect(t, relay.proxy, { account }).untilDisconnected();
  return { ...relay, sessionServer, refusal, account: (...args) => sessionServer.account(...args) };
}

test('a ban gives its reason and its end, follows a rename, and never reaches the backend', async (t) => {
  const uuid = '11111111-2222-4333-8444-555555555555';
  const bans = `[[bans]]\naccount = "${uuid}"\nreason = "Burning the library"\nuntil = 2999-01-31T18:00:00Z`;
  const { account, backend, refusal } = await start(t, { 'access.toml': bans });
  for (const name of ['Griefer', 'Reformed']) {
    const { key, text } = await refusal(account(name, uuid));
    assert.match(key, BANNED);
    assert.match(text, /Burning the library.*2999-01-31 18:00 UTC/s);
  }
  assert.deepEqual(backend.logins, []);
});

test('a ban that has ended is no ban', async (t) => {
  const { account, proxy, backend } = await start(t, {
    'access.toml': '[[bans]]\naccount = "Alex"\nuntil = 2020-01-01',
  });
  await join(t, proxy, { account: account('Alex') });
  assert.deepEqual(backend.logins, ['Alex']);
});

test('a ban on an address shuts out everyone there but those who may ban', async (t) => {
  const { account, backend, proxy, refusal } = await start(t, { 'vestibule.toml': { admins: ['Boss'] } });
  const [boss, kim] = [account('Boss'), account('Kim')];
  await (await join(t, proxy, { account: boss })).quit();
  order(proxy, 'permissions Kim join moderator');
  const moderator = await join(t, proxy, { account: kim });
  order(proxy, 'ban 127.0.0.0/8');
  for (const stranger of [account('Alex'), account('Boss')])
    assert.match((await refusal(stranger)).key, BANNED);
  await join(t, proxy, { account: account('Renamed', boss.uuid) });
  moderator.chat('still here');
  await moderator.untilChat('still here');

  order(proxy, 'unban 127.0.0.0/8');
  reloadWith(proxy, { 'access.toml': { bans: [{ address: '127.0.0.1' }] } });
  assert.match((await refusal(account('Alex'))).key, BANNED);
  await join(t, proxy, { account: kim });
  assert.deepEqual(backend.logins, ['Boss', 'Kim', 'Boss', 'Kim']);
});

test('a new ban removes a player who is on, and a broken file changes nothing', async (t) => {
  const { account, proxy, refusal } = await start(t);
  const [alex, sam] = [account('Alex'), account('Sam')];
  const [banned, bystander] = [
    await join(t, proxy, { account: alex }),
    await join(t, proxy, { account: sam }),
  ];
  writeConfig(proxy.dir, { 'access.toml': { bans: [{ account: 'alex', reason: 'Enough' }] } });
  assert.match((await banned.untilDisconnected()).text, /Enough/);

  writeConfig(proxy.dir, { 'access.toml': '[[bans]]\nacount = "alex"' });
  await proxy.untilLogged(/access\.toml, line 2: unknown field `acount`/);
  assert.match((await refusal(alex)).key, BANNED);
  bystander.chat('still here');
  await bystander.untilChat('still here');
});

test('a login that is held open meets a ban that came meanwhile', async (t) => {
  const { account, backend, proxy } = await start(t);
  const alex = account('Alex');
  const playing = await join(t, proxy, { account: alex });
  const waiting = connect(t, proxy, { account: alex });
  const [acknowledge] = waiting.connection.listeners('success');
  waiting.connection.removeAllListeners('success');
  await waiting.until(() => waiting.profile, 'the login to finish');
  writeConfig(proxy.dir, { 'access.toml': { bans: [{ account: alex.uuid }] } });
  await playing.untilDisconnected();

  acknowledge();
  assert.match((await waiting.untilDisconnected()).key, BANNED);
  assert.deepEqual(backend.logins, ['Alex']);
});

test('the whitelist lets in its accounts and admins, and not whoever takes their names', async (t) => {
  const { account, backend, proxy, refusal } = await start(t, {
    'access.toml': { whitelist: true, allowed: ['Alex'] },
    'vestibule.toml': { admins: ['Boss'] },
  });
  await join(t, proxy, { account: account('Alex') });
  await join(t, proxy, { account: account('Boss') });
  for (const stranger of [account('Sam'), account('Alex'), account('Boss')]) {
    assert.equal((await refusal(stranger)).key, 'multiplayer.disconnect.not_whitelisted');
    await proxy.untilLogged(stranger.uuid);
  }
  assert.deepEqual(backend.logins, ['Alex', 'Boss']);
});

test('a rush of logins does not overshoot the cap, and an admin still gets in', async (t) => {
  const { account, proxy } = await start(t, { 'vestibule.toml': { 'max-players': 2, admins: ['Boss'] } });
  const rush = ['A', 'B', 'C', 'D', 'E'].map((name) => connect(t, proxy, { account: account(name) }));
  await Promise.all(
    rush.map((client) => client.until(() => client.loaded || client.disconnection, 'an answer')),
  );
  assert.equal(rush.filter((client) => client.loaded).length, 2);
  await join(t, proxy, { account: account('Boss') });
});
