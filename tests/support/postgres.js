import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { atEnd } from './cleanup.js';

const SCRIPT = fileURLToPath(new URL('postgres.sh', import.meta.url));
const isInstalled = spawnSync(SCRIPT).status === 0;
assert.ok(isInstalled || !process.env.VESTIBULE_REQUIRE_POSTGRES, 'PostgreSQL is not installed');

export const PASSWORD = 'open-sesame';

/** The options of a test that calls `startDatabase`. */
export const NEEDS_POSTGRES = { skip: !isInstalled && 'PostgreSQL is not installed' };

/**
 * Starts a real PostgreSQL with one empty database, whose `url` asks for verified TLS.
 * `another` makes one more on the same server.
 */
export async function startDatabase(t) {
  const port = await freePort();
  const child = spawn(SCRIPT, [port], { stdio: ['pipe', 'pipe', 'inherit'] });
  const closed = once(child, 'close');
  atEnd(t, () => child.stdin.end() && closed);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const answer = async () => (await lines.next()).value ?? assert.fail('PostgreSQL has gone');
  const order = (line) => {
    child.stdin.write(`${line.replaceAll('\n', ' ')}\n`);
    return answer();
  };
  const folder = await answer();
  const options = `hostaddr=127.0.0.1&sslmode=verify-full&sslrootcert=${folder}/ca.crt`;
  let made = 0;
  const another = async () => {
    const name = `network${made++}`;
    await order(`postgres CREATE DATABASE ${name} OWNER vestibule`);
    return {
      name,
      port,
      folder,
      url: `postgres://vestibule:${PASSWORD}@localhost:${port}/${name}?${options}`,
      sql: (sql) => order(`${name} ${sql}`),
      crash: () => order('crash'),
      start: () => order('start'),
      another,
    };
  };
  return another();
}

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}
