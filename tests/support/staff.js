import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { awaitVestibule, runVestibule, writeConfig } from './proxy.js';

/** Gives a running proxy a console command, which must be done. Returns its reply. */
export function order(proxy, line) {
  const { status, output } = runVestibule('console', '--dir', proxy.dir, line);
  assert.equal(status, 0, output);
  return output;
}

/** The same for one that waits for a backend, which this process must go on running. */
export async function awaitOrder(proxy, line) {
  const { status, output } = await awaitVestibule('console', '--dir', proxy.dir, line);
  assert.equal(status, 0, output);
  return output;
}

/** Gives it a console command that must be refused. */
export function refusal(proxy, line) {
  const { status, output } = runVestibule('console', '--dir', proxy.dir, line);
  assert.equal(status, 1, output);
  return output;
}

/** Replaces config files, and reloads. */
export function reloadWith(proxy, files) {
  writeConfig(proxy.dir, files);
  return order(proxy, 'reload');
}

/** Has a player type a command, and resolves to the line of chat that matches `reply`. */
export function ask(client, line, reply) {
  client.command(line);
  return client.untilChat(reply);
}

export function auditLog(proxy) {
  const lines = readFileSync(join(proxy.dir, 'logs', 'audit.log'), 'utf8')
    .trim()
    .split('\n');
  return lines.map((line) => JSON.parse(line));
}
