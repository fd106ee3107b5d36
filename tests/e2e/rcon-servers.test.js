// Money and items, against the consoles of vanilla with a second RCON client, of Paper and of Pumpkin.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { Vec3 } from 'vec3';
import { stack } from '../support/backend/inventory.js';
import { OVERWORLD, join, startProxy, startRelayWithRcon } from '../support/index.js';
import { ask } from '../support/staff.js';

const SHOP = `
commands.buy.do = [{ charge = { money = 10 } }, { give = { apple = 1 } }, { message = "Deal done" }]
commands.cash.do = [
  { rcon = "clear {player} diamond 2", expect = "Removed 2 " }, { pay = { money = 7 } }, { message = "Deal done" },
]
commands.trade.do = [
  { charge = { money = 10 } }, { rcon = "execute as {player} run clear @s emerald 1" }, { message = "Deal done" },
]
commands.greet.do = [
  { charge = { money = 10 } }, { rcon = 'execute at {player} run tellraw {player} "Hello"' }, { message = "Deal done" },
]
commands.whisper.do = [{ rcon = 'tellraw {player} "Psst"' }, { message = "Deal done" }]
commands.bless.do = [
  { charge = { money = 10 } },
  { rcon = "execute as {player} if items entity @s container.9 emerald run function shop:bless" },
  { message = "Deal done" },
]
commands.wage.do = [{ rcon = "eco give {player} 5" }, { message = "Deal done" }]
`;
const OUTCOME = /Deal done|could not do that|not have enough|no room|Staff will look/;
const REGION = { dimension: 'overworld', from: [0, -64, 0], to: [7, 0, 15], 'auto-sell': true };
const CONFIG = {
  'vestibule.toml': { admins: ['Alex', 'Bea'] },
  'modules/deals.toml': SHOP,
  'pickaxe.toml': {
    display: { 'idle-refresh-millis': 200 },
    backend: { 'sell-seconds': 1, regions: [REGION] },
  },
};

const hasPickaxe = ({ inventory }) =>
  inventory.some((item) => item?.name.includes('Lv. 1') && item.lore.length);
const countOf = ({ play }, type) =>
  play.data.inventory.stacks.reduce((sum, it) => sum + (it.type === type ? it.count : 0), 0);

/** A player with $100. */
async function arrive(t, { backend, proxy }, name = 'Alex') {
  await proxy.untilLogged('is connected');
  const client = await join(t, proxy, { name });
  await client.untilIn(OVERWORLD);
  await ask(client, `pickaxe admin balance ${name} money 100`, 'now has');
  const money = async () => Number(/\$(\d+)/.exec(await ask(client, 'balance', `${name}:`))[1]);
  const deal = (line) => ask(client, line, OUTCOME);
  return { backend, proxy, client, player: await backend.player(name), money, deal };
}

const start = (t, backendOptions) => startRelayWithRcon(t, { config: CONFIG, backendOptions });

async function mineDiamond({ backend, client }) {
  const at = new Vec3(6, -60, 6);
  await client.until((view) => hasPickaxe(view) && client.onGround, 'the pickaxe');
  client.selectSlot(2);
  backend.blocks.set(at, 'diamond_ore');
  await client.until((view) => view.blockAt(at).name !== 'air', 'the ore');
  await client.swingAt(at, { ticks: 12 });
  await client.until(({ heldItem }) => /\$[1-9]/.test(heldItem.lore.join()), 'the sale in the lore');
}

describe('on vanilla, with a second RCON client', { concurrency: 2 }, () => {
  for (const overlap of ['before', 'after', 'replaces', 'wipes']) {
    test(`whose command runs as "${overlap}", every deal and sale goes by what really happened`, async (t) => {
      const relay = await start(t);
      const other = await arrive(t, relay, 'Bea');
      await other.client.until(hasPickaxe, 'the pickaxe');
      other.player.changeItems(({ slots }) => (slots[20] = stack('dirt', 9999)));
      // Two readings of a receipt in three are spoiled too.
      let reads = 0;
      relay.backend.rcon.shareWith((line) =>
        line.startsWith('data get storage') && ++reads % 3 === 0 ? undefined : [overlap, 'clear Bea dirt 2'],
      );
      const alex = await arrive(t, relay);
      const { backend, player, money, deal } = alex;
      await alex.client.until(hasPickaxe, 'the pickaxe');

      assert.match(await deal('buy'), /Deal done/);
      assert.match(await deal('cash'), /not have enough/);
      assert.deepEqual([await money(), countOf(player, 'apple')], [90, 1]);
      player.changeItems(({ slots }) => (slots[20] = stack('diamond', 3)));
      assert.match(await deal('cash'), /Deal done/);
      assert.match(await deal('cash'), /not have enough/);
      assert.deepEqual([await money(), countOf(player, 'diamond')], [97, 1]);
      player.changeItems(({ slots }) => (slots[20] = null));

      await mineDiamond(alex);
      assert.deepEqual([await money(), countOf(player, 'diamond')], [157, 0]);
      assert.equal(countOf(player, 'netherite_pickaxe'), 1);
      await backend.until(() => backend.rcon.storage.size === 0, 'every receipt to be removed');
    });
  }

  test('that spoils every reply, a purchase is neither refunded nor repeated, but left to staff', async (t) => {
    const { backend, client, player, money, deal } = await arrive(t, await start(t));
    await client.until(hasPickaxe, 'the pickaxe');
    backend.rcon.shareWith(() => ['replaces', 'give Nobody apple']);
    assert.match(await deal('buy'), /Staff will look/);
    assert.deepEqual([await money(), countOf(player, 'apple')], [90, 1]);
  });

  test('that is another proxy, both players pay for just what they get', async (t) => {
    const relay = await start(t);
    const { backend } = relay;
    const own = { ...CONFIG['vestibule.toml'], rcon: backend.rcon.login };
    const proxy = await startProxy(t, { backend, config: { ...CONFIG, 'vestibule.toml': own } });
    const buyers = await Promise.all([arrive(t, relay), arrive(t, { backend, proxy }, 'Bea')]);
    for (let round = 0; round < 5; round++)
      for (const outcome of await Promise.all(buyers.map(({ deal }) => deal('buy'))))
        assert.match(outcome, /Deal done/);
    for (const { player, money } of buyers)
      assert.deepEqual([await money(), countOf(player, 'apple')], [50, 5]);
  });
});

for (const software of ['vanilla', 'paper']) {
  test(`on ${software}, silence after execute is charged for only if the command worked`, async (t) => {
    const { backend, client, player, money, deal } = await arrive(t, await start(t, { software }));
    const blessed = [];
    backend.rcon.functions['shop:bless'] = ({ name }) => blessed.push(name);
    for (const line of ['trade', 'bless']) assert.match(await deal(line), /could not do that.*not charged/);
    assert.deepEqual([await money(), blessed], [100, []]);

    player.changeItems(({ slots }) => (slots[9] = stack('emerald')));
    for (const line of ['bless', 'trade', 'greet']) assert.match(await deal(line), /Deal done/);
    assert.deepEqual([await money(), blessed, countOf(player, 'emerald')], [70, ['Alex'], 0]);
    assert.ok(client.view.chat.includes('Hello'));
  });
}

test("on Paper we reach the game's give, clear, item and kill, and a plugin's own goes as written", async (t) => {
  const alex = await arrive(t, await start(t, { software: 'paper' }));
  const { backend, player, money, deal } = alex;
  await mineDiamond(alex);
  player.changeItems(({ slots }) => (slots[20] = stack('diamond', 2)));
  for (const line of ['buy', 'cash', 'wage']) assert.match(await deal(line), /Deal done/);
  assert.deepEqual([await money(), countOf(player, 'apple'), countOf(player, 'diamond')], [157, 1, 0]);
  player.play.kill();
  await backend.until(() => backend.rcon.requests.some((line) => line.includes('kill @e')), 'the removal');
  assert.ok(backend.dropped.length > 0 && backend.dropped.every((it) => !it.components.custom_data));
  assert.deepEqual(backend.rcon.pluginCommands, ['eco give Alex 5']);
  assert.ok(backend.rcon.requests.includes('eco give Alex 5'));
});

test('on Pumpkin replies of no line, one or several are read, and the log names what it lacks', async (t) => {
  const { backend, proxy, client, player, money, deal } = await arrive(
    t,
    await start(t, { software: 'pumpkin' }),
  );
  assert.match(await deal('whisper'), /Deal done/);
  assert.match(await deal('buy'), /could not do that.*not charged/);
  assert.match(await deal('cash'), /could not do that/);
  player.changeItems(({ slots }) => (slots[20] = stack('diamond', 2)));
  assert.match(await deal('cash'), /Deal done/);
  assert.equal(await money(), 107);
  assert.match(await deal('trade'), /Staff will look/);

  assert.ok(client.view.chat.includes('Psst'));
  assert.match(proxy.log, /has no command storage, as on Pumpkin/);
  assert.match(proxy.log, /Incorrect argument for command\\n.*<--\[HERE\]/);
  assert.equal(proxy.log.match(/refused a pickaxe command/g).length, 1);
  assert.deepEqual([backend.rcon.logins, /does not speak RCON/.test(proxy.log)], [1, false]);
});

test('a console that refuses commands for now is named as such, and used once it takes them', async (t) => {
  const { backend, proxy } = await start(t);
  await proxy.untilLogged('is connected');
  await backend.rcon.stop();
  backend.rcon.unknown = /./;
  await backend.rcon.start();
  await proxy.untilLogged('may still be starting');
  backend.rcon.unknown = undefined;
  const client = await join(t, proxy);
  await client.until(hasPickaxe, 'the pickaxe', { timeoutMs: 30_000 });
});
