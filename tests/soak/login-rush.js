// node soak/login-rush.js [players] [round trip to the database, in ms]
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startPath } from '../support/database-path.js';
import { startProxy } from '../support/index.js';
import { NEEDS_POSTGRES, startDatabase } from '../support/postgres.js';
import { startLightBackend } from './support/light-process.js';
import { rush } from './support/rush.js';

const [PLAYERS = 1000, ROUND_TRIP_MS = 20] = process.argv.slice(2).map(Number);

test(`${PLAYERS} players join at once, ${ROUND_TRIP_MS} ms from the database`, NEEDS_POSTGRES, async (t) => {
  const path = await startPath(t, await startDatabase(t));
  const config = { 'vestibule.toml': { 'max-players': PLAYERS } };
  const env = { VESTIBULE_DATABASE_URL: path.url };
  const proxy = await startProxy(t, { backend: await startLightBackend(t), config, env });
  path.delayMs = ROUND_TRIP_MS / 2;
  const before = path.roundTrips;
  const { outcomes, seconds } = await rush(t, proxy, PLAYERS);
  console.log(JSON.stringify({ outcomes, seconds, roundTrips: path.roundTrips - before }));
  assert.ok(outcomes.arrived > 0);
  assert.equal(outcomes['closed with no reason'], undefined);
});
