// A plugin is untrusted: it fails alone, reaches only what it is granted, and loses nothing that it stored.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join as path } from 'node:path';
import { test } from 'node:test';
import { atEnd } from '../support/cleanup.js';
import {
  OVERWORLD,
  join,
  offlineUuid,
  runVestibule,
  startProxy,
  startRelay,
  startRelayWithRcon,
  temporaryDirectory,
} from '../support/index.js';
import { command, plugin, writePluginFiles } from '../support/plugin-files.js';
import { ask, awaitOrder, order } from '../support/staff.js';

const FAILED = 'Something went wrong on our side';

/** A debug build takes much longer over each call. */
const TIME = { 'call-ms': 200, 'tick-ms': 1000 };

function folderWith(t, files) {
  const dir = temporaryDirectory(t);
  writePluginFiles(dir, files);
  return dir;
}

/** A plugin whose `/<name>` opens a world, which runs `body` on its line 2 when a player uses an item. */
function game(name, body) {
  const floor = '{ { from = -vector.create(3, 0, 3), to = vector.create(3, 0, 3), block = "stone" } }';
  return plugin(name, {
    'main.luau':
      `local arena = vestibule.world({ script = "arena", spawn = vector.one, fills = ${floor} })\n` +
      command(name, 'arena:start({ player })'),
    'arena.luau': `local function act(player)\n${body}\nend
      world.on_enter(function(player) player:set_item(0, "stick") end)
      world.on_input(function(player, input) if input.kind == "use_item" then act(player) end end)`,
  });
}

async function enter(client, name) {
  client.command(name);
  await client.untilIn(`vestibule:plugin_${name}_1`);
  await client.until((view) => view.heldItem, 'the stick');
}

test('a plugin that loops, allocates, throws or floods fails alone, and its players are returned', async (t) => {
  const faults = {
    loops: ['while true do pcall(function() while true do end end) end', 'this ran for more than 200ms'],
    grows: ['local all = {} while true do all[#all + 1] = buffer.create(1e6) end', 'needs more memory'],
    throws: ['local nothing = nil; nothing.field = 1', 'attempt to index nil'],
    floods: ['while true do player:message(string.rep("a", 1000)) end', 'shows one player too much'],
    spawns: ['while true do world.spawn({ mob = "pig" }, vector.one) end', 'at most 512 entities'],
  };
  const dir = folderWith(t, {
    ...Object.assign({}, ...Object.entries(faults).map(([name, [body]]) => game(name, body))),
    ...game('sound', 'player:message("still here")'),
    ...plugin('stuck', {
      'main.luau': command('stuck', 'while true do end') + command('fine', 'player:message("fine")'),
    }),
  });
  const { proxy } = await startRelay(t, { dir, config: { 'plugins.toml': TIME } });
  const [alex, sam] = [await join(t, proxy), await join(t, proxy, { name: 'Sam' })];
  await enter(sam, 'sound');

  for (const [name, [, cause]] of Object.entries(faults)) {
    await enter(alex, name);
    alex.useItem();
    await alex.untilChat(FAILED);
    await alex.untilIn(OVERWORLD);
    const file = `plugins/${name}/arena.luau`;
    await proxy.untilLogged(new RegExp(`${file}:2: .*${cause}.*(\n +at .*)*\n +at ${file}:5`));
    sam.useItem();
    await sam.untilChat('still here');
  }

  for (let strike = 0; strike < 3; strike++) await ask(alex, 'stuck', FAILED);
  await ask(alex, 'fine', FAILED);
  assert.match(order(proxy, 'plugins'), /stuck 1\.0: stopped until the next reload, after 3 errors/);
  order(proxy, 'reload');
  await ask(alex, 'fine', 'fine');
  assert.deepEqual(sam.view.worlds.length, 2);
});

async function startWebServer(t, answer) {
  const paths = [];
  const server = createServer((request, response) => {
    paths.push(request.url);
    answer(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atEnd(t, () => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, paths };
}

test('HTTP and RCON reach only what the owner grants', async (t) => {
  const unlisted = await startWebServer(t, (_, response) => response.end());
  const listed = await startWebServer(t, (request, response) => {
    if (request.url.startsWith('/moved')) response.writeHead(302, { location: unlisted.origin }).end();
    else if (request.url.startsWith('/large')) response.end(Buffer.alloc(1 << 20));
    else if (request.url.startsWith('/cut')) request.socket.destroy();
    else request.pipe(response);
  });
  const main = (name) =>
    `local count = vestibule.rcon("return ${name.length}")\n` +
    command(
      `${name}-rcon`,
      'local it, why = count:run() player:message(`rcon {if it then it.result else why}`)',
    ) +
    command(
      `${name}-http`,
      `local response, why = vestibule.http({ url = it.rest .. "/SECRET", json = { a = 1 } })
       print(why) player:message(if response then \`http {response.status} {response.body}\` else \`http {why}\`)`,
    );
  const uses = 'uses = ["rcon", "http"]';
  const dir = folderWith(t, {
    ...plugin('granted', { 'main.luau': main('granted') }, uses),
    ...plugin('other', { 'main.luau': main('other') }, uses),
  });
  const config = { 'plugins.toml': { ...TIME, grants: { granted: { rcon: true, http: [listed.origin] } } } };
  const { backend, proxy } = await startRelayWithRcon(t, { dir, config });
  const alex = await join(t, proxy);

  const fetched = (name, url) => ask(alex, `${name}-http ${url}`, /^http /);
  assert.equal(await fetched('granted', `${listed.origin}/echo`), 'http 200 {"a":1}');
  assert.equal(await fetched('granted', `${listed.origin}/moved`), 'http 302 ');
  assert.match(await fetched('granted', `${listed.origin}/large`), /longer than 256 KiB/);
  assert.match(await fetched('granted', `${listed.origin}/cut`), /error sending request/);
  assert.match(await fetched('granted', unlisted.origin), /is not in `http` under \[grants\.granted\]/);
  assert.match(await fetched('other', listed.origin), /is not in `http` under \[grants\.other\]/);
  assert.deepEqual([listed.paths.length, unlisted.paths], [4, []]);
  await proxy.untilLogged('[grants.other] in plugins.toml plugin="other"');
  assert.doesNotMatch(proxy.log, /SECRET/);

  assert.match(await ask(alex, 'other-rcon', /^rcon /), /there is no `rcon = true`/);
  assert.equal(await ask(alex, 'granted-rcon', /^rcon /), 'rcon 7');
  assert.deepEqual(
    backend.rcon.commands.filter((it) => it.includes('return ')),
    ['return 7'],
  );
});

test('what a plugin stores outlasts kill -9, and erasing a player covers it even once the plugin is gone', async (t) => {
  const main = (name) =>
    'vestibule.leaderboard("best")\n' +
    command(
      `${name}-win`,
      `vestibule.submit("best", player, 7)
       vestibule.set(\`wins/{player.id}\`, 1)
       vestibule.set("last", { { id = player.id, name = player.name }, { id = "nobody" } })
       vestibule.transact(player, function(it) it:set("prize", "cup") it:deposit("money", 5) end)
       vestibule.wait(45)
       player:message("${name} stored")`,
    ) +
    command(
      `${name}-show`,
      'player:message(`has {player:get("prize")} {player:balance("money")} {#vestibule.top("best")} {#vestibule.get("last")}`)',
    );
  const dir = folderWith(t, {
    ...plugin('kept', { 'main.luau': main('kept') }),
    ...plugin('gone', { 'main.luau': main('gone') }),
  });
  const proxy = await startProxy(t, { dir, config: { 'plugins.toml': TIME } });
  let zelda = await join(t, proxy, { name: 'Zelda' });
  zelda.command('kept-win');
  await ask(zelda, 'gone-win', 'gone stored');
  await proxy.kill();
  await proxy.start();
  zelda = await join(t, proxy, { name: 'Zelda' });
  assert.equal(await ask(zelda, 'gone-show', /^has /), 'has cup 10 1 2');

  await proxy.stop();
  rmSync(path(dir, 'plugins/gone'), { recursive: true });
  await proxy.start();
  await awaitOrder(proxy, 'erase Zelda confirm');
  assert.equal(await ask(await join(t, proxy), 'kept-show', /^has /), 'has nil 0 0 1');
  await proxy.stop();
  const file = path(dir, 'export.jsonl');
  assert.equal(runVestibule('export', '--dir', dir, file).status, 0);
  const lines = readFileSync(file, 'utf8').split('\n');
  const ofPlugins = lines.filter((line) => line.includes('plugin/'));
  assert.equal(ofPlugins.filter((line) => line.includes('nobody')).length, 2);
  assert.doesNotMatch(ofPlugins.join('\n'), new RegExp(`Zelda|cup|${offlineUuid('Zelda')}`));
});
