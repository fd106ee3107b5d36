import { createHash } from 'node:crypto';

/** Choices that are the same on every run with one seed. */
export function seeded(seed) {
  let count = 0;
  const below = (limit) => createHash('sha256').update(`${seed} ${count++}`).digest().readUInt32BE() % limit;
  return { below, pick: (items) => items[below(items.length)] };
}
