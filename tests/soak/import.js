// node soak/import.js [ACCOUNTS], on Linux: the memory and time of a large store, and damage while it runs.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createWriteStream, readFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join as path } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { test } from 'node:test';
import { atEnd } from '../support/cleanup.js';
import { awaitVestibule, temporaryDirectory, writeConfig } from '../support/index.js';
import { ENVIRONMENT, binary } from '../support/proxy.js';

const ACCOUNTS = Number(process.argv[2] ?? 1_000_000);
const MOST_MIB = 300;
const HOUR = 3_600_000;

const digest = (number) => createHash('md5').update(String(number)).digest('hex');
const idOf = (number) => digest(number).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
const nameOf = (number) => `P${digest(-number - 1).slice(0, 14)}`;

/** In no order, as PostgreSQL writes them, which is the worst for sled. */
function* lines() {
  const line = (value) => `${JSON.stringify(value)}\n`;
  yield line({ kind: 'vestibule', format: 1 });
  for (let number = 0; number < ACCOUNTS; number++) {
    const [id, name] = [idOf(number), nameOf(number)];
    const record = (name, data) => line({ kind: 'record', account: id, name, version: 1, data });
    yield (
      line({ kind: 'account', id, name, backend_name: name, claimed_names: [name] }) +
      line({ kind: 'name', name, account: id }) +
      record('vestibule.wallet', { balances: { money: number, tokens: 5 } }) +
      record('survivors.upgrades', { levels: { hp: 1 } })
    );
  }
  yield line({ kind: 'end', entries: ACCOUNTS * 4 });
}

/** Resolves when it exits or prints `goal`, to what it printed. */
async function measure(t, dir, [command, ...args], goal) {
  const begun = performance.now();
  const child = spawn(binary(), [command, '--dir', dir, ...args], { env: ENVIRONMENT });
  atEnd(t, () => child.kill('SIGKILL'));
  let [output, peakMiB] = ['', 0];
  const sample = () => {
    const [, kiB] = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8')) ?? [];
    peakMiB = Math.max(peakMiB, Math.round((kiB ?? 0) / 1024));
  };
  const sampler = setInterval(sample, 20);
  child.once('exit', () => clearInterval(sampler));
  const reached = new Promise((resolve) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => {
        output += text;
        if (goal?.test(output)) resolve([0]);
      });
    }
  });
  const [status] = await Promise.race([reached, once(child, 'close')]);
  assert.equal(status, 0, output);
  const seconds = ((performance.now() - begun) / 1000).toFixed(2);
  console.log(`${command === 'console' ? args[0] : command}: ${seconds} s, ${peakMiB} MiB at most`);
  return { output, peakMiB };
}

test(`${ACCOUNTS} accounts are imported and restored in ${MOST_MIB} MiB`, { timeout: HOUR }, async (t) => {
  const dir = temporaryDirectory(t);
  const file = path(dir, 'export.jsonl');
  writeConfig(dir, { 'vestibule.toml': { backups: { 'every-hours': 0 } } });
  await pipeline(lines(), createWriteStream(file));

  const imported = await measure(t, dir, ['import', file]);
  assert.match(imported.output, /Writing: 50%/);
  await measure(t, dir, ['backup']);
  const restored = await measure(t, dir, ['restore']);
  await measure(t, dir, ['run', '--offline', '--no-metrics', '--listen', '127.0.0.1:0'], /Connect to/);
  await measure(t, dir, ['console', 'erase', nameOf(0), 'confirm']);

  // Only a store that is larger than its cache reads the disk while it runs.
  const log = await open(path(dir, 'data/store/db'), 'r+');
  await log.write(Buffer.alloc(1 << 20, 0xff), { position: 2 << 20 });
  await log.close();
  assert.match((await awaitVestibule('backup', '--dir', dir)).output, /damaged/);
  assert.match((await awaitVestibule('console', '--dir', dir, 'status')).output, /Store: .*damaged/);
  assert.ok(Math.max(imported.peakMiB, restored.peakMiB) < MOST_MIB);
});
