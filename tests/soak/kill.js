// node soak/kill.js [rounds]
import assert from 'node:assert/strict';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { watch } from 'node:fs';
import { join as joinPath } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { nextOre, pickaxeLevel } from '../support/games/mine.js';
import { startProxy } from '../support/index.js';
import { QUICK_LEVELS, confirmedLevel, joinMiner } from './support/quick-levels.js';

const [ROUNDS = 50] = process.argv.slice(2).map(Number);
const MINERS = ['Ana', 'Bea', 'Cleo', 'Dora'];

test(`every level that was confirmed survives ${ROUNDS} rounds of kill -9`, async (t) => {
  const proxy = await startProxy(t, { config: QUICK_LEVELS });
  let confirmed = MINERS.map(() => 1);
  let killedBeforeConfirming = 0;

  for (let round = 0; ; round++) {
    const miners = await Promise.all(MINERS.map((name) => joinMiner(t, proxy, name)));
    const stored = miners.map(pickaxeLevel);
    const lost = stored.some((level, index) => !(level >= confirmed[index]));
    assert.ok(!lost, `After kill ${round}, the store has levels ${stored}, and ${confirmed} were confirmed`);
    if (stored.some((level, index) => level > confirmed[index])) killedBeforeConfirming++;
    if (round === ROUNDS) break;

    await killWhileMining(proxy, miners);
    confirmed = miners.map(confirmedLevel);
    await proxy.start();
  }
  console.log(JSON.stringify({ confirmed, killedBeforeConfirming }));
});

async function killWhileMining(proxy, miners) {
  const digging = miners.map(digUntilDropped);
  await Promise.all(miners.map((miner) => miner.until(() => confirmedLevel(miner), 'a level-up')));
  await sleep(randomInt(500));
  // The moment that the store's file changes, a write is under way.
  const store = watch(joinPath(proxy.dir, 'data', 'store', 'db'));
  await once(store, 'change', { signal: AbortSignal.timeout(20_000) });
  await proxy.kill();
  store.close();
  await Promise.all([...digging, ...miners.map((miner) => miner.untilDisconnected())]);
}

async function digUntilDropped(miner) {
  try {
    for (;;) await miner.dig(nextOre(miner));
  } catch (error) {
    if (!miner.connection.ended) throw error;
  }
}
