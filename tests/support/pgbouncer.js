import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { atEnd } from './cleanup.js';
import { PASSWORD, freePort } from './postgres.js';
import { temporaryDirectory } from './proxy.js';
import { until } from './waiting.js';

const PROGRAM = '/usr/sbin/pgbouncer';
const isInstalled = existsSync(PROGRAM);
assert.ok(isInstalled || !process.env.VESTIBULE_REQUIRE_POSTGRES, 'PgBouncer is not installed');

/** The options of a test that calls `startPgBouncer`. */
export const NEEDS_PGBOUNCER = { skip: !isInstalled && 'PgBouncer is not installed' };

/** Starts one before `database`, with its defaults but for `settings`. Resolves to the URL. */
export async function startPgBouncer(t, database, settings = '') {
  const [dir, port] = [temporaryDirectory(t), await freePort()];
  const [users, config] = [join(dir, 'users.txt'), join(dir, 'pgbouncer.ini')];
  chmodSync(dir, 0o755);
  writeFileSync(users, `"vestibule" "${PASSWORD}"\n`);
  const lines = [
    ...['[databases]', `* = host=127.0.0.1 port=${database.port}`],
    ...['[pgbouncer]', 'listen_addr = 127.0.0.1', `listen_port = ${port}`, 'unix_socket_dir ='],
    ...[`auth_file = ${users}`, settings, ''],
  ];
  writeFileSync(config, lines.join('\n'));
  // It refuses to run as root.
  const child = spawn(PROGRAM, [...(process.getuid() === 0 ? ['-u', 'nobody'] : []), config]);
  const closed = once(child, 'close');
  atEnd(t, () => (child.kill('SIGKILL'), closed));
  let log = '';
  child.stderr.setEncoding('utf8').on('data', (text) => (log += text));
  await until(() => log.includes('process up'), 'PgBouncer to start', { context: () => log });
  return `postgres://vestibule:${PASSWORD}@127.0.0.1:${port}/${database.name}`;
}
