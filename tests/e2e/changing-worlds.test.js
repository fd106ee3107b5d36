import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { dimensionOf } from '../support/games/limbo.js';
import { MINE, digOre, enterMine } from '../support/games/mine.js';
import { choose, quitMatch, startMatch } from '../support/games/survivors.js';
import { HUB, OVERWORLD, join, joinBot, startProxy, startRelay } from '../support/index.js';
import { awaitOrder } from '../support/staff.js';

const EVERYONE_CHEATS = { 'vestibule.toml': { admins: ['Alex', 'Sam'] } };
const SHORT_COUNTDOWN = { match: { 'countdown-seconds': 2 }, player: { health: 500 } };

/** Each command plays a sound or shows a title, and then changes world. */
const DOORS = `
[commands.in]
do = [{ sound = "block.bell.use" }, { send = "hub" }]

[commands.dig]
do = [{ sound = "entity.wither.spawn" }, { run = "pickaxe.mine" }]

[commands.greet]
do = [{ title = "Welcome" }, { run = "pickaxe.mine" }]
`;

const untilStart = (client) => client.until(({ title }) => title === 'Survive!', 'the start');

/** Resolves once a match's countdown has run out for someone who comes later than the caller. */
async function outlastCountdown(t, proxy) {
  const other = await join(t, proxy, { name: 'Sam' });
  await startMatch(other);
  await untilStart(other);
}

describe('a move between hosted worlds', { concurrency: 3 }, () => {
  for (const [who, enter] of Object.entries({ 'the strict client': join, mineflayer: joinBot })) {
    test(`is a respawn for ${who}`, async (t) => {
      const client = await enter(t, await startProxy(t));
      await enterMine(client);
      await digOre(client);
      client.command('hub');
      await client.untilIn(HUB);
      assert.deepEqual([client.view.logins, client.view.worlds], [[HUB], [HUB, MINE, HUB]]);
    });
  }

  test('drops the old world even if the new one is in the same dimension', async (t) => {
    const proxy = await startProxy(t, { config: { 'pickaxe.toml': { mine: { 'visitors-default': true } } } });
    const [alex, sam] = [await join(t, proxy), await join(t, proxy, { name: 'Sam' })];
    await Promise.all([enterMine(alex), enterMine(sam)]);
    const dug = await digOre(alex);
    alex.command('mine visit Sam');
    await alex.until(({ worlds }) => worlds.length === 3 && alex.loaded, "Sam's mine");
    assert.notEqual(alex.view.dimension, MINE);
    await alex.until((view) => view.blockAt(dug)?.boundingBox === 'block', "Sam's ore");
  });

  test('leaves nothing of a match behind', async (t) => {
    const survivors = { match: { 'countdown-seconds': 1, 'ending-seconds': 1 }, player: { speed: 2 } };
    const proxy = await startProxy(t, { config: { ...EVERYONE_CHEATS, 'survivors.toml': survivors } });
    const [client, staff] = [await join(t, proxy), await join(t, proxy, { name: 'Sam' })];
    const body = ({ avatar, sidebar, bossBars, hud }) => ({
      speed: avatar.attributes.get('movement_speed') ?? 0.1,
      hearts: avatar.attributes.get('max_health') ?? 20,
      sidebar: sidebar?.title,
      counts: [bossBars.length, hud.waypoints.size, avatar.effects.size],
    });
    const before = body(client.view);
    await startMatch(client);
    await untilStart(client);
    assert.notEqual(body(client.view).speed, before.speed);
    staff.command('mbs spectate Alex');
    const modeOfStaff = () =>
      client
        .packets('player_info')
        .filter(({ action }) => action.update_game_mode)
        .flatMap(({ data }) => data)
        .findLast(({ uuid }) => uuid === staff.profile.uuid)?.gamemode;
    await client.until(() => modeOfStaff() === 3, 'a spectator');

    await quitMatch(client, HUB);
    await client.until((view) => isDeepStrictEqual(body(view), before), "the hub's body and HUD");
    assert.notEqual(client.view.title, 'Survive!');
    assert.notEqual(modeOfStaff(), 3);
    assert.deepEqual(client.view.entities.ofType('slime'), []);
  });
});

describe('a loading screen', { concurrency: 3 }, () => {
  const config = { ...EVERYONE_CHEATS, 'survivors.toml': SHORT_COUNTDOWN };

  test("holds up a match's countdown", async (t) => {
    const proxy = await startProxy(t, { config });
    const client = await join(t, proxy);
    const { titles } = client.view.hud;
    await client.loadSlowly(async () => {
      client.command('mbs start');
      for (const label of ['Challenge', 'Easy', 'Duelist']) await choose(client, label);
      await client.until(({ worlds }) => worlds.length === 2, 'the respawn');
      titles.length = 0;
      await outlastCountdown(t, proxy);
      assert.deepEqual([titles, client.view.sounds], [[], []]);
    });
    await untilStart(client);
    assert.deepEqual(titles, ['2', '1', 'Survive!']);
  });

  test('holds up the fight and the title after a portal', async (t) => {
    const proxy = await startProxy(t, { config });
    const client = await join(t, proxy);
    await startMatch(client);
    await untilStart(client);
    const { titles } = client.view.hud;
    await client.loadSlowly(async () => {
      client.command('mbs cheat world 2');
      await client.until(({ worlds }) => worlds.length === 3, 'the respawn');
      const { lines } = client.view.sidebar;
      await outlastCountdown(t, proxy);
      assert.deepEqual([titles.at(-1), client.view.sidebar.lines], ['Survive!', lines]);
    });
    await client.until(({ title }) => title?.includes('World 2'), 'the title');
  });

  test("holds up a dungeon's title, and not its chat", async (t) => {
    const client = await join(t, await startProxy(t));
    await client.loadSlowly(async () => {
      const { length } = client.view.chat;
      client.command('limbo enter threshold');
      const isThere = (view) => view.dimension === dimensionOf('threshold') && view.chat.length > length;
      await client.until((view) => isThere(view) && view.terrain.isDrawn(view.position), 'the level');
      assert.equal(client.view.title, undefined);
    });
    await client.until(({ title }) => title?.includes('Threshold'), 'the title');
  });

  test('that never closes keeps its title from the next place', async (t) => {
    const { proxy } = await startRelay(t);
    const client = await join(t, proxy);
    await client.loadSlowly(async () => {
      client.command('limbo enter threshold');
      await client.until(({ dimension }) => dimension === dimensionOf('threshold'), 'the level');
      await client.until(({ terrain, position }) => terrain.isDrawn(position), 'its chunks');
      await awaitOrder(proxy, 'send Alex main');
      await client.until(({ dimension }) => dimension === OVERWORLD, 'the backend');
    });
    await client.untilIn(OVERWORLD);
    client.chat('back on the backend');
    await client.untilChat('back on the backend');
    assert.deepEqual([client.packets('set_title_text'), client.view.sounds], [[], []]);
  });
});

test('a sound from just before a change of world is played after it, in its category', async (t) => {
  const { proxy } = await startRelay(t, { config: { 'modules/doors.toml': DOORS } });
  const client = await join(t, proxy);
  assert.equal(client.view.dimension, OVERWORLD);
  for (const [command, dimension, name, category] of [
    ['in', HUB, 'block.bell.use', 'block'],
    ['dig', MINE, 'entity.wither.spawn', 'hostile'],
  ]) {
    client.command(command);
    await client.untilIn(dimension);
    const sound = await client.until(({ sounds }) => sounds.find((sound) => sound.name === name), name);
    assert.equal(sound.category, category);
  }
});

test("a module's title from just before a change of world is shown after it", async (t) => {
  const client = await join(t, await startProxy(t, { config: { 'modules/doors.toml': DOORS } }));
  await client.loadSlowly(async () => {
    client.command('greet');
    await client.until(({ dimension }) => dimension === MINE, 'the respawn');
    client.view.hud.titles.length = 0;
  });
  await client.until(({ hud }) => hud.titles.includes('Welcome'), 'the title');
});

test("a world's own sound from just before a portal is played after it", async (t) => {
  const config = { ...EVERYONE_CHEATS, 'survivors.toml': SHORT_COUNTDOWN };
  const client = await join(t, await startProxy(t, { config }));
  await startMatch(client);
  await untilStart(client);
  await client.until(() => client.onGround, 'the ground');
  client.jump();
  await client.until(() => !client.onGround, 'the first jump');
  await client.loadSlowly(async () => {
    client.jump();
    client.command('mbs cheat world 2');
    await client.until(({ worlds }) => worlds.length === 3, 'the respawn');
    assert.deepEqual(client.view.sounds, []);
  });
  await client.until(({ sounds }) => sounds.some(({ name }) => name === 'entity.breeze.jump'), 'the sound');
});
