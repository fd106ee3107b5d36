// Follows docs/plugins.md. Each example's first line names its file, and may say "add this at the end".
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join as path } from 'node:path';
import { test } from 'node:test';
import { join, runVestibule, startProxy, temporaryDirectory } from '../support/index.js';

const MANUAL = readFileSync(new URL('../../docs/plugins.md', import.meta.url), 'utf8');
const EXAMPLE = /^```(luau|toml)\n(?:--!strict\n)?(?:--|#) ([^\s:]+)(: add this at the end)?.*\n[^]*?^```/gm;

function succeeds(...args) {
  const { status, output } = runVestibule(...args);
  assert.equal(status, 0, output);
  assert.doesNotMatch(output, /warning/);
  return output;
}

test('every step of the manual loads, and its game can be played', async (t) => {
  const dir = temporaryDirectory(t);
  succeeds('plugin', 'new', 'coins', '--dir', dir);
  let scripts = 0;
  for (const section of MANUAL.split(/^##+ /m)) {
    const examples = [...section.matchAll(EXAMPLE)];
    for (const [example, language, name, adds] of examples) {
      const file = path(dir, name.startsWith('plugins/') ? '' : 'config', name);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, example.replace(/^```.*\n?/gm, ''), { flag: adds ? 'a' : 'w' });
      scripts += language === 'luau';
    }
    if (examples.length > 0) succeeds('check', '--dir', dir);
  }
  assert.equal(scripts, MANUAL.match(/^```luau/gm).length, 'A script does not name its file');
  assert.match(succeeds('plugin', 'test', 'coins', '--dir', dir), /1 passed/);
  const picture = path(dir, 'coins.png');
  succeeds('preview', 'plugin', 'coins', '--dir', dir, '-o', picture, '--width', '200');
  assert.equal(readFileSync(picture).toString('latin1', 1, 4), 'PNG');

  // A debug build on a busy machine takes much longer over each call.
  const proxy = await startProxy(t, { dir, config: { 'plugins.toml': 'call-ms = 500\ntick-ms = 1000' } });
  const ana = await join(t, proxy);
  ana.command('coins');
  await ana.untilIn('vestibule:plugin_coins_1');
  const coin = await ana.until(({ entities }) => entities.ofType('item')[0], 'a coin');
  await ana.walkTo(coin.position, { sprint: true });
  await ana.until(({ actionBar }) => /^Coins: [1-9]/.test(actionBar), 'her score');
});
