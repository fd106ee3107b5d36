// What the game's client looks up by name, and so cannot do without.
import { vanillaRegistries, words } from './game-data.js';

const allOf = (registry) => [...vanillaRegistries.get(`minecraft:${registry}`).keys()];

export const NON_EMPTY_REGISTRIES = [
  ...words('cat chicken cow pig wolf').flatMap((mob) => [`${mob}_variant`, `${mob}_sound_variant`]),
  ...words('frog_variant zombie_nautilus_variant painting_variant'),
];

export const REQUIRED_ENTRIES = {
  chicken_variant: words('temperate warm cold'),
  trim_material: allOf('trim_material'),
  jukebox_song: allOf('jukebox_song'),
  instrument: ['ponder_goat_horn'],
  damage_type: allOf('damage_type'),
  'worldgen/biome': ['plains'],
};

export const REQUIRED_TAGS = {
  damage_type: words('is_fire is_explosion bypasses_shield'),
  banner_pattern: words(
    'bordure_indented creeper field_masoned flow flower globe guster mojang piglin skull',
  ).map((pattern) => `pattern_item/${pattern}`),
};

/** For each registry, the fields of its entries that name tags or entries, and the registry they are in. */
const REFERRING_FIELDS = {
  'minecraft:dimension_type': { timelines: 'timeline', default_clock: 'world_clock' },
  'minecraft:timeline': { clock: 'world_clock' },
  'minecraft:dialog': { dialogs: 'dialog' },
  'minecraft:enchantment': {
    exclusive_set: 'enchantment',
    supported_items: 'item',
    primary_items: 'item',
    items: 'item',
    type: 'entity_type',
    blocks: 'block',
    immune_blocks: 'block',
  },
};

/** What one registry entry refers to, as `{ registry, tag }` or `{ registry, entry }`. */
export function* referencesOf(registry, value, target) {
  const fields = REFERRING_FIELDS[registry];
  if (!fields) return;
  if (typeof value === 'string' && target) {
    if (value.startsWith('#')) yield { registry: target, tag: value.slice(1) };
    else if (vanillaRegistries.has(`minecraft:${target}`)) yield { registry: target, entry: value };
  } else if (Array.isArray(value)) {
    for (const element of value) yield* referencesOf(registry, element, target);
  } else if (typeof value === 'object') {
    for (const [key, field] of Object.entries(value)) yield* referencesOf(registry, field, fields[key]);
  }
}
