import { deflateSync, inflateSync } from 'node:zlib';
import { readVarInt, varInt } from './varint.js';

const MAX_FRAME_BYTES = 2 ** 21 - 1;
const MAX_PACKET_BYTES = 8 * 2 ** 20;

/** Lengths and compression for one connection, with the game's limits. */
export class Framing {
  /** Negative while compression is off. */
  threshold = -1;
  #pending = Buffer.alloc(0);

  /** Only a server refuses a packet that was compressed although it is below the threshold. */
  constructor({ isServer, compressionLevel }) {
    this.isServer = isServer;
    this.compressionLevel = compressionLevel;
  }

  /** A packet as it travels, before encryption. */
  wrap(packet) {
    const body = this.threshold < 0 ? packet : this.#compress(packet);
    return Buffer.concat([varInt(body.length), body]);
  }

  push(bytes) {
    this.#pending = Buffer.concat([this.#pending, bytes]);
  }

  /** The next whole `frame` and the `packet` in it, if one has arrived. */
  next() {
    const length = readVarInt(this.#pending);
    if (!length) return undefined;
    if (length.size > 3 || length.value < 1 || length.value > MAX_FRAME_BYTES) {
      throw new Error(`a frame declares ${length.value} bytes, in a prefix of ${length.size}`);
    }
    const end = length.size + length.value;
    if (this.#pending.length < end) return undefined;
    const frame = this.#pending.subarray(0, end);
    this.#pending = this.#pending.subarray(end);
    const body = frame.subarray(length.size);
    return { frame, packet: this.threshold < 0 ? body : this.#decompress(body) };
  }

  #compress(packet) {
    if (packet.length < this.threshold) return Buffer.concat([varInt(0), packet]);
    return Buffer.concat([varInt(packet.length), deflateSync(packet, { level: this.compressionLevel })]);
  }

  #decompress(body) {
    const { value: declared, size } = readVarInt(body);
    if (declared === 0) return body.subarray(size);
    if (declared > MAX_PACKET_BYTES) throw new Error(`a packet declares ${declared} bytes`);
    if (this.isServer && declared < this.threshold) {
      throw new Error(
        `a packet of ${declared} bytes is compressed, below the threshold of ${this.threshold}`,
      );
    }
    const packet = inflateSync(body.subarray(size), { maxOutputLength: MAX_PACKET_BYTES });
    if (packet.length !== declared)
      throw new Error(`a packet declares ${declared} bytes and has ${packet.length}`);
    return packet;
  }
}
