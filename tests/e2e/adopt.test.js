// `vestibule adopt`, on a server folder as an online-mode server leaves it.
import assert from 'node:assert/strict';
import { execSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join as path } from 'node:path';
import { test } from 'node:test';
import { parse } from 'smol-toml';
import { atEnd } from '../support/cleanup.js';
import {
  connect,
  join,
  offlineUuid,
  runVestibule,
  startProxy,
  startRelay,
  startSessionServer,
  temporaryDirectory,
  writeConfig,
} from '../support/index.js';

const id = (digit) => 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replaceAll('x', digit);
const [ALEX, OLD_ALEX, SAM, NAMELESS, GRIEFER, FORGIVEN] = [...'123456'].map(id);
const FOLDERS = {
  26.1: ['players/data', 'players/stats', 'players/advancements'],
  1.21: ['playerdata', 'stats', 'advancements'],
};

function filesOf(uuid, version = 26.1) {
  const [data, stats, advancements] = FOLDERS[version].map((folder) => `Our World/${folder}/${uuid}`);
  return [`${data}.dat`, `${data}.dat_old`, `${stats}.json`, `${advancements}.json`];
}

function start(t, version) {
  const [server, dir] = [temporaryDirectory(t), temporaryDirectory(t)];
  const write = (name, contents) => {
    mkdirSync(dirname(path(server, name)), { recursive: true });
    writeFileSync(path(server, name), typeof contents === 'string' ? contents : JSON.stringify(contents));
  };
  const read = (name) => readFileSync(path(server, name), 'utf8');
  write(
    'server.properties',
    '#Ours\nlevel-name=Our\\ World\nonline-mode=true\nserver-ip=\nwhite-list=true\n',
  );
  write('Our World/level.dat', 'level');
  write('Our World/session.lock', '☃');
  for (const uuid of [ALEX, OLD_ALEX, SAM, NAMELESS]) {
    filesOf(uuid, version).forEach((file, index) => write(file, `${uuid} ${index}`));
  }
  write('usercache.json', [
    { name: 'alex', uuid: OLD_ALEX, expiresOn: '2024-01-01 00:00:00 +0000' },
    { name: 'Alex', uuid: ALEX, expiresOn: '2025-01-01 00:00:00 +0000' },
  ]);
  write('ops.json', [{ uuid: OLD_ALEX, name: 'Alex', level: 4, bypassesPlayerLimit: true }]);
  write('whitelist.json', [
    { uuid: ALEX, name: 'AlexLongAgo' },
    { uuid: SAM, name: 'Sam' },
    { uuid: NAMELESS, name: '' },
  ]);
  write('banned-players.json', [
    { uuid: GRIEFER, name: 'Griefer', expires: '2999-01-31 19:00:00 +0100', reason: 'The "library"' },
    { uuid: FORGIVEN, name: 'Forgiven', expires: '2020-01-01 00:00:00 +0000', reason: 'Long ago' },
  ]);
  write('banned-ips.json', [{ ip: '203.0.113.7', expires: 'forever', reason: 'Bots' }, { ip: 'nonsense' }]);

  const adopt = (...args) => runVestibule('adopt', server, '--dir', dir, ...args);
  const access = () => readFileSync(path(dir, 'config', 'access.toml'), 'utf8');
  const assertHasFiles = (name, uuid) =>
    filesOf(offlineUuid(name), version).forEach((file, index) =>
      assert.equal(read(file), `${uuid} ${index}`),
    );
  return { server, dir, write, read, adopt, access, assertHasFiles };
}

/** Every file under a folder, with its contents. */
function snapshot(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((it) => statSync(path(folder, it)).isFile());
  return Object.fromEntries(files.map((file) => [file, readFileSync(path(folder, file), 'utf8')]));
}

function succeeded({ status, output }) {
  assert.equal(status, 0, output);
  return output;
}

for (const version of Object.keys(FOLDERS)) {
  test(`in a ${version} world, each account logs in under the name that has its files`, async (t) => {
    const { dir, server, read, adopt, assertHasFiles } = start(t, version);
    assert.match(succeeded(adopt()), new RegExp(`Not carried over[^]*admins = \\[\\s+"${OLD_ALEX}"`));
    assert.ok(!existsSync(path(server, filesOf(ALEX, version)[0])));

    const sessionServer = await startSessionServer(t);
    const { backend, proxy } = await startRelay(t, { dir, sessionServer });
    const today = { [OLD_ALEX]: 'Robin', [NAMELESS]: 'Kim', [SAM]: 'Samantha', [ALEX]: 'Alex' };
    for (const [uuid, name] of Object.entries(today)) {
      await join(t, proxy, { account: sessionServer.account(name, uuid) });
      assertHasFiles(backend.logins.at(-1), uuid);
    }
    assert.match(backend.logins.join(), /^alex_\d{4},Player_\d{4},Sam,Alex$/);
    const [operator] = backend.logins;
    assert.deepEqual(JSON.parse(read('ops.json')), [
      { uuid: offlineUuid(operator), name: operator, level: 4, bypassesPlayerLimit: true },
    ]);

    const refusal = (...who) =>
      connect(t, proxy, { account: sessionServer.account(...who) }).untilDisconnected();
    assert.match((await refusal('Reformed', GRIEFER)).text, /The "library".*2999-01-31 18:00 UTC/s);
    assert.match((await refusal('Sam')).key, /not_whitelisted/);
  });
}

test('the server loses its whitelist and bans, and its port is closed to other machines', (t) => {
  const { read, adopt, access } = start(t);
  assert.match(succeeded(adopt()), /An entry for nobody, in banned-ips\.json: .*nonsense/);
  assert.deepEqual(read('server.properties').split('\n'), [
    ...['#Ours', 'level-name=Our\\ World', 'online-mode=false', 'server-ip=127.0.0.1', 'white-list=false'],
    ...['server-port=25566', 'enforce-secure-profile=false', ''],
  ]);
  for (const list of ['whitelist', 'banned-players', 'banned-ips']) assert.equal(read(`${list}.json`), '[]');
  assert.deepEqual({ ...parse(access()).bans[1] }, { address: '203.0.113.7', reason: 'Bots' });
  assert.equal(parse(access()).bans.length, 2);
});

for (const [style, bans] of [
  ['tables', '[[bans]]\naccount = "Old" # Still\n\n# The end\n'],
  ['a list', 'bans = [\n  { account = "Old" } # Still\n]\n# The end\n'],
]) {
  test(`access.toml keeps its entries and comments, with bans as ${style}`, (t) => {
    const { dir, adopt, access } = start(t);
    writeConfig(dir, {
      'access.toml': `whitelist = false # Mine\nallowed = [\n  "Pat", # Friend\n]\n${bans}`,
    });
    succeeded(adopt());
    for (const kept of [/whitelist = true # Mine/, /"Pat", # Friend\n/, /"Old".* # Still\n/, /# The end/]) {
      assert.match(access(), kept);
    }
    assert.deepEqual(parse(access()).allowed, ['Pat', ALEX, SAM, NAMELESS, OLD_ALEX]);
    assert.equal(parse(access()).bans.length, 3);
    succeeded(runVestibule('check', '--dir', dir));
  });
}

test('an operator from a time in offline mode does not become one again', (t) => {
  const { read, write, adopt } = start(t);
  assert.doesNotMatch(succeeded(adopt('--dry-run')), /from offline mode/);
  const operators = ['Builder', 'Sam'].map((name) => ({ uuid: offlineUuid(name), name, level: 4 }));
  write('ops.json', operators);
  assert.match(succeeded(adopt()), /ops\.json loses Builder/);
  assert.equal(read('ops.json'), '[]');

  // Now that the server is in offline mode, the entry is in force.
  write('ops.json', operators);
  write('banned-ips.json', [{ ip: '203.0.113.8' }]);
  assert.match(succeeded(adopt()), /WARNING: ops\.json has Builder from offline mode/);
  assert.deepEqual(JSON.parse(read('ops.json')), operators);
});

test('Bedrock players and NPCs are left alone, and the owner is told', (t) => {
  const { read, write, adopt, access, assertHasFiles } = start(t);
  const pebble = { uuid: '00000000-0000-0000-0009-01f000000001', name: '.Pebble' };
  const pest = { uuid: '00000000-0000-0000-0009-01f000000002', name: '.Pest' };
  const npc = '7a3c0f5e-1b2d-2c4e-9f60-0123456789ab';
  const files = [pebble.uuid, npc].flatMap((uuid) => filesOf(uuid));
  files.forEach((file) => write(file, file));
  write('ops.json', [{ ...pebble, level: 4 }]);
  write('whitelist.json', [pebble, { uuid: SAM, name: 'Sam' }]);
  write('banned-players.json', [pest]);

  const output = succeeded(adopt());
  assert.match(output, /Left alone.*\n.*01f000000001 \.Pebble \(a Bedrock player\)/);
  assert.match(output, new RegExp(`${npc} .*NPC[^]*WARNING.*whitelist.*Geyser`));
  assert.doesNotMatch(output, /from offline mode|admins = /);
  assert.deepEqual(files.map(read), files);
  assert.deepEqual(
    ['ops', 'whitelist', 'banned-players'].map((list) => JSON.parse(read(`${list}.json`))),
    [[{ ...pebble, level: 4 }], [pebble], [pest]],
  );
  assert.doesNotMatch(access(), /Pebble|Pest|01f0/);
  assertHasFiles('Sam', SAM);
  assert.match(succeeded(adopt()), /needs nothing more[^]*\.Pebble/);
});

test('a dry run changes nothing and foretells the names, and a second run has nothing to do', (t) => {
  const { server, dir, adopt } = start(t);
  const before = snapshot(server);
  const accounts = (output) => output.match(/^ {2}[\da-f-]{36} .*/gm);
  const foretold = accounts(succeeded(adopt('--dry-run')));
  assert.deepEqual([snapshot(server), readdirSync(dir)], [before, []]);
  assert.equal(foretold.length, 6);
  assert.deepEqual(accounts(succeeded(adopt())), foretold);

  const after = [snapshot(server), snapshot(path(dir, 'config'))];
  assert.match(succeeded(adopt()), /needs nothing more/);
  assert.deepEqual([snapshot(server), snapshot(path(dir, 'config'))], after);
});

test('the commands that it prints put every file back', (t) => {
  const { server, dir, adopt, access } = start(t);
  writeConfig(dir, { 'access.toml': '# Mine\n' });
  const before = snapshot(server);
  for (const command of succeeded(adopt()).match(/cp -R .*/g)) execSync(command);
  const after = snapshot(server);
  for (const [file, contents] of Object.entries(before)) assert.equal(after[file], contents, file);
  assert.equal(access(), '# Mine\n');
});

test('a run that fails half way is finished by the next', (t) => {
  const { server, read, adopt, access, assertHasFiles } = start(t);
  const obstacle = path(server, 'usercache.json.new');
  mkdirSync(obstacle);
  assert.match(adopt().output, /partly done; run it again/);
  assert.match(read('server.properties'), /white-list=true/);
  const [halfWay, operators] = [access(), read('ops.json')];

  rmSync(obstacle, { recursive: true });
  succeeded(adopt());
  assertHasFiles('Alex', ALEX);
  assert.deepEqual([access(), read('ops.json')], [halfWay, operators]);
  assert.match(read('server.properties'), /white-list=false/);
});

test('any name that vanilla takes keeps its files and its place on the whitelist', (t) => {
  const { dir, write, adopt, access, assertHasFiles } = start(t);
  write('usercache.json', [{ name: '.Pebble', uuid: ALEX, expiresOn: '2025-01-01 00:00:00 +0000' }]);
  write('whitelist.json', [
    { uuid: SAM, name: '../"a' },
    ...['a-b', 'a,b'].map((name) => ({ uuid: offlineUuid(name), name })),
  ]);
  succeeded(adopt());
  assertHasFiles('.Pebble', ALEX);
  assertHasFiles('../"a', SAM);
  assert.deepEqual(parse(access()).allowed.slice(0, 3), [SAM, 'a-b', offlineUuid('a,b')]);
  succeeded(runVestibule('check', '--dir', dir));
});

test('files from both modes are replaced only when the owner says which to keep', (t) => {
  const { server, write, read, adopt, assertHasFiles } = start(t);
  const [offline] = filesOf(offlineUuid('Sam'));
  write(offline, 'from offline mode');
  const before = snapshot(server);
  assert.match(adopt().output, /error: .*Sam\. .*--keep online/);
  assert.deepEqual(snapshot(server), before);

  succeeded(adopt('--keep', 'offline'));
  assert.deepEqual([read(offline), read(filesOf(SAM)[0])], ['from offline mode', `${SAM} 0`]);
  succeeded(adopt('--keep', 'online'));
  assertHasFiles('Sam', SAM);
  assert.equal(read(offline.replace('Our World', 'before-vestibule-2/world')), 'from offline mode');
  assert.equal(statSync(path(server, 'before-vestibule-2')).mode & 0o077, 0);
});

test('names that the proxy has given out already are respected, once it has stopped', async (t) => {
  const { server, dir, adopt, assertHasFiles } = start(t);
  const sessionServer = await startSessionServer(t);
  const proxy = await startProxy(t, { dir, sessionServer });
  await join(t, proxy, { account: sessionServer.account('Alexandra', ALEX) });
  await join(t, proxy, { account: sessionServer.account('Sam') });
  const before = snapshot(server);
  assert.match(adopt().output, /error: .*running/);
  assert.deepEqual(snapshot(server), before);

  await proxy.stop();
  const [variant] = succeeded(adopt()).match(/Sam_\d{4}/);
  assertHasFiles('Alexandra', ALEX);
  assertHasFiles(variant, SAM);
});

test('it refuses while the server holds its lock', async (t) => {
  if (spawnSync('python3', ['-V']).error)
    return t.skip('Node cannot lock as Java does, and there is no python3');
  const { server, adopt } = start(t);
  const script = 'import fcntl,sys; f=open(sys.argv[1],"r+"); fcntl.lockf(f,fcntl.LOCK_EX); print(); input()';
  const holder = spawn('python3', ['-uc', script, path(server, 'Our World/session.lock')]);
  atEnd(t, () => holder.kill());
  await once(holder.stdout, 'data');
  assert.match(adopt().output, /error: the server is running/);
});

test('what it cannot make sense of is refused before anything changes', (t) => {
  for (const [spoil, cause] of [
    [({ write }) => write('ops.json', '[{"uuid": '), /ops\.json.*line 1/],
    [({ write }) => write('server.properties', 'level-name=gone'), /gone, which has no level\.dat/],
    [({ server }) => rmSync(path(server, 'server.properties')), /cannot read .*server\.properties/],
    [
      ({ dir }) =>
        writeConfig(dir, {
          'vestibule.toml': { backends: { paper: { address: '127.0.0.1', 'forwarding-secret': 'x' } } },
        }),
      /`paper` has a forwarding-secret/,
    ],
  ]) {
    const setting = start(t);
    spoil(setting);
    const before = snapshot(setting.server);
    const { status, output } = setting.adopt();
    assert.match(output, cause);
    assert.deepEqual([status, snapshot(setting.server)], [1, before]);
  }
});
