import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { enterMine, mineToLevel, pickaxeLevel } from '../support/games/mine.js';
import { playToLevelUp, quitMatch, startMatch, takeReward } from '../support/games/survivors.js';
import { HUB, OVERWORLD, joinBot, startProxy, startRelay } from '../support/index.js';

// Nothing is shortened here: this is the product as it comes, played by mineflayer's own physics and digging.
describe('a bot chats, levels up in both games, and survives kill -9', { concurrency: true }, () => {
  test('with a backend', async (t) => {
    const { backend, proxy } = await startRelay(t);
    await journey(t, proxy, OVERWORLD);
    const said = backend.sessions.flatMap((session) => session.packets('chat_message'));
    assert.deepEqual(
      said.map(({ message }) => message),
      ['hello', 'back again'],
    );
  });

  test('with no backend', async (t) => {
    await journey(t, await startProxy(t), HUB);
  });
});

async function journey(t, proxy, home) {
  const player = await joinBot(t, proxy);
  assert.equal(player.view.dimension, home);
  await say(player, 'hello');

  await startMatch(player);
  assert.equal((await playToLevelUp(player)).title, 'Level 2!');
  takeReward(player);
  await quitMatch(player, home);
  await say(player, 'back again');

  await enterMine(player);
  assert.equal(pickaxeLevel(player), 1);
  const { bot } = player;
  await mineToLevel(player, 2, async (position) => {
    await bot.dig(bot.blockAt(position), true);
    // mineflayer removes the block by itself, so only the view knows what the server said.
    await player.until((view) => view.blockAt(position).name === 'air', `the block at ${position} to break`);
  });
  await player.until(({ title }) => title === 'Level 2', 'the title');
  assert.equal(player.view.avatar.teleports, 1);

  await proxy.kill();
  await proxy.start();
  const returned = await joinBot(t, proxy);
  await enterMine(returned);
  assert.equal(pickaxeLevel(returned), 2);
}

async function say(player, message) {
  player.chat(message);
  await player.untilChat(`<Alex> ${message}`);
}
