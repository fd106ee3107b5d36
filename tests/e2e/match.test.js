import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { walkIntoGate } from '../support/games/hub.js';
import {
  QUICK_MATCH,
  choose,
  playToLevelUp,
  quitMatch,
  startMatch,
  takeReward,
} from '../support/games/survivors.js';
import { HUB, OVERWORLD, join, joinBot, startProxy, startRelay } from '../support/index.js';

/** A reward would pause the match. */
const NO_LEVEL_UP = { experience: { base: 1000 } };

const quick = (changes) => ({ config: { 'survivors.toml': { ...QUICK_MATCH, ...changes } } });
const untilPlaying = (client) => client.until(({ hud }) => hud.titles.includes('Survive!'), 'the start');

async function inMatch(t, options = quick(), choices = {}) {
  const client = await join(t, await startProxy(t, options));
  await startMatch(client, choices);
  await untilPlaying(client);
  return client;
}

describe('a match', { concurrency: 3 }, () => {
  test('counts down, and shows three bars, six lines and a compass', async (t) => {
    const client = await inMatch(t, {});
    const { view } = client;
    assert.deepEqual(view.hud.titles.slice(-4), ['3', '2', '1', 'Survive!']);
    assert.deepEqual(
      view.bossBars.map(({ title }) => title.split(' ')[0]),
      ['Level', 'Sacrifices', 'Ghost'],
    );
    assert.deepEqual(
      view.sidebar.lines.map((line) => line.split(':')[0]),
      ['Wave', 'Time', 'Enemies', 'Emeralds', 'Luck', 'Difficulty'],
    );
    assert.equal([...(await client.until(({ actionBar }) => actionBar, 'the compass'))].length, 63);
  });

  test('rewrites only the lines of the sidebar that change', async (t) => {
    const client = await inMatch(t, quick(NO_LEVEL_UP));
    const { scoreboard } = client.view;
    const before = scoreboard.sidebar.lines;
    scoreboard.rewrites.length = 0;
    const ticking = () => scoreboard.rewrites.filter((line) => line.startsWith('Time')).length >= 2;
    await client.until(ticking, 'the clock to tick twice');
    const shown = new Map(before.map((line) => [line.split(':')[0], line]));
    for (const line of scoreboard.rewrites) {
      assert.notEqual(shown.get(line.split(':')[0]), line);
      shown.set(line.split(':')[0], line);
    }
  });

  test('has a compass that leads to a portal, over hills that mineflayer sprints across', async (t) => {
    const player = await joinBot(t, await startProxy(t, quick({ ...NO_LEVEL_UP, waves: {} })));
    await startMatch(player, { hero: 'Mystic' });
    await untilPlaying(player);
    const portals = ({ entities }) =>
      entities.ofType('text_display').find(({ metadata }) => metadata.text?.startsWith('Portal'));
    const { position } = await player.until(portals, 'a portal');
    const needle = ({ actionBar }) => [...(actionBar ?? '')].indexOf('◆');
    await player.lookAt(position);
    await player.until((view) => Math.abs(needle(view) - 31) <= 1, 'the needle to point ahead');

    const { teleports } = player.view.avatar;
    await player.walkTo(player.view.position.scaled(0.6).plus(position.scaled(0.4)), { sprint: true });
    assert.equal(player.view.avatar.teleports, teleports);
  });

  for (const hero of ['Reaper', 'Mystic', 'Duelist', 'Marksman']) {
    test(`lets a ${hero} be seen and heard to kill slimes`, async (t) => {
      // Beyond the censer's reach, which would kill each wave before it moved.
      const waves = { ...QUICK_MATCH.waves, ring: { inner: 14, outer: 18 } };
      const client = await inMatch(t, quick({ ...NO_LEVEL_UP, waves }), { hero });
      const homes = new Map();
      const hasMoved = (slime) => {
        if (!homes.has(slime)) homes.set(slime, slime.position.clone());
        return !slime.position.equals(homes.get(slime));
      };
      await client.until(({ entities }) => entities.ofType('slime').some(hasMoved), 'a slime to move');
      const hasKilled = ({ bossBars }) => bossBars.some(({ title }) => /Sacrifices [1-9]/.test(title));
      await client.until(hasKilled, 'a kill');
      await client.until(({ sounds, particles }) => sounds.length && particles.length, 'its effects');
    });
  }

  test('pauses for a reward, which cannot be escaped or taken twice', async (t) => {
    const client = await inMatch(t);
    const dialog = await playToLevelUp(client);
    assert.ok(dialog.buttons.length >= 3 && !dialog.raw.can_close_with_escape);
    const hotbar = () => JSON.stringify(client.view.inventory.map((item) => item?.name));
    const before = hotbar();

    const clicks = [];
    client.connection.on('sent', (name, click) => name === 'custom_click_action' && clicks.push(click));
    const reward = takeReward(client).split(' · ')[0];
    client.sendClick(clicks[0]);
    await client.until((view) => view.dialog !== dialog && hotbar() !== before, 'the reward');
    const { name } = client.view.inventory.find((item) => item?.name.startsWith(`${reward} level`));
    assert.equal(name, `${reward} level ${reward === 'Whip' ? 2 : 1}`);
    assert.ok(client.view.bossBars[0].title.startsWith('Level'));
    assert.ok(client.view.avatar.experience.level >= 2);
  });

  test('keeps the player from every other activity, until they quit', async (t) => {
    const { backend, proxy } = await startRelay(t, quick({ waves: {} }));
    const client = await join(t, proxy);
    await startMatch(client);
    await backend.untilEmpty();
    for (const command of ['mine', 'hub', 'play', 'mbs start']) {
      client.command(command);
      await client.untilChat(/in a match|in another activity/);
    }
    assert.equal(client.view.logins.length, 2);

    await quitMatch(client, OVERWORLD);
    await client.untilChat('Match over');
    assert.deepEqual([client.view.bossBars, client.view.sidebar], [[], undefined]);
    assert.equal(client.view.inventory[37].type, 'bread');
  });

  for (const home of [OVERWORLD, HUB]) {
    test(`returns a player who dies to ${home}, where they came from`, async (t) => {
      const frail = quick({ player: { health: 1 }, enemies: { health: { base: 1000, 'per-level': 1 } } });
      const client = await join(t, (await startRelay(t, frail)).proxy);
      if (home === HUB) client.command('hub');
      await client.untilIn(home);
      await startMatch(client, { difficulty: 'Hard', hero: 'Marksman' });
      await client.until(({ title }) => title === 'You died', 'a death', { timeoutMs: 60_000 });
      await client.untilIn(home);
      await client.untilChat(/You died.*Kills: 0/);
      assert.equal(client.view.avatar.health, 20);
    });
  }

  test('ends when the player disconnects, and they can start another', async (t) => {
    const proxy = await startProxy(t, quick());
    const client = await join(t, proxy);
    await startMatch(client);
    await client.quit();
    const returned = await join(t, proxy);
    assert.equal(returned.view.dimension, HUB);
    await startMatch(returned);
    await untilPlaying(returned);
  });

  test('is played in Spanish', async (t) => {
    const client = await join(t, await startProxy(t, quick()), { locale: 'es_es' });
    await startMatch(client, { mode: 'Desafío', difficulty: 'Fácil', hero: 'Duelista' });
    await client.until(
      ({ sidebar }) => sidebar?.lines.some((line) => line.startsWith('Tiempo')),
      'the clock',
    );
    assert.match(client.view.bossBars[0].title, /^Nivel/);
  });

  test('is no way out of a fight, whether that began before the set-up or during it', async (t) => {
    const { backend, proxy } = await startRelay(t, {
      config: { 'vestibule.toml': { 'combat-seconds': 600 } },
    });
    const [client, player] = [await join(t, proxy), await backend.player()];
    client.command('mbs start');
    await client.untilDialog();
    player.damage();
    await client.until(({ avatar }) => avatar.health < 20, 'the damage');
    for (const label of ['Challenge', 'Easy', 'Duelist']) await choose(client, label);
    await client.untilChat('in a fight');
    client.command('mbs start');
    await client.untilChat('in a fight');
    assert.deepEqual([client.view.logins, player.inWorld], [[OVERWORLD], true]);
  });

  test('needs a permission, which admins always hold', async (t) => {
    const settings = { 'default-permissions': ['-survivors.play'], admins: ['Boss'] };
    const proxy = await startProxy(t, { config: { 'vestibule.toml': settings } });
    const [alex, boss] = [await join(t, proxy), await join(t, proxy, { name: 'Boss' })];
    alex.command('mbs start');
    await alex.untilChat('permission');
    await walkIntoGate(alex, 'MegaBlock Survivors');
    const isRefused = ({ chat, hud }) =>
      [...chat, ...hud.actionBars].filter((line) => /permission/.test(line));
    await alex.until((view) => isRefused(view).length >= 2, 'the gate to refuse');
    assert.equal(alex.view.dialog, undefined);
    await startMatch(boss);
  });
});
