import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { atEnd } from './cleanup.js';
import { PASSWORD } from './postgres.js';

/** Starts a way to `database` on loopback, which delays each direction by `delayMs`, and can go wrong. */
export async function startPath(t, database, { delayMs = 0 } = {}) {
  const path = new DatabasePath(database, delayMs);
  const server = createServer((socket) => path.accept(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atEnd(t, () => (server.close(), path.cut()));
  path.url = `postgres://vestibule:${PASSWORD}@127.0.0.1:${server.address().port}/${database.name}?sslmode=disable`;
  return path;
}

class DatabasePath {
  url;
  /** How often a proxy has sent something after hearing an answer. */
  roundTrips = 0;
  delayMs;
  #database;
  #links = new Set();
  #isCut = false;
  #isSilent = false;
  #trap;

  constructor(database, delayMs) {
    this.#database = database;
    this.delayMs = delayMs;
  }

  /** Closes every connection, and each new one at once. */
  cut() {
    this.#isCut = true;
    for (const { near, far } of this.#links) [near, far].forEach((socket) => socket.destroy());
  }

  /** Every request vanishes, on new connections too, and nothing is closed. */
  silence() {
    this.#isSilent = true;
  }

  mend() {
    [this.#isCut, this.#isSilent, this.#trap] = [false, false, undefined];
  }

  /** The next request with `words` in it is carried out, and its connection closed in place of the answer. */
  loseAnswerTo(words, { thenCut = false } = {}) {
    return this.#catch(words, async (link, request) => {
      await this.#deliver(link, request);
      if (thenCut) this.cut();
      link.near.destroy();
    });
  }

  /** That request is held back, and its connection closed. Resolves to a function that delivers it after all. */
  holdBack(words, { thenCut = false } = {}) {
    return this.#catch(words, (link, request) => {
      this.#links.delete(link);
      if (thenCut) this.cut();
      link.near.destroy();
      link.far.unref();
      return () => this.#deliver(link, request);
    });
  }

  /** That request vanishes, and its connection stays open and silent. */
  swallow(words) {
    return this.#catch(words, (link) => void link.near.on('close', () => link.far.destroy()));
  }

  accept(near) {
    near.on('error', () => {});
    if (this.#isCut) return near.destroy();
    const far = connect(this.#database.port, '127.0.0.1').on('error', () => {});
    const link = { near: near.setNoDelay(), far: far.setNoDelay(), isCaught: false, isAnswered: true };
    const later = (action) => (this.delayMs ? setTimeout(action, this.delayMs) : action());
    this.#links.add(link);
    near.on('data', (request) => {
      if (this.#isSilent) return;
      if (link.isAnswered) this.roundTrips++;
      link.isAnswered = false;
      if (!link.isCaught && !this.#springs(link, request)) later(() => far.write(request));
    });
    far.on('data', (answer) => link.isCaught || later(() => ((link.isAnswered = true), near.write(answer))));
    near.on('close', () => link.isCaught || later(() => far.end()));
    far.on('close', () => (this.#links.delete(link), link.isCaught || later(() => near.end())));
  }

  #catch(words, action) {
    return new Promise((resolve) => (this.#trap = { words, spring: (...args) => resolve(action(...args)) }));
  }

  #springs(link, request) {
    const trap = this.#trap;
    if (!trap || !request.includes(trap.words)) return false;
    [this.#trap, link.isCaught] = [undefined, true];
    trap.spring(link, request);
    return true;
  }

  async #deliver({ far }, request) {
    far.ref().write(request);
    await once(far, 'data');
    far.destroy();
  }
}
