import { setTimeout as sleep } from 'node:timers/promises';
import { HUB } from '../index.js';
import { findLabel } from './hub.js';

/** For limbo.toml: one strike clears a room, wherever the player stands and faces. */
export const MIGHTY = {
  hero: { health: 500 },
  strike: { damage: 500, reach: 32, degrees: 360, seconds: 0.2 },
};

/** The rooms of two designed levels, from the start to the boss, on the grid of their plans. */
export const ROUTES = {
  threshold: ['0,1', '1,1', '1,2', '2,2'],
  forest: ['0,1', '1,1', '1,2', '0,2', '0,3', '1,3'],
};

const PITCH = 28;
const INVISIBLE_AND_GLOWING = 0x60;

export const dimensionOf = (zone) => `vestibule:limbo_zone_${zone}`;

export const isGhost = ({ metadata }) =>
  (metadata.shared_flags & INVISIBLE_AND_GLOWING) === INVISIBLE_AND_GLOWING;

export const enemies = ({ entities }) => entities.all.filter(({ type }) => !type.endsWith('_display'));

/** Walks to the middle of a room, and resolves to that place once it has closed. */
export async function enterRoom(client, cell) {
  const [x, z] = cell.split(',').map((rooms) => rooms * PITCH + 0.5);
  await client.walkTo({ x, z }, { sprint: true });
  await client.until(({ bossBars }) => bossBars.length > 0, `the fight in room ${cell}`);
  return { x, z };
}

/** Strikes and does as the lessons ask until the room opens. `watch` sees the view before each blow. */
export async function clearRoom(client, middle, watch = () => {}) {
  const { view } = client;
  for (let turn = 0; view.bossBars.length > 0; turn++) {
    if (turn > 300) throw new Error(`The room stays shut.\n${client.describe()}`);
    watch(view);
    const [enemy] = enemies(view);
    if (enemy) client.attack(enemy);
    if (view.actionBar?.includes('right-click')) client.useItem();
    if (view.actionBar?.includes('Step out')) {
      await client.walkTo({ ...middle, x: middle.x + (turn % 2 ? 6 : -6) });
      await sleep(1000);
    }
    await sleep(250);
  }
  await client.walkTo(middle);
}

export async function playLevel(client, zone, watch) {
  await client.untilIn(dimensionOf(zone));
  for (const cell of ROUTES[zone]) await clearRoom(client, await enterRoom(client, cell), watch);
}

export async function leaveByTheLight(client) {
  const { position } = await findLabel(client, 'Back to Limbo');
  await client.walkTo(position);
  await client.untilIn(HUB);
}
