import { setTimeout as sleep } from 'node:timers/promises';

/** Generous, because it only matters when a test is about to fail, and CI machines stall. */
const DEADLINE_MS = 20_000;
const POLL_MS = 10;

/**
 * Resolves to the first truthy result of `predicate`.
 * `hopeless` may name a reason to give up early; `context` adds what is known to the failure.
 */
export async function until(predicate, description, { timeoutMs = DEADLINE_MS, hopeless, context } = {}) {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    const result = await predicate();
    if (result) return result;
    const reason = hopeless?.() || (performance.now() > deadline && `${timeoutMs} ms passed`);
    if (reason) throw new Error(`Gave up waiting for ${description}: ${reason}\n${context?.() ?? ''}`);
    await sleep(POLL_MS);
  }
}

/** Whether `text` contains a string or matches a regular expression. */
export function matches(text, pattern) {
  return typeof pattern === 'string' ? text.includes(pattern) : pattern.test(text);
}
