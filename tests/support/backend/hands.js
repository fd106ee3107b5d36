import { Vec3 } from 'vec3';
import { TOOL_SPEEDS } from '../client/digging.js';
import { TICK_MS } from './blocks.js';
import { stack } from './inventory.js';

const [START, ABORT, FINISH, DROP_STACK, DROP_ONE, , SWAP_HANDS] = [0, 1, 2, 3, 4, 5, 6];
const FACES = [[0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1], [-1, 0, 0], [1, 0, 0]]; // prettier-ignore
const EYE_HEIGHT = 1.62;
/** The player's reach, and the block that the server allows beyond it. */
const REACH = 4.5 + 1;
const ENOUGH_PROGRESS = 0.7;
const PICK_UP_TICKS = 10;
const LEAST_DROPS = { lapis_ore: 4, redstone_ore: 4, copper_ore: 2 };

/** Digging, placing and dropping, by the server's rules. Loot always reaches whoever dug it. */
export class Hands {
  #session;
  #blocks;
  #play;
  #inventory;
  #digging;
  #isFinishingAlone = false;
  #timers = new Set();

  constructor(session, play) {
    this.#session = session;
    this.#blocks = session.backend.blocks;
    this.#play = play;
    this.#inventory = play.data.inventory;
  }

  on = {
    held_item_slot: ({ slotId }) => (this.#inventory.selected = slotId),
    block_dig: ({ status, location, sequence }) => {
      if (status > FINISH) return this.#moveHeld(status);
      if (this.#reaches(location)) this.#dig(status, new Vec3(location.x, location.y, location.z));
      this.#blocks.acknowledge(this.#session, sequence);
    },
    block_place: ({ location, direction, sequence }) => {
      this.#blocks.acknowledge(this.#session, sequence);
      if (!this.#reaches(location)) return;
      const beside = new Vec3(location.x, location.y, location.z).offset(...FACES[direction]);
      this.#place(beside);
      for (const at of [location, beside]) this.#session.send('block_change', this.#blocks.update(at));
    },
  };

  stop() {
    this.#timers.forEach(clearTimeout);
  }

  #dig(status, at) {
    const block = this.#blocks.at(at);
    if (status === ABORT || block.name === 'air') return;
    if (status === START) {
      if (this.#blocks.isProtected(at)) return this.#session.send('block_change', this.#blocks.update(at));
      if (this.#ticksFor(block) <= 1) return this.#break(at);
      this.#digging = { at, since: performance.now() };
    } else if (this.#digging?.at.equals(at)) {
      const [spent, needed] = [
        (performance.now() - this.#digging.since) / TICK_MS + 1,
        this.#ticksFor(block),
      ];
      if (spent / needed >= ENOUGH_PROGRESS) this.#break(at);
      else if (!this.#isFinishingAlone && needed < Infinity) this.#finishAlone(at, needed - spent);
    }
  }

  #finishAlone(at, ticks) {
    this.#isFinishingAlone = true;
    this.#after(ticks, () => {
      this.#isFinishingAlone = false;
      if (this.#blocks.at(at).name !== 'air') this.#break(at);
    });
  }

  #break(at) {
    const block = this.#blocks.at(at);
    const { statistics } = this.#play.data;
    this.#blocks.set(at, 'air');
    if (this.#toolSpeed() !== undefined) statistics.award('used', this.#heldId());
    if (!this.#harvests(block)) return;
    statistics.award('mined', block.id);
    const count = LEAST_DROPS[block.name] ?? 1;
    const loot = block.drops.map((id) => stack(this.#session.backend.game.data.items[id].name, count));
    this.#after(PICK_UP_TICKS, () => loot.forEach((pile) => this.pickUp(pile)));
  }

  /** From the ground. It counts in the statistics only if all of it finds room. */
  pickUp(pile) {
    this.#session.changeItems((items) => {
      if (items.add(pile).length === 0) this.#count('picked_up', pile);
    });
  }

  #count(category, { type, count }) {
    this.#play.data.statistics.award(category, this.#session.backend.game.data.itemsByName[type].id, count);
  }

  #place(at) {
    const { held } = this.#inventory;
    const isFree = this.#blocks.at(at).name === 'air' && !this.#blocks.isProtected(at);
    if (!isFree || !this.#session.backend.game.data.blocksByName[held?.type]) return;
    this.#blocks.set(at, held.type);
    this.#play.data.statistics.award('used', this.#heldId());
    this.#session.changeItems((items) => items.remove((pile) => pile === held, 1));
  }

  #moveHeld(status) {
    const { held, slots, selected } = this.#inventory;
    if (status === SWAP_HANDS) [slots[selected], slots.offHand] = [slots.offHand, held];
    if (held && [DROP_STACK, DROP_ONE].includes(status)) {
      const count = this.#inventory.remove((pile) => pile === held, status === DROP_ONE ? 1 : Infinity);
      this.#session.backend.dropped.push({ ...held, count });
      this.#count('dropped', { ...held, count });
    }
    this.#play.windows.sendChanges();
  }

  #ticksFor(block) {
    if (block.hardness === null || block.hardness < 0) return Infinity;
    const modifiers = this.#inventory.held?.components.attribute_modifiers ?? [];
    const bonus = (attribute) => modifiers.find(({ type }) => type === attribute)?.amount ?? 0;
    const suited = block.harvestTools && this.#toolSpeed();
    const speed = (suited ? suited + bonus('mining_efficiency') : 1) * (1 + bonus('block_break_speed'));
    return (block.hardness * (this.#harvests(block) ? 30 : 100)) / speed;
  }

  #harvests({ harvestTools }) {
    return !harvestTools || harvestTools[this.#heldId()] === true;
  }

  #toolSpeed() {
    const rule = this.#inventory.held?.components.tool?.rules.find(({ speed }) => speed);
    return rule?.speed ?? TOOL_SPEEDS[/^(\w+)_pickaxe$/.exec(this.#inventory.held?.type)?.[1]];
  }

  #heldId() {
    return this.#session.backend.game.data.itemsByName[this.#inventory.held?.type]?.id;
  }

  #reaches(block) {
    const { x, y, z } = this.#play.data.position;
    const gap = (eyes, corner) => Math.max(corner - eyes, eyes - corner - 1, 0);
    return Math.hypot(gap(x, block.x), gap(y + EYE_HEIGHT, block.y), gap(z, block.z)) < REACH;
  }

  #after(ticks, action) {
    const timer = setTimeout(() => this.#timers.delete(timer) && action(), ticks * TICK_MS);
    this.#timers.add(timer);
  }
}
