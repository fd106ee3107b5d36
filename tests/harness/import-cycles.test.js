// The compiler keeps crates out of cycles. This does the same for the top-level modules of each crate in proxy/.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

const PROXY = fileURLToPath(new URL('../../proxy', import.meta.url));

/** Without comments, and without the tests at its end. */
const code = (file) =>
  readFileSync(file, 'utf8')
    .split('\nmod tests {')[0]
    .replace(/^\s*\/\/.*$/gm, '');

/** The first word of each path after `prefix`: `a` and `b` in `crate::{a::{x, y}, b}`. */
function namesAfter(prefix, source) {
  const paths = source.matchAll(new RegExp(`(?<![:\\w])${prefix}(?:(\\w+)|\\{([^;]*)\\};)`, 'g'));
  return [...paths].flatMap(([, name, list]) => name ?? list.replace(/::(\{[^}]*\}|\w+)/g, '').match(/\w+/g));
}

/** For each top-level module, the others that it names. */
function importsOf(src) {
  const root = code(join(src, existsSync(join(src, 'lib.rs')) ? 'lib.rs' : 'main.rs'));
  const imports = new Map([...root.matchAll(/\bmod (\w+);/g)].map(([, name]) => [name, new Set()]));
  const homes = new Map([...imports.keys()].map((name) => [name, name]));
  for (const [, module, items] of root.matchAll(/\buse (?:self::|crate::)?(\w+)::([^;]+);/g)) {
    if (imports.has(module))
      items.match(/\w+/g)?.forEach((item) => homes.has(item) || homes.set(item, module));
  }
  for (const file of readdirSync(src, { recursive: true })) {
    const path = file.replace(/(\/mod)?\.rs$/, '').split('/');
    if (!file.endsWith('.rs') || path.includes('tests') || !imports.has(path[0])) continue;
    const names = namesAfter(`(?:crate::|${'super::'.repeat(path.length)})`, code(join(src, file)));
    const others = names.map((name) => homes.get(name)).filter((other) => other && other !== path[0]);
    others.forEach((other) => imports.get(path[0]).add(other));
  }
  return imports;
}

/** The modules that are in a cycle, or import one. */
function tangled(imports) {
  const left = new Set(imports.keys());
  const isFree = (module) => ![...imports.get(module)].some((other) => left.has(other));
  for (let free; (free = [...left].find(isFree));) left.delete(free);
  return [...left];
}

test('a cycle is found', () => {
  const imports = importsOf(join(PROXY, 'module/src'));
  assert.ok(imports.get('module').has('context'));
  imports.get('context').add('module');
  assert.ok(tangled(imports).includes('context'));
});

test('no top-level module of a crate is in an import cycle', () => {
  for (const crate of readdirSync(PROXY))
    assert.deepEqual(tangled(importsOf(join(PROXY, crate, 'src'))), [], crate);
});
