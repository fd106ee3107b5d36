// node soak/full-disk.js, as root on Linux: it mounts a small tmpfs on a temporary folder of its own.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { test } from 'node:test';
import { atEnd } from '../support/cleanup.js';
import { digOre, pickaxeLevel } from '../support/games/mine.js';
import { connect, join, startRelay, temporaryDirectory } from '../support/index.js';
import { QUICK_LEVELS, confirmedLevel, joinMiner } from './support/quick-levels.js';

const DISK_BYTES = 16 << 20;
/** Some writes still fit in the page that the store's last one ended in. */
const BLOCKS_TO_NOTICE = 100;

test('a full disk holds back level-ups and newcomers, and nothing else, until there is room', async (t) => {
  const dir = temporaryDirectory(t);
  const refusal = mountSmallDisk(t, dir);
  if (refusal) return t.skip(`cannot mount a tmpfs, which takes root on Linux: ${refusal}`);
  const { backend, proxy } = await startRelay(t, { dir, config: QUICK_LEVELS });
  await (await join(t, proxy, { name: 'Known' })).quit();
  // So that what is known of them must come from the disk.
  await proxy.restart();
  const relayed = await join(t, proxy, { name: 'Relayed' });
  const miner = await joinMiner(t, proxy, 'Miner');
  const filler = joinPath(dir, 'filler');
  let level = 1;

  for (const newcomer of ['First', 'Second']) {
    takeBackSpareRoom(proxy);
    assert.throws(() => writeFileSync(filler, Buffer.alloc(DISK_BYTES)), { code: 'ENOSPC' });
    level += await digUntilRefused(miner);
    const confirmed = confirmedLevel(miner);
    await digOre(miner);
    level++;

    relayed.chat(`still here for ${newcomer}`);
    await relayed.untilChat(`still here for ${newcomer}`);
    const known = await join(t, proxy, { name: 'Known' });
    await backend.player('Known');
    await known.quit();
    const { text } = await connect(t, proxy, { name: newcomer }).untilDisconnected();
    assert.match(text, /Nothing was lost/);
    assert.equal(confirmedLevel(miner), confirmed);

    rmSync(filler);
    await miner.until(() => confirmedLevel(miner) === level, `level ${level}, with every block counted`);
    await join(t, proxy, { name: newcomer });
  }

  await proxy.kill();
  await proxy.start();
  assert.equal(pickaxeLevel(await joinMiner(t, proxy, 'Miner')), level);
  assert.equal(proxy.log.match(/progress cannot be saved/g).length, 2);
  assert.equal(proxy.log.match(/progress is being saved again/g).length, 2);
});

/** Returns why not, if it cannot. */
function mountSmallDisk(t, dir) {
  const { status, stderr, error } = spawnSync('mount', [
    '-t',
    'tmpfs',
    '-o',
    `size=${DISK_BYTES}`,
    'tmpfs',
    dir,
  ]);
  if (status !== 0) return error?.message ?? stderr.toString().trim();
  atEnd(t, () => assert.equal(spawnSync('umount', [dir]).status, 0));
  return undefined;
}

/** When it opens, the store fills up to 512 KiB with zeroes, which thousands of level-ups would fit in. */
function takeBackSpareRoom({ pid, dir }) {
  process.kill(pid, 'SIGSTOP');
  const { status } = spawnSync('fallocate', ['--dig-holes', joinPath(dir, 'data', 'store', 'db')]);
  process.kill(pid, 'SIGCONT');
  assert.equal(status, 0);
}

/** Resolves to the number of blocks that it took. */
async function digUntilRefused(miner) {
  const { length: read } = miner.view.chat;
  const refused = () => miner.view.chat.slice(read).some((line) => line.includes('waiting to be saved'));
  for (let blocks = 1; blocks <= BLOCKS_TO_NOTICE; blocks++) {
    const before = confirmedLevel(miner);
    await digOre(miner);
    await miner.until(() => refused() || confirmedLevel(miner) > before, 'a level-up, or its refusal');
    if (refused()) return blocks;
  }
  assert.fail('Level-ups are confirmed although the disk is full');
}
