// Nothing that a plugin shows gets a client kicked. The strict client fails the test on any rule that is broken.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join as path } from 'node:path';
import { describe, test } from 'node:test';
import { OVERWORLD, join, startRelay, temporaryDirectory } from '../support/index.js';
import { writePluginFiles } from '../support/plugin-files.js';
import { gameOf } from '../support/versions/game.js';

/** Those of both versions, so that each client is also shown what its own lacks. */
function namesOf(registry) {
  return [...new Set(['26.1', '26.3'].flatMap((version) => gameOf(version).vanilla.names(registry)))];
}

describe('a plugin shows the most extreme things that it can', { concurrency: true }, () => {
  for (const version of ['26.1', '26.3']) {
    test(`on ${version}`, async (t) => {
      const dir = temporaryDirectory(t);
      cpSync(new URL('../support/extremes', import.meta.url), path(dir, 'plugins/extremes'), {
        recursive: true,
      });
      const names = { particles: namesOf('particle_type'), mobs: namesOf('entity_type') };
      const lists = Object.entries(names).map(([key, list]) => `${key} = ${JSON.stringify(list)}`);
      writePluginFiles(dir, { 'extremes/config.toml': lists.join('\n') });
      const config = { 'plugins.toml': { 'call-ms': 1000, 'tick-ms': 1000 } };
      const { proxy } = await startRelay(t, { dir, config, version });
      const alex = await join(t, proxy);

      for (const place of ['backend', 'world']) {
        alex.command(`extremes ${place}`);
        const done = new RegExp(`^${place}: (\\d+) shown, (\\d+) refused`);
        const line = await alex.until(({ chat }) => chat.find((it) => done.test(it)), 'the end', {
          timeoutMs: 120_000,
        });
        const [, shown, refused] = done.exec(line).map(Number);
        assert.ok(shown > 300 && refused < 20, line);
      }
      assert.ok(new Set(alex.packets('world_particles').map((it) => it.particle.type)).size > 100);
      assert.ok(alex.view.entities.all.length > 100);
      alex.command('play');
      await alex.untilIn(OVERWORLD);
      assert.doesNotMatch(proxy.log, /ERROR/);
    });
  }
});
