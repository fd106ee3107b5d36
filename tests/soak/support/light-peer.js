import { inflateSync } from 'node:zlib';
import { decode, encode } from '../../support/protocol/codec.js';
import { Framing } from '../../support/protocol/framing.js';
import { gameData } from '../../support/protocol/game-data.js';
import { readVarInt } from '../../support/protocol/varint.js';

/**
 * One end of a connection that checks nothing and decodes only what it must, so that hundreds of them
 * leave the machine to the proxy. A subclass has `on[phase][packet name]`, given the packet's bytes.
 */
export class LightPeer {
  phase = 'handshaking';
  framing = new Framing({ compressionLevel: 1 });
  /** While false, compressed packets are skipped unread. */
  inflates = true;
  #pending = Buffer.alloc(0);
  #reads;
  #writes;

  constructor(socket, { isServer }) {
    this.socket = socket.setNoDelay();
    [this.#reads, this.#writes] = isServer ? ['toServer', 'toClient'] : ['toClient', 'toServer'];
    socket.on('data', (bytes) => this.#receive(bytes));
    // A reset is part of the soak, and a `close` follows it.
    socket.on('error', () => {});
  }

  send(name, data = {}) {
    this.socket.write(this.framing.wrap(encode(this.phase, this.#writes, name, data)));
  }

  read(packet) {
    return decode(this.phase, this.#reads, packet).data;
  }

  #receive(bytes) {
    const buffer = this.#pending.length > 0 ? Buffer.concat([this.#pending, bytes]) : bytes;
    let at = 0;
    for (let length; (length = readVarInt(buffer, at));) {
      const end = at + length.size + length.value;
      if (end > buffer.length) break;
      const packet = this.#unwrap(buffer.subarray(at + length.size, end));
      if (packet) this.on[this.phase][this.#nameOf(readVarInt(packet).value)]?.(packet);
      at = end;
    }
    this.#pending = buffer.subarray(at);
  }

  #unwrap(body) {
    if (this.framing.threshold < 0) return body;
    if (body[0] === 0) return body.subarray(1);
    return this.inflates && inflateSync(body.subarray(readVarInt(body).size));
  }

  #nameOf(id) {
    return (NAMES[this.phase][this.#reads] ??= namesById(this.phase, this.#reads))[id];
  }
}

const NAMES = { handshaking: {}, login: {}, configuration: {}, play: {} };

function namesById(phase, direction) {
  const [, [{ type }]] = gameData.protocol[phase][direction].types.packet;
  return Object.fromEntries(Object.entries(type[1].mappings).map(([id, name]) => [Number(id), name]));
}
