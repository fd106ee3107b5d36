import { enterMine } from '../../support/games/mine.js';
import { join } from '../../support/index.js';

/** The proxy's config: every block breaks at once and gives a level, so each is a transaction. */
export const QUICK_LEVELS = {
  'pickaxe.toml': {
    progression: { 'experience-per-block': 10, 'base-requirement': 10, exponent: 0, 'max-level': 10_000 },
    economy: { prices: { tnt: 1 } },
    mine: { 'refill-percent': 15, tiers: [{ level: 1, width: 9, depth: 5, ores: { tnt: 1 } }] },
  },
};

/** Resolves to a strict client that stands in its mine. */
export async function joinMiner(t, proxy, name) {
  const miner = await join(t, proxy, { name, viewDistance: 2 });
  await enterMine(miner);
  return miner;
}

/** The highest level that a title has confirmed, or 0. The proxy shows one only once it is stored. */
export function confirmedLevel(miner) {
  return Math.max(0, ...miner.view.hud.titles.map((title) => Number(/^Level (\d+)$/.exec(title)?.[1] ?? 0)));
}
