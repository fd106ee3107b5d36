import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join as path } from 'node:path';
import { test } from 'node:test';
import { runVestibule, temporaryDirectory } from '../support/index.js';

function run(tool, dir, ...args) {
  const { status, output } = runVestibule(tool, 'survivors', '--dir', dir, ...args);
  assert.equal(status, 0, output);
  return output;
}

test('the simulator reports on each class, and the same seed prints the same', (t) => {
  const dir = temporaryDirectory(t);
  const [first, again, other] = ['1', '1', '2'].map((seed) =>
    run('simulate', dir, '--json', '--runs', '1', '--minutes', '2', '--seed', seed),
  );
  assert.equal(first, again);
  assert.notEqual(first, other);
  const reports = JSON.parse(first);
  assert.deepEqual(
    reports.map((report) => report.class),
    ['reaper', 'mystic', 'duelist', 'marksman'],
  );
  assert.ok(reports[0].damage_by_weapon.scythe > 0, first);
});

test('the same seed draws the same world, and another seed another', (t) => {
  const dir = temporaryDirectory(t);
  const file = path(dir, 'world.png');
  const [first, again, other] = ['1', '1', '2'].map((seed) => {
    run('preview', dir, '--seed', seed, '--radius', '32', '--width', '300', '-o', file);
    return readFileSync(file);
  });
  assert.equal(first.toString('latin1', 1, 4), 'PNG');
  assert.ok(first.equals(again) && !first.equals(other));
});

test('a fight is drawn from a scripted match, unless that is over by then', (t) => {
  const dir = temporaryDirectory(t);
  const file = path(dir, 'fight.png');
  run('preview', dir, '--fight', '110', '--width', '300', '-o', file);
  assert.equal(readFileSync(file).toString('latin1', 1, 4), 'PNG');

  mkdirSync(path(dir, 'config'));
  writeFileSync(path(dir, 'config', 'survivors.toml'), 'ghost-army.delay-seconds = 1\n');
  const { status, output } = runVestibule('preview', 'survivors', '--dir', dir, '--fight', '600', '-o', file);
  assert.notEqual(status, 0);
  assert.match(output, /over by then/);
});
