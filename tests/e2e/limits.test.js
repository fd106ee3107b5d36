// Past a limit one connection is refused, and nobody else notices. Honest extremes are within them all.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { describe, test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { openSocket } from '../support/client/raw.js';
import { HUB, connect, join, offlineUuid, ping, startRelay, until } from '../support/index.js';
import { encode } from '../support/protocol/codec.js';
import { GAME } from '../support/protocol/game-data.js';

const varint = (value) =>
  value < 128 ? Buffer.of(value) : Buffer.concat([Buffer.of((value & 127) | 128), varint(value >>> 7)]);
const framed = (...parts) => Buffer.concat([varint(Buffer.concat(parts).length), ...parts]);
const count = (text, pattern) => text.split(pattern).length - 1;

/** Starts a relay with Sam on it, who must still be able to chat when `check` is called. */
async function startWithBystander(t, limits = {}) {
  const { backend, proxy } = await startRelay(t, { config: { 'vestibule.toml': { limits } } });
  const sam = await join(t, proxy, { name: 'Sam' });
  async function check() {
    sam.chat('unbothered');
    await sam.untilChat('unbothered');
  }
  return { backend, proxy, check };
}

/** A login that goes no further than its name. */
async function startLogin(t, proxy, username) {
  const socket = await openSocket(t, proxy);
  const handshake = { protocolVersion: GAME.protocol, serverHost: proxy.host, serverPort: 1, nextState: 2 };
  socket.write(framed(encode('handshaking', 'toServer', 'set_protocol', handshake)));
  socket.write(
    framed(encode('login', 'toServer', 'login_start', { username, playerUUID: offlineUuid(username) })),
  );
  return socket;
}

describe('before login,', () => {
  test('an address has only so many connections, the rest are told so, and the log is not flooded', async (t) => {
    const { proxy, check } = await startWithBystander(t, {
      'connections-per-address': 2,
      'trusted-addresses': [],
    });
    const last = await join(t, proxy);
    for (let refused = 0; refused < 60; refused++)
      assert.match((await connect(t, proxy).untilDisconnected()).text, /Too many players .* your address/);
    assert.equal((await ping(proxy)).players.online, 2);
    await proxy.untilLogged('more connections were refused');
    assert.ok(count(proxy.log, 'too many connections') < 60);
    await check();

    await last.quit();
    await until(() => join(t, proxy).catch(() => false), 'the place to be free again');
  });

  test('a school fills the server from one address, with the default limits', async (t) => {
    const { proxy } = await startWithBystander(t, { 'trusted-addresses': [] });
    const answers = Array.from({ length: 99 }, async (_, pupil) => {
      const socket = await startLogin(t, proxy, `Pupil${pupil}`);
      return (await once(socket, 'data'))[0];
    });
    for (const answer of await Promise.all(answers)) assert.doesNotMatch(answer.toString(), /Too many/);
    assert.doesNotMatch(proxy.log, /refused/);
  });

  test('a login that must make room is told so', async (t) => {
    const { proxy } = await startWithBystander(t, { 'unauthenticated-connections': 1 });
    const waiting = await startLogin(t, proxy, 'Slow');
    await once(waiting, 'data');
    await join(t, proxy);
    assert.match((await waiting.untilClosed()).toString(), /busy or restarting/);
  });

  test('so is each of a rush that must make room before it has been read', async (t) => {
    const { proxy } = await startWithBystander(t, { 'unauthenticated-connections': 1 });
    process.kill(proxy.pid, 'SIGSTOP');
    const sockets = [];
    for (let number = 0; number < 30; number++) sockets.push(await startLogin(t, proxy, `Rush${number}`));
    const answers = sockets.map((socket) =>
      Promise.race([once(socket, 'data').then(String), once(socket, 'close').then(() => 'nothing')]),
    );
    process.kill(proxy.pid, 'SIGCONT');
    const said = await Promise.all(answers);
    assert.ok(!said.includes('nothing') && said.some((it) => /busy or restarting/.test(it)), said.join());
  });

  test('an address logs in only so often, and is told so', async (t) => {
    const { proxy, check } = await startWithBystander(t, {
      'logins-per-address-per-minute': 1,
      'trusted-addresses': [],
    });
    assert.match((await connect(t, proxy).untilDisconnected()).text, /Too many logins/);
    assert.equal((await ping(proxy)).players.online, 1);
    await check();
  });

  test('silent connections are capped and timed out, and never keep a player out', async (t) => {
    const { proxy, check } = await startWithBystander(t, { 'unauthenticated-connections': 2 });
    const silent = [await openSocket(t, proxy), await openSocket(t, proxy)];
    await join(t, proxy);
    await proxy.untilLogged('waiting to log in');
    await check();
    await Promise.all(silent.map((socket) => socket.untilClosed()));
    await proxy.untilLogged('took too long');
  });

  test('a large frame is refused by its length alone', async (t) => {
    const { proxy, check } = await startWithBystander(t);
    const socket = await openSocket(t, proxy);
    socket.write(varint(1 << 20));
    await socket.untilClosed();
    await proxy.untilLogged('over the limit of 8192');
    await check();
  });

  test("a name's control characters never reach the log", async (t) => {
    const { proxy } = await startRelay(t);
    await connect(t, proxy, { name: '\n\x1b[2Jforged' }).untilDisconnected();
    await proxy.untilLogged('refused');
    assert.ok(!proxy.log.includes('forged'));
  });
});

describe('a player is disconnected, with a reason, for', () => {
  const payload = (size) =>
    encode('play', 'toServer', 'custom_payload', { channel: 'test:x', data: Buffer.alloc(size) });
  const compressed = (packet, declared = packet.length) => framed(varint(declared), deflateSync(packet));
  const deepNbt = Buffer.concat([Buffer.of(9), ...Array(5000).fill(Buffer.of(9, 0, 0, 0, 1))]);
  const chat = encode('play', 'toServer', 'chat_command', { command: 'x'.repeat(30_000) });

  const OFFENCES = {
    'a frame that declares over 8 MiB': [
      ({ connection }) => connection.socket.write(compressed(payload(8_400_000))),
      'inflates to',
    ],
    'a frame that inflates past what it declares': [
      ({ connection }) => connection.socket.write(compressed(chat, 3000)),
      'does not inflate',
    ],
    'many small frames that each inflate to the limit': [
      ({ connection }) =>
        connection.socket.write(Buffer.concat(Array(20).fill(compressed(payload(8_000_000))))),
      'more than any player',
    ],
    'a frame that is padded with empty blocks': [
      ({ connection }) =>
        connection.socket.write(
          framed(varint(1), Buffer.of(0x78, 1), Buffer.alloc(50_000, '000000ffff', 'hex')),
        ),
      'does not inflate',
    ],
    'NBT nested thousands deep': [
      (client) => client.sendClick({ id: 'vestibule:dialog/1/0', payload: deepNbt }),
      'NBT',
    ],
  };

  for (const [offence, [commit, cause]] of Object.entries(OFFENCES)) {
    test(offence, async (t) => {
      const { proxy, check } = await startWithBystander(t);
      const client = await join(t, proxy);
      client.command('hub');
      await client.untilIn(HUB);
      commit(client);
      assert.match((await client.untilDisconnected()).text, /could not read/);
      await proxy.untilLogged(new RegExp(`Alex left: .*${cause}`));
      await check();
    });
  }
});

test('a flood of our commands is slowed, with one notice, and the player stays', async (t) => {
  const { proxy, check } = await startWithBystander(t);
  const client = await join(t, proxy);
  for (let sent = 0; sent < 500; sent++) client.command('play');
  await client.untilChat('Not so fast');
  await client.until(({ chat }) => chat.some((line) => line.includes('already')), 'an answer');
  await check();
  assert.equal(client.view.chat.filter((line) => line.includes('Not so fast')).length, 1);
  assert.ok(client.view.chat.filter((line) => line.includes('already')).length < 500);
});

test('a full book and a chatty mod are no offence', async (t) => {
  const { backend, proxy } = await startRelay(t);
  const client = await join(t, proxy);
  const player = await backend.player();
  client.connection.write('edit_book', { hand: 0, pages: Array(100).fill('€'.repeat(1024)) });
  for (let sent = 0; sent < 3000; sent++)
    client.connection.write('custom_payload', { channel: 'mod:chatter', data: randomBytes(100) });
  client.chat('done');
  await client.untilChat('done');
  assert.equal(player.packets('edit_book')[0].pages.length, 100);
  assert.equal(
    player.packets('custom_payload').filter(({ channel }) => channel === 'mod:chatter').length,
    3000,
  );
});

test('for a client that stops reading, the backend is not read either, and the client is dropped', async (t) => {
  const { backend, proxy, check } = await startWithBystander(t);
  backend.options.keepAliveMs = 600_000;
  const client = await join(t, proxy);
  const player = await backend.player();
  client.connection.socket.pause();
  const frame = player.send('custom_payload', { channel: 'test:bulk', data: randomBytes(1_000_000) });
  for (let sent = 0; sent < 64; sent++) player.connection.socket.write(frame);
  await check();
  assert.ok(player.connection.socket.writableLength > 32_000_000, 'The bytes wait at the backend');
  await until(() => /Alex left/.test(proxy.log), 'the client to be dropped', { timeoutMs: 60_000 });
  client.connection.destroy();
});

test('past the limit of hosted worlds a player is told, and stays where they are', async (t) => {
  const { proxy } = await startRelay(t, { config: { 'vestibule.toml': { limits: { 'hosted-worlds': 1 } } } });
  const [alex, sam] = [await join(t, proxy), await join(t, proxy, { name: 'Sam' })];
  alex.command('mine');
  await alex.untilIn('vestibule:mine');
  sam.command('mine');
  await sam.untilChat('no room');
  await alex.quit();
  await sam.untilChat('left');
  sam.command('mine');
  await sam.untilIn('vestibule:mine');
});
