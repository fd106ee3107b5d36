import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join as path } from 'node:path';
import { test } from 'node:test';
import { ping, runVestibule, startProxy, temporaryDirectory, writeConfig } from '../support/index.js';
import { refusal, reloadWith } from '../support/staff.js';

function check(t, files) {
  const dir = temporaryDirectory(t);
  writeConfig(dir, files);
  return { dir, ...runVestibule('check', '--dir', dir) };
}

const faultsIn = (output) => output.match(/[\w/.-]+\.(toml|txt)(, line \d+)?: .*/g) ?? [];

const FAULTY = {
  'vestibule.toml':
    'max-player = 5\nserver-list = "bakend"\nfallback = ["loby"]\n' +
    '[backends.lobby]\naddress = "127.0.0.1:1"\nmodules-off = ["pikaxe"]',
  'permissions.toml': '[groups.helper]\ninherits = ["moderater"]',
  'locales/es/vestibule.toml': '[refusal]\nno-backend = 5',
  'survivors.toml': '[waves]\nmax-alive = 0\n[points]\nnearest = 60\nfurthest = 50',
  'pickaxe.toml': 'crystals.tiers = []\ndisplay.sidebar = "yes"',
  'menus/pickaxe.toml': 'filler = "DIAMNOD"',
  'limbo.toml': 'hero.helth = 1',
  'limbo/zones/forest.toml': 'boss = "baer"\nafter = "treshold"',
  'limbo/zones/caves.toml': 'rewards = ["no-such-card"]',
};

test('every fault is told at once, with its line and the nearest spelling', (t) => {
  const { status, output } = check(t, FAULTY);
  assert.equal(status, 1);
  const expected = [
    /^vestibule.toml, line 1: .*did you mean `max-players`/,
    /^vestibule.toml, line 2: .*did you mean `backend`/,
    /^vestibule.toml, line 3: there is no backend `loby`; did you mean `lobby`/,
    /^vestibule.toml, line 6: there is no module `pikaxe`; did you mean `pickaxe`/,
    /^permissions.toml, line 2: .*did you mean `moderator`/,
    /^locales.es.vestibule.toml, line 2: expected text in quotes, not a number/,
    /^survivors.toml, line 2: 0 is not between/,
    /^survivors.toml, line 3: .*`nearest` is beyond `furthest`/,
    /^pickaxe.toml, line 2: expected true or false/,
    /^pickaxe.toml, line 1: .*one tier at least/,
    /^menus.pickaxe.toml, line 1: .*did you mean `diamond`/,
    /^limbo.toml, line 1: .*did you mean `health`/,
    /^limbo.zones.caves.toml, line 1: there is no card/,
    /^limbo.zones.forest.toml, line 1: .*did you mean `bear`/,
    /^limbo.zones.forest.toml, line 2: .*did you mean `threshold`/,
  ];
  const faults = faultsIn(output);
  assert.equal(faults.length, expected.length, output);
  for (const pattern of expected) assert.match(faults.join('\n'), new RegExp(pattern, 'm'));
  assert.match(output, /^ {4}boss = "baer"$/m);
});

test('a start and a reload say the same as the check', async (t) => {
  const { dir, output } = check(t, FAULTY);
  const start = runVestibule('run', '--dir', dir, '--offline', '--listen', '127.0.0.1:0');
  assert.equal(start.output, output);

  const proxy = await startProxy(t);
  writeConfig(proxy.dir, FAULTY);
  assert.deepEqual(faultsIn(refusal(proxy, 'reload')), faultsIn(output));
});

test('a backend that could not be read is not also called unknown', (t) => {
  const { output } = check(t, { 'vestibule.toml': 'fallback = ["a"]\nbackends.a.adress = "127.0.0.1:1"' });
  assert.equal(faultsIn(output).length, 1, output);
});

test('a fault in one file causes none in the modules that name what it offers', (t) => {
  const offered = '{ message = "%pulseprison_pickaxe_level%" }, { run = "pickaxe.mine" }, { send = "a" }';
  const { output } = check(t, {
    'vestibule.toml': 'backends.a.adress = "127.0.0.1:1"',
    'pickaxe.toml': 'crystals.tiers = []',
    'modules/mine.toml': `commands.dig.do = [${offered}]`,
  });
  assert.deepEqual(
    faultsIn(output).map((fault) => fault.split(',')[0]),
    ['vestibule.toml', 'pickaxe.toml'],
  );
});

test('what nothing reads is a warning, at a check, a start and a reload', async (t) => {
  const config = {
    'access.toml.txt': 'whitelist = true',
    'pikaxe.toml': 'enabled = false',
    'locales/en/vestibule.toml': '[refusal]\nno-bakend = "No"',
  };
  const { status, output } = check(t, config);
  assert.equal(status, 0);
  assert.deepEqual(faultsIn(output), [
    'access.toml.txt: warning: its name ends in `.txt`, which Windows may hide; take that off',
    'pikaxe.toml: warning: nothing reads it; did you mean `pickaxe.toml`?',
    'locales/en/vestibule.toml, line 2: warning: nothing reads `refusal.no-bakend`; did you mean `refusal.no-backend`?',
  ]);
  const proxy = await startProxy(t, { config });
  assert.deepEqual(faultsIn(proxy.log), faultsIn(output));
  assert.deepEqual(faultsIn(reloadWith(proxy, {})), faultsIn(output));
});

test("there is no warning for the defaults, for a module that is off, or for an addition's name", (t) => {
  const dir = temporaryDirectory(t);
  runVestibule('init', '--dir', dir);
  assert.match(runVestibule('check', '--dir', dir).output, /^No faults/);
  writeConfig(dir, {
    'limbo.toml': 'enabled = false',
    'limbo/zones/desert.toml': '',
    'pickaxe.toml':
      'skins = [{ id = "mine", material = "iron_pickaxe", level = 1, model = "stick", bonus = {} }]',
    'locales/en/pickaxe.toml': 'skins.names.mine = "Mine"',
  });
  assert.match(runVestibule('check', '--dir', dir).output, /^No faults/);
});

test('a file is read as Notepad saves it, and as people spell', async (t) => {
  const text = 'motd = """Añ\r\no"""\r\nmax-players = 7.0\r\nserver-list = "PROXY"\r\n';
  const utf16 = Buffer.from(`\ufeff${text}`, 'utf16le');
  for (const bytes of [Buffer.from(`\ufeff${text}`), utf16, Buffer.from(utf16).swap16()]) {
    const dir = temporaryDirectory(t);
    writeConfig(dir, { 'menus/pickaxe.toml': 'filler = "minecraft:STONE"' });
    writeFileSync(path(dir, 'config', 'vestibule.toml'), bytes);
    const { description, players } = await ping(await startProxy(t, { dir }));
    assert.deepEqual([description, players.max], ['Añ\no', 7]);
  }
});

test('what is unlikely to be meant is a warning with its line, and the proxy still starts', async (t) => {
  const config = {
    'vestibule.toml': 'motd = "<orange>%vestibule_player%"\n[backups]\nfolder = "D:\\backups\\new"',
    'permissions.toml':
      '[groups.helper]\ninherits = ["moderator"]\npermissions = [\n"-vestibule.bans",\n"-pickaxe.admin",\n' +
      '"pickaxe.*",\n"-shop.off",\n"quest.seen",\n"quest.run",\n"vestibule.always-join"]',
    'locales/es/vestibule.toml': '[chat]\nformat = "{nmae} %vestibule_playr% <selector:@p> {message}"',
    'modules/kits.yml': 'kits: {}',
    'modules/quest.toml':
      'actions.go = { permission = "quest.run", do = [] }\n' +
      'commands.quest.do = [{ if = "permission quest.seen", message = "<font:A B>" }, { run = "go" }]',
    'pickaxe.toml':
      '\n[[skins]]\nid = "mine"\nmaterial = "iron_pickaxe"\nlevel = 1\nmodel = "stick"\nbonus = {}',
    'server-icon.jpg': '',
  };
  const { status, output } = check(t, config);
  assert.equal(status, 0, output);
  const expected = [
    /^modules.kits.yml: warning: .*written in TOML/,
    /^server-icon.jpg: warning: .*called `server-icon.png`/,
    /^vestibule.toml, line 1: warning: `<orange>` .*not one of the game's colours/,
    /^vestibule.toml, line 1: warning: `%vestibule_player%` .*no player here/,
    /^vestibule.toml, line 3: warning: a backslash here makes a control character/,
    /^permissions.toml, line 4: warning: `-vestibule.bans` does nothing.*did you mean `vestibule.ban`/,
    /^permissions.toml, line 5: warning: `-pickaxe.admin` does nothing, since `pickaxe.\*` comes later/,
    /^locales.es.vestibule.toml, line 2: warning: `<selector:@p>` is shown as it stands/,
    /^locales.es.vestibule.toml, line 2: warning: .*placeholder `vestibule_playr`; did you mean `vestibule_player`/,
    /^locales.es.vestibule.toml, line 2: warning: this text has no `\{nmae\}`; did you mean `name`/,
    /^modules.quest.toml, line 2: warning: `<font:A B>` .*not an id/,
    /^pickaxe.toml, line 2: warning: `\[\[skins\]\]` replaces the whole default list, and so removes 8/,
    /^pickaxe.toml, line 3: warning: `mine` has no name; add `skins.names.mine`/,
  ];
  assert.match(output, /^No faults in .*, but 13 warnings$/m);
  const warnings = output.split('\n').filter((line) => line.includes('warning: '));
  assert.equal(warnings.length, expected.length, output);
  expected.forEach((pattern, index) => assert.match(warnings[index], pattern));
  await startProxy(t, { config });
});

test('a folder with no config fails the check, as does the config folder itself', (t) => {
  for (const dir of [temporaryDirectory(t), path(check(t, { 'vestibule.toml': '' }).dir, 'config')]) {
    const { status, output } = runVestibule('check', '--dir', dir);
    assert.equal(status, 1);
    assert.match(output, /nothing to check in .*config\. Give --dir the folder that holds `config`/);
  }
});

test('each of thousands of unread keys is named with its line', (t) => {
  const keys = Array.from({ length: 2000 }, (_, index) => `unused-${index} = ""`);
  const { output } = check(t, { 'locales/en/modules.toml': keys.join('\n') });
  assert.equal(faultsIn(output).length, 2000);
  assert.match(output, /line 2000: warning: nothing reads `unused-1999`/);
});

test('a number in quotes is an amount or a time', async (t) => {
  const config = { 'vestibule.toml': { 'max-players': '1.5k', 'combat-seconds': '5m' } };
  assert.equal((await ping(await startProxy(t, { config }))).players.max, 1500);
  const { output } = check(t, { 'vestibule.toml': { 'max-players': '1m', 'combat-seconds': '2h' } });
  assert.match(output, /line 1: `1m` could be read in two ways; write 1M for millions/);
  assert.match(output, /line 2: 7200 is not between 0 and 3600/);
});
