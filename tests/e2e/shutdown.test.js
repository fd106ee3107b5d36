import assert from 'node:assert/strict';
import { test } from 'node:test';
import { digOre, enterMine } from '../support/games/mine.js';
import { startMatch } from '../support/games/survivors.js';
import { join, startRelay } from '../support/index.js';

test('SIGTERM tells everyone, wherever they are, and saves the progress of the last moment', async (t) => {
  const { proxy } = await startRelay(t);
  const [miner, survivor, builder] = [
    await join(t, proxy),
    await join(t, proxy, { name: 'Sam' }),
    await join(t, proxy, { name: 'Kim' }),
  ];
  await startMatch(survivor);
  await enterMine(miner);
  const unused = miner.view.heldItem.lore;
  await digOre(miner);

  assert.equal(await proxy.stop('SIGTERM'), 0);
  for (const client of [miner, survivor, builder])
    assert.match((await client.untilDisconnected()).text, /shutting down/);

  await proxy.start();
  const returned = await join(t, proxy);
  await enterMine(returned);
  assert.notDeepEqual(returned.view.heldItem.lore, unused);
});
