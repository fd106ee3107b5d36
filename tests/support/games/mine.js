import assert from 'node:assert/strict';
import { Vec3 } from 'vec3';

export const MINE = 'vestibule:mine';
export const MINE_SPAWN = new Vec3(0.5, 33, 0.5);

/** The ore that a mine of any tier has. */
const PIT = { radius: 4, bottom: 28, top: 32 };
const REACH = 4.4;

/** Resolves once the player stands in the mine, pickaxe in hand. */
export async function enterMine(client) {
  client.command('mine');
  await client.untilIn(MINE);
  await client.until(({ heldItem }) => heldItem && client.onGround, 'the pickaxe, and ground to stand on');
}

/** The level in the name of the held pickaxe. */
export function pickaxeLevel(client) {
  return Number(/Lv\. (\d+)/.exec(client.view.heldItem?.name)?.[1]);
}

/**
 * Digs until the pickaxe has this level, and resolves to the number of blocks that it took.
 * `dig(position)` replaces the client's own way of digging.
 */
export async function mineToLevel(client, level, dig = (position) => digOre(client, position)) {
  let blocks = 0;
  for (; pickaxeLevel(client) < level; blocks++) await dig(nextOre(client));
  return blocks;
}

/** Digs one block, and fails unless it breaks. */
export async function digOre(client, position = nextOre(client)) {
  assert.ok(await client.dig(position), `The block at ${position} did not break.\n${client.describe()}`);
  return position;
}

/** The highest and then nearest ore within reach. The column under the player's feet is spared. */
export function nextOre({ view, eyes }) {
  const distance = (position) => position.offset(0.5, 0.5, 0.5).distanceTo(eyes);
  const isUnderfoot = ({ x, z }) => x === Math.floor(eyes.x) && z === Math.floor(eyes.z);
  const [ore] = [...pitPositions()]
    .filter((position) => distance(position) <= REACH && !isUnderfoot(position))
    .filter((position) => view.blockAt(position)?.boundingBox === 'block')
    .sort((a, b) => b.y - a.y || distance(a) - distance(b));
  assert.ok(ore, `No ore is left within reach of ${view.position}`);
  return ore;
}

function* pitPositions() {
  for (let y = PIT.bottom; y <= PIT.top; y++) {
    for (let x = -PIT.radius; x <= PIT.radius; x++) {
      for (let z = -PIT.radius; z <= PIT.radius; z++) yield new Vec3(x, y, z);
    }
  }
}
