// Money does not need the pickaxe, and an owner is told what the proxy takes over from the backend.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  awaitVestibule,
  join,
  startBackend,
  startRelay,
  startRelayWithRcon,
  temporaryDirectory,
  writeConfig,
} from '../support/index.js';
import { ask, order, reloadWith } from '../support/staff.js';

const OFF = { 'pickaxe.toml': { enabled: false } };

const example = (name) =>
  readFileSync(new URL(`../../config/modules/${name}.toml`, import.meta.url), 'utf8').replace(
    'enabled = false',
    '',
  );

test('with the pickaxe off, money is earned, paid, spent and kept', async (t) => {
  const config = {
    ...OFF,
    'modules/daily.toml': example('daily'),
    'modules/shop.toml': example('shop'),
    'locales/en/pickaxe.toml': { money: { sum: '{amount} coins' }, skins: { names: { own: 'Own' } } },
  };
  const { backend, proxy } = await startRelayWithRcon(t, { config });
  const [alex, sam] = [await join(t, proxy), await join(t, proxy, { name: 'Sam' })];
  await proxy.untilLogged('is connected');
  await ask(alex, 'daily', 'you get $100');
  await ask(alex, 'pay Sam 30', 'You paid Sam 30 coins');
  alex.command('shop');
  await alex.untilMenu('Shop');
  alex.clickItem('Bread');
  await alex.untilChat('You have $30 left');
  assert.match(order(proxy, 'pickaxe admin balance Sam money +5'), /35 coins/);
  await ask(alex, 'baltop', /1\. Sam • 35 coins\n2\. Alex • 30 coins/);
  for (const line of ['sell', 'pickaxe']) await ask(sam, line, 'Unknown or incomplete');
  assert.ok(!backend.rcon.commands.some((command) => command.includes('vestibule_pickaxe')));
  assert.doesNotMatch(proxy.log, /nothing reads/);

  for (const change of ['on', 'off']) {
    order(proxy, `module ${change} pickaxe`);
    await ask(sam, 'balance', 'Sam: 35 coins');
  }
  order(proxy, 'permissions Sam deny pickaxe.pay');
  await proxy.restart();
  const returned = await join(t, proxy, { name: 'Sam' });
  await ask(returned, 'bal', 'Sam: 35 coins');
  await ask(returned, 'pay Alex 1', 'do not have permission');
});

test("an owner's own money and /balance take the place of the proxy's", async (t) => {
  const bank = `currencies.money.name = "crowns"
    commands.balance.do = [{ pay = { money = 7 } }, { message = "Own %vestibule_balance_money%" }]`;
  const { proxy } = await startRelay(t, { config: { ...OFF, 'modules/bank.toml': bank } });
  const alex = await join(t, proxy);
  await ask(alex, 'balance', 'Own 7');
  reloadWith(proxy, { 'modules/bank.toml': bank.replace('Own', 'Still') });
  await ask(alex, 'balance', 'Still 14');
});

test('a command that is left to the backend is ours only elsewhere', async (t) => {
  const config = { 'vestibule.toml': { 'leave-to-backend': ['/Balance'] } };
  const { backend, proxy } = await startRelay(t, { config });
  const alex = await join(t, proxy);
  await ask(alex, 'balance', 'Unknown or incomplete');
  assert.deepEqual((await backend.player()).commands, ['balance']);
  assert.ok(alex.view.commands.find('bal') && !alex.view.commands.find('balance'));
  alex.command('hub');
  await alex.until(({ commands }) => commands.find('balance'), 'our /balance in the hub');
  await ask(alex, 'balance', 'Alex: $0');
});

test('the doctor says first who gets a pickaxe, and which commands are hidden', async (t) => {
  const backend = await startBackend(t, { rcon: true });
  const notices = async (own, files) => {
    const dir = temporaryDirectory(t);
    const main = { address: backend.address, ...own.main };
    writeConfig(dir, { 'vestibule.toml': { ...own.top, backends: { main } }, ...files });
    const { output } = await awaitVestibule('doctor', '--dir', dir);
    const [, text] = /^No faults in .*\n\nWhat players will notice\n([^]*?)\n\n/.exec(output);
    return { text, hidden: / before it: (.*)/.exec(text)[1].split(' ') };
  };
  const has = ({ hidden }, names) =>
    names
      .split(' ')
      .filter((name) => hidden.includes(name))
      .join(' ');
  const PROBES = '/balance /sell /pay /mine /daily';

  const usual = await notices(
    { main: { rcon: backend.rcon.login } },
    { 'modules/daily.toml': example('daily') },
  );
  assert.match(usual.text, /With RCON, every player is given a pickaxe/);
  assert.equal(has(usual, PROBES), PROBES);
  assert.match((await notices({})).text, /Once you set RCON, every player is given a pickaxe/);

  const off = await notices({ top: { 'leave-to-backend': ['pay'] } }, OFF);
  const lobby = await notices({ main: { 'modules-off': ['pickaxe'] } });
  assert.doesNotMatch(off.text + lobby.text, /given a pickaxe/);
  assert.deepEqual([has(off, PROBES), has(lobby, PROBES)], ['/balance', '']);
});
