// Two proxies, two backends and one database.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { balance, money, setBalance } from '../support/games/money.js';
import { startMatch } from '../support/games/survivors.js';
import {
  HUB,
  OVERWORLD,
  connect,
  join,
  ping,
  startBackend,
  startProxy,
  startSessionServer,
  until,
} from '../support/index.js';
import { NEEDS_POSTGRES, PASSWORD, startDatabase } from '../support/postgres.js';
import { reloadWith } from '../support/staff.js';

const PRICE = 10;
const START = 500;

/** Alex is an admin. Each level of Efficiency costs the same. */
async function startNetwork(t) {
  const [database, sessionServer] = [await startDatabase(t), await startSessionServer(t)];
  const [north, south] = [await startBackend(t), await startBackend(t)];
  const config = {
    'vestibule.toml': {
      admins: ['Alex'],
      backends: { north: { address: north.address }, south: { address: south.address } },
      fallback: ['north', 'south'],
      'view-distance': 2,
    },
    'pickaxe.toml': { enchants: { efficiency: { price: { base: PRICE, multiplier: 1 } } } },
  };
  const options = { sessionServer, config, env: { VESTIBULE_DATABASE_URL: database.url } };
  const [one, two] = await Promise.all([startProxy(t, options), startProxy(t, options)]);
  for (const proxy of [one, two]) await proxy.untilLogged('in touch with another proxy');
  t.after(() => assert.ok(!(one.log + two.log).includes(PASSWORD)));

  const accounts = {};
  const login = (name) => ({ account: (accounts[name] ??= sessionServer.account(name)), viewDistance: 2 });
  const enter = (proxy, name) => join(t, proxy, login(name));
  const knock = (proxy, name) => connect(t, proxy, login(name));
  return { database, north, one, two, accounts, enter, knock };
}

/** Alex and Bea on the first proxy and Cy on the second, with `START` money each. */
async function startMarket(t) {
  const network = await startNetwork(t);
  const { one, two, enter } = network;
  const alex = await enter(one, 'Alex');
  const bea = await enter(one, 'Bea');
  await (await enter(one, 'Cy')).quit();
  for (const name of ['Alex', 'Bea', 'Cy']) await setBalance(alex, name, START);
  return { ...network, alex, bea, cy: await enter(two, 'Cy') };
}

const count = (client, words) => client.view.chat.filter((line) => line.includes(words)).length;
const listed = (client, { uuid }) => client.view.entities.players.get(uuid);

/** Repeats `action` just within the limit on commands, until the returned function is called. */
function keepOn(t, client, action) {
  const timer = setInterval(() => client.connection.ended || action(), 110);
  t.after(() => clearInterval(timer));
  return () => clearInterval(timer);
}

/** Pays each of `payees` $1 in turn. */
function keepPaying(t, client, ...payees) {
  let turn = 0;
  return keepOn(t, client, () => client.command(`pay ${payees[turn++ % payees.length]} 1`));
}

async function untilPaid(client, times = 3) {
  const before = count(client, 'You paid');
  await client.until(() => count(client, 'You paid') >= before + times, `${client.name} to pay`);
}

/** Waits for payments on their way, and checks the players' own view against the database's. */
async function assertAddsUp({ database }, ...clients) {
  const stored = `SELECT count(*) FILTER (WHERE name LIKE '%credit/%'),
    sum((data::json #>> '{balances,money}')::int) FROM vestibule.records`;
  let last;
  const addsUp = async () => {
    await sleep(200);
    const own = await Promise.all(clients.map((client) => money(client)));
    last = `${own.reduce((sum, it) => sum + it)}, ${await database.sql(stored)}`;
    return last === `${3 * START}, 0|${3 * START}`;
  };
  await until(addsUp, 'the balances to add up', { context: () => last });
}

async function openEfficiency(client) {
  client.command('pickaxe');
  await client.untilMenu('Your pickaxe');
  client.clickItem(/^Efficiency/);
  await client.until(({ menu }) => menu?.slots.some((item) => item?.name.startsWith('Buy 1')), 'its page');
}

describe('several proxies', { ...NEEDS_POSTGRES, concurrency: 2 }, () => {
  test('share the tab list, chat, and the staff’s orders', async (t) => {
    const { one, two, accounts, enter, knock } = await startNetwork(t);
    const alex = await enter(one, 'Alex');
    const bea = await enter(two, 'Bea');
    await alex.untilChat(/joined.*Bea|Bea.*joined/);
    for (const [viewer, other] of [
      [alex, accounts.Bea],
      [bea, accounts.Alex],
    ]) {
      const { name, properties } = await viewer.until(() => listed(viewer, other), 'the other in the list');
      assert.deepEqual([name, properties[0].value], [other.name, other.properties[0].value]);
      assert.equal(viewer.view.entities.players.size, 2);
    }
    await until(async () => (await ping(one)).players.online === 2, 'the count in the server list');

    for (const [place, dimension] of [['north'], ['south', OVERWORLD], ['hub', HUB]]) {
      if (dimension) {
        alex.command(`v send Bea ${place}`);
        await bea.untilChat(`sent you to ${place}`);
        const isThere = () => (alex.command('v find Bea'), count(alex, `in ${place}, through another`));
        await until(async () => (await sleep(200), isThere()), `Bea to be found in ${place}`);
        await bea.untilIn(dimension);
      }
      bea.chat(`hello from ${place}`);
      await alex.untilChat(`<Bea> hello from ${place}`);
      assert.ok(listed(alex, accounts.Bea) && listed(bea, accounts.Alex));
    }
    alex.command('v list');
    await alex.untilChat(/Online: 2\nhub \(1\): Bea\nnorth \(1\): Alex/);
    alex.command('v broadcast Supper');
    await bea.untilChat('Supper');
    assert.deepEqual([count(alex, 'hello from'), count(alex, 'joined')], [3, 1]);

    alex.command('v kick Bea Bedtime');
    assert.match((await bea.untilDisconnected()).text, /Bedtime/);
    await alex.until(() => !listed(alex, accounts.Bea), 'Bea to leave the list');
    const returned = await enter(two, 'Bea');
    alex.command('v permissions Bea grant vestibule.list');
    await until(
      async () => (await sleep(200), returned.command('v list'), count(returned, 'Online')),
      'a rank',
    );
    alex.command('v ban Bea');
    assert.match((await returned.untilDisconnected()).key, /banned/);
    assert.match((await knock(two, 'Bea').untilDisconnected()).key, /banned/);

    await two.restart();
    const cy = await enter(two, 'Cy');
    await cy.until(() => listed(cy, accounts.Alex), 'who was there before the proxy started');
    alex.command('v erase Cy confirm');
    await alex.untilChat('Erased the data of Cy');
    await cy.untilDisconnected();
  });

  test('show chat with the placeholders of a speaker who is on another', async (t) => {
    const { one, two, enter } = await startNetwork(t);
    const chat = { format: '[%vestibule_player% on %vestibule_backend%] {message}' };
    for (const proxy of [one, two]) reloadWith(proxy, { 'locales/en/vestibule.toml': { chat } });
    const [alex, bea] = [await enter(one, 'Alex'), await enter(two, 'Bea')];
    alex.command('v send Bea south');
    await bea.untilChat('sent you to south');
    const isHeard = () => (bea.chat('hello'), count(alex, '[Bea on south] hello'));
    await until(async () => (await sleep(1000), isHeard()), 'Bea to be heard from the south');
  });

  test('pay across, share the top list, and refuse other changes to who is elsewhere', async (t) => {
    const market = await startMarket(t);
    const { alex, bea, cy } = market;
    alex.command('pay Cy 40');
    await alex.untilChat('You paid Cy $40');
    await cy.untilChat('Alex sent you 40');
    assert.deepEqual([await money(cy), await money(bea, 'Cy')], [START + 40, START + 40]);
    for (const change of ['balance Cy money 9000', 'level Cy 5']) {
      alex.command(`pickaxe admin ${change}`);
      await alex.untilChat('Another proxy has that player');
    }
    cy.command('pay Bea 100');
    bea.command('pay Alex 10');
    await bea.untilChat('Cy sent you 100');
    const top = /1\. Bea.*590\n2\. Alex.*470\n3\. Cy.*440/;
    const agree = async () => {
      for (const client of [alex, bea, cy]) client.command('baltop');
      await sleep(200);
      return [alex, cy].every((client) => top.test(client.view.chat.at(-1)));
    };
    await until(agree, 'the same top list on both', { context: () => alex.describe() + cy.describe() });
    await assertAddsUp(market, alex, bea, cy);
  });

  test('a player hops during purchases, and out of a match', async (t) => {
    const market = await startMarket(t);
    const { one, two, enter, bea, cy, database } = market;
    let { alex } = market;
    await setBalance(alex, 'Alex', 50 * PRICE, 'tokens');
    const stops = [keepPaying(t, bea, 'Alex', 'Cy'), keepPaying(t, cy, 'Alex', 'Bea')];
    let confirmed = 0;
    for (const proxy of [two, one, two, one]) {
      const old = alex;
      await openEfficiency(old);
      const buy = () => {
        const slot = old.view.menu?.slots.findIndex((item) => item?.name === 'Buy 1');
        if (slot >= 0) old.clickSlot(slot);
      };
      stops.push(keepPaying(t, old, 'Bea', 'Cy'), keepOn(t, old, buy));
      await old.untilChat('is yours');
      alex = await enter(proxy, 'Alex');
      assert.match((await old.untilDisconnected()).text, /another place/);
      confirmed += count(old, 'is yours');
      assert.ok((await balance(alex)).tokens <= (50 - confirmed) * PRICE, 'a confirmed purchase was undone');
    }
    stops.forEach((stop) => stop());
    await assertAddsUp(market, alex, bea, cy);
    alex.command('pickaxe admin view Alex');
    const [, level] = /Efficiency (\d+)/.exec(await alex.untilChat(/Efficiency \d+/));
    assert.equal((await balance(alex)).tokens, (50 - level) * PRICE);

    await startMatch(alex);
    await alex.until(({ hud }) => hud.titles.includes('Survive!'), 'the start');
    alex = await enter(two, 'Alex');
    alex.command('mbs summary');
    await alex.untilDialog('Match over');
    assert.equal(await database.sql('SELECT count(*) FROM vestibule.leases'), '3');
  });

  test('a proxy is killed, and its players join the other', async (t) => {
    const market = await startMarket(t);
    const { one, two, enter, accounts, alex, bea, cy } = market;
    keepPaying(t, alex, 'Bea', 'Cy');
    const stop = keepPaying(t, cy, 'Alex', 'Bea');
    await untilPaid(alex, 6);
    await one.kill();
    const moved = await enter(two, 'Alex');
    await cy.until(() => !listed(cy, accounts.Bea), 'the dead proxy’s players to leave the list');
    await bea.untilDisconnected();
    stop();
    await assertAddsUp(market, moved, await enter(two, 'Bea'), cy);
  });

  test('a proxy is paused, and on waking overwrites nothing', async (t) => {
    const market = await startMarket(t);
    const { one, two, enter, accounts, alex, bea, cy } = market;
    const stop = keepPaying(t, alex, 'Bea', 'Cy');
    await untilPaid(alex, 6);
    process.kill(one.pid, 'SIGSTOP');
    // These wait in its socket, and are made on the stale balance when it wakes.
    await sleep(500);
    stop();
    const moved = await enter(two, 'Alex');
    const all = await money(moved);
    moved.command(`pay Cy ${all}`);
    await moved.untilChat('You paid Cy');
    process.kill(one.pid, 'SIGCONT');

    await alex.untilDisconnected();
    await one.untilLogged('another proxy took an account');
    const again = await enter(one, 'Bea');
    await bea.untilDisconnected();
    await assertAddsUp(market, moved, again, cy);
    assert.equal(await money(moved), 0);
    await cy.until(() => listed(cy, accounts.Bea) && listed(cy, accounts.Alex), 'everyone in the list');
  });

  test('the database crashes and returns, while the relay goes on', async (t) => {
    const market = await startMarket(t);
    const { database, north, one, two, enter, knock, alex, bea, cy } = market;
    const dee = await enter(two, 'Dee');
    await startMatch(dee);
    await dee.until(({ hud }) => hud.titles.includes('Survive!'), 'the start');
    const stops = [keepPaying(t, alex, 'Bea', 'Cy'), keepPaying(t, cy, 'Alex', 'Bea')];
    await untilPaid(alex);
    await database.crash();

    for (const proxy of [one, two]) await proxy.untilLogged('purchases are refused');
    bea.command('pay Alex 1');
    await bea.untilChat('nothing was changed');
    assert.match((await knock(one, 'Eve').untilDisconnected()).text, /could not be loaded/);
    bea.chat('still here');
    await cy.untilChat('<Bea> still here');
    assert.equal(north.players.length, 3);
    dee.command('mbs quit');
    await dee.untilChat('Match over');
    await dee.quit();

    await database.start();
    for (const client of [alex, cy]) await untilPaid(client);
    stops.forEach((stop) => stop());
    await assertAddsUp(market, alex, bea, cy);
    await cy.until(({ entities }) => entities.players.size === 3, 'the list');
    await alex.until(({ entities }) => entities.players.size === 3, 'Dee to leave the list');
    const returned = await enter(one, 'Dee');
    returned.command('mbs summary');
    await returned.untilDialog('Match over');
  });
});
