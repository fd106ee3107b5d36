import {
  BLOCK_CELLS,
  COARSE_BIOME_CELLS,
  MAX_BIOME_PALETTE_BITS,
  MAX_BLOCK_PALETTE_BITS,
  UnreadableSection,
  readSections,
} from '../protocol/sections.js';
import { placementProblem } from './block-entities.js';

const BLOCKS = { name: 'block', minBits: 4, maxBits: MAX_BLOCK_PALETTE_BITS };
const BIOMES = { name: 'biome', minBits: 1, maxBits: MAX_BIOME_PALETTE_BITS };

class SectionProblem extends Error {
  constructor(rule, message) {
    super(message);
    this.rule = rule;
  }
}

/** The first thing wrong with a chunk's sections, as `{ rule, message }`. */
export function sectionProblem(game, packet, { min_y, height }, biomeCount) {
  const biomeCells = game.since('26.4') ? BLOCK_CELLS : COARSE_BIOME_CELLS;
  const sections = [];
  try {
    for (const section of readSections(packet.sections ?? packet.chunkData, biomeCells)) {
      sections.push({ blocks: section.blocks, counts: checkSection(game, section, biomeCount) });
    }
    if (sections.length !== height / 16)
      throw new SectionProblem('chunk-layout', `it has ${sections.length} sections, not ${height / 16}`);
  } catch (error) {
    if (error instanceof UnreadableSection) return new SectionProblem('chunk-layout', error.message);
    if (error instanceof SectionProblem) return error;
    throw error;
  }
  return placementProblem(game, packet.blockEntities, sections, min_y);
}

/** Returns how many cells hold each state. */
function checkSection(game, { solidCount, fluidCount, blocks, biomes }, biomeCount) {
  const states = checkContainer(blocks, { ...BLOCKS, ids: game.blockStateCount });
  // The previews of 26.4 differ on what more bits than a palette's mean, so no such biome is safe.
  checkContainer(biomes, { ...BIOMES, ids: biomeCount, needsPalette: game.since('26.4') });

  let solid = 0;
  let hasFluid = false;
  for (const [state, cells] of states) {
    const { name } = game.data.blocksByStateId[state];
    if (!/^(cave_|void_)?air$/.test(name)) solid += cells;
    hasFluid ||= name === 'water' || name === 'lava';
  }
  if (solidCount < solid)
    throw new SectionProblem('chunk-counts', `a section counts ${solidCount} of its ${solid} blocks`);
  if (hasFluid && fluidCount <= 0)
    throw new SectionProblem('chunk-counts', 'a section with fluid counts none');
  return states;
}

/** Returns how many cells hold each id. */
function checkContainer(container, { name, minBits, maxBits, ids, needsPalette = false }) {
  const { bits, palette = [] } = container;
  const isDirect = bits === Math.ceil(Math.log2(ids)) && !needsPalette;
  if (bits !== 0 && (bits < minBits || bits > maxBits) && !isDirect)
    throw new SectionProblem('chunk-layout', `a ${name} container has ${bits} bits a cell`);
  if (palette.length > 2 ** bits)
    throw new SectionProblem('chunk-palette', `a palette of ${bits} bits has ${palette.length} entries`);

  const counts = container.counts();
  for (const id of [...palette, ...counts.map(([id]) => id)]) {
    if (id >= 0 && id < ids) continue;
    throw new SectionProblem('chunk-palette', `a cell or palette has the ${name} ${id ?? 'after the last'}`);
  }
  return counts;
}
