// The strict client and the mineflayer bot, straight against the test backend.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import minecraftProtocol from 'minecraft-protocol';
import { Vec3 } from 'vec3';
import { item } from '../support/backend/world.js';
import { diggingTicks } from '../support/client/digging.js';
import { OVERWORLD, connect, join, joinBot, offlineUuid, ping, startBackend } from '../support/index.js';
import { decodeNbt } from '../support/protocol/codec.js';
import { VERSION, gameData } from '../support/protocol/game-data.js';
import { fromNbt, toNbt } from '../support/protocol/nbt.js';
import { attachChecker } from '../support/rules/checker.js';

for (const [kind, joinAs] of Object.entries({ 'the strict client': join, 'a mineflayer bot': joinBot })) {
  describe(kind, () => {
    async function arrive(t, options) {
      const backend = await startBackend(t);
      const client = await joinAs(t, backend, options);
      return { backend, client, view: client.view, player: await backend.player() };
    }

    test('joins, sees the world and chats', async (t) => {
      const { client, view, player } = await arrive(t, { locale: 'es_es' });
      assert.equal(client.profile.uuid, offlineUuid('Alex'));
      assert.equal(player.settings.locale, 'es_es');
      assert.equal(view.dimension, OVERWORLD);
      assert.equal(view.blockAt(view.position.offset(0, -1, 0)).name, 'grass_block');
      assert.equal(view.terrain.lightAt(view.position).sky, 15);
      assert.equal(view.terrain.lightAt(view.position.offset(0, -1, 0)).sky, 0);
      assert.equal(view.terrain.biomeAt(view.position), view.registries.entries('worldgen/biome')[0].name);
      assert.equal(view.heldItem.type, 'iron_pickaxe');

      client.chat('hello');
      await client.untilChat('<Alex> hello');
      client.command('/list');
      await client.untilChat('players online: Alex');
      assert.deepEqual(await client.complete('/msg '), ['Alex']);
    });

    test('goes through reconfigurations with and without registries', async (t) => {
      const { backend, client, view, player } = await arrive(t);
      for (const [index, registries] of [false, true, false].entries()) {
        client.chat(`round ${index}`);
        await client.untilChat(`round ${index}`);
        player.showBossBar('Raid');
        player.showSidebar('Scores', ['one']);
        player.openChest('Loot');
        player.reconfigure({ registries });
        await client.until(() => view.logins.length === index + 2 && client.loaded, 'another login');
        await backend.player();
        assert.deepEqual([view.bossBars, view.sidebar, view.menu], [[], undefined, undefined]);
      }
      assert.equal(view.chat.length, 3);
      await client.walkTo({ x: 10, z: 10 });
    });

    test('walks at a legal speed, down into a hole and up out of it', async (t) => {
      const { backend, client, view, player } = await arrive(t);
      for (const x of [10, 11]) player.send('block_change', { location: { x, y: -61, z: 8 }, type: 0 });
      await client.walkTo({ x: 14.5, z: 8.5 });
      await backend.until(() => player.play.data.position.x > 14, 'the backend to see the walk');
      await client.until(() => view.position.y === -60, 'the landing');

      const path = player.received.filter(({ name }) => /^position/.test(name)).map(({ data }) => data);
      const steps = path.slice(1).map(({ x, z }, index) => Math.hypot(x - path[index].x, z - path[index].z));
      assert.ok(Math.max(...steps) < 0.25, `the longest step was ${Math.max(...steps)}`);
      assert.equal(Math.min(...path.map(({ y }) => y)), -61);
    });

    test('digs with rising sequence numbers', async (t) => {
      const { client, view, player } = await arrive(t);
      await client.until(() => client.onGround, 'the landing');
      assert.equal(await client.dig(new Vec3(9, -61, 8)), true);
      assert.equal(await client.dig(new Vec3(9, -62, 8)), true);
      assert.equal(view.blockAt(new Vec3(9, -62, 8)).name, 'air');
      const digs = player.packets('block_dig').map(({ status, sequence }) => `${status}:${sequence}`);
      assert.deepEqual(digs, ['0:1', '2:2', '0:3', '2:4']);
    });

    test("clicks dialog buttons in the game's layout", async (t) => {
      const { backend, client, view, player } = await arrive(t);
      player.showDialog({
        type: 'notice',
        title: 'Plain',
        action: { label: 'OK', action: { type: 'custom', id: 'a:b' } },
      });
      await client.untilDialog('Plain');
      client.clickDialog('OK');
      assert.equal(view.dialog, undefined);

      player.showDialog({
        type: 'confirmation',
        title: { text: 'With ', extra: ['inputs', { text: '!' }] },
        inputs: [
          { type: 'text', key: 'name', label: 'Name' },
          { type: 'boolean', key: 'hard', label: 'Hard', initial: true },
          { type: 'single_option', key: 'mode', label: 'Mode', options: ['solo', 'team'] },
          { type: 'number_range', key: 'size', label: 'Size', start: 0, end: 10 },
        ],
        yes: { label: 'Go', action: { type: 'dynamic/custom', id: 'a:go', additions: { token: 7 } } },
        no: { label: 'Back' },
      });
      await client.untilDialog('With inputs!');
      client.clickDialog('Go', { name: 'Base' });

      await backend.until(() => player.packets('custom_click_action').length === 2, 'both clicks');
      const [plain, dynamic] = player.received.filter(({ name }) => name === 'custom_click_action');
      assert.deepEqual([...plain.frame.subarray(-6)], [3, ...Buffer.from('a:b'), 1, 0]);
      const payload = decodeNbt(dynamic.data.payload);
      assert.deepEqual(fromNbt(payload), { token: 7, name: 'Base', hard: 1, mode: 'solo', size: 5 });
      assert.deepEqual([payload.value.hard.type, payload.value.size.type], ['byte', 'float']);
    });
  });
}

test('mineflayer itself follows the world through a reconfiguration', async (t) => {
  const backend = await startBackend(t);
  const client = await joinBot(t, backend);
  const heard = [];
  client.bot.on('messagestr', (line) => heard.push(line));
  (await backend.player()).reconfigure();
  await client.until(
    ({ logins }) => logins.length === 2 && client.loaded && client.onGround,
    'the second landing',
  );
  assert.equal(client.bot.blockAt(client.bot.entity.position.offset(0, -1, 0)).name, 'grass_block');
  client.chat('still here');
  await client.until(() => heard.includes('<Alex> still here'), 'mineflayer to hear the chat');
});

test("the checker attaches to minecraft-protocol's own client", async (t) => {
  const backend = await startBackend(t);
  const { host, port } = backend;
  const client = minecraftProtocol.createClient({
    host,
    port,
    username: 'Alex',
    auth: 'offline',
    version: VERSION,
  });
  const checker = attachChecker(client);
  const player = await backend.until(() => backend.players[0], 'the login');
  player.showSidebar('Once', []);
  player.showSidebar('Twice', []);
  await backend.until(() => checker.violations.length > 0, 'the violation');
  assert.deepEqual(checker.violations, [{ rule: 'objective-duplicate', detail: 'backend' }]);
});

test('the known pack is echoed only by a client that has it', async (t) => {
  const backend = await startBackend(t);
  const cases = [
    [{}, true],
    [{ knownPack: false }, false],
    [{ version: '26.1.2' }, false],
  ];
  for (const [options, fromPack] of cases) {
    const client = await join(t, backend, options);
    assert.equal(client.view.registries.entries('dimension_type')[0].fromPack, fromPack);
    assert.equal(client.view.terrain.dimensionType.height, 384);
    await client.quit();
  }
});

test('digging time follows the tool, its tags and the attributes', async (t) => {
  const backend = await startBackend(t);
  const client = await join(t, backend);
  const player = await backend.player();
  const { view } = client;
  const stone = view.blockAt(new Vec3(0, -62, 0));
  assert.equal(diggingTicks(view, stone, true), 8);
  assert.equal(diggingTicks(view, stone, false), 38);
  assert.equal(diggingTicks(view, view.blockAt(new Vec3(0, -64, 0)), true), Infinity);
  client.selectSlot(1);
  assert.equal(diggingTicks(view, stone, true), 150);

  const rules = [
    { blocks: { ids: [gameData.blocksByName.stone.id] }, speed: 15, correctDropForBlocks: true },
  ];
  const tool = { rules, defaultMiningSpeed: 1, damagePerBlock: 0, canDestroyBlocksInCreative: true };
  player.send('set_player_inventory', {
    slotId: 1,
    contents: item('stick', 1, [{ type: 'tool', data: tool }]),
  });
  await client.until(() => view.heldItem.type === 'stick', 'the stick');
  assert.equal(diggingTicks(view, stone, true), 3);

  const properties = [
    { key: 'mining_efficiency', value: 0, modifiers: [{ uuid: 'a:b', amount: 30, operation: 0 }] },
  ];
  player.send('entity_update_attributes', { entityId: player.play.entityId, properties });
  await client.until(() => diggingTicks(view, stone, true) === 0, 'an instant break');
});

test('a wait that fails says why, and what the player sees', async (t) => {
  const backend = await startBackend(t);
  const client = await join(t, backend);
  const player = await backend.player();
  player.tell('a clue');
  await client.untilChat('a clue');
  await assert.rejects(
    client.until(() => false, 'a miracle', { timeoutMs: 1 }),
    /a miracle.*1 ms passed.*a clue/s,
  );

  player.send('boss_bar', { entityUUID: offlineUuid('bar'), action: 3, title: toNbt('New') });
  await assert.rejects(client.untilChat('never'), /boss-bar-unknown/);
  client.checker.violations.length = 0;

  player.kick('Go away');
  await assert.rejects(client.untilChat('never'), /disconnected \(Go away\)/);
});

test('a broken rule fails the test at its end, even if nothing waited', async (t) => {
  const backend = await startBackend(t);
  let end;
  const client = connect({ after: (hook) => (end = hook) }, backend);
  const player = await backend.player();
  player.send('set_slot', { windowId: 0, stateId: 1, slot: 46, item: item('stone') });
  await backend.until(() => client.packets('set_slot').length > 0, 'the packet');
  await assert.rejects(end(), /container-size/);
});

test('the status is read', async (t) => {
  assert.deepEqual((await ping(await startBackend(t))).version, { name: '26.1', protocol: 775 });
});
