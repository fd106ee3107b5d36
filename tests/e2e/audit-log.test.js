// The audit log is bounded, and no player can push the staff's entries out of it.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join as path } from 'node:path';
import { test } from 'node:test';
import { join, startProxy, until } from '../support/index.js';
import { ask, auditLog, order } from '../support/staff.js';

const FILE_BYTES = 16 << 20;
const LONG = 'x'.repeat(32_000);

const logs = (proxy, name = '') => path(proxy.dir, 'logs', name);

test("a flood of refused commands takes a few kilobytes, and hides nobody else's", async (t) => {
  const proxy = await startProxy(t);
  const [pest, sam] = [await join(t, proxy, { name: 'Pest' }), await join(t, proxy, { name: 'Sam' })];
  for (let sent = 0; sent < 50; sent++) await ask(pest, `v kick ${LONG}`, 'do not have permission');
  assert.ok(statSync(logs(proxy, 'audit.log')).size < 10_000);

  await ask(sam, 'v stop', 'do not have permission');
  order(proxy, 'kick Pest');
  const entries = auditLog(proxy);
  assert.match(entries[0].command, /^v kick x{100,128}…$/);
  assert.deepEqual(
    entries.slice(-2).map(({ by, outcome }) => `${by} ${outcome}`),
    ['Sam refused', '[console] done'],
  );
  const written = entries.filter(({ by }) => by === 'Pest').length;
  assert.equal(written + entries.at(-2).refusals_left_out, 50);
});

test('a command that there is no room to note is not carried out', async (t) => {
  const proxy = await startProxy(t);
  order(proxy, 'permissions Pest grant vestibule.broadcast');
  const pest = await join(t, proxy, { name: 'Pest' });
  const isRefused = () => auditLog(proxy).some(({ outcome }) => outcome === 'refused');
  // Each of these is six bytes of JSON.
  const line = `v broadcast ${'\x01'.repeat(2000)}`;
  for (let sent = 0; sent < 30; sent++) pest.command(line);
  await until(isRefused, 'a refusal');
  const count = (pattern) => pest.view.chat.filter((it) => pattern.test(it)).length;
  await pest.until(() => count(/^Sent/) + count(/Not so fast/) === 30, 'every answer');
  const done = auditLog(proxy).filter(({ by, outcome }) => by === 'Pest' && outcome === 'done');
  assert.ok(done.length < 30 && statSync(logs(proxy, 'audit.log')).size < 256_000);
  assert.equal(done.length, count(/^Sent/));
});

test('a full file is rotated, and ten are kept', async (t) => {
  const proxy = await startProxy(t);
  for (let age = 1; age <= 9; age++) writeFileSync(logs(proxy, `audit.log.${age}`), `${age}`);
  order(proxy, 'list');
  truncateSync(logs(proxy, 'audit.log'), FILE_BYTES);
  order(proxy, 'bans');
  assert.match(auditLog(proxy)[0].command, /bans$/);
  assert.equal(statSync(logs(proxy, 'audit.log.1')).size, FILE_BYTES);
  assert.equal(readFileSync(logs(proxy, 'audit.log.9'), 'utf8'), '8');
  assert.equal(readdirSync(logs(proxy)).filter((name) => name.startsWith('audit')).length, 10);
});
