// The model of what a player sees, fed by the test backend.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Vec3 } from 'vec3';
import { item } from '../support/backend/world.js';
import { join, startBackend } from '../support/index.js';
import { encode } from '../support/protocol/codec.js';
import { gameData } from '../support/protocol/game-data.js';
import { toNbt } from '../support/protocol/nbt.js';

async function arrive(t) {
  const backend = await startBackend(t);
  const client = await join(t, backend);
  const player = await backend.player();
  const settle = () => {
    player.tell('settled');
    return client.untilChat('settled');
  };
  return { backend, client, player, settle, view: client.view };
}

test('boss bars, titles and the action bar', async (t) => {
  const { player, settle, view } = await arrive(t);
  const raid = player.showBossBar('Raid');
  const dragon = player.showBossBar({ translate: 'entity.minecraft.ender_dragon' });
  player.send('boss_bar', { entityUUID: dragon, action: 2, health: 0.5 });
  player.send('boss_bar', { entityUUID: raid, action: 1 });
  player.send('set_title_subtitle', { text: toNbt('Small') });
  player.send('set_title_text', { text: toNbt('Large') });
  player.send('action_bar', { text: toNbt('Low') });
  await settle();
  assert.deepEqual(view.bossBars, [{ title: 'Ender Dragon', progress: 0.5, colour: 'red' }]);
  assert.deepEqual([view.title, view.subtitle, view.hud.actionBars], ['Large', 'Small', ['Low']]);

  player.send('clear_titles', { reset: true });
  await settle();
  assert.deepEqual([view.title, view.hud.titles], [undefined, ['Large']]);
});

test('the sidebar, and which of its lines were rewritten', async (t) => {
  const { player, settle, view } = await arrive(t);
  player.showSidebar('Scores', ['first', 'second', '#hidden', 'third']);
  await settle();
  assert.deepEqual(view.sidebar, { title: 'Scores', lines: ['first', 'second', 'third'] });

  view.scoreboard.rewrites.length = 0;
  player.send('scoreboard_score', {
    itemName: 'second',
    scoreName: 'backend',
    value: 3,
    display_name: toNbt('2nd'),
  });
  player.send('reset_score', { entity_name: 'third', objective_name: 'backend' });
  await settle();
  assert.deepEqual([view.sidebar.lines, view.scoreboard.rewrites], [['first', '2nd'], ['2nd']]);
});

test('menus, the inventory and item text', async (t) => {
  const { backend, client, player, settle, view } = await arrive(t);
  const components = [
    { type: 'custom_name', data: toNbt({ text: 'Digger', color: 'gold' }) },
    { type: 'lore', data: [toNbt('Level 2')] },
  ];
  player.openChest('Loot', ['diamond']);
  player.send('set_slot', { windowId: 1, stateId: 9, slot: 27 + 27, item: item('stick', 1, components) });
  await settle();
  assert.deepEqual(
    [view.menu.title, view.menu.slots.length, view.menu.slots[0].name],
    ['Loot', 27, 'Diamond'],
  );
  assert.deepEqual([view.heldItem.name, view.heldItem.lore], ['Digger', ['Level 2']]);

  client.clickSlot(0);
  client.closeMenu();
  await backend.until(() => !player.play.windows.chestIsOpen, 'the chest to close');
  const [{ windowId, stateId, slot }] = player.packets('window_click');
  assert.deepEqual([windowId, stateId, slot, view.menu], [1, 9, 0, undefined]);
});

test('entities, with their metadata and movement, can be attacked and used', async (t) => {
  const { backend, client, player, settle, view } = await arrive(t);
  const entityId = player.spawn('slime', { x: 1, y: -60, z: 1 });
  const metadata = [
    { key: 2, type: 'optional_component', value: toNbt('Blob') },
    { key: 16, type: 'int', value: 3 },
  ];
  player.send('entity_metadata', { entityId, metadata });
  player.send('rel_entity_move', { entityId, dX: 2048, dY: 0, dZ: -4096, onGround: true });
  await settle();
  const [slime] = view.entities.ofType('slime');
  assert.deepEqual(
    [slime.metadata, slime.position],
    [{ custom_name: 'Blob', size: 3 }, new Vec3(1.5, -60, 0)],
  );

  client.attack(slime);
  client.interact(slime);
  client.useItem();
  await backend.until(() => player.packets('use_item').length > 0, 'the clicks');
  assert.deepEqual(
    [player.packets('attack')[0].entityId, player.packets('use_entity')[0].target],
    [entityId, entityId],
  );

  player.send('entity_destroy', { entityIds: [entityId] });
  await settle();
  assert.deepEqual(view.entities.all, []);
});

test('sounds, particles and section updates', async (t) => {
  const { player, settle, view } = await arrive(t);
  const at = { x: 0, y: 0, z: 0 };
  const sound = { soundCategory: 'master', ...at, volume: 1, pitch: 1, seed: 0n };
  const spread = { offsetX: 0, offsetY: 0, offsetZ: 0, velocityOffset: 0, amount: 4 };
  const gold = gameData.blocksByName.gold_block.defaultState;
  player.send('sound_effect', { ...sound, sound: { soundId: 0 } });
  player.send('sound_effect', { ...sound, sound: { data: { soundName: 'minecraft:ui.button.click' } } });
  player.send('world_particles', { ...at, ...spread, particle: { type: 'flame' } });
  player.send('multi_block_change', {
    chunkCoordinates: { x: -1, y: -4, z: 0 },
    records: [(gold << 12) | 0x125],
  });
  await settle();
  assert.deepEqual(
    view.sounds.map(({ name }) => name),
    ['entity.allay.ambient_with_item', 'ui.button.click'],
  );
  assert.equal(view.particles[0].name, 'flame');
  assert.equal(view.blockAt(new Vec3(-15, -59, 2)).name, 'gold_block');
});

test('a respawn keeps bars and the sidebar, closes screens, and keeps chunks in the same dimension', async (t) => {
  const { client, player, settle, view } = await arrive(t);
  const { worldState } = gameData.loginPacket;
  player.showBossBar('Raid');
  player.showSidebar('Scores', []);
  player.showDialog({ type: 'notice', title: 'Hi' });
  player.send('respawn', { worldState, copyMetadata: 0 });
  await settle();
  assert.deepEqual([view.bossBars.length, view.sidebar.title, view.dialog], [1, 'Scores', undefined]);
  assert.deepEqual([client.loaded, view.terrain.chunks.length], [false, 25]);

  player.send('respawn', { worldState: { ...worldState, name: 'test:other' }, copyMetadata: 0 });
  await settle();
  assert.deepEqual([view.dimension, view.terrain.chunks], ['test:other', []]);
});

test('what is in a bundle shows only once it closes', async (t) => {
  const { client, player, view } = await arrive(t);
  player.toggleBundle();
  player.tell('held');
  await client.until(() => client.packets('system_chat').length > 0, 'the packet');
  assert.deepEqual(view.chat, []);
  player.toggleBundle();
  await client.untilChat('held');
});

test('an emoji in modified UTF-8 is read', async (t) => {
  const { client, player } = await arrive(t);
  const packet = encode('play', 'toClient', 'system_chat', { content: toNbt('------'), isActionBar: false });
  Buffer.from('eda0bdedb4a5', 'hex').copy(packet, packet.indexOf('------'));
  player.connection.writeRaw(packet);
  await client.untilChat('🔥');
});
