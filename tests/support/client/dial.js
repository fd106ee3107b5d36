import assert from 'node:assert/strict';
import { connect } from 'node:net';
import { PROTOCOL } from '../protocol/game-data.js';

const INTENTS = { status: 1, login: 2 };

/** Opens the socket to a server that a test has started, and sends the handshake. */
export function dial(connection, { host, port }, intent, protocolVersion = PROTOCOL) {
  assert.equal(host, '127.0.0.1', 'Test clients connect to loopback only');
  connection.setSocket(connect({ host, port }));
  connection.write('set_protocol', {
    protocolVersion,
    serverHost: host,
    serverPort: port,
    nextState: INTENTS[intent],
  });
}
