import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Writes files into a proxy's `plugins` folder, by their paths from there. */
export function writePluginFiles(dir, files) {
  for (const [name, contents] of Object.entries(files)) {
    const path = join(dir, 'plugins', name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, contents);
  }
}

/** The files of a plugin, for `writePluginFiles`. `settings` are further lines of its manifest. */
export function plugin(name, files, settings = '') {
  const all = { 'plugin.toml': `name = "${name}"\nversion = "1.0"\napi = 1\n${settings}`, ...files };
  return Object.fromEntries(Object.entries(all).map(([path, contents]) => [`${name}/${path}`, contents]));
}

/** One line of Luau, which declares a command. `body` has `player`, and the rest of the line as `it.rest`. */
export function command(name, body) {
  const rest = '{ { name = "rest", kind = "rest", optional = true } }';
  return `vestibule.command({ name = "${name}", arguments = ${rest}, run = function(player, it) ${body} end })\n`;
}
