import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';
import { atEnd } from '../cleanup.js';
import { until } from '../waiting.js';

/** A bare socket to a server that a test has started, for what no client would send. */
export async function openSocket(t, server) {
  assert.equal(server.host, '127.0.0.1', 'Test clients connect to loopback only');
  const socket = connect({ host: server.host, port: server.port });
  const chunks = [];
  socket.on('data', (bytes) => chunks.push(bytes)).on('error', () => socket.destroy());
  atEnd(t, () => socket.destroy());
  await once(socket, 'connect');

  /** Resolves to all that the server sent. */
  socket.untilClosed = async () => {
    await until(() => socket.destroyed, 'the server to close the socket', {
      context: () => server.describe(),
    });
    return Buffer.concat(chunks);
  };
  return socket;
}
