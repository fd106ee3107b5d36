// Names that vanilla takes and Mojang never gave out, in each place that a name goes.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { OVERWORLD, connect, join, startRelay, startRelayWithRcon } from '../support/index.js';
import { ask, order, refusal } from '../support/staff.js';

const NAMES = ['.Pebble', 'a-b', '@a', '1-2-3-4-5', '007', 'run', 'x"]\\\'y', '&c<red>{player}'];
const MODULE = `
commands.gift.do = [
  { give = { apple = 1 } },
  { rcon = "give {player} carrot 1" },
  { rcon = 'tellraw {player} "Told {player}."' },
  { message = "Sent to {player}, or %vestibule_player%." },
]`;

const hasPickaxe = ({ inventory }) => inventory.some((item) => item?.name.includes('Lv. 1'));
const itemsOf = ({ play }) => play.data.inventory.stacks.map(({ type, count }) => `${count} ${type}`);

describe('an odd name', { concurrency: 2 }, () => {
  test('means its player, and only them, in every backend command and text', async (t) => {
    const { backend, proxy } = await startRelayWithRcon(t, { config: { 'modules/gift.toml': MODULE } });
    await proxy.untilLogged('is connected');
    const bystander = await join(t, proxy);
    await bystander.until(hasPickaxe, 'the pickaxe');
    const own = ['1 iron_pickaxe', '5 bread', '1 netherite_pickaxe'];
    for (const name of NAMES) {
      const client = await join(t, proxy, { name });
      await client.until(hasPickaxe, `the pickaxe of ${name}`);
      assert.equal(await ask(client, 'gift', 'Sent to'), `Sent to ${name}, or ${name}.`);
      await client.until(({ chat }) => chat.includes(`Told ${name}.`), 'the tellraw');
      assert.deepEqual(itemsOf(await backend.player(name)), [...own, '1 apple', '1 carrot'], name);
      await client.quit();
    }
    assert.deepEqual(itemsOf(await backend.player()), own);
    assert.ok(backend.rcon.commands.includes('give .Pebble carrot 1'));
  });

  test('can be an admin, and be paid and banned, also after a restart', async (t) => {
    const { proxy } = await startRelay(t, { config: { 'vestibule.toml': { admins: ['.pebble'] } } });
    const admin = await join(t, proxy, { name: '.Pebble' });
    const names = ['@a', 'a/b"c', '-1', '10.0.0.1'];
    for (const name of names) {
      const client = await join(t, proxy, { name });
      await client.untilIn(OVERWORLD);
      await ask(admin, `pickaxe admin balance ${name} money 12`, 'now has');
      assert.match(await ask(client, 'balance', `${name}:`), /\$12/);
      order(proxy, `ban ${name}`);
      await client.untilDisconnected();
    }
    await admin.quit();
    await proxy.kill();
    await proxy.start();
    for (const name of names) {
      assert.match((await connect(t, proxy, { name }).untilDisconnected()).text, /banned/);
      order(proxy, `unban ${name}`);
    }
    await (await join(t, proxy, { name: '10.0.0.1' })).untilIn(OVERWORLD);
  });

  test("that is the doctor's gets another on the backend, so that the doctor evicts nobody", async (t) => {
    const { backend, proxy } = await startRelay(t);
    await (await join(t, proxy, { name: 'vestibule.doctor' })).untilIn(OVERWORLD);
    assert.match(backend.logins[0], /^vestibule\.d_\d{4}$/);
  });

  test('is not assumed for a mistyped address or a list', async (t) => {
    const { proxy } = await startRelay(t);
    for (const typed of ['10.0.0.256', 'Alex,Bea'])
      assert.match(refusal(proxy, `ban ${typed}`), /neither a player's name nor a UUID/);
  });
});
