import minecraftData from 'minecraft-data';
import { fromNbt } from './nbt.js';

export const VERSION = '26.1';
export const gameData = minecraftData(VERSION);
export const PROTOCOL = gameData.version.version;
export const CORE_PACK = { namespace: 'minecraft', id: 'core', version: VERSION };
export const BLOCK_STATE_COUNT = gameData.blocksArray.at(-1).maxStateId + 1;

/** The game's own registries, as the registry_data packets that carry them in full. */
export const vanillaRegistryPackets = Object.values(gameData.loginPacket.dimensionCodec);

/** The same as a map of registry name to a map of entry name to value. */
export const vanillaRegistries = new Map(
  vanillaRegistryPackets.map(({ id, entries }) => [
    id,
    new Map(entries.map(({ key, value }) => [key, fromNbt(value)])),
  ]),
);

const MENU_SLOTS = {
  generic_9x1: 9, generic_9x2: 18, generic_9x3: 27, generic_9x4: 36, generic_9x5: 45, generic_9x6: 54,
  generic_3x3: 9, crafter_3x3: 10, anvil: 3, beacon: 1, blast_furnace: 3, brewing_stand: 5, crafting: 10,
  enchantment: 2, furnace: 3, grindstone: 3, hopper: 5, lectern: 1, loom: 4, merchant: 3, shulker_box: 27,
  smithing: 4, smoker: 3, cartography_table: 3, stonecutter: 2,
}; // prettier-ignore

/** Menu types by id. `size` counts the menu's own slots; `total` adds those of the player that it shows. */
export const MENUS = Object.entries(MENU_SLOTS).map(([name, size]) => ({
  name,
  size,
  total: name === 'lectern' ? size : size + 36,
}));

export const INVENTORY_SLOTS = 46;

export function namespaced(name) {
  return name.includes(':') ? name : `minecraft:${name}`;
}

export function bare(name) {
  return name.replace(/^minecraft:/, '');
}

/** Splits a block of whitespace-separated names. */
export function words(text) {
  return text.trim().split(/\s+/);
}
