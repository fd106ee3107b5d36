import { gameData, namespaced, vanillaRegistries, vanillaRegistryPackets } from '../protocol/game-data.js';
import { REQUIRED_TAGS, referencesOf } from '../protocol/required-data.js';

const blockIds = (...names) => names.map((name) => gameData.blocksByName[name].id);

/** Every other tag is sent empty. */
const MEMBERS = {
  'minecraft:mineable/pickaxe': blockIds('stone'),
  'minecraft:mineable/shovel': blockIds('grass_block'),
};

export function registryPackets({ withData }) {
  if (withData) return vanillaRegistryPackets;
  return vanillaRegistryPackets.map(({ id, entries }) => ({
    id,
    entries: entries.map(({ key }) => ({ key })),
  }));
}

/** The tags that a client needs with the game's own registries. */
export function tagsPacket() {
  const groups = new Map([['minecraft:block', new Set(Object.keys(MEMBERS))]]);
  const add = (registry, tag) => {
    const key = namespaced(registry);
    groups.set(key, (groups.get(key) ?? new Set()).add(namespaced(tag)));
  };
  for (const [registry, tags] of Object.entries(REQUIRED_TAGS)) tags.forEach((tag) => add(registry, tag));
  for (const [name, entries] of vanillaRegistries) {
    for (const { registry, tag } of referencesOf(name, [...entries.values()])) if (tag) add(registry, tag);
  }
  return {
    tags: [...groups].map(([tagType, names]) => ({
      tagType,
      tags: [...names].map((tagName) => ({ tagName, entries: MEMBERS[tagName] ?? [] })),
    })),
  };
}
