// Passwords and players' data are the owner's alone.
import assert from 'node:assert/strict';
import { chmodSync, cpSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join as path } from 'node:path';
import { test } from 'node:test';
import { FIXTURE, backUp, run, settings } from '../support/data.js';
import { join, startProxy, temporaryDirectory, writeConfig } from '../support/index.js';

process.umask(0o022);

const modeOf = (...parts) => statSync(path(...parts)).mode & 0o777;

test("all that the proxy and its commands create is the owner's alone", async (t) => {
  const dir = temporaryDirectory(t);
  run(dir, 'init');
  const proxy = await startProxy(t, { dir });
  await join(t, proxy);
  backUp(dir);
  await join(t, proxy, { name: 'Sam' });
  run(dir, 'console', 'ban', 'Sam');
  await proxy.stop();
  run(dir, 'export', path(dir, 'export.jsonl'));
  run(dir, 'restore');
  const all = readdirSync(dir, { recursive: true });
  const expected = [
    'vestibule.toml',
    'store/db',
    'console/socket',
    'audit.log',
    'backup-',
    'replaced-',
    'names/',
  ];
  expected.forEach((part) =>
    assert.ok(
      all.some((name) => name.includes(part)),
      part,
    ),
  );
  assert.deepEqual(
    all.filter((name) => modeOf(dir, name) & 0o077),
    [],
  );
});

test('a start closes what the first release left open to all, but not what was shared with a group', async (t) => {
  const dir = temporaryDirectory(t);
  const backup = 'backups/backup-2026-03-01T18-00-00.000Z.jsonl';
  writeConfig(dir, settings());
  cpSync(path(FIXTURE, 'store'), path(dir, 'data/store'), { recursive: true });
  for (const copy of [backup, 'backups/mine.jsonl']) cpSync(path(FIXTURE, 'export.jsonl'), path(dir, copy));
  chmodSync(path(dir, 'backups/mine.jsonl'), 0o644);
  mkdirSync(path(dir, 'logs'), { mode: 0o750 });
  await startProxy(t, { dir });
  const modes = ['config', 'config/vestibule.toml', 'data', backup, 'logs', 'backups/mine.jsonl'];
  assert.deepEqual(
    modes.map((name) => modeOf(dir, name)),
    [0o700, 0o600, 0o700, 0o600, 0o750, 0o644],
  );
});
