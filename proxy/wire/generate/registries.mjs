// What a client must be told during configuration, in the protocol's own encodings.

import { list, nbt, prefixed, string, varint } from './encode.mjs'
import { game, tagsOf } from './sources.mjs'

const synced = game.loginPacket.dimensionCodec

// Enchantments name tags that no package provides, and the client needs none of them: a glint is
// an item component. The other two serve the game's own test framework.
const SENT_EMPTY = ['minecraft:enchantment', 'minecraft:test_environment', 'minecraft:test_instance']

// The tags of synchronised registries that default items, dimension types and dialogs name. The
// client fails to configure without them; only the timelines' members change what it shows.
const BANNER_ITEMS = ['bordure_indented', 'creeper', 'field_masoned', 'flow', 'flower', 'globe', 'guster', 'mojang', 'piglin', 'skull']
const SYNCED_TAGS = {
  damage_type: { is_fire: [], is_explosion: [], bypasses_shield: [] },
  banner_pattern: Object.fromEntries(BANNER_ITEMS.map(item => [`pattern_item/${item}`, []])),
  dialog: { pause_screen_additions: [], quick_actions: [] },
  timeline: {
    in_overworld: ['villager_schedule', 'day', 'moon', 'early_game'],
    in_nether: ['villager_schedule'],
    in_end: ['villager_schedule']
  }
}

/** A list of registries: each a name and a list of entries, each a name and length-prefixed NBT. */
export function registries () {
  return list(Object.entries(synced), ([name, { entries }]) => [
    string(name),
    list(SENT_EMPTY.includes(name) ? [] : entries, ({ key, value }) => [string(key), prefixed(nbt(value))])
  ])
}

/** The body of an update_tags packet. */
export function tags () {
  const builtin = (file, type) => [...tagsOf(file, type)].map(([tag, members]) => [tag, members.map(({ id }) => id)])
  const all = {
    block: builtin('blocks', 'BlockKind'),
    item: builtin('items', 'ItemKind'),
    entity_type: builtin('entities', 'EntityKind'),
    fluid: builtin('fluids', 'Fluid')
  }
  for (const [registry, tags] of Object.entries(SYNCED_TAGS)) {
    all[registry] = Object.entries(tags).map(([tag, members]) => [tag, members.map(name => idIn(registry, name))])
  }
  return list(Object.entries(all), ([registry, tags]) => [
    string(`minecraft:${registry}`),
    list(tags, ([tag, ids]) => [string(`minecraft:${tag}`), list(ids, id => [varint(id)])])
  ])
}

function idIn (registry, name) {
  const id = synced[`minecraft:${registry}`].entries.findIndex(({ key }) => key === `minecraft:${name}`)
  if (id < 0) throw new Error(`${registry} has no entry ${name}`)
  return id
}
