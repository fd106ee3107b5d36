// The backend knows a player only by name, so an account keeps the name that it first had there.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { join, startRelay, startSessionServer } from '../support/index.js';

async function start(t) {
  const sessionServer = await startSessionServer(t);
  const { backend, proxy } = await startRelay(t, { sessionServer });

  /** Logs in and out, and resolves to the name that the backend saw. */
  async function backendName(account) {
    const client = await join(t, proxy, { account });
    assert.deepEqual([client.profile.name, client.profile.uuid], [account.name, account.uuid]);
    assert.equal(client.view.entities.players.get(account.uuid)?.name, account.name);
    await client.quit();
    await backend.untilEmpty();
    return backend.logins.at(-1);
  }
  return { backend, proxy, backendName, account: (...args) => sessionServer.account(...args) };
}

test('a renamed account keeps its backend name', async (t) => {
  const { account, backendName } = await start(t);
  const alex = account('Alex');
  assert.equal(await backendName(alex), 'Alex');
  assert.equal(await backendName(account('Alexandra', alex.uuid)), 'Alex');
});

test('whoever takes the old name gets a variant, and keeps that', async (t) => {
  const { account, backendName } = await start(t);
  const [original, second, third] = [account('Alex'), account('Alex'), account('Alex')];
  await backendName(original);

  const variant = await backendName(second);
  const another = await backendName(third);
  assert.match(variant, /^Alex_\d+$/);
  assert.match(another, /^Alex_\d+$/);
  assert.notEqual(another, variant);
  assert.equal(await backendName(account('Robin', second.uuid)), variant);
  assert.equal(await backendName(account('Alexandra', original.uuid)), 'Alex');
});

test('a name that differs only in case counts as taken, as it does in commands', async (t) => {
  const { account, backendName } = await start(t);
  await backendName(account('Alex'));
  assert.match(await backendName(account('ALEX')), /^ALEX_\d+$/);
});

test('a variant of a long name is cut to fit', async (t) => {
  const { account, backendName } = await start(t);
  await backendName(account('SixteenLettersXY'));
  const variant = await backendName(account('SixteenLettersXY'));
  assert.match(variant, /^SixteenLett_\d{4}$/);
  assert.equal(variant.length, 16);
});

test('the old owner and the new one can play at once', async (t) => {
  const { account, backend, backendName, proxy } = await start(t);
  const original = account('Alex');
  await backendName(original);
  const renamed = await join(t, proxy, { account: account('Alexandra', original.uuid) });
  const newcomer = await join(t, proxy, { account: account('Alex') });
  newcomer.chat('hello');
  await renamed.untilChat('hello');
  assert.equal(new Set(backend.players.map(({ uuid }) => uuid)).size, 2);
});

for (const stop of ['stop', 'kill']) {
  test(`names survive a ${stop === 'kill' ? 'kill -9' : 'restart'}`, async (t) => {
    const { account, backendName, proxy } = await start(t);
    const [original, newcomer] = [account('Alex'), account('Alex')];
    await backendName(original);
    const variant = await backendName(newcomer);

    await proxy[stop]();
    await proxy.start();
    assert.equal(await backendName(newcomer), variant);
    assert.equal(await backendName(account('Alexandra', original.uuid)), 'Alex');
  });
}
