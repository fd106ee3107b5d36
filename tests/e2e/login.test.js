import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import {
  OVERWORLD,
  connect,
  join,
  joinBot,
  offlineUuid,
  startProxy,
  startRelay,
  startSessionServer,
} from '../support/index.js';

const UNVERIFIED = 'multiplayer.disconnect.unverified_username';
const UNAVAILABLE = 'multiplayer.disconnect.authservers_down';

describe('online mode', () => {
  async function startOnline(t) {
    const sessionServer = await startSessionServer(t);
    return {
      sessionServer,
      account: sessionServer.account('Alex'),
      ...(await startRelay(t, { sessionServer })),
    };
  }

  test('a verified player is encrypted, and sees their own UUID, name and skin', async (t) => {
    const { sessionServer, account, backend, proxy } = await startOnline(t);
    const client = await join(t, proxy, { account, name: 'aLEX' });
    const { uuid, name, properties } = account;
    assert.ok(client.connection.encrypted);
    assert.deepEqual(client.profile, { uuid, name, properties });
    assert.deepEqual([...client.view.entities.players.values()], [{ uuid, name, properties }]);
    assert.deepEqual(
      sessionServer.requests.map(({ status }) => status),
      [200],
    );
    assert.deepEqual(backend.logins, ['Alex']);
  });

  test('the chat session is dropped, and chat and commands reach the backend unsigned', async (t) => {
    const { account, backend, proxy } = await startOnline(t);
    const client = await join(t, proxy, { account });
    const player = await backend.player();
    client.chat('signed');
    client.command('me waves');
    await client.untilChat('<Alex> signed');
    await client.untilChat('waves');

    assert.deepEqual(player.packets('chat_session_update'), []);
    assert.equal(player.packets('chat_message')[0].signature, undefined);
    assert.deepEqual(
      player.packets('chat_command_signed').flatMap((packet) => packet.argumentSignatures),
      [],
    );
  });

  test('players know each other by their accounts, in the tab list, in the world and in chat', async (t) => {
    const { sessionServer, account, backend, proxy } = await startOnline(t);
    const other = sessionServer.account('Sam');
    const alex = await join(t, proxy, { account });
    const sam = await join(t, proxy, { account: other });
    const { players } = alex.view.entities;
    await alex.until(() => players.has(other.uuid), 'Sam in the tab list');
    assert.deepEqual(players.get(other.uuid).properties, other.properties);

    (await backend.player('Alex')).spawn('player', { x: 1, y: -60, z: 1 }, offlineUuid('Sam'));
    await alex.until(({ entities }) => entities.ofType('player')[0]?.uuid === other.uuid, 'Sam in the world');
    sam.chat('hello');
    await alex.untilChat('<Sam> hello');

    await sam.quit();
    await alex.until(() => !players.has(other.uuid), 'Sam to leave the tab list');
  });

  test('a mineflayer bot logs in', async (t) => {
    const { account, proxy } = await startOnline(t);
    const client = await joinBot(t, proxy, { account });
    client.chat('hello');
    await client.untilChat('<Alex> hello');
    assert.equal(client.bot.player.uuid, account.uuid);
  });

  test('an unverified player is refused, and does not evict the real one', async (t) => {
    const { account, backend, proxy } = await startOnline(t);
    const real = await join(t, proxy, { account });
    const { phase, key } = await connect(t, proxy, { name: 'Alex' }).untilDisconnected();
    assert.deepEqual([phase, key], ['login', UNVERIFIED]);

    real.chat('still here');
    await real.untilChat('still here');
    assert.deepEqual(backend.logins, ['Alex']);
  });

  const FAILURES = {
    'a 403 with an HTML body': { status: 403, body: '<html>Forbidden</html>' },
    'a 429': { status: 429 },
    'a 503': { status: 503 },
    'a 200 that is not a profile': { status: 200, body: '{"hello":1}' },
    'a dropped connection': { fault: 'drop' },
    'no answer': { fault: 'hang' },
  };

  for (const [failure, reply] of Object.entries(FAILURES)) {
    test(`${failure} from the session server refuses the player, who can try again`, async (t) => {
      const { sessionServer, account, backend, proxy } = await startOnline(t);
      sessionServer.replyOnce(reply);
      const { phase, key } = await connect(t, proxy, { account }).untilDisconnected();
      assert.deepEqual([phase, key, backend.logins], ['login', UNAVAILABLE, []]);
      assert.equal((await join(t, proxy, { account })).view.dimension, OVERWORLD);
    });
  }

  test('a wrong verify token ends the login', async (t) => {
    const { account, backend, proxy } = await startOnline(t);
    const client = connect(t, proxy, { account, tamper: 'verify-token' });
    await client.untilDisconnected();
    assert.deepEqual([client.profile, backend.logins], [undefined, []]);
  });
});

describe('offline mode', () => {
  test('a player gets the UUID of their name, with no encryption', async (t) => {
    const { backend, proxy } = await startRelay(t);
    const client = await join(t, proxy, { name: 'Apple' });
    assert.deepEqual([client.profile.uuid, client.connection.encrypted], [offlineUuid('Apple'), false]);
    assert.deepEqual(backend.logins, ['Apple']);
  });

  test('a name that the game does not allow never reaches the backend', async (t) => {
    const { backend, proxy } = await startRelay(t);
    for (const name of ['', 'two words', 'a'.repeat(17), '§cRed']) {
      const client = connect(t, proxy, { name });
      await client.untilDisconnected();
      assert.equal(client.profile, undefined, name);
    }
    assert.equal(backend.sessions.length, 0);
  });

  test('a second login takes the place of the first, and is not harmed by its clean-up', async (t) => {
    const { backend, proxy } = await startRelay(t);
    const first = await join(t, proxy);
    const second = await join(t, proxy);
    assert.match((await first.untilDisconnected()).text, /logged in from another/);
    second.chat('the new one');
    await second.untilChat('<Alex> the new one');
    assert.equal(backend.players.length, 1);
  });

  test('a full proxy refuses a newcomer', async (t) => {
    const proxy = await startProxy(t, { config: { 'vestibule.toml': { 'max-players': 1 } } });
    await join(t, proxy);
    const { phase, text } = await connect(t, proxy, { name: 'Sam' }).untilDisconnected();
    assert.equal(phase, 'login');
    assert.match(text, /full/);
  });
});
