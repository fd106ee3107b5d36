import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join as path } from 'node:path';
import { test } from 'node:test';
import { runVestibule, temporaryDirectory, writeConfig } from '../support/index.js';

function previewHub(t, config, ...args) {
  const dir = temporaryDirectory(t);
  writeConfig(dir, config);
  const file = path(dir, 'hub.png');
  return {
    dir,
    file,
    ...runVestibule('preview', 'hub', '--dir', dir, '-o', file, '--width', '300', ...args),
  };
}

test("the hub's picture follows the owner's config, and is all that is written", (t) => {
  const usual = previewHub(t, {});
  assert.equal(usual.status, 0, usual.output);
  const png = readFileSync(usual.file);
  assert.deepEqual([png.toString('latin1', 1, 4), png.readUInt32BE(16)], ['PNG', 300]);
  assert.deepEqual(
    readdirSync(usual.dir).filter((name) => name !== 'config'),
    ['hub.png'],
  );

  assert.ok(png.equals(readFileSync(previewHub(t, {}).file)));
  const fewerGates = previewHub(t, { 'pickaxe.toml': { enabled: false } });
  assert.ok(!png.equals(readFileSync(fewerGates.file)));
});

test("a text that only one of the owner's languages has does not stop a preview", (t) => {
  const { status, output } = previewHub(t, { 'locales/en/limbo.toml': { extra: 'Mine' } });
  assert.equal(status, 0, output);
});

test('a preview that cannot be made says why', (t) => {
  const missing = path(temporaryDirectory(t), 'missing');
  for (const [{ status, output }, cause] of [
    [previewHub(t, { 'limbo.toml': { enabled: false } }), /there is no hub/],
    [previewHub(t, { 'limbo.toml': 'hubb = 1' }), /limbo\.toml, line 1/],
    [runVestibule('preview', 'hub', '--dir', missing), /missing is not a folder/],
    [runVestibule('preview', 'hub', '--width', '200', '-o', path(missing, 'hub.png')), /cannot write/],
  ]) {
    assert.equal(status, 1);
    assert.match(output, cause);
  }
});
