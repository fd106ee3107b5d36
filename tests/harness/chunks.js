// Chunk packets for the rules to judge.
import { chunkPacket } from '../support/backend/world.js';
import { toNbt } from '../support/protocol/nbt.js';
import { BLOCK_CELLS } from '../support/protocol/sections.js';
import { varInt } from '../support/protocol/varint.js';
import { gameOf } from '../support/versions/game.js';

export const chunk = (changes) => ['map_chunk', { ...chunkPacket(0, 0), ...changes }];

/** A chunk whose first section is these bytes, under 23 empty ones. */
export function section(...parts) {
  return chunk({
    chunkData: Buffer.concat([...parts.map((part) => Buffer.from(part)), Buffer.alloc(23 * 8)]),
  });
}
export const FULL = [0x10, 0, 0, 0];
export const ONE_BIOME = [0, 0];

/** A chunk whose lowest section is all one block, of which the first `count` have a block entity. */
export function filledWith(version, block, type, { count = BLOCK_CELLS, data: nbt } = {}) {
  const { data, vanilla } = gameOf(version);
  const [, packet] = section(FULL, [0], varInt(data.blocksByName[block].defaultState), ONE_BIOME);
  const id = typeof type === 'string' ? vanilla.names('block_entity_type').indexOf(type) : type;
  const entity = (_, cell) => ({
    x: cell & 15,
    z: (cell >> 4) & 15,
    y: (cell >> 8) - 64,
    type: id,
    nbtData: nbt && cell === 0 ? toNbt(nbt) : undefined,
  });
  return ['map_chunk', { ...packet, blockEntities: Array.from({ length: count }, entity) }];
}
