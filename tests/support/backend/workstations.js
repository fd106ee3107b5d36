// Which of the game's workstations would change a pickaxe, or use it up. A null component is a removed one.

/** From this cost in levels, an anvil does nothing but rename. */
const TOO_EXPENSIVE = 40;

export function workstationsFor({ type, components }) {
  const { enchantments = {}, repair_cost: cost = 0 } = components;
  const wearsOut = components.max_damage !== null && !components.unbreakable;
  const isEnchanted = Object.keys(enchantments ?? {}).length > 0;
  const takes = {
    anvil: enchantments !== null,
    'anvil, to repair another': cost < TOO_EXPENSIVE,
    'enchanting table': components.enchantable !== null && enchantments !== null && !isEnchanted,
    grindstone: wearsOut || isEnchanted,
    'smithing table': type === 'diamond_pickaxe',
  };
  return Object.keys(takes).filter((name) => takes[name]);
}
