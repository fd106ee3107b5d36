// A new owner follows docs/getting-started.md. The commands and files are taken from the page.
import assert from 'node:assert/strict';
import { exec, execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join as path } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { followExample } from '../support/examples.js';
import { join, startBackend, startProxy, startSessionServer, temporaryDirectory } from '../support/index.js';
import { ENVIRONMENT, binary } from '../support/proxy.js';
import { ask } from '../support/staff.js';

const PAGE = readFileSync(new URL('../../docs/getting-started.md', import.meta.url), 'utf8');
const PACKAGE = fileURLToPath(new URL('../../proxy/cli/release/package', import.meta.url));

/** The page's block of code that starts so. */
function block(start) {
  const blocks = [...PAGE.matchAll(/^```\w+\n([^]*?)^```/gm)].map(([, code]) => code);
  const found = blocks.find((code) => code.startsWith(start));
  assert.ok(found, `The page has no block that starts with ${start}`);
  return found;
}

test('a new owner installs, checks, writes a module, uses it, backs up and restores', async (t) => {
  const [home, backend] = [temporaryDirectory(t), await startBackend(t, { rcon: true })];
  const [bin, dir, server] = ['bin', 'my-proxy', 'my-server'].map((name) => path(home, name));
  [bin, server].forEach((folder) => mkdirSync(folder));
  // The ports, the password and the place to install to are all that differ from the page.
  const local = (text) =>
    text
      .replace(/25566|25575/g, (port) => (port === '25566' ? backend.port : backend.rcon.port))
      .replace('choose-your-own', backend.rcon.password)
      .replace(/sudo (.*) \/usr\/local\/bin/, `$1 ${bin}`);
  const type = (start, expected = 0) =>
    new Promise((resolve) => {
      const options = { cwd: home, env: { ...ENVIRONMENT, PATH: `${bin}:${process.env.PATH}` } };
      exec(`set -e\n${local(block(start))}`, options, (error, out, err) =>
        resolve([error?.code ?? 0, out + err]),
      );
    }).then(([status, output]) => assert.equal(status, expected, output) ?? output);

  execFileSync(PACKAGE, ['--binary', binary(), '--out', home]);
  await type('tar');
  await type('vestibule init');
  const settings = path(dir, 'config', 'vestibule.toml');
  writeFileSync(settings, followExample(readFileSync(settings, 'utf8'), local(block('# vestibule.toml'))));

  writeFileSync(
    path(server, 'server.properties'),
    local('server-port=25566\nserver-ip=\nonline-mode=true\n'),
  );
  assert.match(await type('vestibule doctor', 1), /DANGER[^]*server-ip=127\.0\.0\.1/);
  writeFileSync(path(server, 'server.properties'), local(block('server-ip')));
  await type('vestibule doctor');

  const sessionServer = await startSessionServer(t);
  const account = sessionServer.account('Alex');
  assert.equal(block('vestibule run'), 'vestibule run --dir my-proxy\n');
  const proxy = await startProxy(t, { dir, sessionServer, program: path(bin, 'vestibule') });
  await type('vestibule console');
  const alex = await join(t, proxy, { account });
  await backend.player();

  const module = path(dir, 'config', 'modules', 'bread.toml');
  writeFileSync(module, block('# modules/bread.toml').replace('bread = 3', 'braed = 3'));
  assert.match(await type('vestibule check', 1), /bread\.toml, line 8[^]*`bread`/);
  writeFileSync(module, block('# modules/bread.toml'));
  await type('vestibule check');
  await ask(alex, 'v reload', 'Reloaded');
  await ask(alex, 'bread', 'Enjoy meal number 1, Alex!');
  // The stand-in server starts everyone with five.
  await alex.until(
    ({ inventory }) => inventory.some((item) => item?.type === 'bread' && item.count === 5 + 3),
    'bread',
  );

  await type('vestibule backup');
  await ask(alex, 'v permissions Alex leave admin', 'groups none');
  await type('vestibule restore', 1);
  await proxy.stop();
  await type('vestibule restore');
  await proxy.start();
  const again = await join(t, proxy, { account });
  await ask(again, 'v permissions Alex', 'groups admin');
  await ask(again, 'bread', /59m|1h/);
});
