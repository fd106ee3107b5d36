import assert from 'node:assert/strict';
import { test } from 'node:test';
import { connect, join, ping, startProxy } from '../support/index.js';
import { reached } from '../support/network.js';
import { order } from '../support/staff.js';

const textHeader = (address) => `PROXY TCP4 ${address} 192.0.2.1 4000 25565\r\n`;

/** From 2001:db8::7, with a field that the proxy does not know after the addresses. */
const BINARY_HEADER = Buffer.from(
  [
    '0d0a0d0a000d0a515549540a',
    '2121',
    '0028',
    '20010db8'.padEnd(31, '0'),
    '7',
    '0'.repeat(32),
    '0fa063dd',
    'e0000100',
  ].join(''),
  'hex',
);
const HEALTH_CHECK = Buffer.from('0d0a0d0a000d0a515549540a20000000', 'hex');

const behind = (t, from, own) =>
  startProxy(t, { config: { 'vestibule.toml': { 'proxy-protocol-from': [from], ...own } } });

test('a listed balancer names the client, in either version', async (t) => {
  const proxy = await behind(t, '127.0.0.0/8');
  await join(t, reached(proxy, { header: textHeader('203.0.113.7') }));
  await join(t, reached(proxy, { header: BINARY_HEADER }), { name: 'Sam' });
  assert.match(order(proxy, 'find Alex'), /Address 203\.0\.113\.7/);
  assert.match(order(proxy, 'find Sam'), /Address 2001:db8::7/);
  assert.equal((await ping(reached(proxy, { header: HEALTH_CHECK }))).players.online, 2);
});

test("bans and limits go by the client's address, not the balancer's", async (t) => {
  const proxy = await behind(t, '127.0.0.1', { limits: { 'connections-per-address': 1 } });
  const from = (address) => reached(proxy, { header: textHeader(address) });
  const alex = await join(t, from('203.0.113.7'));
  await connect(t, from('203.0.113.7'), { name: 'Twin' }).untilDisconnected();
  await proxy.untilLogged(/203\.0\.113\.7:4000: its address has too many connections/);
  const sam = await join(t, from('198.51.100.1'), { name: 'Sam' });

  order(proxy, 'ban 203.0.113.0/24 Bots');
  assert.match((await alex.untilDisconnected()).text, /Bots/);
  assert.ok(!sam.connection.ended);
});

test('a header is required of a listed address, and taken from no other', async (t) => {
  const strict = await behind(t, '127.0.0.1');
  await connect(t, strict).untilDisconnected();
  await strict.untilLogged('sent no PROXY header');

  const other = await behind(t, '192.0.2.1');
  const impostor = connect(t, reached(other, { header: textHeader('203.0.113.7') }));
  await impostor.untilDisconnected();
  assert.equal(impostor.profile, undefined);
  assert.doesNotMatch(other.log, /203\.0\.113/);
});
