import { INVENTORY_SLOTS } from '../protocol/game-data.js';
import { toNbt } from '../protocol/nbt.js';
import { NO_ITEM, item } from './world.js';

const CHEST = { type: 2, slots: 27 };

/** A player's inventory and open chest. Clicks move nothing. */
export class Windows {
  inventory = new Array(INVENTORY_SLOTS)
    .fill(NO_ITEM)
    .with(36, item('iron_pickaxe'))
    .with(37, item('bread', 5));
  #session;
  #chest;
  #lastWindowId = 0;
  #stateId = 0;

  constructor(session) {
    this.#session = session;
  }

  on = {
    window_click: ({ windowId, stateId }) => {
      if (windowId === (this.#chest?.windowId ?? 0) && stateId !== this.#stateId) this.sendContents();
    },
    // Whatever the id, the server closes what is open.
    close_window: () => (this.#chest = undefined),
  };

  get chestIsOpen() {
    return this.#chest !== undefined;
  }

  openChest(title, items) {
    const windowId = (this.#lastWindowId = (this.#lastWindowId % 100) + 1);
    this.#chest = {
      windowId,
      items: Array.from({ length: CHEST.slots }, (_, slot) => items[slot] ?? NO_ITEM),
    };
    this.#session.send('open_window', { windowId, inventoryType: CHEST.type, windowTitle: toNbt(title) });
    this.sendContents();
  }

  sendContents() {
    const items = this.#chest ? [...this.#chest.items, ...this.inventory.slice(9, 45)] : this.inventory;
    const windowId = this.#chest?.windowId ?? 0;
    this.#session.send('window_items', { windowId, stateId: ++this.#stateId, items, carriedItem: NO_ITEM });
  }
}
