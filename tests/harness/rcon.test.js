import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';
import { test } from 'node:test';
import { packet } from '../support/backend/rcon.js';
import { startBackend } from '../support/index.js';

const [COMMAND, LOG_IN] = [2, 3];

async function logIn(t) {
  const backend = await startBackend(t, { rcon: true });
  const socket = connect(backend.rcon.port, backend.host).on('error', () => {});
  const ask = async (type, text) => {
    socket.write(packet(1, type, text));
    const [reply] = await once(socket, 'data');
    return String(reply.subarray(12, -2));
  };
  await ask(LOG_IN, backend.rcon.password);
  return { backend, socket, ask };
}

const badReads = {
  'two requests in one read': Buffer.concat([packet(1, COMMAND, 'a'), packet(2, COMMAND, 'b')]),
  'half a request': packet(1, COMMAND, 'clear Alex stone').subarray(0, 20),
  'a command of 1,447 bytes': packet(1, COMMAND, 'a'.repeat(1447)),
};

for (const [name, bytes] of Object.entries(badReads)) {
  test(`the RCON port hangs up on ${name}`, async (t) => {
    const { backend, socket } = await logIn(t);
    socket.write(bytes);
    await new Promise((resolve) => socket.on('close', resolve));
    assert.deepEqual([backend.faults.splice(0).length, backend.rcon.commands], [1, []]);
  });
}

test('the console parses a command whole before it looks for the player', async (t) => {
  const { backend, ask } = await logIn(t);
  assert.equal(await ask(COMMAND, 'give Alex stone[custom_data={a:"b"}] 1'), 'No player was found');
  const malformed = [
    'give Alex stoen',
    'give Alex stone[custom_data={a:"b}]',
    'give Alex stone[enchantments={sharp:1}]',
    'clear Alex *[custom_data~{}] 1 more',
    'item modify entity Alex container.0 {function:"set_lore",lore:[]}',
  ];
  for (const command of malformed) assert.match(await ask(COMMAND, command), /<--\[HERE\]$/);
  assert.equal(backend.faults.splice(0).length, malformed.length);
});
