import { BLOCK_STATE_COUNT, gameData } from '../protocol/game-data.js';
import { readVarInt } from '../protocol/varint.js';

const BLOCKS = { name: 'block', cells: 4096, minBits: 4, maxBits: 8, ids: BLOCK_STATE_COUNT };
const BIOMES = { name: 'biome', cells: 64, minBits: 1, maxBits: 3 };

class SectionProblem extends Error {
  constructor(rule, message) {
    super(message);
    this.rule = rule;
  }
}

/** The first thing wrong with a chunk's sections, as `{ rule, message }`. */
export function sectionProblem(bytes, sectionCount, biomeCount) {
  const reader = new Reader(bytes);
  try {
    for (let section = 0; section < sectionCount; section++) checkSection(reader, biomeCount);
  } catch (error) {
    if (error instanceof SectionProblem) return error;
    throw error;
  }
  if (reader.left === 0) return undefined;
  return new SectionProblem(
    'chunk-layout',
    `${reader.left} bytes follow the last of ${sectionCount} sections`,
  );
}

function checkSection(reader, biomeCount) {
  const counts = reader.take(4);
  const blocks = readContainer(reader, BLOCKS);
  readContainer(reader, { ...BIOMES, ids: biomeCount });

  let solid = 0;
  let hasFluid = false;
  for (const [state, cells] of blocks) {
    const { name } = gameData.blocksByStateId[state];
    if (!/^(cave_|void_)?air$/.test(name)) solid += cells;
    hasFluid ||= name === 'water' || name === 'lava';
  }
  if (counts.readInt16BE(0) < solid) {
    throw new SectionProblem(
      'chunk-counts',
      `a section counts ${counts.readInt16BE(0)} of its ${solid} blocks`,
    );
  }
  if (hasFluid && counts.readInt16BE(2) <= 0) {
    throw new SectionProblem('chunk-counts', 'a section with fluid counts none');
  }
}

/** Returns how many cells hold each id. */
function readContainer(reader, { name, cells, minBits, maxBits, ids }) {
  const [bits] = reader.take(1);
  const directBits = Math.ceil(Math.log2(ids));
  const hasPalette = bits >= minBits && bits <= maxBits;
  if (bits !== 0 && !hasPalette && bits !== directBits) {
    throw new SectionProblem('chunk-layout', `a ${name} container has ${bits} bits a cell`);
  }
  const known = (id) => {
    if (id >= 0 && id < ids) return id;
    throw new SectionProblem('chunk-palette', `a cell or palette has the ${name} ${id ?? 'after the last'}`);
  };
  if (bits === 0) return new Map([[known(reader.varInt()), cells]]);

  const length = hasPalette ? reader.varInt() : 0;
  if (length < 0 || length > 2 ** bits) {
    throw new SectionProblem('chunk-palette', `a palette of ${bits} bits has ${length} entries`);
  }
  const palette = Array.from({ length }, () => known(reader.varInt()));
  const cellsById = new Map();
  countValues(reader, bits, cells).forEach((count, value) => {
    if (count === 0) return;
    const id = known(hasPalette ? palette[value] : value);
    cellsById.set(id, (cellsById.get(id) ?? 0) + count);
  });
  return cellsById;
}

// Cells fill each big-endian long from its low end, and never span two longs.
function countValues(reader, bits, cells) {
  const perLong = Math.floor(64 / bits);
  const longs = Buffer.concat([reader.take(Math.ceil(cells / perLong) * 8), Buffer.alloc(8)]).swap64();
  const counts = new Uint16Array(2 ** bits);
  for (let cell = 0; cell < cells; cell++) {
    const bit = Math.floor(cell / perLong) * 64 + (cell % perLong) * bits;
    counts[(longs.readUInt32LE(bit >> 3) >>> (bit & 7)) & (counts.length - 1)]++;
  }
  return counts;
}

class Reader {
  #offset = 0;

  constructor(bytes) {
    this.bytes = bytes;
  }

  get left() {
    return this.bytes.length - this.#offset;
  }

  take(count) {
    if (count > this.left) throw new SectionProblem('chunk-layout', 'the data ends before the last section');
    return this.bytes.subarray(this.#offset, (this.#offset += count));
  }

  varInt() {
    const { value, size } = readVarInt(this.bytes, this.#offset) ?? { size: Infinity };
    this.take(size);
    return value;
  }
}
