import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HUB, OVERWORLD, connect, join, ping, startSessionServer } from '../support/index.js';
import { reached, startNetwork } from '../support/network.js';
import { ask, awaitOrder, order, reloadWith } from '../support/staff.js';

const TWO = { lobby: {}, arena: {} };
const listed = (client) => [...client.view.entities.players.values()].map(({ name }) => name).sort();

test('/server and its dialog move a player, and /play returns to the last backend', async (t) => {
  const { lobby, arena, proxy } = await startNetwork(t, TWO);
  const client = await join(t, proxy);
  await lobby.player();
  assert.deepEqual(await client.complete('/server '), ['arena', 'lobby']);
  client.command('server ARENA');
  await arena.player();
  await lobby.until(() => lobby.players.length === 0, 'the lobby to be left');

  client.command('hub');
  await client.untilIn(HUB);
  client.command('play');
  await arena.player();
  client.command('server');
  const { buttons } = await client.untilDialog('Servers');
  assert.deepEqual(
    buttons.slice(0, 2).map(({ label }) => label),
    ['arena (you are here)', 'lobby (0 playing)'],
  );
  client.clickDialog('lobby');
  await lobby.player();
});

test('a switch that fails leaves the player where they were, with the reason', async (t) => {
  const { lobby, arena, proxy } = await startNetwork(t, TWO);
  const client = await join(t, proxy);
  const stay = await lobby.player();
  arena.bans.set('Alex', 'Griefing');
  await ask(client, 'server arena', /\[arena\] The server did not let you in.*Griefing/);
  arena.interceptOnce('login', () => {});
  client.command('server arena');
  client.chat('still here');
  await client.untilChat('<Alex> still here');
  await client.untilChat('[arena] The server is not answering');
  await arena.die();
  await ask(client, 'server arena', '[arena] The server is not answering');
  await ask(client, 'server moon', 'is not one of: arena, lobby');
  stay.damage();
  await client.until(() => client.packets('damage_event').length, 'the damage');
  await ask(client, 'server arena', 'cannot leave while in a fight');
  assert.deepEqual([lobby.players, client.view.logins], [[stay], [OVERWORLD]]);
});

test('a lost backend is followed by the next that is up, then by the hub, and back', async (t) => {
  const { first, second, third, proxy } = await startNetwork(t, { first: {}, second: {}, third: {} });
  const client = await join(t, proxy);
  await first.player();
  await second.die();
  await proxy.untilLogged(/cannot be reached.*second/);
  assert.match(order(proxy, 'status'), /Backend second at .*: down/);
  await first.shutDown();
  await third.player();
  await client.untilChat('[first] The server has shut down');
  assert.ok(!client.view.chat.some((line) => line.includes('[second]')), 'it was known to be down');

  await third.die();
  await client.untilIn(HUB);
  await second.start();
  await second.player();
});

test('a fallback that refuses a player leaves them in the hub, and is not asked again', async (t) => {
  const { lobby, arena, proxy } = await startNetwork(t, TWO);
  const client = await join(t, proxy);
  arena.bans.set('Alex', 'Griefing');
  await lobby.shutDown();
  await client.untilIn(HUB);
  await ask(client, 'server lobby', '[lobby] The server is not answering');
  await lobby.start();
  await lobby.player();
  assert.deepEqual(arena.logins, ['Alex']);
});

test('a forced host chooses the backend and its entry, unless it is closed to the player', async (t) => {
  const tables = {
    lobby: {},
    arena: { hosts: ['arena.example'] },
    vault: { hosts: ['vault.example'], restricted: true },
  };
  const { lobby, arena, vault, proxy } = await startNetwork(t, tables, { own: { 'server-list': 'backend' } });
  await join(t, reached(proxy, { typedHost: 'Arena.Example.' }));
  await arena.player();
  await lobby.die();
  assert.equal((await ping(reached(proxy, { typedHost: 'arena.example' }))).players.max, 20);
  await lobby.start();

  const sam = await join(t, reached(proxy, { typedHost: 'vault.example' }), { name: 'Sam' });
  await ask(sam, 'server vault', 'is not one of: arena, lobby');
  assert.deepEqual(vault.logins, []);
  order(proxy, 'permissions Sam grant vestibule.server.vault');
  sam.command('server vault');
  await vault.player('Sam');

  order(proxy, 'permissions Sam unset vestibule.server.vault');
  order(proxy, 'permissions Sam join moderator');
  order(proxy, 'send Sam hub');
  await sam.untilIn(HUB);
  await ask(sam, 'v send Sam vault', 'do not have permission');
  sam.command('play');
  await sam.untilIn(OVERWORLD);
  assert.deepEqual(vault.logins, ['Sam']);
});

test('players on different backends share one chat and one tab list', async (t) => {
  const { arena, proxy } = await startNetwork(t, TWO);
  const [alex, sam] = [await join(t, proxy), await join(t, proxy, { name: 'Sam' })];
  sam.command('server arena');
  await arena.player('Sam');
  alex.chat('hello');
  sam.chat('goodbye');
  for (const client of [alex, sam]) {
    await client.until(({ chat }) => chat.filter((line) => line.startsWith('<')).length === 2, 'both lines');
    assert.deepEqual(listed(client), ['Alex', 'Sam']);
    assert.ok(!client.view.chat.some((line) => line.includes('left')));
  }
  assert.match(order(proxy, 'list'), /arena \(1\): Sam\nlobby \(1\): Alex/);
  await sam.quit();
  await alex.until(() => listed(alex).length === 1, 'Sam to leave the list');
});

test('each backend has its own RCON, permissions and modules', async (t) => {
  const options = { rcon: true };
  const tables = {
    lobby: { options, 'modules-off': ['pickaxe'], permissions: ['-survivors.play'] },
    arena: { options },
  };
  const { lobby, arena, proxy } = await startNetwork(t, tables);
  const client = await join(t, proxy);
  await client.until(({ commands }) => commands.find('server'), 'the commands');
  assert.ok(!client.view.commands.find('mine') && !client.view.commands.find('mbs', 'start'));

  client.command('server arena');
  await arena.player();
  await client.until(
    ({ inventory }) => inventory.some((item) => item?.type?.includes('pickaxe')),
    'a pickaxe',
  );
  assert.ok(client.view.commands.find('mine') && client.view.commands.find('mbs', 'start'));
  assert.deepEqual(lobby.rcon.commands, []);
});

test('a backend is added and removed by a reload, which moves nobody', async (t) => {
  const { lobby, arena, proxy, settings } = await startNetwork(t, TWO);
  const client = await join(t, proxy);
  const stay = await lobby.player();
  reloadWith(proxy, { 'vestibule.toml': { backends: { pit: settings.backends.arena } } });
  await client.until(({ commands }) => !commands.find('server'), '/server to go');
  assert.deepEqual(lobby.players, [stay]);
  await awaitOrder(proxy, 'send Alex pit');
  await arena.player();
});

test('modern forwarding gives the backend the account, its skin and its address', async (t) => {
  const sessionServer = await startSessionServer(t);
  const paper = { 'forwarding-secret': 'open sesame', options: { forwardingSecret: 'open sesame' } };
  const network = await startNetwork(t, { paper, lobby: {} }, { sessionServer });
  const [account, other] = [sessionServer.account('Alex'), sessionServer.account('Sam')];
  const alex = await join(t, network.proxy, { account });
  const { uuid, name, properties } = account;
  const { forwarded } = await network.paper.player();
  assert.deepEqual(forwarded, { version: 4, address: '127.0.0.1', uuid, name, properties });

  const sam = await join(t, network.proxy, { account: other });
  sam.command('server lobby');
  await network.lobby.player('Sam');
  alex.chat('still listed?');
  await alex.untilChat('<Alex> still listed?');
  assert.deepEqual([...alex.view.entities.players.keys()].sort(), [uuid, other.uuid].sort());
  assert.doesNotMatch(network.proxy.log, /sesame/);
});

for (const [table, advice] of [
  [{ 'forwarding-secret': 'a' }, /never asked who the player is/],
  [{ options: { forwardingSecret: 'a' } }, /give its secret as its `forwarding-secret`/],
  [{ 'forwarding-secret': 'b', options: { forwardingSecret: 'a' } }, /has another secret/],
]) {
  test(`forwarding that is set up wrongly is refused: ${advice.source}`, async (t) => {
    const { paper, proxy } = await startNetwork(t, { paper: table });
    const client = connect(t, proxy);
    await client.untilIn(HUB);
    await client.untilChat('not set up for this proxy');
    await proxy.untilLogged(advice);
    assert.deepEqual(paper.players, []);
  });
}
