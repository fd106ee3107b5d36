// `vestibule doctor`, against the test backend.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join as path } from 'node:path';
import { test } from 'node:test';
import { awaitVestibule, startBackend, temporaryDirectory, writeConfig } from '../support/index.js';

const goodSettings = (backend) => ({
  'server-ip': '127.0.0.1',
  'server-port': backend.port,
  'online-mode': false,
  'white-list': false,
  'enable-rcon': true,
  'rcon.port': backend.rcon.port,
  'rcon.password': backend.rcon.password,
  'broadcast-rcon-to-ops': false,
});

async function start(t, { backendOptions, table, rcon } = {}) {
  const backend = await startBackend(t, { rcon: true, ...backendOptions });
  const dir = temporaryDirectory(t);
  const main = { address: backend.address, rcon: { ...backend.rcon.login, ...rcon }, ...table };
  writeConfig(dir, { 'vestibule.toml': { 'max-players': 20, backends: { main } } });
  const doctor = (...args) => awaitVestibule('doctor', '--dir', dir, ...args);
  const properties = (changes) => writeProperties(dir, { ...goodSettings(backend), ...changes });
  return { backend, dir, doctor, properties };
}

function writeProperties(folder, settings) {
  const written = Object.entries(settings).filter(([, value]) => value !== undefined);
  const lines = written.map(([key, value]) => `${key} = ${value}\r\n`);
  const file = path(folder, 'server.properties');
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, `\ufeff#Minecraft server properties\r\n${lines.join('')}`);
  return file;
}

/** But for what players will notice, which is there for every backend. */
const headings = (output) =>
  [...output.matchAll(/^(?!What players)(\S.*)\n {2}\S/gm)].map(([, heading]) => heading);

test('a backend that is set up well passes, and no player is left on it', async (t) => {
  const { backend, doctor, properties } = await start(t);
  const { status, output } = await doctor('--properties', properties());
  assert.deepEqual([status, headings(output)], [0, ['Fine']], output);
  assert.match(output, /version 26\.1, with 0 of 20 players/);
  await backend.untilEmpty();
  assert.deepEqual(backend.logins, ['vestibule.doctor']);
  assert.ok(backend.sessions.every((session) => session.packets('finish_configuration').length === 0));
  assert.deepEqual([backend.playerData.size, backend.rcon.logins], [0, 1]);
});

test('an open port comes first, and each change has its line', async (t) => {
  const { doctor, properties } = await start(t, { backendOptions: { compressionThreshold: 64 } });
  const file = properties({ 'server-ip': '', 'white-list': 'TRUE', 'rate-limit': 5 });
  const { status, output } = await doctor('--properties', file);
  assert.equal(status, 1);
  assert.deepEqual(headings(output), [
    'DANGER: reachable without the proxy',
    'Must change',
    'Worth changing',
    'Fine',
  ]);
  assert.match(output, /any player.*RCON/);
  for (const change of [
    'line 2: server-ip=127.0.0.1',
    'line 5: white-list=false',
    'line 10: rate-limit=0',
    'a new line: network-compression-threshold=256',
  ]) {
    assert.ok(output.includes(`${file}, ${change}`), `${change} is not in:\n${output}`);
  }
});

test('an owner can vouch for a firewall', async (t) => {
  const { doctor, properties } = await start(t);
  const { status, output } = await doctor('--properties', properties({ 'server-ip': '' }), '--firewalled');
  assert.deepEqual([status, headings(output)], [0, ['Not known', 'Fine']]);
});

test('without the file it does not call the backend safe', async (t) => {
  const backend = await startBackend(t);
  const args = ['--dir', temporaryDirectory(t), '--backend', backend.address];
  const { status, output } = await awaitVestibule('doctor', ...args);
  assert.equal(status, 0);
  assert.equal(headings(output)[0], 'Perhaps reachable without the proxy');
  assert.match(output, /not known what else it listens on/);
  assert.match(output, /max-players=100/);
});

const kick = (key) => (session) =>
  session.kick({ translate: `multiplayer.disconnect.${key}`, with: ['1.21'] });
const askForKey = (session) =>
  session.send('encryption_begin', {
    serverId: '',
    publicKey: Buffer.of(1),
    verifyToken: Buffer.of(1),
    shouldAuthenticate: true,
  });

for (const [mistake, answer, advice] of [
  ['in online mode', askForKey, /vestibule adopt[^]*online-mode=false/],
  ['on another version', kick('incompatible'), /It runs another version.*vestibule versions/],
  ['with its own whitelist', kick('not_whitelisted'), /white-list=false/],
]) {
  test(`a backend ${mistake} is found out by a trial login`, async (t) => {
    const { backend, doctor } = await start(t);
    backend.interceptOnce('login', answer);
    const { status, output } = await doctor();
    assert.equal(status, 1);
    assert.match(output, advice);
  });
}

test('a file that was mended after the server started calls for a restart', async (t) => {
  const { backend, doctor, properties } = await start(t);
  backend.interceptOnce('login', askForKey);
  assert.match((await doctor('--properties', properties())).output, /restart the server.*online-mode=false/);
});

for (const [secret, expected, verdict] of [
  ['right', 0, /wants Velocity's forwarding, and accepts the secret/],
  ['wrong', 1, /refuses the forwarding secret/],
  ['', 1, /has no secret for it[^]*forwarding-secret = /],
]) {
  test(`a backend that wants forwarding is tried with the secret "${secret}"`, async (t) => {
    const { doctor } = await start(t, {
      backendOptions: { forwardingSecret: 'right' },
      table: { 'forwarding-secret': secret },
    });
    const { status, output } = await doctor();
    assert.equal(status, expected);
    assert.match(output, verdict);
    assert.doesNotMatch(output, /join as any player/);
  });
}

test('white-list is on where a file of 26.3 does not set it, and not in one of 26.2', async (t) => {
  for (const [version, expected] of [
    ['26.2', 0],
    ['26.3', 1],
  ]) {
    const { doctor, properties } = await start(t, { backendOptions: { version } });
    const { status, output } = await doctor('--properties', properties({ 'white-list': undefined }));
    assert.deepEqual([status, output.includes('a new line: white-list=false')], [expected, expected === 1]);
  }
});

for (const [server, backendOptions, expected] of [
  ['vanilla', {}, ['Fine']],
  ['Paper', { software: 'paper' }, ['Worth changing', 'Fine']],
  ['Paper with forwarding', { software: 'paper', forwardingSecret: 'right' }, ['Must change', 'Fine']],
]) {
  test(`enforce-secure-profile=true on ${server} comes under "${expected[0]}"`, async (t) => {
    const table = { 'forwarding-secret': backendOptions.forwardingSecret ?? '' };
    const { doctor, properties } = await start(t, { backendOptions, table });
    const { output } = await doctor('--properties', properties({ 'enforce-secure-profile': true }));
    assert.deepEqual(headings(output), expected, output);
    assert.equal(output.includes('enforce-secure-profile=false'), server !== 'vanilla');
  });
}

for (const [setting, options, isThrottled] of [
  ['from another machine', { isRemote: true }, true],
  ['in words of its own', { isRemote: true, messages: { throttled: 'Slow down' } }, true],
  ['on loopback', {}, false],
  ['with forwarding', { isRemote: true, forwardingSecret: 'right' }, false],
]) {
  test(`Paper's connection throttle ${setting} is ${isThrottled ? 'found' : 'no fault'}`, async (t) => {
    const table = { 'forwarding-secret': options.forwardingSecret ?? '' };
    const { doctor } = await start(t, { backendOptions: { software: 'paper', ...options }, table });
    const { status, output } = await doctor();
    assert.deepEqual([status, /connection-throttle: -1/.test(output)], [+isThrottled, isThrottled], output);
  });
}

test('a trial login that is throttled itself is not taken for a ban', async (t) => {
  const { backend, doctor } = await start(t, { backendOptions: { software: 'paper' } });
  backend.interceptOnce('login', (session) => session.kick({ text: backend.messages.throttled }));
  const { output } = await doctor();
  assert.match(output, /connection-throttle: -1/);
  assert.doesNotMatch(output, /banned-ips/);
});

test('allowed-connection-ids is found in the file, and suspected without it', async (t) => {
  const { doctor, properties } = await start(t, { backendOptions: { connectionId: 'club' } });
  assert.match((await doctor()).output, /hangs up on pings and logins alike/);
  const { status, output } = await doctor('--properties', properties({ 'allowed-connection-ids': 'club' }));
  assert.equal(status, 1);
  assert.match(output, /from 26\.4 it refuses the proxy.*\n.*line 10: allowed-connection-ids=\n/);
});

test('a wrong secret is known in any words, and a ban behind the right one is not taken for it', async (t) => {
  const backendOptions = { forwardingSecret: 'right', messages: { wrongSecret: 'Firma no válida' } };
  const wrong = await start(t, { backendOptions, table: { 'forwarding-secret': 'wrong' } });
  assert.match((await wrong.doctor()).output, /refuses the forwarding secret/);

  const right = await start(t, { backendOptions, table: { 'forwarding-secret': 'right' } });
  right.backend.bans.set('vestibule.doctor', { text: 'Go away' });
  assert.match((await right.doctor()).output, /refused a trial login, saying "Go away"/);
});

test('a secret that the backend never asks for is a fault', async (t) => {
  const { doctor } = await start(t, { table: { 'forwarding-secret': 'hush-hush' } });
  const { status, output } = await doctor();
  assert.equal(status, 1);
  assert.match(output, /never asked who the player is/);
  assert.doesNotMatch(output, /hush-hush/);
});

test('a wrong RCON password is found, and neither is shown', async (t) => {
  const { backend, doctor, properties } = await start(t, { rcon: { password: 'tr0ub4dor' } });
  const { status, output } = await doctor('--properties', properties());
  assert.equal(status, 1);
  assert.match(output, /refuses the password[^]*line 8: rcon\.password=</);
  assert.ok(!output.includes('tr0ub4dor') && !output.includes(backend.rcon.password));
});

test('the file of a server that is down is still checked', async (t) => {
  const { backend, doctor, properties } = await start(t);
  const file = properties({ 'online-mode': true });
  await backend.shutDown();
  const { status, output } = await doctor('--properties', file);
  assert.equal(status, 1);
  assert.match(output, /cannot be reached[^]*line 4: online-mode=false/);
});

test("a backend on the proxy's own port is told to move, and is not asked", async (t) => {
  const { backend, dir, doctor } = await start(t);
  writeConfig(dir, { 'vestibule.toml': { listen: `0.0.0.0:${backend.port}`, backend: backend.address } });
  const { status, output } = await doctor();
  assert.deepEqual([status, backend.sessions], [1, []]);
  assert.match(output, new RegExp(`server-port=${backend.port + 1}`));
});

test('with several backends a file goes by its port, its folder or a given name', async (t) => {
  const { backend: one, dir, doctor } = await start(t);
  const two = await startBackend(t, { rcon: true });
  const backends = { one: { address: one.address }, two: { address: two.address } };
  writeConfig(dir, { 'vestibule.toml': { fallback: ['one'], backends } });
  const open = { ...goodSettings(two), 'server-ip': '' };
  const elsewhere = { ...open, 'server-port': 1 };
  const unclear = writeProperties(path(dir, 'b'), elsewhere);

  for (const given of [
    writeProperties(path(dir, 'a'), open),
    writeProperties(path(dir, 'two'), elsewhere),
    `two=${unclear}`,
  ]) {
    assert.match((await doctor('--properties', given)).output, /DANGER.*\n {2}two: server-ip is empty/);
  }
  const { status, output } = await doctor('--properties', unclear);
  assert.equal(status, 1);
  assert.match(output, /give it as NAME=.* one, two/);
});

test('a fault in the config comes first, and nothing is contacted', async (t) => {
  const { backend, dir, doctor } = await start(t);
  writeConfig(dir, { 'access.toml': 'whitelist = 3' });
  const { status, output } = await doctor();
  assert.deepEqual([status, backend.sessions], [1, []]);
  assert.match(output, /access\.toml/);
});
