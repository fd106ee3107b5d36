// Sponge schematics of version 3, written from the format's description.
import { gzipSync } from 'node:zlib';
import nbt from 'prismarine-nbt';
import { namespaced } from './protocol/names.js';
import { toNbt } from './protocol/nbt.js';
import { varInt } from './protocol/varint.js';

const DATA_VERSION_26_1 = 4786;

/**
 * The bytes of a `.schem` that reaches from 0, 0, 0 to the furthest corner of its fills, so that a build has
 * the coordinates that are written here. Later fills cover earlier ones.
 *
 *     schematic([
 *       { from: [0, 0, 0], to: [20, 0, 20], block: 'stone' },
 *       { at: [3, 1, 3], block: 'oak_sign[rotation=8]', data: { front_text: { messages: ['Hi', '', '', ''] } } },
 *     ]);
 *
 * `origin` is where the builder stood, and so the default spawn.
 */
export function schematic(fills, { origin = [0, 0, 0], dataVersion = DATA_VERSION_26_1 } = {}) {
  const boxes = fills.map(({ at, from = at, to = from, ...rest }) => ({
    min: from.map((value, axis) => Math.min(value, to[axis])),
    max: from.map((value, axis) => Math.max(value, to[axis])),
    ...rest,
  }));
  if (boxes.some(({ min }) => Math.min(...min) < 0)) throw new Error('A schematic starts at 0, 0, 0');
  const [width, height, length] = [0, 1, 2].map((axis) => Math.max(...boxes.map(({ max }) => max[axis])) + 1);

  const palette = [...new Set(['air', ...boxes.map(({ block }) => block)])];
  const cells = new Uint16Array(width * height * length);
  for (const { min, max, block } of boxes) {
    const index = palette.indexOf(block);
    for (let y = min[1]; y <= max[1]; y++) {
      for (let z = min[2]; z <= max[2]; z++) {
        const row = (y * length + z) * width;
        cells.fill(index, row + min[0], row + max[0] + 1);
      }
    }
  }
  const codes = palette.map((_, index) => [...varInt(index)].map((byte) => (byte << 24) >> 24));
  const entities = boxes
    .filter(({ data }) => data)
    .map(({ min, data }) => ({ Pos: nbt.intArray(min), Data: toNbt(data) }));

  const Schematic = nbt.comp({
    Version: nbt.int(3),
    DataVersion: nbt.int(dataVersion),
    Width: nbt.short(width),
    Height: nbt.short(height),
    Length: nbt.short(length),
    Offset: nbt.intArray(origin.map((value) => 0 - value)),
    Blocks: nbt.comp({
      Palette: toNbt(Object.fromEntries(palette.map((block, index) => [namespaced(block), index]))),
      Data: nbt.byteArray([...cells].flatMap((index) => codes[index])),
      BlockEntities: nbt.list(nbt.comp(entities)),
    }),
  });
  return gzipSync(nbt.writeUncompressed(nbt.comp({ Schematic })));
}
