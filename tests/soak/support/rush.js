import { atEnd } from '../../support/cleanup.js';
import { until } from '../../support/waiting.js';
import { LightClient } from './light-client.js';

/** Has `count` players join at once. Resolves to how many met each outcome, and when the last arrived. */
export async function rush(t, proxy, count) {
  const [begun, outcomes] = [performance.now(), new Map()];
  let seconds = 0;
  for (let number = 0; number < count; number++) {
    const note = (outcome) => outcomes.has(number) || outcomes.set(number, outcome);
    const client = new LightClient(proxy, `Rush${number}`, () => {
      if (!outcomes.has(number)) seconds = (performance.now() - begun) / 1000;
      note('arrived');
    });
    client.socket.on('close', () => note(client.kick ?? 'closed with no reason'));
    atEnd(t, () => client.socket.destroy());
  }
  await until(() => outcomes.size === count, 'everyone to arrive or be refused', { timeoutMs: 120_000 });
  const tally = {};
  for (const outcome of outcomes.values()) tally[outcome] = (tally[outcome] ?? 0) + 1;
  return { outcomes: tally, seconds };
}
