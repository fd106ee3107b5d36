import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { test } from 'node:test';
import { openSocket } from '../support/client/raw.js';
import {
  HUB,
  join,
  ping,
  runVestibule,
  startProxy,
  startRelay,
  startSessionServer,
  temporaryDirectory,
} from '../support/index.js';
import { decodePng, encodePng, withSize } from '../support/png.js';
import { plainText } from '../support/protocol/text.js';

function folderWithIcon(t, png) {
  const dir = temporaryDirectory(t);
  mkdirSync(joinPath(dir, 'config'));
  writeFileSync(joinPath(dir, 'config', 'server-icon.png'), png);
  return dir;
}

async function listedIcon(t, png) {
  const { favicon } = await ping(await startProxy(t, { dir: folderWithIcon(t, png) }));
  return Buffer.from(favicon.replace('data:image/png;base64,', ''), 'base64');
}

const [RED, BLUE, CLEAR] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 0],
];

test("the owner's icon is shown", async (t) => {
  const png = encodePng(64, 64, () => RED);
  assert.deepEqual(await listedIcon(t, png), png);
});

test('an icon of another size, or with much metadata, is scaled to fit', async (t) => {
  const halves = (width, height, comment) =>
    encodePng(width, height, (x) => (x < width / 2 ? RED : BLUE), comment);
  for (const [png, corner] of [
    [halves(128, 128), RED],
    [halves(16, 16), RED],
    [halves(64, 64, 'x'.repeat(30_000)), RED],
    [halves(300, 100), CLEAR],
  ]) {
    const { width, height, at } = decodePng(await listedIcon(t, png));
    assert.deepEqual([width, height, at(0, 0), at(31, 32), at(32, 32)], [64, 64, corner, RED, BLUE]);
  }
});

test('an icon that cannot be used is named, and stops nothing', (t) => {
  const resized = (side) =>
    withSize(
      encodePng(1, 1, () => RED),
      side,
      side,
    );
  for (const [png, cause] of [
    [Buffer.from('GIF89a'), 'not a PNG'],
    [resized(100), 'damaged'],
    [resized(100_000), 'larger than 4096 by 4096'],
    [
      withSize(
        encodePng(512, 512, () => CLEAR),
        2,
        2,
      ),
      'damaged',
    ],
  ]) {
    const { status, output } = runVestibule('check', '--dir', folderWithIcon(t, png));
    assert.equal(status, 0);
    assert.match(output, new RegExp(`server-icon\\.png: warning: not shown: .*${cause}`));
  }
});

test("the backend's entry is cached, and counts those in hosted worlds", async (t) => {
  const { backend, proxy } = await startRelay(t, {
    config: { 'vestibule.toml': { 'server-list': 'backend' } },
  });
  const client = await join(t, proxy);
  client.command('hub');
  await client.untilIn(HUB);
  for (const { description, players } of await Promise.all(Array.from({ length: 10 }, () => ping(proxy)))) {
    assert.deepEqual([plainText(description), players.online, players.max], ['Test backend', 1, 20]);
  }
  assert.equal(backend.sessions.filter((session) => session.packets('ping_start').length > 0).length, 1);
});

test("it keeps the backend's sample, with each account's own name and UUID", async (t) => {
  const sessionServer = await startSessionServer(t);
  const config = { 'vestibule.toml': { 'server-list': 'backend' } };
  const { proxy } = await startRelay(t, { config, sessionServer });
  const { uuid } = sessionServer.account('Alex');
  await (await join(t, proxy, { account: sessionServer.account('Alex', uuid) })).quit();
  await join(t, proxy, { account: sessionServer.account('Robin', uuid) });
  assert.deepEqual((await ping(proxy)).players.sample, [{ name: 'Robin', id: uuid }]);
});

test("it keeps a plugin's lines and a mod loader's fields, as far as they fit", async (t) => {
  const sample = [{ name: '§6Welcome', id: '00000000-0000-0000-0000-000000000000' }, 'not even a player'];
  const players = { max: 20, online: 0, sample };
  const extras = { forgeData: { d: '\u0001\u7fff'.repeat(100), fmlNetworkVersion: 0 }, isModded: true };
  async function entryFor(status) {
    const config = { 'vestibule.toml': { 'server-list': 'backend' } };
    return ping((await startRelay(t, { config, backendOptions: { status } })).proxy);
  }
  const entry = await entryFor({ players, ...extras });
  assert.deepEqual(entry, { version: entry.version, players, description: 'Test backend', ...extras });

  const full = { version: {}, players, description: '', favicon: '' };
  full.favicon = 'x'.repeat(32_767 - JSON.stringify(full).length);
  const { favicon, players: counted } = await entryFor(full);
  assert.deepEqual([favicon, counted], [full.favicon, { max: 20, online: 0 }]);
});

test('our own entry stands in while the backend is down', async (t) => {
  const { backend, proxy } = await startRelay(t, {
    config: { 'vestibule.toml': { 'server-list': 'backend', motd: 'Ours' } },
  });
  await backend.die();
  assert.equal(plainText((await ping(proxy)).description), 'Ours');
});

test('the legacy ping is answered in each of its forms', async (t) => {
  const proxy = await startProxy(t, {
    config: { 'vestibule.toml': { motd: '&aHola, señor', 'max-players': 7 } },
  });
  for (const request of ['fe', 'fe01', 'fe01fa000b']) {
    const socket = await openSocket(t, proxy);
    socket.write(Buffer.from(request, 'hex'));
    const reply = await socket.untilClosed();
    assert.deepEqual([reply[0], reply.readUInt16BE(1) * 2], [0xff, reply.length - 3]);
    const fields = reply.subarray(3).swap16().toString('utf16le').split('\0');
    assert.deepEqual(fields, ['§1', '127', '26.1, 26.2, 26.3', 'Hola, señor', '0', '7']);
  }
});
