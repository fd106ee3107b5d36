import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Vec3 } from 'vec3';
import { stack } from '../support/backend/inventory.js';
import { workstationsFor } from '../support/backend/workstations.js';
import { enterMine } from '../support/games/mine.js';
import {
  OVERWORLD,
  join,
  joinBot,
  startBackend,
  startProxy,
  startRelayWithRcon,
  startSessionServer,
} from '../support/index.js';
import { NEEDS_POSTGRES, startDatabase } from '../support/postgres.js';

const OWN_SLOT = 2;
const SALE = /^clear \w+ (cobblestone|diamond)\S* [1-9]/;
const WEST = { dimension: 'overworld', from: [0, -64, 0], to: [7, 0, 15], 'auto-sell': true };
const ENCHANTS = `efficiency fortune exp_boost haste speed night_vision token_finder crystal_finder merchant
  vein explosive laser jackhammer nuke`.split(/\s+/);

/** Places within reach of the spawn, on the ground. */
const west = (n) => new Vec3(6, -60, 6 + n);
const east = (n) => new Vec3(10, -60, 6 + n);

const isPickaxe = (item) => item?.components.custom_data !== undefined;
const pickaxeOf = ({ inventory }) => inventory.find((item) => isPickaxe(item) && item.lore.length > 0);
const loreOf = (view) => pickaxeOf(view)?.lore.join('\n') ?? '';
const serials = ({ play }) =>
  play.data.inventory.stacks
    .filter(isPickaxe)
    .map((it) => it.components.custom_data.vestibule_pickaxe.serial);
const countOf = ({ play }, type) =>
  play.data.inventory.stacks.reduce((sum, it) => sum + (it.type === type ? it.count : 0), 0);

async function start(t, pickaxe = {}) {
  const config = {
    'vestibule.toml': { admins: ['Alex'] },
    'pickaxe.toml': {
      display: { 'idle-refresh-millis': 200 },
      ...pickaxe,
      backend: { 'sell-seconds': 1, ...pickaxe.backend },
    },
  };
  const relay = await startRelayWithRcon(t, { config });
  await relay.proxy.untilLogged('is connected');
  return relay;
}

/** Resolves once they stand on the backend with their pickaxe in hand. */
async function arrive(t, { backend, proxy }, options = {}) {
  const client = await join(t, proxy, options);
  await client.until((view) => pickaxeOf(view) && client.onGround, 'the pickaxe');
  client.selectSlot(OWN_SLOT);
  const player = await backend.player(client.name);

  /** Puts a block down as the world's own, and digs it out. */
  const mine = async (at, block = 'stone', ticks = 6) => {
    if (block) backend.blocks.set(at, block);
    await client.until((view) => view.blockAt(at).name !== 'air', 'the block');
    await client.swingAt(at, { ticks });
    await client.until((view) => view.blockAt(at).name === 'air', 'the block to break');
  };
  return { backend, proxy, client, player, mine };
}

const play = async (t, pickaxe) => arrive(t, await start(t, pickaxe));

/** The blocks and money on record, whatever the item shows. */
async function standing(client) {
  client.command(`pickaxe admin view ${client.name}`);
  const text = await client.untilChat(/Blocks/);
  return { blocks: Number(/Blocks\D*(\d+)/.exec(text)[1]), money: Number(/\$(\d+)/.exec(text)[1]) };
}

test('a bot gets one pickaxe, mines with it, levels up and opens its menu', async (t) => {
  const { backend, proxy } = await start(t, { progression: { 'base-requirement': 20 } });
  const client = await joinBot(t, proxy);
  await client.untilChat('Here is your pickaxe');
  await client.until((view) => pickaxeOf(view) && client.onGround, 'the pickaxe');
  client.selectSlot(OWN_SLOT);
  // The bar may be gone again by the time the bot has finished its dig.
  await Promise.all([
    client.until(({ actionBar }) => /\+10 /.test(actionBar), 'the action bar'),
    client.dig(new Vec3(9, -61, 8)),
  ]);
  await client.dig(new Vec3(10, -61, 8));
  await client.until(({ heldItem, title }) => /Lv\. 2$/.test(heldItem.name) && title, 'level 2');
  client.useItem();
  await client.untilMenu();
  assert.deepEqual(serials(await backend.player()), [1]);
  assert.deepEqual(
    client.view.inventory.slice(36, 38).map(({ name }) => name),
    ['Iron Pickaxe', 'Bread'],
  );
});

test('coming back from the mine or from a restart gives no second pickaxe', async (t) => {
  const relay = await start(t);
  const { client, backend, proxy } = await arrive(t, relay);
  await enterMine(client);
  client.command('pickaxe admin level Alex 7');
  await client.untilChat('7');
  client.command('mine leave');
  await client.untilIn(OVERWORLD);
  await client.until((view) => /Lv\. 7$/.test(pickaxeOf(view)?.name), 'the level from the mine');
  await proxy.kill();
  await proxy.start();
  const again = await arrive(t, relay);
  again.client.command('pickaxe give');
  await again.client.untilChat('already in your inventory');
  assert.deepEqual([serials(again.player), backend.dropped], [[1], []]);
});

test('only a confirmed break with the pickaxe in hand earns', async (t) => {
  const { backend, client, player, mine } = await play(t);
  backend.blocks.isProtected = (at) => at.equals(east(0));
  const far = new Vec3(15, -61, 15);
  backend.blocks.set(east(0), 'stone');
  await client.until((view) => view.blockAt(east(0)).name === 'stone', 'the stone');
  assert.equal(await client.dig(east(0), { ticks: 6 }), false, 'protected');
  assert.equal(await client.dig(far, { ticks: 1 }), false, 'too far');
  await mine(east(1), 'torch', 0);

  client.selectSlot(0);
  await mine(east(2), 'stone', 8);

  player.changeItems(({ slots }) => (slots[8] = stack('stone', 2)));
  client.selectSlot(8);
  client.useOn(east(3).offset(0, -1, 0));
  client.selectSlot(OWN_SLOT);
  await mine(east(3), null);

  // Given up on at once, and finished by the backend.
  backend.blocks.set(east(4), 'iron_ore');
  ['start', 'finish'].forEach((stage) => client.sendDig(stage, east(4)));
  await client.until((view) => /Blocks\D*[1-9]/.test(loreOf(view)), 'the lore to count a block');
  assert.equal((await standing(client)).blocks, 1);
  assert.equal(client.view.blockAt(east(4)).name, 'air');
});

test('placed ore earns nothing after a restart, and no workstation takes the pickaxe', async (t) => {
  const relay = await start(t);
  const first = await arrive(t, relay);
  const { slots } = first.player.play.data.inventory;
  assert.equal(workstationsFor(stack('diamond_pickaxe')).length, 5);
  assert.deepEqual(workstationsFor(slots[OWN_SLOT]), []);
  assert.equal(slots[OWN_SLOT].components.tool.rules[1].speed, 8, 'it digs as diamond does');

  first.player.changeItems(() => (slots[8] = stack('diamond_ore')));
  first.client.selectSlot(8);
  first.client.useOn(east(0).offset(0, -1, 0));
  first.client.selectSlot(OWN_SLOT);
  await first.mine(east(1));
  await first.client.until((view) => /Blocks\D*1/.test(loreOf(view)), 'the first block');
  await relay.proxy.restart();

  const { client, mine } = await arrive(t, relay);
  await mine(east(0), null, 12);
  await mine(east(1), 'diamond_ore', 12);
  await client.until((view) => /Blocks\D*[23]/.test(loreOf(view)), 'the natural ore');
  assert.equal((await standing(client)).blocks, 2);
});

test('ore that is placed through one proxy earns nothing through another', NEEDS_POSTGRES, async (t) => {
  const [database, sessionServer] = [await startDatabase(t), await startSessionServer(t)];
  const backend = await startBackend(t, { rcon: true });
  const config = {
    'vestibule.toml': { admins: ['Alex', 'Bea'], rcon: backend.rcon.login },
    'pickaxe.toml': { display: { 'idle-refresh-millis': 200 } },
  };
  const options = { backend, sessionServer, config, env: { VESTIBULE_DATABASE_URL: database.url } };
  const enter = async (name) =>
    arrive(t, { backend, proxy: await startProxy(t, options) }, { account: sessionServer.account(name) });
  const miners = [await enter('Alex'), await enter('Bea')];
  miners.forEach(({ client, player }, n) => {
    player.changeItems(({ slots }) => (slots[8] = stack('diamond_ore')));
    client.selectSlot(8);
    client.useOn(east(n).offset(0, -1, 0));
    client.selectSlot(OWN_SLOT);
  });

  // Each proxy writes and reads once a second.
  await sleep(3500);
  for (const [n, { client, mine }] of miners.entries()) {
    await mine(east(1 - n), null, 12);
    await mine(west(n));
    await client.until((view) => /Blocks\D*[12]/.test(loreOf(view)), 'the natural block');
    assert.equal((await standing(client)).blocks, 1);
  }
});

test("a pickaxe of the first release is closed to workstations, unless it has its owner's enchantments", async (t) => {
  const relay = await start(t);
  const after = async (name, enchantments) => {
    const { client, player } = await arrive(t, relay, { name });
    const { slots } = player.play.data.inventory;
    const { custom_data } = slots[OWN_SLOT].components;
    await client.quit();
    const components = { custom_data, enchantments, unbreakable: {}, max_damage: null, damage: null };
    slots[OWN_SLOT] = stack('diamond_pickaxe', 1, components);
    return (await arrive(t, relay, { name })).player.play.data.inventory.slots[OWN_SLOT];
  };
  assert.deepEqual(workstationsFor(await after('Cursed', { vanishing_curse: 1 })), []);
  assert.deepEqual(workstationsFor(await after('Plain', {})), []);
  const own = { vanishing_curse: 1, fortune: 3 };
  assert.deepEqual((await after('Lucky', { ...own })).components.enchantments, own);
});

test('instant mining earns for every block, with no command for each', async (t) => {
  const { backend, client, player } = await play(t, { progression: { 'base-requirement': 100_000 } });
  client.command('pickaxe admin enchant Alex efficiency 50');
  await client.until((view) => /Efficiency 50/.test(loreOf(view)), 'the enchant');
  const places = Array.from(
    { length: 50 },
    (_, n) => new Vec3(6 + (n % 5), -62 - Math.floor(n / 25), 6 + (Math.floor(n / 5) % 5)),
  );
  client.sendDig('start', places[0]);
  await client.until(({ actionBar }) => /\+10 /.test(actionBar), 'the first block');
  const before = backend.rcon.commands.length;
  for (const at of places.slice(1, 20)) client.sendDig('start', at);
  for (const at of places.slice(20)) await client.swingAt(at, { ticks: 0 });
  await client.until((view) => /Blocks\D*50/.test(loreOf(view)), 'the lore to count them all');
  assert.ok(backend.rcon.commands.slice(before).length < 49);
  await backend.until(() => countOf(player, 'cobblestone') === 50, 'the loot, unsold outside a region');
});

test('a full inventory gets its pickaxe when it has room, and none falls to the ground', async (t) => {
  const { backend, proxy, client, player } = await play(t);
  client.selectSlot(0);
  player.changeItems((items) => (items.slots = items.slots.map(() => stack('dirt'))));
  await client.quit();
  const returned = await join(t, proxy);
  await returned.untilChat('inventory is full');
  returned.sendDig('drop', new Vec3(0, 0, 0));
  await returned.until(pickaxeOf, 'the pickaxe');
  assert.deepEqual(backend.dropped, [stack('dirt')]);
});

test('it does not drop on death, and returns on respawn', async (t) => {
  const { backend, client, player } = await play(t);
  player.play.kill();
  await client.until((view) => view.avatar.health === 0 && !pickaxeOf(view), 'the death');
  await backend.until(() => !backend.dropped.some(isPickaxe), 'the pickaxe to vanish');
  assert.deepEqual(
    backend.dropped.map(({ type }) => type),
    ['iron_pickaxe', 'bread'],
  );
  client.respawn();
  await client.untilChat('has come back');
  await client.until(pickaxeOf, 'the pickaxe');
  assert.deepEqual(serials(player), [2]);
});

test('a pickaxe on the cursor is not replaced, and a replaced one is removed on sight', async (t) => {
  const { backend, client, player } = await play(t);
  client.clickSlot(36 + OWN_SLOT);
  await backend.until(() => player.play.data.inventory.cursor, 'the pickaxe on the cursor');
  client.command('pickaxe give');
  await client.untilChat('already in your inventory');
  client.clickSlot(36 + OWN_SLOT);
  client.sendDig('drop', new Vec3(0, 0, 0));
  const [old] = await backend.until(() => backend.dropped.length > 0 && backend.dropped, 'the drop');

  client.command('pickaxe give');
  await client.untilChat('Here is your pickaxe');
  client.command('pickaxe give');
  await client.untilChat(/another pickaxe in \d+ s/);
  player.changeItems((items) => items.add(old));
  await client.untilChat('crumbled');
  assert.deepEqual(serials(player), [2]);
});

test("another player's pickaxe is removed on sight", async (t) => {
  const relay = await start(t);
  const [owner, thief] = [await arrive(t, relay), await arrive(t, relay, { name: 'Bea' })];
  const stolen = structuredClone(owner.player.play.data.inventory.slots[OWN_SLOT]);
  thief.player.changeItems(({ slots }) => (slots.offHand = stolen));
  await thief.client.untilChat('crumbled');
  assert.equal(thief.player.play.data.inventory.slots.offHand, undefined);
  assert.deepEqual([serials(owner.player), serials(thief.player)], [[1], [1]]);
});

test('a fully enchanted pickaxe reaches the backend whole, in commands that RCON takes', async (t) => {
  const enchants = Object.fromEntries(ENCHANTS.map((id) => [id, { 'max-level': 20 }]));
  const relay = await start(t, { enchants });
  const { backend, client, player } = await arrive(t, relay, { locale: 'es_es' });
  client.command('pickaxe admin level Alex 500');
  for (const id of ENCHANTS) client.command(`pickaxe admin enchant Alex ${id} 20`);
  const enchantLines = (view) => pickaxeOf(view).lore.filter((line) => / 20$/.test(line));
  await client.until(
    (view) => enchantLines(view).length === 14 && /clic/i.test(pickaxeOf(view).lore.at(-1)),
    'all the lore',
  );
  await client.until(({ avatar }) => avatar.effects.has('NightVision'), 'night vision', {
    timeoutMs: 20_000,
  });
  const { attribute_modifiers: powers } = player.play.data.inventory.held.components;
  assert.deepEqual(
    powers.map(({ type }) => type),
    ['mining_efficiency', 'block_break_speed', 'movement_speed'],
  );
  assert.ok(backend.rcon.commands.some((command) => command.includes('"append"')));
  assert.ok(backend.rcon.requests.every((command) => Buffer.byteLength(command) + 14 <= 1200));
});

test('auto-sell takes no more than was mined in its region, and pays for what it took', async (t) => {
  const { backend, client, player, mine } = await play(t, { backend: { regions: [WEST] } });
  const keepsake = stack('diamond', 1, { custom_name: { text: 'Keepsake' } });
  player.changeItems(({ slots }) => Object.assign(slots, { 3: keepsake, 20: stack('diamond', 9) }));
  await mine(east(0));
  await mine(west(0), 'diamond_ore', 12);
  await client.until((view) => /\$60/.test(loreOf(view)), 'the sale in the lore');
  assert.deepEqual(await standing(client), { blocks: 2, money: 60 });
  assert.deepEqual([countOf(player, 'diamond'), countOf(player, 'cobblestone'), keepsake.count], [10, 1, 1]);
  assert.equal(backend.rcon.commands.filter((command) => SALE.test(command)).length, 1);
});

test('auto-sell takes only what the mining brought in', async (t) => {
  const { backend, client, player, mine } = await play(t, { backend: { regions: [WEST] } });
  player.changeItems(({ slots }) => (slots[8] = stack('lapis_lazuli', 64)));
  client.selectSlot(8);
  client.sendDig('drop', new Vec3(0, 0, 0));
  client.selectSlot(OWN_SLOT);
  const [thrown] = await backend.until(() => backend.dropped.length > 0 && backend.dropped, 'the drop');
  await mine(west(0), 'lapis_ore', 12);
  player.play.hands.pickUp(thrown);
  await client.until((view) => /\$[1-9]/.test(loreOf(view)), 'the sale');
  assert.equal(countOf(player, 'lapis_lazuli'), 64);

  // A gift comes, while the ore might have dropped five more than it did.
  player.play.hands.pickUp(stack('lapis_lazuli', 5));
  await mine(west(1), 'diamond_ore', 12);
  const sales = () =>
    backend.rcon.commands.filter((command) => /^clear \w+ (lapis|diamond)\S* [1-9]/.test(command));
  await backend.until(() => sales().some((command) => command.includes('diamond')), 'the next sale');
  assert.deepEqual([countOf(player, 'lapis_lazuli'), sales().map((it) => it.at(-1))], [69, ['4', '1']]);
});

test('while RCON is down mining earns on, and the loot is sold once when it returns', async (t) => {
  const { backend, proxy, client, player, mine } = await play(t, { backend: { regions: [WEST] } });
  await mine(east(0));
  await client.until((view) => /Blocks\D*1/.test(loreOf(view)), 'the rest after the first block');
  await backend.until(() => {
    const { commands } = backend.rcon;
    const since = commands.slice(commands.findLastIndex((command) => command.includes('item modify')));
    return ['clear ', 'data get '].every((start) => since.some((command) => command.startsWith(start)));
  }, 'the rewritten pickaxe to be inspected and found');
  await backend.rcon.stop();
  await proxy.untilLogged('closed the connection');
  await mine(west(0), 'diamond_ore', 12);
  await backend.until(() => countOf(player, 'diamond') === 1, 'the diamond');
  assert.deepEqual(await standing(client), { blocks: 2, money: 0 });
  await backend.rcon.start();
  await client.until((view) => /\$60/.test(loreOf(view)), 'the sale', { timeoutMs: 25_000 });
  assert.deepEqual([await standing(client), countOf(player, 'diamond')], [{ blocks: 2, money: 60 }, 0]);
});

for (const failure of ['RCON drops', 'the proxy is killed']) {
  test(`if ${failure} during a sale, it is not repeated and staff settle it once`, async (t) => {
    const relay = await start(t, { backend: { regions: [WEST] } });
    const { backend, proxy } = relay;
    let miner = await arrive(t, relay);
    backend.rcon.cutReplyTo(SALE, failure === 'RCON drops' ? undefined : () => {});
    await miner.mine(west(0), 'diamond_ore', 12);
    await backend.until(() => backend.rcon.commands.some((command) => SALE.test(command)), 'the sale');
    if (failure === 'RCON drops') await miner.client.untilChat('could not be confirmed');
    else {
      await proxy.kill();
      await proxy.start();
      miner = await arrive(t, relay);
    }
    const { client, player } = miner;
    client.command('pickaxe sales');
    await client.untilChat('Alex sale 1: up to 1 × diamond');
    assert.deepEqual([(await standing(client)).money, countOf(player, 'diamond')], [0, 0]);
    client.command('pickaxe sales pay Alex 1');
    await client.untilChat('was paid $60');
    client.command('pickaxe sales pay Alex 1');
    await client.untilChat('no sale 1');
    assert.equal((await standing(client)).money, 60);
    assert.equal(backend.rcon.commands.filter((command) => SALE.test(command)).length, 1);
  });
}
