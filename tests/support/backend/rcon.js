import { once } from 'node:events';
import { createServer } from 'node:net';
import { runCommand } from './console/commands.js';

const [RESPONSE, COMMAND, LOG_IN] = [0, 2, 3];
const READ_BYTES = 1460;
const PART_LENGTH = 4096;

/** The backend's RCON port. Like vanilla's, it hangs up unless each read is exactly one request. */
export class Rcon {
  password = 'correct horse';
  port = 0;
  /** Every command that ran. */
  commands = [];
  logins = 0;
  #backend;
  #server;
  #sockets = new Set();
  #cut;

  constructor(backend) {
    this.#backend = backend;
  }

  /** The `[rcon]` table that leads here. */
  get login() {
    return { address: `${this.#backend.host}:${this.port}`, password: this.password };
  }

  /** Starts listening; after a stop, on the same port. */
  async start() {
    this.#server = createServer({ noDelay: true }, (socket) => this.#serve(socket));
    await once(this.#server.listen(this.port, this.#backend.host), 'listening');
    this.port = this.#server.address().port;
  }

  async stop() {
    if (!this.#server.listening) return;
    const closed = once(this.#server.close(), 'close');
    this.#sockets.forEach((socket) => socket.destroy());
    await closed;
  }

  /** Runs the next command that matches, and then calls `instead(socket)` and does not reply. */
  cutReplyTo(pattern, instead = (socket) => socket.destroy()) {
    this.#cut = { pattern, instead };
  }

  #serve(socket) {
    const peer = { socket, isLoggedIn: false };
    this.#sockets.add(socket);
    socket.on('close', () => this.#sockets.delete(socket)).on('error', () => {});
    socket.on('data', (bytes) => {
      if (bytes.length >= 14 && bytes.length <= READ_BYTES && bytes.readInt32LE(0) === bytes.length - 4)
        return this.#answer(peer, bytes.readInt32LE(4), bytes.readInt32LE(8), String(bytes.subarray(12, -2)));
      this.#backend.faults.push(`an RCON read of ${bytes.length} bytes that is not one request`);
      socket.destroy();
    });
  }

  #answer(peer, id, type, text) {
    const { socket } = peer;
    if (type === LOG_IN) {
      peer.isLoggedIn = text === this.password;
      this.logins++;
      return socket.write(packet(peer.isLoggedIn ? id : -1, COMMAND, ''));
    }
    if (type !== COMMAND) return socket.write(packet(id, RESPONSE, `Unknown request ${type.toString(16)}`));
    if (!peer.isLoggedIn) return socket.write(packet(-1, COMMAND, ''));

    this.commands.push(text);
    const reply = runCommand(this.#backend, text);
    if (this.#cut?.pattern.test(text)) {
      this.#cut.instead(socket);
      this.#cut = undefined;
      return;
    }
    for (let start = 0; start === 0 || start < reply.length; start += PART_LENGTH)
      socket.write(packet(id, RESPONSE, reply.slice(start, start + PART_LENGTH)));
  }
}

export function packet(id, type, text) {
  const body = Buffer.from(`${text}\0\0`);
  const head = Buffer.alloc(12);
  [body.length + 8, id, type].forEach((number, index) => head.writeInt32LE(number, index * 4));
  return Buffer.concat([head, body]);
}
