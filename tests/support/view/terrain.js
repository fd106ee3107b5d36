import loadBlock from 'prismarine-block';
import loadChunk from 'prismarine-chunk';
import { Vec3 } from 'vec3';
import { fromNbt, toBigInt } from '../protocol/nbt.js';

const classes = new Map();

function classesOf({ data: { alias } }) {
  if (!classes.has(alias)) classes.set(alias, { Block: loadBlock(alias), Chunk: loadChunk(alias) });
  return classes.get(alias);
}

export class Terrain {
  /** The value of the dimension's type. */
  dimensionType;
  #game;
  #registries;
  #dimension;
  #chunks = new Map();

  constructor(game, registries) {
    this.#game = game;
    this.#registries = registries;
  }

  #enter = ({ worldState }) => {
    if (worldState.name !== this.#dimension) this.#chunks.clear();
    this.#dimension = worldState.name;
    this.dimensionType = this.#registries.entries('dimension_type')[worldState.dimension]?.value;
  };

  on = {
    login: this.#enter,
    respawn: this.#enter,
    map_chunk: (packet) => this.#chunks.set(`${packet.x},${packet.z}`, { packet }),
    unload_chunk: ({ chunkX, chunkZ }) => this.#chunks.delete(`${chunkX},${chunkZ}`),
    block_change: ({ location, type }) => this.#setState(location, type),
    tile_entity_data: ({ location, action, nbtData }) =>
      this.#blockEntities(location)?.set(`${inChunk(location)}`, { type: action, nbtData }),
    multi_block_change: ({ chunkCoordinates: { x, y, z }, records }) => {
      for (const record of records) {
        const position = new Vec3(x, y, z)
          .scaled(16)
          .offset((record >> 8) & 15, record & 15, (record >> 4) & 15);
        this.#setState(position, record >>> 12);
      }
    },
  };

  /** The loaded chunks, each `{ x, z }`. */
  get chunks() {
    return [...this.#chunks.values()].map(({ packet: { x, z } }) => ({ x, z }));
  }

  isLoaded(position) {
    return this.#chunk(position) !== undefined;
  }

  /** The client draws a chunk only once it has the eight around it. */
  isDrawn({ x, z }) {
    const steps = [-16, 0, 16];
    return steps.every((dx) => steps.every((dz) => this.isLoaded({ x: x + dx, z: z + dz })));
  }

  /** A prismarine block; null where no chunk is loaded. */
  blockAt(position) {
    const column = this.#column(position);
    if (!column) return null;
    const block = classesOf(this.#game).Block.fromStateId(column.getBlockStateId(inChunk(position)) ?? 0, 0);
    block.position = new Vec3(position.x, position.y, position.z).floored();
    return block;
  }

  /** The `type` and plain `data` of the block entity that was sent for a block, if it is still that block. */
  blockEntityAt(position) {
    const entity = this.#blockEntities(position)?.get(`${inChunk(position)}`);
    if (!entity) return undefined;
    const type = this.#game.vanilla.names('block_entity_type')[entity.type];
    return { type, data: entity.nbtData && fromNbt(entity.nbtData) };
  }

  biomeAt(position) {
    return this.#registries.entries('worldgen/biome')[this.#column(position)?.getBiome(inChunk(position))]
      ?.name;
  }

  /** The `sky` and `block` light that came with the chunk. Above the sections that it names is open sky. */
  lightAt(position) {
    const { packet } = this.#chunk(position);
    const { x, y, z } = inChunk(position);
    const section = ((y - this.dimensionType.min_y) >> 4) + 1;
    const cell = ((y & 15) << 8) | (z << 4) | x;
    const isIn = (mask, index) => (toBigInt(mask[index >> 6] ?? [0, 0]) >> BigInt(index & 63)) & 1n;
    const level = (kind) => {
      const isSent = (index) => isIn(packet[`${kind}Mask`], index);
      if (!isSent(section)) return kind === 'skyLight' && !isIn(packet.emptySkyLightMask, section) ? 15 : 0;
      const array = packet[kind][Array.from({ length: section }).filter((_, index) => isSent(index)).length];
      return (array[cell >> 1] >> (4 * (cell & 1))) & 15;
    };
    return { sky: level('skyLight'), block: level('blockLight') };
  }

  #setState(position, state) {
    const column = this.#column(position);
    if (!column) return;
    const { blocksByStateId } = this.#game.data;
    const [before, after] = [column.getBlockStateId(inChunk(position)), state].map(
      (id) => blocksByStateId[id]?.name,
    );
    if (before !== after) this.#blockEntities(position).delete(`${inChunk(position)}`);
    column.setBlockStateId(inChunk(position), state);
  }

  #blockEntities(position) {
    const chunk = this.#chunk(position);
    if (chunk)
      chunk.blockEntities ??= new Map(chunk.packet.blockEntities.map((it) => [`${inChunk(it)}`, it]));
    return chunk?.blockEntities;
  }

  #chunk({ x, z }) {
    return this.#chunks.get(`${Math.floor(x / 16)},${Math.floor(z / 16)}`);
  }

  // Most chunks are never looked at, so each is unpacked on first use.
  #column(position) {
    const chunk = this.#chunk(position);
    if (chunk && !chunk.column) {
      const { Chunk } = classesOf(this.#game);
      chunk.column = new Chunk({ minY: this.dimensionType.min_y, worldHeight: this.dimensionType.height });
      chunk.column.maxBitsPerBiome = Math.ceil(Math.log2(this.#registries.entries('worldgen/biome').length));
      chunk.column.load(chunk.packet.chunkData);
    }
    return chunk?.column;
  }
}

function inChunk({ x, y, z }) {
  return new Vec3(Math.floor(x) & 15, Math.floor(y), Math.floor(z) & 15);
}
