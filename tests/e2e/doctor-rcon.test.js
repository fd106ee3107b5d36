// `vestibule doctor`, trying the proxy's commands on the test backend's console.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  awaitVestibule,
  join,
  startBackend,
  startProxy,
  temporaryDirectory,
  writeConfig,
} from '../support/index.js';

async function start(t, options) {
  const backend = await startBackend(t, { rcon: true, ...options });
  const dir = temporaryDirectory(t);
  writeConfig(dir, { 'vestibule.toml': { backend: backend.address, rcon: backend.rcon.login } });
  return { backend, doctor: () => awaitVestibule('doctor', '--dir', dir) };
}

for (const [software, version] of [
  ['vanilla', '26.1'],
  ['vanilla', '26.2'],
  ['vanilla', '26.3'],
  ['paper', '26.3'],
]) {
  test(`${software} ${version} takes every command, and none of them changes anything`, async (t) => {
    const { backend, doctor } = await start(t, { software, version });
    await join(t, await startProxy(t, { backend, version }));
    const { inventory } = (await backend.player()).play.data;
    const before = structuredClone(inventory.stacks);
    const { status, output } = await doctor();
    assert.equal(status, 0, output);
    assert.match(output, /answers 21 trial commands as the proxy expects/);
    for (const form of ['give ', 'clear ', 'item modify ', 'effect give ', 'data get entity ', 'set_lore'])
      assert.ok(
        backend.rcon.requests.some((line) => line.includes('store') && line.includes(form)),
        form,
      );
    assert.deepEqual(
      [inventory.stacks, backend.rcon.storage.size, backend.rcon.pluginCommands],
      [before, 0, []],
    );
  });
}

test('a form that the server cannot parse is printed ready for a bug report', async (t) => {
  const { backend, doctor } = await start(t);
  backend.rcon.unknown = /set_name/;
  // Another client wipes every second reply.
  let count = 0;
  backend.rcon.shareWith((line) =>
    (!line.includes('storage vestibule') || line.includes('store')) && ++count % 2 ? ['wipes'] : undefined,
  );
  const { status, output } = await doctor();
  assert.equal(status, 1);
  assert.match(output, /1 of 21 trial commands.*bug report/);
  assert.match(output, /Vestibule \d\S+, server "26\.\d"/);
  assert.match(
    output,
    /sent: +execute .*set_name.*\n +expected: ""\n +got: +"Incorrect argument.*<--\[HERE\]"/,
  );
});

test('a reply in other words is a mismatch', async (t) => {
  const { backend, doctor } = await start(t, { software: 'paper' });
  backend.rcon.unknown = /^minecraft:clear .* 0$/;
  const { status, output } = await doctor();
  assert.equal(status, 1);
  assert.match(output, /sent: +minecraft:clear .*\n +expected: "No player was found"\n +got: +"Incorrect/);
});

test("another client's errors are not taken for ours", async (t) => {
  const { backend, doctor } = await start(t);
  backend.rcon.shareWith(() => ['after', 'nonsense of theirs']);
  const { status, output } = await doctor();
  assert.equal(status, 0, output);
});

test('on Pumpkin it names what is missing, and tries no command that changes things', async (t) => {
  const { backend, doctor } = await start(t, { software: 'pumpkin' });
  const { status, output } = await doctor();
  assert.equal(status, 0, output);
  assert.match(output, /no command storage, as on Pumpkin/);
  assert.deepEqual(new Set(backend.rcon.commands), new Set(['list']));
});
