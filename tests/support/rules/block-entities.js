// Which blocks need a block entity, and what the game's codecs take as its data.
import { bare, words } from '../protocol/names.js';
import { fromNbt } from '../protocol/nbt.js';
import { boolean, list, oneOf, record } from './schema.js';
import { ofLength, profile, text } from './text-shape.js';

/** The blocks of each block entity whose name they do not simply end with. */
const HOLDERS = {
  beehive: /^bee(hive|_nest)$/,
  brushable_block: /^suspicious_/,
  chest: /^(.*copper_)?chest$/,
  mob_spawner: /^spawner$/,
  piston: /^moving_piston$/,
  sign: /(?<!hanging)_sign$/,
  skull: /(?<!piston)_(skull|head)$/,
};

/** A client makes none by itself for a chunk, and these draw some or all of their block. */
const DRAWING = words(`
  banner beacon bed bell chest conduit copper_golem_statue decorated_pot enchanting_table end_gateway
  end_portal ender_chest hanging_sign lectern shulker_box sign skull trapped_chest
`);

const dye = oneOf(
  ...words(`
    white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black
  `),
);
const side = record({ messages: ofLength(4, text), 'color?': dye, 'has_glowing_text?': boolean });
const sign = record({ 'front_text?': side, 'back_text?': side, 'is_waxed?': boolean });

const holds = (block, type) => HOLDERS[type]?.test(block) ?? block.endsWith(type);

const needs = new Map();

/** Whether a block is drawn by a block entity in this version. Beds no longer are from 26.2 on. */
function needsOne(game, block) {
  const key = `${game.protocol} ${block}`;
  if (!needs.has(key)) {
    const types = game.vanilla.names('block_entity_type');
    needs.set(
      key,
      DRAWING.some((type) => types.includes(type) && holds(block, type)),
    );
  }
  return needs.get(key);
}

/**
 * The first block entity that is on the wrong block, or else the first block that lacks its own, as
 * `{ rule, message }`. Each section has its `blocks`, and the `counts` of their states.
 */
export function placementProblem(game, entities, sections, minY) {
  const nameOf = (state) => game.data.blocksByStateId[state]?.name ?? 'void_air';
  const types = entities.length > 0 ? game.vanilla.names('block_entity_type') : [];
  const listed = sections.map(() => new Map());
  for (const { x, y, z, type: id } of entities) {
    const [level, cell] = [(y - minY) >> 4, ((y & 15) << 8) | (z << 4) | x];
    const state = sections[level]?.blocks.idAt(cell);
    if (!types[id] || !holds(nameOf(state), types[id]))
      return { rule: 'block-entity', message: `${nameOf(state)} has the block entity ${types[id] ?? id}` };
    listed[level].set(state, (listed[level].get(state) ?? new Set()).add(cell));
  }
  for (const [level, { counts }] of sections.entries()) {
    const isShort = ([state, cells]) =>
      needsOne(game, nameOf(state)) && (listed[level].get(state)?.size ?? 0) < cells;
    const [state] = counts.find(isShort) ?? [];
    if (state !== undefined) return { rule: 'block-entity-missing', message: `${nameOf(state)} has none` };
  }
  return undefined;
}

/** What is wrong with the tag of a block entity of the type `id`, if it has one. */
export function dataProblem(game, registries, id, tag) {
  if (!tag) return undefined;
  const pattern = (name) =>
    registries.entries('banner_pattern').some((entry) => bare(entry.name) === bare(String(name)))
      ? undefined
      : `: there is no pattern ${name}`;
  const type = game.vanilla.names('block_entity_type')[id];
  const shape = {
    sign,
    hanging_sign: sign,
    skull: record({ 'profile?': profile }),
    banner: record({ 'patterns?': list(record({ pattern, color: dye })) }),
  }[type];
  const problem = shape?.(fromNbt(tag), game);
  return problem && type + problem;
}
