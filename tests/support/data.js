import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { runVestibule } from './proxy.js';
import { NEEDS_POSTGRES, startDatabase } from './postgres.js';

/** A store and an export as the first release wrote them. */
export const FIXTURE = fileURLToPath(new URL('../../proxy/store/tests/fixtures/format-1', import.meta.url));
export const FIXTURE_ALEX = '00000000-0000-4000-8000-000000000001';

/** Each kind of store: its name, the options of a test on it, and how to get its settings. */
export const STORES = [
  ['the embedded store', {}, async () => ({})],
  ['PostgreSQL', NEEDS_POSTGRES, async (t) => ({ database: { url: (await startDatabase(t)).url } })],
];

/** Alex is an admin, and backups are made only when asked for. */
export const settings = (more) => ({
  'vestibule.toml': { admins: ['Alex'], backups: { 'every-hours': 0 }, ...more },
});

/** Runs a command in a folder, which must succeed. Returns what it printed. */
export function run(dir, command, ...args) {
  const { status, output } = runVestibule(command, '--dir', dir, ...args);
  assert.equal(status, 0, output);
  return output;
}

/** The same for one that must fail. */
export function refusal(dir, command, ...args) {
  const { status, output } = runVestibule(command, '--dir', dir, ...args);
  assert.equal(status, 1, output);
  return output;
}

export const refusedStart = (dir) =>
  refusal(dir, 'run', '--offline', '--no-metrics', '--listen', '127.0.0.1:0');

/** Returns the file. */
export const backUp = (dir) => /Backed up to (.*)/.exec(run(dir, 'backup'))[1];
