// minecraft-protocol's packet codec, corrected where it differs from the game's.
import minecraftProtocol from 'minecraft-protocol';
import { VERSION, gameData } from './game-data.js';

const { protocol } = gameData;
const toClient = protocol.play.toClient.types;
const field = ([, fields], name) => fields.find((candidate) => candidate.name === name);

// The payload has a length in front of it, not a presence flag.
Object.assign(field(protocol.types.packet_common_custom_click_action, 'nbt'), {
  name: 'payload',
  type: 'ByteArray',
});
// List order is bit 0x40 and the hat 0x80.
field(toClient.packet_player_info, 'action').type[1].flags.splice(6, 2, 'update_list_order', 'update_hat');
// The same bytes as buffers, which decode far faster than arrays of numbers.
for (const packet of [toClient.packet_map_chunk, toClient.packet_update_light]) {
  for (const name of ['skyLight', 'blockLight']) field(packet, name).type[1].type = 'ByteArray';
}

const codecs = new Map();

/** `direction` is 'toClient' or 'toServer'. The result has the packet's id in front. */
export function encode(phase, direction, name, params) {
  if (!hasPacket(phase, direction, name)) throw new Error(`${name} cannot be sent in the ${phase} phase`);
  return encodeValue(codec(phase, direction), 'packet', { name, params });
}

export function decode(phase, direction, bytes) {
  const { value, size } = codec(phase, direction).read(bytes, 0, 'packet');
  if (typeof value.name !== 'string') throw new Error('no packet has this id');
  return { name: value.name, data: value.params, size };
}

export function hasPacket(phase, direction, name) {
  return name in field(protocol[phase][direction].types.packet, 'params').type[1].fields;
}

/** Nameless NBT; an absent tag is the single byte that stands for none. */
export function encodeNbt(tag) {
  return tag ? encodeValue(codec('play', 'toServer'), 'anonymousNbt', tag) : Buffer.of(0);
}

export function decodeNbt(bytes) {
  return codec('play', 'toServer').read(bytes, 0, 'anonymousNbt').value;
}

function encodeValue(compiled, type, value) {
  // Zeroed, because the codec skips over the byte that marks an inline registry entry.
  const bytes = Buffer.alloc(compiled.sizeOf(value, type));
  compiled.write(value, bytes, 0, type);
  return bytes;
}

function codec(state, direction) {
  const key = `${state} ${direction}`;
  if (!codecs.has(key)) {
    const isServer = direction === 'toClient';
    const { proto } = minecraftProtocol.createSerializer({ state, isServer, version: VERSION });
    proto.readCtx.shortString = readNbtString;
    codecs.set(key, proto);
  }
  return codecs.get(key);
}

// NBT strings are Java's modified UTF-8: an emoji is two three-byte halves, and a four-byte form is an error.
function readNbtString(buffer, offset) {
  const end = offset + 2 + buffer.readUInt16BE(offset);
  if (end > buffer.length) throw new Error('an NBT string runs past the end of the packet');
  let value = '';
  for (let at = offset + 2; at < end;) {
    const lead = buffer[at++];
    const following = lead < 0x80 ? 0 : lead >> 5 === 0b110 ? 1 : lead >> 4 === 0b1110 ? 2 : Infinity;
    if (at + following > end) throw new Error('an NBT string is not modified UTF-8');
    let unit = following ? lead & (0x3f >> following) : lead;
    for (let count = 0; count < following; count++) unit = (unit << 6) | (buffer[at++] & 0x3f);
    value += String.fromCharCode(unit);
  }
  return { value, size: end - offset };
}
