// node soak/crowd.js [clients] [minutes]
import assert from 'node:assert/strict';
import { randomInt } from 'node:crypto';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { MINE } from '../support/games/mine.js';
import { HUB, OVERWORLD, startProxy, temporaryDirectory } from '../support/index.js';
import { LightClient } from './support/light-client.js';
import { startLightBackend } from './support/light-process.js';
import { measure, measuredEnvironment } from './support/usage.js';

const [CLIENTS = 500, MINUTES = 10] = process.argv.slice(2).map(Number);
const STAY_MS = [10_000, 30_000];
const OUTAGE_MS = 10_000;
/** The proxy waits 30 s for an answer, to a keep-alive that may be 10 s away. */
const STALL_MS = 50_000;
/** The proxy remembers a player for a minute. */
const SETTLE_SECONDS = 70;
/** The store's cache has the accounts, and tables and threads' buffers stay as large as they grew. */
const KEPT_MIB = 12;

test(`${CLIENTS} clients come, switch and go for ${MINUTES} minutes, and leave nothing behind`, async (t) => {
  const backend = await startLightBackend(t);
  const config = { 'vestibule.toml': { 'max-players': CLIENTS } };
  const dir = temporaryDirectory(t);
  const proxy = await startProxy(t, { backend, config, dir, env: measuredEnvironment(dir) });
  const before = report('before', await measure(proxy, 5));

  const crowd = new Crowd(proxy, performance.now() + MINUTES * 60_000);
  const players = Array.from({ length: CLIENTS }, (_, index) => crowd.play(`Soak${index}`));
  await Promise.all([...players, killTwice(backend), watch(proxy)]);
  console.log(JSON.stringify(crowd.tally));
  await sleep(SETTLE_SECONDS * 1000);
  const after = report('after', await measure(proxy, 10));

  assert.deepEqual(crowd.faults, []);
  assert.equal(Object.keys(crowd.tally.arrivals).length, 4, 'the backend, the hub, mines and matches');
  assert.ok(crowd.tally.stalls > 0);
  assert.doesNotMatch(proxy.log, /ERROR/);
  assert.equal(after.sockets, before.sockets);
  assert.ok(after.threads <= before.threads, 'threads');
  assert.ok(after.cpuPercent <= before.cpuPercent + 1, 'CPU');
  assert.ok(after.allocatedMiB <= before.allocatedMiB + KEPT_MIB, 'memory');
});

class Crowd {
  tally = { logins: 0, drops: 0, stalls: 0, arrivals: {} };
  faults = [];

  constructor(proxy, end) {
    this.proxy = proxy;
    this.end = end;
  }

  async play(name) {
    await sleep(randomInt(STAY_MS[1]));
    while (performance.now() < this.end) {
      const client = new LightClient(this.proxy, name, (dimension) => {
        this.tally.arrivals[dimension] = (this.tally.arrivals[dimension] ?? 0) + 1;
      });
      this.tally.logins++;
      await this.#roam(client);
      client.socket[randomInt(2) && !client.socket.connecting ? 'resetAndDestroy' : 'destroy']();
      await sleep(randomInt(1000));
    }
  }

  /** Returns when it is time to drop the connection. */
  async #roam(client) {
    for (;;) {
      await sleep(randomInt(...STAY_MS));
      if (client.socket.destroyed) return this.faults.push(`${client.name} was dropped: ${client.kick}`);
      if (!client.dimension && !(await arrives(client))) return this.faults.push(`${client.name} is stuck`);
      if (performance.now() > this.end) return undefined;
      const luck = randomInt(100);
      if (luck < 2) return this.#stall(client);
      moveOn(client);
      if (luck < 20) {
        // Often in the middle of the switch.
        await sleep(randomInt(200));
        return this.tally.drops++;
      }
    }
  }

  async #stall(client) {
    const logged = this.proxy.log.length;
    this.tally.stalls++;
    if (client.dimension === OVERWORLD) client.command('flood');
    client.socket.pause();
    await sleep(STALL_MS);
    if (!this.proxy.log.includes(`${client.name} left`, logged)) {
      this.faults.push(`${client.name} stalled, and was kept`);
    }
  }
}

function moveOn(client) {
  const anyOf = (...commands) => commands[randomInt(commands.length)];
  const choices = {
    [OVERWORLD]: anyOf('hub', 'hub', 'mine', 'mbs start'),
    [HUB]: anyOf('play', 'play', 'mine', 'mbs start'),
    [MINE]: 'mine leave',
  };
  const command = choices[client.dimension] ?? 'mbs quit';
  client.inflates = command === 'mbs start';
  client.command(command);
}

async function arrives(client) {
  for (let second = 0; second < 20 && !client.dimension; second++) await sleep(1000);
  return Boolean(client.dimension);
}

async function killTwice(backend) {
  for (let kills = 0; kills < 2; kills++) {
    await sleep((MINUTES * 60_000) / 3);
    await backend.kill();
    console.log('killed the backend');
    await sleep(OUTAGE_MS);
    await backend.start();
  }
}

async function watch(proxy) {
  for (let minute = 1; minute <= MINUTES; minute++) report(`minute ${minute}`, await measure(proxy, 60));
}

function report(when, usage) {
  console.log(when, JSON.stringify(usage));
  return usage;
}
