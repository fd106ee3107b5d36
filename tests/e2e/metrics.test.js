// `/metrics` and `/health`.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createConnection } from 'node:net';
import { test } from 'node:test';
import { atEnd } from '../support/cleanup.js';
import {
  HUB,
  connect,
  join,
  runVestibule,
  startProxy,
  startRelayWithRcon,
  until,
  writeConfig,
} from '../support/index.js';

const ON = { 'vestibule.toml': { metrics: { listen: '127.0.0.1:0' } } };

async function endpointOf(proxy) {
  const said = /metrics are at http:\/\/127\.0\.0\.1:(\d+)/;
  await proxy.untilLogged(said);
  const port = Number(said.exec(proxy.log)[1]);
  const get = (path, options) => fetch(`http://127.0.0.1:${port}${path}`, options);

  async function scrape() {
    const lines = (await (await get('/metrics')).text()).trimEnd().split('\n');
    assert.equal(lines.at(-1), '# EOF');
    const samples = lines.filter((line) => !line.startsWith('#')).map((line) => line.split(' '));
    return Object.fromEntries(samples.map(([series, value]) => [series, Number(value)]));
  }
  const untilIs = (series, expected) => {
    const fits = typeof expected === 'function' ? expected : (value) => value === expected;
    return until(async () => fits((await scrape())[`vestibule_${series}`]), `${series} to be ${expected}`);
  };
  return { port, get, scrape, untilIs };
}

test('the series follow players, refusals, the store, RCON and the backend', async (t) => {
  const config = { ...ON, 'access.toml': { bans: [{ account: 'Griefer' }] } };
  const { backend, proxy } = await startRelayWithRcon(t, { config });
  const { get, untilIs } = await endpointOf(proxy);
  await untilIs('players{place="main"}', 0);
  await untilIs('refusals_total{reason="banned"}', 0);

  const [alex, sam] = [await join(t, proxy), await join(t, proxy, { name: 'Sam' })];
  await connect(t, proxy, { name: 'Griefer' }).untilDisconnected();
  sam.command('mine');
  await untilIs('players{place="pickaxe"}', 1);
  await untilIs('players{place="main"}', 1);
  await untilIs('hosted_worlds', 1);
  await untilIs('world_thread_load', (share) => share > 0);
  await untilIs('late_ticks_total', (count) => count >= 0);
  await untilIs('logins_total', 2);
  await untilIs('refusals_total{reason="banned"}', 1);
  await untilIs('rcon_commands_total{outcome="answered"}', (count) => count > 0);
  await untilIs('store_writes_total{outcome="saved"}', (count) => count > 0);
  await untilIs('backend_up{backend="main"}', 1);

  await backend.die();
  await alex.untilIn(HUB);
  await untilIs('backend_up{backend="main"}', 0);
  await untilIs('players{place="hub"}', 1);
  const health = await get('/health');
  assert.deepEqual([health.status, await health.text()], [200, 'ok\n']);
});

test('the process reports its own use', { skip: process.platform !== 'linux' }, async (t) => {
  const series = await (await endpointOf(await startProxy(t, { config: ON }))).scrape();
  assert.ok(series.process_resident_memory_bytes > 1e6 && series.process_cpu_seconds_total > 0);
  assert.ok(series.process_open_fds > 3 && series.process_open_fds < series.process_max_fds);
});

test('reloads are counted, and a new address waits for a restart', async (t) => {
  const proxy = await startProxy(t, { config: ON });
  const { untilIs } = await endpointOf(proxy);
  const reload = () => runVestibule('console', '--dir', proxy.dir, 'reload');
  await until(() => runVestibule('console', '--dir', proxy.dir, 'list').status === 0, 'the console');
  writeConfig(proxy.dir, { 'vestibule.toml': { metrics: { listen: 'nowhere' } } });
  assert.match(reload().output, /`nowhere` is not an IP address/);
  writeConfig(proxy.dir, { 'vestibule.toml': { metrics: { listen: '' } } });
  assert.match(reload().output, /restart.*metrics\.listen|metrics\.listen.*restart/);
  await untilIs('reloads_total{outcome="refused"}', 1);
  await untilIs('reloads_total{outcome="done"}', 1);
});

test('a port that is taken costs only the metrics', async (t) => {
  const { port } = await endpointOf(await startProxy(t, { config: ON }));
  const config = { 'vestibule.toml': { metrics: { listen: `127.0.0.1:${port}` } } };
  const second = await startProxy(t, { config });
  await second.untilLogged('there are no metrics and no health check');
  assert.equal((await join(t, second)).view.dimension, HUB);
});

test('wrong, oversized and idle requests do not get in the way of a health check', async (t) => {
  const { port, get } = await endpointOf(await startProxy(t, { config: ON }));
  assert.equal((await get('/')).status, 404);
  assert.equal((await get('/metrics', { method: 'POST' })).status, 405);
  const oversized = await get('/health', { headers: { padding: 'x'.repeat(200_000) } }).catch(() => {});
  assert.ok([431, undefined].includes(oversized?.status));

  const idle = Array.from({ length: 40 }, () => createConnection(port, '127.0.0.1').on('error', () => {}));
  atEnd(t, () => idle.forEach((socket) => socket.destroy()));
  await Promise.all(idle.map((socket) => once(socket.resume(), 'connect')));
  assert.equal((await get('/health')).status, 200);
  await until(() => idle.every((socket) => socket.closed), 'the idle connections to be closed');
});
