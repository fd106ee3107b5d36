import { readText } from '../protocol/text.js';

const ACTION_BAR_MS = 3000;
const REMOVE = 1;
const COLOURS = ['pink', 'blue', 'red', 'green', 'yellow', 'purple', 'white'];

export class Hud {
  /** By id, from the top down, each `{ title, progress, colour }`. */
  bossBars = new Map();
  /** The latest, until they are cleared. They do not fade here. */
  title;
  subtitle;
  /** Every title and action bar since the last configuration. */
  titles = [];
  actionBars = [];
  /** The tab list's `{ header, footer }`. */
  tabList = { header: '', footer: '' };
  /** The dots on the locator bar, by id, each `{ at, colour }`. */
  waypoints = new Map();
  #actionBarUntil = 0;

  on = {
    boss_bar: ({ entityUUID: id, action, title, health, color }) => {
      if (action === REMOVE) return this.bossBars.delete(id);
      const bar = this.bossBars.get(id);
      return this.bossBars.set(id, {
        title: title ? readText(title) : bar?.title,
        progress: health ?? bar?.progress,
        colour: COLOURS[color] ?? bar?.colour,
      });
    },
    playerlist_header: ({ header, footer }) =>
      (this.tabList = { header: readText(header), footer: readText(footer) }),
    tracked_waypoint: ({ operation, waypoint: { id, uuid, icon, data } }) =>
      operation === 'untrack'
        ? this.waypoints.delete(id ?? uuid)
        : this.waypoints.set(id ?? uuid, { at: data, colour: icon.color }),
    set_title_text: ({ text }) => this.titles.push((this.title = readText(text))),
    set_title_subtitle: ({ text }) => (this.subtitle = readText(text)),
    clear_titles: () => (this.title = this.subtitle = undefined),
    action_bar: ({ text }) => this.#showActionBar(text),
    system_chat: ({ content, isActionBar }) => isActionBar && this.#showActionBar(content),
  };

  get actionBar() {
    return performance.now() < this.#actionBarUntil ? this.actionBars.at(-1) : undefined;
  }

  #showActionBar(text) {
    this.actionBars.push(readText(text));
    this.#actionBarUntil = performance.now() + ACTION_BAR_MS;
  }
}
