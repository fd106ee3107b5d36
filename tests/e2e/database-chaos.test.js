// Seeded mixes of lost requests and answers, late requests, damage, stops and crashes, while money moves.
// VESTIBULE_TEST_SEEDS=3,4,5 runs others.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { startPath } from '../support/database-path.js';
import { setBalance } from '../support/games/money.js';
import { join, offlineUuid, startBackend, startProxy, until } from '../support/index.js';
import { NEEDS_POSTGRES, startDatabase } from '../support/postgres.js';
import { seeded } from '../support/seeded.js';
import { ask } from '../support/staff.js';

const SEEDS = (process.env.VESTIBULE_TEST_SEEDS ?? '1,2').split(',').map(Number);
const PAYMENTS = 10;
/** Payment n is of 4 to the n, so the digits of a balance in base 4 show how often each was made. */
const START = 4 ** PAYMENTS;
/** One is offline, and one on another proxy. */
const PAYEES = ['Offline', 'Elsewhere'];
const WALLET = 'vestibule.wallet';

test('no mix of faults creates or loses money', { ...NEEDS_POSTGRES, concurrency: 2 }, async (t) => {
  const server = await startDatabase(t);
  await Promise.all(
    SEEDS.map((seed) => t.test(`seed ${seed}`, async (t) => play(t, await server.another(), seed))),
  );
});

async function play(t, database, seed) {
  const [path, backend, { pick, below }] = [
    await startPath(t, database),
    await startBackend(t),
    seeded(seed),
  ];
  const config = { 'vestibule.toml': { admins: ['Alex'] } };
  const startAt = ({ url }) => startProxy(t, { backend, config, env: { VESTIBULE_DATABASE_URL: url } });
  const [proxy, other] = [await startAt(path), await startAt(database)];
  await (await join(t, proxy, { name: 'Offline' })).quit();
  await join(t, other, { name: 'Elsewhere' });
  let alex = await join(t, proxy, { name: 'Alex' });
  await setBalance(alex, 'Alex', START);

  const startAgain = async () => {
    // In place of waiting for the dead proxy's leases to lapse.
    await database.sql(`UPDATE vestibule.proxies SET expires = now() WHERE id NOT IN
      (SELECT proxy FROM vestibule.leases WHERE account = '${offlineUuid('Elsewhere')}')`);
    path.mend();
    await proxy.start();
    alex = await join(t, proxy, { name: 'Alex' });
  };
  const journal = () => {
    const folder = joinPath(proxy.dir, 'data', 'journal');
    const [name] = readdirSync(folder).filter((file) => file.endsWith('.gz'));
    return name && joinPath(folder, name);
  };
  const recoveries = () => proxy.log.match(/being saved again/g)?.length ?? 0;
  const outages = () => proxy.log.match(/purchases are refused/g)?.length ?? 0;
  /** Each resolves to whether the payment must survive it. */
  const endings = {
    async return() {
      const before = recoveries();
      path.mend();
      return until(() => recoveries() > before, 'the database to return');
    },
    stop: () =>
      proxy
        .stop('SIGTERM')
        .then(startAgain)
        .then(() => true),
    crash: () =>
      proxy
        .kill()
        .then(startAgain)
        .then(() => true),
    async damage() {
      await proxy.kill();
      const bytes = readFileSync(journal());
      bytes[below(bytes.length)] ^= 1 << below(8);
      writeFileSync(journal(), bytes);
      return startAgain().then(() => false);
    },
  };

  const [payments, latecomers] = [[], []];
  for (let number = 0; number < PAYMENTS; number++) {
    const [payee, fault] = [
      pick(PAYEES),
      pick(['none', 'kill', 'holdBack', 'holdBack', 'loseAnswerTo', 'loseAnswerTo']),
    ];
    const [line, payment] = [`pay ${payee} ${4 ** number}`, { payee, fault, mustStand: true }];
    payments.push(payment);
    if (fault === 'none') {
      await ask(alex, line, 'You paid');
    } else if (fault === 'kill') {
      const read = alex.view.chat.length;
      alex.command(line);
      await sleep(below(12));
      await proxy.kill();
      await alex.untilDisconnected();
      payment.mustStand = alex.view.chat.slice(read).some((it) => it.includes('You paid'));
      await startAgain();
    } else {
      const [before, caught] = [outages(), path[fault](WALLET, { thenCut: true })];
      await ask(alex, line, 'could not be saved yet');
      latecomers.push(await caught);
      await until(() => outages() > before, 'the outage to be noticed');
      // Its answer comes after the journal is written, and it must leave no trace.
      await ask(alex, `pay ${payee} ${4 ** number}`, 'nothing was changed');
      payment.ending = pick(Object.keys(endings));
      payment.mustStand = await endings[payment.ending]();
    }
    if (below(2)) await latecomers.shift()?.();
  }
  for (const arrive of latecomers) await arrive?.();
  assert.deepEqual([await proxy.stop(), await other.stop()], [0, 0]);

  const owned = async (name) =>
    Number(
      await database.sql(`SELECT coalesce(sum(coalesce(data::json #>> '{balances,money}',
        data::json #>> '{amounts,money}')::bigint), 0) FROM vestibule.records WHERE account = '${offlineUuid(name)}'`),
    );
  const gains = Object.fromEntries(await Promise.all(PAYEES.map(async (name) => [name, await owned(name)])));
  const story = JSON.stringify({ payments, gains });
  assert.equal((await owned('Alex')) + gains.Offline + gains.Elsewhere, START, story);
  payments.forEach(({ payee, mustStand }, number) => {
    const times = Math.floor(gains[payee] / 4 ** number) % 4;
    assert.ok(
      times === 1 || (times === 0 && !mustStand),
      `payment ${number} was made ${times} times: ${story}`,
    );
  });
}
