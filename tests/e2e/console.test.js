import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { atEnd } from '../support/cleanup.js';
import { runVestibule, startProxy, temporaryDirectory, until } from '../support/index.js';
import { binary } from '../support/proxy.js';
import { order, refusal } from '../support/staff.js';

const [TAB, UP, CONTROL_C] = ['\t', '\x1b[A', '\x03'];

/** Starts the proxy with a standard input to type into. util-linux's `script` makes that a terminal. */
function attend(t, dir, { terminal }) {
  const line = `'${binary()}' run --offline --listen 127.0.0.1:0 --dir '${dir}'`;
  const env = { ...process.env, TERM: 'xterm', SHELL: '/bin/sh' };
  const child = terminal
    ? spawn('script', ['-qefc', `${line} && stty -a`, '/dev/null'], { env })
    : spawn('/bin/sh', ['-c', `exec ${line}`]);
  atEnd(t, () => {
    runVestibule('console', '--dir', dir, 'stop');
    child.kill('SIGKILL');
  });
  let unread = '';
  child.stdout.setEncoding('utf8').on('data', (text) => (unread += text));
  const see = async (pattern) => {
    const found = await until(() => pattern.exec(unread), `${pattern}`, { context: () => unread });
    unread = unread.slice(found.index + found[0].length);
  };
  const type = async (keys, reply) => {
    if (terminal) await see(/> /);
    child.stdin.write(keys);
    await see(reply);
  };
  return {
    child,
    see,
    type,
    exit: () => until(() => child.exitCode === 0, 'a clean exit', { context: () => unread }),
  };
}

test('a terminal has completion, and a history that outlasts the proxy', async (t) => {
  const dir = temporaryDirectory(t);
  const first = attend(t, dir, { terminal: true });
  await first.type(`permi${TAB} Alex jo${TAB} adm${TAB}\r`, /Alex: groups admin/);
  await first.type(CONTROL_C, /stopping/);
  await first.exit();

  const second = attend(t, dir, { terminal: true });
  await second.type(`${UP}\r`, /That changes nothing/);
  await second.see(/> /);
  order({ dir }, 'stop');
  await second.see(/ icanon .* echo /);
  await second.exit();
});

test('commands can be piped in, and the proxy goes on when they end', async (t) => {
  const dir = temporaryDirectory(t);
  const { child, type, exit } = attend(t, dir, { terminal: false });
  await type('\n/v list\r\n', /Online: 0/);
  await type(Buffer.from('\xff\xfe\nhelp\n', 'latin1'), /There is no command[^]*Commands: list, find/);
  child.stdin.end();
  assert.match(order({ dir }, 'status'), /Store: working/);
  order({ dir }, 'stop');
  await exit();
});

test('`vestibule console` is for its own user, and says when no proxy is running', async (t) => {
  const proxy = await startProxy(t);
  assert.equal(statSync(join(proxy.dir, 'data', 'console')).mode & 0o777, 0o700);
  assert.match(refusal(proxy, 'kick'), /Usage: \/vestibule kick <player>/);
  assert.match(refusal(proxy, 'mine'), /not available/);
  await proxy.kill();
  assert.match(refusal(proxy, 'list'), /no proxy is running/);
});

test('the log is kept in daily files, of which the oldest go', async (t) => {
  const dir = temporaryDirectory(t);
  const logs = join(dir, 'logs');
  mkdirSync(logs);
  for (const name of ['2020-01-01', '2020-01-02', '2020-01-03'])
    writeFileSync(join(logs, `vestibule.${name}.log`), '');
  const proxy = await startProxy(t, { dir, config: { 'vestibule.toml': { 'log-days': 2 } } });
  order(proxy, 'list');
  await proxy.stop();
  const [audit, ...days] = readdirSync(logs).sort();
  assert.deepEqual([audit, days.length], ['audit.log', 2]);
  assert.match(readFileSync(join(logs, days[1]), 'utf8'), /INFO stopping/);
});
