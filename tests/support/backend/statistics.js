const CATEGORIES = { mined: 0, used: 2, picked_up: 4, dropped: 5 };

/** A player's statistics. A request is answered with those that changed since the last answer. */
export class Statistics {
  #entries = new Map();
  #changed = new Set();

  award(category, statisticId, amount = 1) {
    const key = `${category}:${statisticId}`;
    const value = (this.#entries.get(key)?.value ?? 0) + amount;
    this.#entries.set(key, { categoryId: CATEGORIES[category], statisticId, value });
    this.#changed.add(key);
  }

  /** The server does this when the player joins. */
  markAllChanged() {
    this.#changed = new Set(this.#entries.keys());
  }

  send(session) {
    session.send('statistics', { entries: [...this.#changed].map((key) => this.#entries.get(key)) });
    this.#changed.clear();
  }
}
